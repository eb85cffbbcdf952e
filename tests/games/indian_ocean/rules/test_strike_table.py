import json

import pytest

import straits
from straits.files import scenarios
from straits.files.game import Game
from straits.registry import GAMES
from straits.rules.naval.sub_game import AirStrike, StrikeSquadron, StrikeTarget
from tests.games.indian_ocean.rules.small_games import (
    ALLIES,
    JAPAN,
    dice,
    log_text,
    play,
    refusal,
    small_game,
    steps,
    turn,
)
from tests.playing import everything, random_actions
from tests.saves import encode, pack, unpack

pytestmark = pytest.mark.rule("ocean.strike-table")
FLEETS = "jcv@2520 jbomber@jcv jbomber2@jcv jfighter@jcv acv,abb,aca@2521 afighter@acv"
STRIKE = "strike 2521 jbomber,jbomber2,jfighter ships 2520 2520"


def flown(seed=0, on=True, units=FLEETS, strike=STRIKE, allies=(), **more):
    """A strike from the next hex, with honest dice, on a force that Japan's search has found."""
    search = {"tables": {"search": {"need": [1]}}, "terms": {"searches": {"jscout": 6}}}
    box = small_game(f"{units} jscout@jcv", **search, **more).data.components
    game = Game(
        straits.new_game("indian-ocean/raid").rules,
        scenarios.playable(None, box, {"strike-table": on}),
        seed,
    )
    return turn(turn(game, (), allies), strike)


def at_the_table(game):
    return bool(game.active and game.view(JAPAN).guest)


def play_it_out(game, seed):
    for _ in random_actions(game, seed):
        if not at_the_table(game):
            return
        assert not game.faults()


def test_it_is_off_unless_chosen():
    assert not straits.new_game("indian-ocean/raid").data.options["strike-table"]
    game = flown(on=False)
    assert not at_the_table(game)
    assert "against the patrol" in log_text(game, JAPAN)


def test_the_real_squadrons_and_ships_are_on_the_table():
    table = flown(values={"afighter": {"steps": 3}}).view(ALLIES).guest
    elements = [(e.side, e.fighter, e.planes, e.load) for e in table.elements]
    bombers = [(JAPAN, False, 2, "torpedo")] * 2
    patrol = [(ALLIES, True, 2, ""), (ALLIES, True, 1, "")]
    assert elements == [(JAPAN, True, 2, ""), *bombers, *patrol]
    targets = [(t.terms.name, t.terms.kind, t.terms.strength) for t in table.targets]
    assert targets == [("acv", "cruiser", 6), ("abb", "battleship", 6), ("aca", "cruiser", 6)]
    # Six steps of big ships are three factors, which are two cards.
    assert table.flak == 2


@pytest.mark.parametrize(
    "unopposed",
    [{"allies": "patrol afighter no"}, {"units": FLEETS.replace(" afighter@acv", "")}],
    ids=["grounded", "absent"],
)
def test_a_strike_that_meets_no_fighters_is_settled_by_the_dice(unopposed):
    game = flown(**unopposed)
    assert not at_the_table(game)
    assert "Anti-aircraft fire" in log_text(game, JAPAN)


def test_losses_and_hits_go_back_to_the_campaign():
    lost = hits = 0
    for seed in range(8):
        game = flown(seed)
        play_it_out(game, seed)
        log = [event for event in game.view(JAPAN).log if event.kind.startswith("table-")]
        down = sum("goes down" in e.text or "is lost on the way" in e.text for e in log)
        squadrons = "jbomber", "jbomber2", "jfighter", "afighter"
        if steps(game, "acv"):
            assert sum(2 - steps(game, id) for id in squadrons) == down
        for ship in ("acv", "abb", "aca"):
            taken = (e.text.split() for e in log if e.text.startswith(f"{ship} takes"))
            whole, odd = divmod(sum(int(words[2]) for words in taken), 3)
            assert whole <= 2 - steps(game, ship) <= whole + bool(odd)
            hits += 2 - steps(game, ship)
        lost += down
        assert (game.decision.kind, game.view(JAPAN).turn) == ("orders", 3)
    assert lost and hits


def test_a_save_in_the_middle_goes_on_the_same(tmp_path):
    game, path, copies = flown(3), tmp_path / "a.straits", {}
    for action in random_actions(game, 3):
        if not at_the_table(game):
            break
        if (asks := game.view(JAPAN).guest.asks) not in copies:
            game.save(path)
            copies[asks] = straits.load_game(path)
        for copy in copies.values():
            copy.apply(str(action))
    assert copies.keys() == {"exchange", "fly", "respond"}
    assert all(everything(copy) == everything(game) for copy in copies.values())


def test_a_play_can_be_taken_back_and_a_wrong_one_is_refused():
    game = flown()
    before = everything(game)
    assert refusal(game, "wait 9") == "strike.option-cards"
    assert refusal(game, "arm zero-1") == "strike.loaded-aircraft"
    play(game, str(game.actions()[0]))
    assert everything(game) != before
    game.undo()
    assert everything(game) == before


def test_neither_hands_nor_squadrons_names_reach_the_enemy():
    game = play(flown(), "end", "end")
    hand = [card.card for card in game.view(JAPAN).guest.option_hands[JAPAN]]
    seen = json.dumps(game.view(ALLIES).to_dict())
    assert hand and not any(f'"{card}"' in seen for card in hand)
    assert "jbomber" not in seen and "jcv" not in seen
    assert {e.hand is None for e in game.view(ALLIES).guest.elements if e.side == JAPAN} == {True}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda save, step: step["sitting"]["sortie"].update(flak=0), "not the one that was flown"),
        (lambda save, step: step.update(side=ALLIES), "wrong side"),
        (lambda save, step: step["sitting"].update(position={}), "this key is missing"),
        (lambda save, step: save["components"].pop("guest"), "Carrier strike are missing"),
    ],
)
def test_an_altered_table_is_refused(tmp_path, damage, cause):
    save = unpack(encode(flown()))
    damage(save, save["position"]["pending"][-1])
    (tmp_path / "a.straits").write_bytes(pack(save))
    with pytest.raises(straits.FileError, match=cause):
        straits.load_game(tmp_path / "a.straits")


@pytest.mark.rule("ocean.victory-points")
def test_a_step_that_bombs_a_base_scores_even_if_it_is_lost_on_the_way_home():
    units = "acv@3115 abomber1@acv abomber2@acv jfighter1@3113 jfighter2@3113"
    data = scenarios.playable(None, small_game(units).data.components, {"strike-table": True})
    lost_afterwards = 0
    for seed in range(4, 8):
        game = Game(GAMES["indian-ocean"].rules, data, seed)
        turn(game, (), "strike 3113 abomber1,abomber2 port")
        play_it_out(game, seed)
        dropped = sum(dice(game, ALLIES, "bombs"))
        assert sum(s.points for s in game.view(ALLIES).scores if "bombed" in s.reason) == dropped
        lost_afterwards += dropped - steps(game, "abomber1") - steps(game, "abomber2")
    assert lost_afterwards > 0


@pytest.mark.parametrize(("kind", "gain"), [("cruiser", 0), ("shore", 1)])
def test_a_level_bomber_gains_by_flying_low_only_against_the_shore(kind, gain):
    squadron = StrikeSquadron("sqn", ALLIES, "Blenheim", 2, "level", {kind: 6})
    strike = AirStrike(ALLIES, "Test", (squadron,), (StrikeTarget("it", "It", kind, 1, 1),), 0)
    rules, campaign = (
        GAMES["strike"].rules,
        straits.new_game("indian-ocean/raid", 0, {"strike-table": True}),
    )
    table = Game(rules, rules.strike_data(campaign.data.components.guest, strike), 0)
    assert table.view(ALLIES).detail.elements[0].chances[0].needs == (6 - gain, 6, 7)
