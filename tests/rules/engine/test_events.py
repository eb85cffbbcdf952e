"""Events and score reasons are typed data, and their sentences are only for showing."""

import json
from functools import partial
from itertools import count
from pathlib import Path

import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import SCRIPT, ask
from straits.rules.engine.events import Event, EventType, ScoreReason
from tests import playthroughs

SAMPLES = Path(__file__).parents[2] / "samples"


def position(game):
    """Returns the stored position without its result, which holds sentences."""
    found = json.loads(bytes(game.snapshot().position))
    found["state"].pop("result")
    return found


@pytest.mark.parametrize(
    ("name", "length"),
    [
        ("singapore-island-computer", 40),
        ("indian-ocean-easter-sunday-computer", None),
        ("leyte-historical-computer", None),
        ("strike-hermes-computer", 50),
    ],
)
def test_rewording_every_sentence_changes_no_action_or_position(name, length, monkeypatch):
    lines = (playthroughs.FOLDER / f"{name}.txt").read_text("utf-8").splitlines()[1:length]
    actions = [line.split(" ", 2)[2] for line in lines]
    begin = partial(straits.new_game, playthroughs.PLAYTHROUGHS[name][0], playthroughs.SEED)
    original = begin()
    for action in actions:
        original.apply(action)

    numbers = count()
    for declared in EventType, ScoreReason:
        monkeypatch.setattr(declared, "sentence", lambda *_: f"Sentence {next(numbers)}")
    game = begin()
    players = {side: create_player(SCRIPT, game, side) for side in game.sides}
    for expected in actions:
        advice = ask(players[game.active], game)
        assert str(advice.action) == expected
        game.apply(advice.action)
    assert position(game) == position(original)
    assert all(event.text.startswith("Sentence") for event in game.context.log)
    facts = [[(e.type, e.facts) for e in each.context.log] for each in (game, original)]
    assert facts[0] == facts[1]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("save-1-*")), ids=lambda path: path.stem)
def test_version_1_points_get_ids_and_keep_their_sentences(path):
    stored = json.loads(path.read_bytes())["position"]["state"].get("points", {})
    ctx = straits.load_game(path).context
    kept = {(score.side, score.reason): score.points for score in ctx.scores()}
    assert kept == {(side, why): n for side in stored for why, n in stored[side].items()}
    ids = {key.partition(":")[0] for keys in ctx.state.points.values() for key in keys}
    assert ids <= ScoreReason.by_id.keys()


@pytest.mark.parametrize(
    ("template", "sentence"),
    [
        ("{adjective} {unit} at {hex}", "Japanese Yamato at hex 0101"),
        ("{ships:unit} for {winner:side}", "Yamato and Iowa for the Allies"),
        ("{lost:count step}, {lost:count hex/hexes}", "2 steps, 2 hexes"),
        ("{lost:hit|miss} by {name}", "hit by {side}"),
    ],
)
def test_a_template_names_what_the_event_holds(template, sentence):
    facts = {"ships": ("yamato", "iowa"), "winner": "allies", "lost": 2, "name": "{side}"}
    event = Event(1, "fire", "", "japan", ("0101",), ("yamato",), facts=facts)
    ctx = straits.new_game("leyte/historical", 1).context
    assert EventType("test", "fire", "", template).sentence(ctx, event) == sentence
