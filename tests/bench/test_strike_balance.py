"""The long simulations behind Carrier strike's figures in docs/balance.md. Run with -s."""

from collections import Counter, defaultdict
from statistics import mean, stdev
from unittest import mock

import pytest

import straits
from straits.ai.simulation import play_out
from straits.games.strike.ai import bombers
from tests.strikes import MEASURES, SCRIPTS, at_ryujo, opposed_strikes, replies, settled

SEEDS, CAMPAIGNS = range(20000, 20400), range(20000, 20015)
STRIKES = 30
"""The most strikes of each kind."""
ROLLS = {False: 300, True: 60}
"""How often each kind is settled by the campaign's dice, and at the card table."""


def colombo(seed, japan="script"):
    """Returns Japan's lead, and whether it armed an escort."""
    game = straits.new_game("strike/colombo", seed)
    points = play_out(game, SCRIPTS | {"japan": japan}).points
    return points["japan"] - points["allies"], any(a.startswith("arm") for a in game.record)


def test_bombs_on_escorts_pay_when_the_computer_chooses_them_and_not_always():
    with mock.patch.object(bombers, "arm", lambda ai: ()):
        clean = {seed: colombo(seed)[0] for seed in SEEDS}
    gains = {}
    for plan, seeds in {"script": SEEDS, "bomb": SEEDS[:200], "jettison": SEEDS[:200]}.items():
        games = {seed: colombo(seed, plan) for seed in seeds}
        gained = [lead - clean[seed] for seed, (lead, armed) in games.items() if armed]
        gains[plan], doubt = mean(gained), 1.96 * stdev(gained) / len(gained) ** 0.5
        print(f"\n{plan}: armed in {len(gained)} games, gaining {gains[plan]:.1f} ± {doubt:.1f}")
    assert gains["script"] > 0 > max(gains["bomb"], gains["jettison"])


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
            for seed, strike in enumerate(strikes * each, SEEDS[0]):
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
