"""The long simulations behind Carrier strike's figures in docs/balance.md. Run with -s."""

from collections import Counter, defaultdict
from statistics import mean, stdev
from unittest import mock

import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.ai.simulation import play_out
from straits.games.strike.ai import bombers
from tests.strikes import MEASURES, SCRIPTS, at_ryujo, opposed_strikes, replies, settled

SEEDS, CAMPAIGNS = range(22000, 24000), range(20000, 20015)
STRIKES = 30
"""The most strikes of each kind."""
ROLLS = {False: 300, True: 60}
"""How often each kind is settled by the campaign's dice, and at the card table."""


def lead(seed, japan="script"):
    points = play_out(straits.new_game("strike/colombo", seed), SCRIPTS | {"japan": japan}).points
    return points["japan"] - points["allies"]


def script_arms(seed):
    game = straits.new_game("strike/colombo", seed)
    players = {side: create_player("script", game, side) for side in game.sides}
    while game.active and not game.context.state.begun:
        game.apply(ask(players[game.active], game).action)
    return any(action.startswith("arm") for action in game.record)


@pytest.mark.parametrize(("plan", "pays"), [("script", True), ("bomb", False), ("jettison", False)])
def test_bombs_on_escorts_pay_only_when_they_are_chosen(plan, pays):
    seeds = list(filter(script_arms, SEEDS)) if plan == "script" else SEEDS[:100]
    with mock.patch.object(bombers, "arm", lambda ai: ()):
        clean = [lead(seed) for seed in seeds]
    gains = [lead(seed, plan) - without for seed, without in zip(seeds, clean, strict=True)]
    doubt = 1.96 * stdev(gains) / len(gains) ** 0.5
    print(f"\n{plan}: armed in {len(gains)} games, gaining {mean(gains):.1f} ± {doubt:.1f}")
    assert (mean(gains) > 0) == pays


def strikes_by_kind():
    kinds = defaultdict(list)
    for scenario in ("indian-ocean/easter-sunday", "indian-ocean/raid"):
        for seed in CAMPAIGNS:
            for flown in opposed_strikes(scenario, seed):
                raid = flown[-1]
                kinds[f"{raid.side} on {'ships' if raid.aim == 'ships' else 'bases'}"].append(flown)
                for name, reply in replies(*flown):
                    kinds[f"allies, in reply: {name}"].append(reply)
    kinds |= {f"allies, on Ryujo: {name}": [strike] for name, strike in at_ryujo()}
    return {kind: found[:: len(found) // STRIKES + 1] for kind, found in kinds.items()}


def test_each_sides_strikes_hit_about_as_much_at_the_table_as_by_the_dice():
    hits = Counter()
    for kind, strikes in strikes_by_kind().items():
        means = {}
        for at_the_table, rolls in ROLLS.items():
            each, total = rolls // len(strikes), Counter()
            for seed, strike in enumerate(strikes * each, CAMPAIGNS[0]):
                total.update(settled(*strike, seed, at_the_table))
            means[at_the_table] = [total[name] / each / len(strikes) for name in MEASURES]
            hits[strikes[0][-1].side, at_the_table] += means[at_the_table][-1]
        pairs = zip(MEASURES, means[False], means[True], strict=True)
        print(
            f"\n{kind} ({len(strikes)}):", "; ".join(f"{n} {a:.2f} / {b:.2f}" for n, a, b in pairs)
        )
    for side in SCRIPTS:
        print(f"{side}: {hits[side, True] / hits[side, False]:.0%} of the dice's hits")
        assert hits[side, True] == pytest.approx(hits[side, False], rel=0.2)
