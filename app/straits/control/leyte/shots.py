"""What a shot or a strike may come to."""

from collections.abc import Iterable

from straits.control.mode import Seat
from straits.control.screen import Block, Chances, Facts, Outcome, Text
from straits.control.suggesting import named
from straits.rules.core.words import listed
from straits.rules.leyte.results import RULE, WORDS, Shot
from straits.rules.leyte.state import AIRFIELD

MISS = "-"


def chance_of_a_hit(shot: Shot) -> float:
    return sum(result != MISS for result in shot.results) / len(shot.results)


def chances(shot: Shot) -> list[Block]:
    faces: dict[str, tuple[int, ...]] = {}
    for face, result in enumerate(shot.results, 1):
        faces[result] = (*faces.get(result, ()), face)
    sides = len(shot.results)
    outcomes = (Outcome(code, WORDS[code], each, len(each) / sides) for code, each in faces.items())
    rows = [(shot.bonus.capitalize(), "+1, counted above")] if shot.bonus else []
    if any(shot.fatal):
        rows.append(("The attacker is lost", f"{sum(shot.fatal) / sides:.0%}"))
    return [Chances(tuple(outcomes)), *([Facts(tuple(rows))] if rows else [])]


def forecast(seat: Seat, shots: Iterable[Shot]) -> list[Block]:
    """Air units that have the same shot share one table."""
    blocks: list[Block] = []
    alike: dict[Shot, list[str]] = {}
    for shot in shots:
        alike.setdefault(shot._replace(attacker=""), []).append(shot.attacker)
    for shot, units in alike.items():
        who = "Each of " * (len(units) > 1) + listed(seat.units[id].face.label for id in units)
        target = "the airfield" if shot.target == AIRFIELD else "the best ship of that kind"
        if shot.target in seat.units:
            target = named(seat, [shot.target])
        blocks += [Text(f"{who}, at {target}", "quiet", RULE), *chances(shot)]
    return blocks
