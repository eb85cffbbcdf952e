"""Lays out the tables in force for the rulebook."""

from msgspec.structs import astuple

from straits.games.strike.rules.context import StrikeContext
from straits.games.strike.rules.state import ALTITUDES, BOMB_LEVELS, POSITIONS, TAILING
from straits.games.strike.rules.tables import ActionCardType, BombingNeeds, LoadedFighterTable
from straits.rules.engine.dice import format_need
from straits.rules.engine.rules import ReferenceTable
from straits.rules.engine.words import counted, listed, signed

_HEIGHTS = tuple(name.capitalize() for name in ALTITUDES)
_THREATS = {"turn": "turns", "shot": "shots", "ambush": "ambushes"}


def attack_words(card: ActionCardType) -> str:
    if card.gain:
        return f"Gain {counted(card.gain, 'position')}"
    return f"{counted(card.hits, 'hit')} for {counted(card.bursts, 'burst')}" if card.hits else ""


def answer_words(card: ActionCardType) -> str:
    return listed(_THREATS.get(each, each) for each in card.answers) if card.answers else ""


def chase_words(position: int) -> str:
    if not position:
        return "The whole patrol stays after the bombs are gone."
    needed = POSITIONS[position] if position == TAILING else "pursuing"
    return f"Once the bombs are gone, a patrol element stays only while it is {needed}."


def _load_words(loaded: LoadedFighterTable) -> str:
    def changes(by_name: dict[str, int]) -> str:
        words = [f"{name} {signed(change)}" for name, change in by_name.items() if change]
        return listed(words or ["no change"])

    always = changes({"hand": -loaded.hand, "draw": -loaded.draw})
    meanwhile = changes({"its bursts": -loaded.bursts, "its attackers' bursts": loaded.attackers})
    return (
        f"A fighter that took off with bombs: {always} all flight. While it has them: {meanwhile}."
    )


def reference_tables(ctx: StrikeContext) -> list[ReferenceTable]:
    tables, values = ctx.tables, ("hand", "draw", "bursts", "guns", "toughness", "skill")
    fight = tables.dogfight
    damage = zip(BOMB_LEVELS[1:], tables.bombing.damage, strict=True)
    aircraft = (
        (counter.name, *(counter.values.get(name, "–") for name in values))
        for counter in ctx.data.counters.values()
    )
    cards = (
        (card.name, card.copies, card.threat, attack_words(card), answer_words(card))
        for card in tables.cards.values()
    )
    methods = (
        (name.capitalize(), *map(format_need, astuple(method.need)), *map(signed, method.altitude))
        for name, method in tables.methods.items()
    )
    points: list[tuple[str, object]] = [
        ("Each hit on an aircraft", tables.points.hit),
        ("Each plane shot down", tables.points.plane),
    ]
    if ctx.terms.attack_points:
        points.append(("Each plane that attacks a target", ctx.terms.attack_points))
    for target in ctx.terms.targets.values():
        worth = f"{target.points} for each damage, {target.prize} more for all"
        points.append((f"{target.name}, of strength {target.strength}", worth))
    return [
        ReferenceTable.of(
            "Aircraft",
            ("Aircraft", *map(str.capitalize, values)),
            aircraft,
            f"With no wingman: hand and draw {signed(-fight.lone)}. {_load_words(tables.loaded)}",
        ),
        ReferenceTable.of("Action cards", ("Card", "Copies", "Is a", "Attack", "Answers"), cards),
        ReferenceTable.of(
            "Bursts",
            ("Position", "Bursts"),
            ((POSITIONS[n].capitalize(), signed(more)) for n, more in enumerate(fight.bursts)),
            f"{signed(fight.straggler)} against a straggler. Gunners hit on {fight.gunners}+. "
            + chase_words(fight.chase),
        ),
        ReferenceTable.of(
            "Flak",
            ("Altitude", "Hits on"),
            ((at, f"{need}+") for at, need in zip(_HEIGHTS, tables.flak.need, strict=True)),
            f"{counted(tables.flak.friendly, 'card')} at each patrol element that fights there.",
        ),
        ReferenceTable.of(
            "Bombing",
            ("Attack", *map(str.capitalize, BombingNeeds.__struct_fields__), *_HEIGHTS),
            methods,
            f"Add the altitude's figure to the need, and {tables.bombing.tailed} if tailed; take "
            f"off the skill. Damage: {', '.join(f'{level} {points}' for level, points in damage)}.",
        ),
        ReferenceTable.of("Points", ("For", "Points"), points),
    ]
