"""Declares and words what Singapore logs or scores, besides what every land game does."""

from msgspec.structs import replace

from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.state import ADJECTIVE, NAME
from straits.rules.engine.events import Event, EventType, ScoreReason
from straits.rules.engine.words import counted, signed
from straits.rules.land.events import loss

AIR_UNITS_LOST = ScoreReason("singapore.air-units-lost", "{enemy:adjective} air units lost")
FORCE_Z = ScoreReason("singapore.force-z", "Force Z")
WEEKS_HELD = ScoreReason("singapore.weeks-held", "Weeks holding {subject}")
ROUNDS_HELD = ScoreReason("singapore.rounds-held", "Rounds holding {subject}")
CITY_TAKEN = ScoreReason("singapore.city-taken", "Singapore taken on turn {subject}")
CITY_TAKEN_IN_ROUND = ScoreReason(
    "singapore.city-taken-in-round", "Singapore taken in round {subject}"
)
CITY_HELD = ScoreReason("singapore.city-held", "Singapore holds out")

_PHASE_NAMES = {"setup": "set-up", "arrivals": "reinforcements", "pursuit": "exploitation combat"}


def phase_name(ctx: SingaporeContext, side: str, phase: str, round: int) -> str:
    """Names a phase. `round` is 0 until the fight for the island begins."""
    suffix = f", round {round} of {ctx.last_round}" if round else ""
    return f"{ADJECTIVE[side]} {_PHASE_NAMES.get(phase, phase)}{suffix}"


def with_degree(outcome: EventType) -> EventType:
    """Returns an ending of the game with who won, and how well."""
    victory = "A {degree} victory for {winner:side}, {high} points to {low}."
    return replace(outcome, wording=f"{outcome.wording} {victory}")


def _replacements(ctx: SingaporeContext, e: Event) -> str:
    return f"{NAME[e.side]} receives {counted(e['steps'], 'replacement step')}."


def _raid(ctx: SingaporeContext, e: Event) -> str:
    return (
        f"{ctx.names(e.units)} raided {ctx.board.name(e.hexes[0])}: die {e.rolls[0].faces[0]}, "
        f"modifier {signed(e['modifier'])}. {ctx.tables.air.raid[e['row']].text}."
    )


def _sortie(ctx: SingaporeContext, e: Event) -> str:
    place, die = ctx.board.name(e.hexes[0]), e.rolls[0].faces[0]
    return f"Force Z sailed for {place}: die {die}. {ctx.tables.force_z[die - 1]}."


def _bridge(ctx: SingaporeContext, e: Event) -> str:
    deed = "Sappers blew" if e.type == BRIDGE_BLOWN.id else "Japanese engineers repaired"
    return f"{deed} {ctx.bridge_name(*e.hexes)}."


_RAIDS = "singapore.air-raids"
_REPLACEMENTS, _POSITIONS = "singapore.replacements", "singapore.positions"
_FORCE_Z, _BRIDGES = "singapore.force-z", "singapore.bridges"

PHASE = EventType(
    "singapore.phase", "phase", "", lambda ctx, e: phase_name(ctx, e.side, e["phase"], e["round"])
)
CITY_FALLS = EventType("singapore.city-falls", "result", "", "Singapore falls on turn {turn}.")
CITY_FALLS_IN_ROUND = EventType(
    "singapore.city-falls-in-round", "result", "", "Singapore falls in round {round}."
)
SHELLS_SPENT = EventType(
    "singapore.shells-spent", "supply", "singapore.shells", "Japan has no more shells."
)
CITY_HOLDS = EventType("singapore.city-holds", "result", "", "Singapore holds out.")

OFFSHORE = EventType("singapore.offshore", "arrival", "", "{unit} lies off {hex}, to storm it.")
REPULSED = EventType(
    "singapore.repulsed",
    "arrival",
    "singapore.landings",
    "The landing of {units} is repulsed, and waits offshore for a turn.",
)
REPLACEMENTS = EventType("singapore.replacements", "arrival", _REPLACEMENTS, _replacements)

DUG_IN = EventType("singapore.dug-in", "works", _POSITIONS, "{unit} prepared a position at {hex}.")
REFITTED = EventType(
    "singapore.refitted", "works", _REPLACEMENTS, "{unit} took replacements at {hex}."
)
BRIDGE_BLOWN = EventType("singapore.bridge-blown", "works", _BRIDGES, _bridge)
BRIDGE_REPAIRED = EventType("singapore.bridge-repaired", "works", _BRIDGES, _bridge)

RAIDED = EventType("singapore.raided", "combat", _RAIDS, _raid)
FORCE_Z_SAILED = EventType("singapore.force-z-sailed", "combat", _FORCE_Z, _sortie)
FORCE_Z_STAYED = EventType("singapore.in-harbour", "naval", _FORCE_Z, "Force Z stays in harbour.")

BOMBED_LOSS = loss("singapore.bombed-loss", _RAIDS, " on the ground")
RAIDER_LOSS = loss("singapore.raider-loss", _RAIDS, " over the target")
