"""What holds in every game, tried on random players who like to tail and to break off."""

import random
from collections import Counter

import pytest

import straits
from straits.games.strike.rules import actions, flying, options
from straits.games.strike.rules.state import FLAK, TARGET
from tests.games.strike.rules.small_games import begin
from tests.twins import copy_of, known, with_other_cards

SHIPPED = [each.id for each in straits.scenarios() if each.id.startswith("strike/")]
MADE_UP = {
    "small": ("escort level* cap", {"inbound": 1}),
    "fighters": ("escort escort escort level cap cap cap", {"inbound": 3}),
    "big": ("escort " * 4 + "diver level torpedo " * 2 + "cap " * 7, {"flak": 5}),
}
everywhere = pytest.mark.parametrize("name", [*SHIPPED, *MADE_UP])
TASTE = {"attack": 3, "break-off": 4, "steer": 1, "end": 1.5, "answer": 0.3}


def start(name, seed, zones=True, open_hands=False):
    if name in SHIPPED:
        return straits.new_game(name, seed, {"zones": zones, "open-hands": open_hands})
    elements, terms = MADE_UP[name]
    return begin(elements, seed, zones, open_hands, **terms)


def choose(game, chance, **taste):
    def weight(action):
        turn = action.verb == "attack" and game.context.tables.cards[action.card].gain
        return 12 if turn else (TASTE | taste).get(action.verb, 0.15)

    legal = game.actions()
    return chance.choices(legal, [*map(weight, legal)])[0]


def games(name, count):
    for seed in range(1 if name == "big" else count):
        yield start(name, seed, zones=seed % 4 != 3), random.Random(f"{name}/{seed}")


@pytest.mark.rule("strike.zones")
@everywhere
def test_no_plane_gains_a_zone_or_escapes_flak(name, monkeypatch):
    move, salvoes, dragged = flying.move, [], []

    def watched(ctx):
        """Notes who was among the guns as the last round ended, and checks the move."""
        before = {id: ctx.state.elements[id].zone for id in ctx.in_play()}
        assert all(places.get(id, zone) == zone for id, zone in before.items())
        if ctx.terms.flak + options.balance(ctx, options.FLAK) > 0:
            fired = [e for e in ctx.log if e.kind == "flak" and e.turn == ctx.state.turn - 1]
            among = {id for id in ctx.in_play(ctx.striker) if before[id] <= FLAK}
            assert among <= {id for event in fired for id in event.units}
            salvoes.extend(among)
        dragged.extend(ctx.state.pursuits)
        move(ctx)
        for id, zone in before.items():
            now = places[id] = ctx.state.elements[id].zone
            assert abs(now - zone) <= 1
            if ctx.side(id) == ctx.striker:
                assert now > flying.start(ctx) - ctx.state.turn
                assert now != TARGET or zone <= FLAK

    monkeypatch.setattr(flying, "move", watched)
    for game, chance in games(name, 8):
        places = {}
        while game.active:
            game.apply(choose(game, chance))
            assert all(game.context.state.elements[id].zone == at for id, at in places.items())
        assert not game.faults()
    assert salvoes
    assert dragged


@pytest.mark.rule("strike.sequence")
@everywhere
def test_two_changes_of_side_a_round_and_no_card_bites_before_a_reply(name):
    for game, chance in games(name, 4):
        ctx, changes, unanswered = game.context, Counter(), {}
        last = round = None
        while side := game.active:
            if game.decision.kind != "exchange":
                # A round passes to the striker, and back to the defender for the next.
                counted = ctx.state.turn if side == ctx.striker else round
                changes[counted] += last not in (None, side)
                last, round = side, ctx.state.turn
            unanswered.pop(side, None)
            passed = {*ctx.state.passed}
            game.apply(action := choose(game, chance, option=0.5))
            assert not game.faults()
            enemy = next(each for each in game.sides if each != side)
            if action.verb == "option" and ctx.state.options[enemy]:
                unanswered[enemy] = ctx.state.shown[-1].effect
            assert not unanswered or passed == {*ctx.state.passed}
        assert max(changes.values(), default=0) <= 2


@pytest.mark.rule("strike.attack")
@everywhere
def test_an_unanswered_attack_does_what_its_preview_said(name):
    tried = 0
    for game, chance in games(name, 3):
        promised, hits = [], Counter()
        while game.active:
            action = choose(game, chance, answer=0, option=0)
            if action.verb == "attack":
                effect = game.preview(action)
                promised.append(effect.words)
                hits[game.context.state.turn, action.target] += effect.hits
            game.apply(action)
        log = game.context.log
        said = [e.text.rpartition(": ")[2][:-1] for e in log if e.kind == "fire" and not e.rolls]
        taken = Counter()
        for event in log:
            if (event.kind, event.rule) == ("loss", "strike.attack"):
                taken[event.turn, event.units[0]] += int(event.text.split(" takes ")[1].split()[0])
        assert (said, taken) == (promised, +hits)
        tried += len(promised)
    assert tried


def refusals(game, chance):
    """How the game answers guesses at what the enemy holds."""
    ctx, found = game.context, []
    id, other = chance.choice([*ctx.roster]), chance.choice([*ctx.roster])
    card, option = chance.choice([*ctx.tables.cards]), chance.choice(options.DECK)
    for guess in (
        actions.LayAttack(id, card, other),
        actions.AnswerAttack(1, card),
        actions.PlayOption(option),
        actions.PlayOption("red-joker", option),
        actions.SteerFighter(id, "hold"),
        actions.AimAtTarget(id, chance.choice([*ctx.terms.targets])),
    ):
        try:
            game.apply(guess)
            game.undo()
            found.append(None)
        except straits.IllegalAction as refusal:
            found.append((refusal.rule, refusal.reason))
    return found


@pytest.mark.rule("strike.hands")
@everywhere
def test_nothing_tells_a_side_its_enemys_secrets(name):
    for game, chance in games(name, 1):
        while game.active:
            action = choose(game, chance)
            for side, enemy in (game.sides, game.sides[::-1]):
                twin = with_other_cards(game, enemy, chance)
                assert known(twin, side) == known(game, side)
                if game.active == side:
                    pair = [(each, random.Random(len(game.record))) for each in (game, twin)]
                    ours, theirs = (refusals(each, lot) for each, lot in pair)
                    assert ours == theirs
                if game.active == side or action.verb == "end":
                    same_after(game, twin, action, side)
            game.apply(action)


def same_after(game, twin, action, side):
    """The round's end shows courses and aims. Until then, nothing may differ."""
    copy = copy_of(game)
    before = game.context.state.turn, game.context.state.begun, game.context.state.passed
    for each in (copy, twin):
        each.apply(action)
    state = copy.context.state
    if (state.turn, state.begun, state.passed) == before and not state.result:
        assert known(twin, side) == known(copy, side)


@pytest.mark.rule("strike.hands")
@pytest.mark.parametrize("open_hands", [True, False])
def test_open_hands_shows_all(open_hands):
    game = start("small", 1, open_hands=open_hands)
    game.apply("end")
    game.apply("end")
    first, second = (game.view(side) for side in game.sides)
    assert (first.detail == second.detail) == (first.log == second.log) == open_hands
    assert all(each.hand for each in first.detail.elements) == open_hands
    assert all(all(hand) for hand in first.detail.option_hands.values()) == open_hands
    assert game.secrets != open_hands
