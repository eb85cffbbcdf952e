"""Odds, laid out for the card beside the map."""

from collections.abc import Sequence

from straits.control.screen import Block, Chances, Facts, Outcome, Text
from straits.rules.core.words import signed
from straits.rules.singapore.air import RaidOdds
from straits.rules.singapore.odds import Effects, Odds


def chances(results: Sequence[tuple[str, str]]) -> Chances:
    """From the code and the words that each face of the die gives."""
    faces: dict[tuple[str, str], list[int]] = {}
    for face, result in enumerate(results, 1):
        faces.setdefault(result, []).append(face)
    return Chances(
        tuple(Outcome(*result, tuple(on), len(on) / len(results)) for result, on in faces.items())
    )


def odds_label(odds: Odds) -> str:
    return f"{odds.column} ({signed(odds.modifier)})" if odds.modifier else odds.column


def odds_card(odds: Odds) -> list[Block]:
    def strength(total: int, air: int) -> str:
        return f"{total} (air {air})" if air else str(total)

    attack = strength(odds.attack, odds.battle.attack_air)
    defence = strength(odds.defence, odds.battle.defence_air)
    die = f", die {signed(odds.modifier)}" if odds.modifier else ""
    modifiers = ((modifier.name, signed(modifier.value)) for modifier in odds.modifiers)
    threat = [("Enemy aircraft could make it", odds.at_worst)] if odds.at_worst else []
    return [
        Text(odds.column + die, "figure"),
        Facts((("Attack to defence", f"{attack} to {defence}"), *modifiers, *threat)),
        chances([(result, str(Effects.of(result))) for result in odds.results]),
    ]


def raid_card(odds: RaidOdds) -> list[Block]:
    modifiers = (("Raiders", signed(odds.raiders)), ("Fighters there", signed(-odds.fighters)))
    return [Facts(modifiers), chances([("", row.text) for row in odds.rows])]
