"""Declares and words everything that Leyte Gulf logs or scores.

A name may be plural, like "Nachi and Ashigara", so its verb is one that suits both numbers.
"""

import msgspec

from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import AIRFIELD, IMPULSES
from straits.rules.engine.events import Event, EventType, ScoreReason
from straits.rules.naval.contact_reports import describe
from straits.rules.naval.context import turn_heading
from straits.rules.naval.state import Contact

SHIP_POINTS = ScoreReason("leyte.ships", "{enemy:adjective} ships sunk and damaged", "step")
AIR_POINTS = ScoreReason("leyte.air-units", "{enemy:adjective} air units destroyed")
TROOP_POINTS = ScoreReason("leyte.troops", "Troops landed on Leyte")
TRANSPORT_POINTS = ScoreReason("leyte.transports", "Transports at anchor", "transport-day")
FLEET_POINTS = ScoreReason("leyte.fleet-broken", "The Japanese fleet is broken")
DECOY_POINTS = ScoreReason("leyte.decoy", "Carriers left at large", "carrier-day")
BREAKTHROUGH_POINTS = ScoreReason("leyte.breakthrough", "Breakthrough", "battleship")
IDLE_POINTS = ScoreReason("leyte.idle", "Japanese battleships kept from the landing")
SECOND_CARRIER_POINTS = ScoreReason("leyte.second-carrier", "Japan's second carrier")

RESULT_WORDS = {
    "-": "No effect",
    "D": "Damaged, and no more",
    "DS": "Damaged, or sunk if damaged",
    "S": "Sunk",
    "G": "A hit on any aircraft parked there",
}
_LOSSES = {"attacking": "in the attack", "carrier": "with its carrier", "ground": "on the ground"}


def _marker(ctx: LeyteContext, event: Event) -> str:
    contact = msgspec.convert(event.facts, Contact)
    holds = f"holds {describe(contact)}" if contact.types else "is a dummy"
    return f"Marker {contact.name} at {ctx.board.name(contact.hex)} {holds}, by {contact.source}."


def _shot(ctx: LeyteContext, event: Event) -> str:
    unseen = event.facts.get("aircraft", "Torpedoes")
    who = ctx.name(event["ship"]) if "ship" in event.facts else unseen
    target = "the airfield" if event["target"] == AIRFIELD else ctx.name(event["target"])
    bonus = f", +1 ({event['bonus']})" if event["bonus"] else ""
    return f"{who} at {target}{bonus}: {RESULT_WORDS[event['result']].lower()}."


def _air_unit_lost(ctx: LeyteContext, event: Event) -> str:
    whose = ctx.side_adjectives[event.side]
    return f"{whose} air unit lost {_LOSSES[event['cause']]}: {event['aircraft']}."


_AIR, _BATTLE, _RESULTS = "leyte.air-attack", "leyte.surface-battle", "leyte.results"
_POINTS, _WITHDRAWAL = "leyte.victory-points", "leyte.withdrawal"
_COURSE = "{had_course:, giving up the course|}."

TURN = EventType("leyte.turn", "turn", "", turn_heading)
IMPULSE = EventType("leyte.impulse", "phase", "", lambda _, event: IMPULSES[event["impulse"]])
ARRIVED = EventType("leyte.arrived", "arrival", "", "{force_name} arrived at {hex}.")
REPLACED = EventType(
    "leyte.replaced", "arrival", "leyte.replacements", "Replacements arrived for {air:unit}."
)
REDEPLOYED = EventType(
    "leyte.redeployed",
    "orders",
    "leyte.set-up",
    "{force_name} will begin at {to:hex}, giving up the course.",
)
PINNED = EventType(
    "leyte.pinned",
    "held",
    "leyte.movement",
    "{force_name} cannot sail away from the warships that have just arrived.",
)
MARKER_DRAWN = EventType(
    "leyte.marker-drawn", "orders", "leyte.markers", "{force_name} drew marker {marker}."
)
MARKER_LAID = EventType(
    "leyte.marker-laid", "arrival", "leyte.markers", "Marker {marker} appeared at {hex}."
)
MARKER_GONE = EventType(
    "leyte.marker-gone", "departure", "leyte.markers", "Marker {marker} left the map at {hex}."
)
MARKER_MOVED = EventType(
    "leyte.marker-moved", "move", "", "Marker {marker} moved from {hex} to {last_hex}."
)
IDENTIFIED = EventType("leyte.identified", "contact", "leyte.markers", _marker)

SUBMARINE_REPORT = EventType(
    "leyte.submarine-report",
    "contact",
    "leyte.submarine-reports",
    "{boat:unit} {roll.hits:reported|failed to report} from {hex}.",
)
SUBMARINE_ATTACK = EventType(
    "leyte.submarine-attack", "battle", "leyte.submarines", "{adjective} submarine attack at {hex}"
)
SCOUTED = EventType(
    "leyte.scouted",
    "contact",
    "leyte.scouting",
    "Scouts {roll.hits:find|miss} them at {hex}, on {roll.need}+.",
)
NO_TARGET = EventType(
    "leyte.no-target", "contact", _AIR, "{air:unit} found nothing to attack at {hex}."
)
AIR_ATTACK = EventType("leyte.air-attack", "battle", _AIR, "{adjective} air attack at {hex}")
AIRFIELD_EMPTY = EventType("leyte.airfield-empty", "loss", _AIR, "The airfield was empty.")
AIRFIELD_ALERTED = EventType(
    "leyte.airfield-alerted", "contact", "leyte.airfields", "The airfield at {hex} is now on alert."
)
LAST_SORTIE = EventType(
    "leyte.last-sortie", "orders", "leyte.sorties", "That is the last sortie for {air:unit}."
)
LAST_TORPEDOES = EventType(
    "leyte.last-torpedoes", "orders", "leyte.sorties", "{boat:unit} has no torpedoes left."
)

BATTLE = EventType("leyte.battle", "battle", _BATTLE, "Surface battle at {hex}")
SURPRISE = EventType("leyte.surprise", "fire", "leyte.night-surprise", "{adjective} surprise.")
NO_SURPRISE = EventType("leyte.no-surprise", "fire", "leyte.night-surprise", "No surprise.")
ROUND = EventType("leyte.round", "fire", _BATTLE, "Round {round}.")
PURSUIT = EventType("leyte.pursuit", "fire", _BATTLE, "The pursuit.")
TURNED_AWAY = EventType(
    "leyte.turned-away", "fire", _WITHDRAWAL, "The {adjective} ships turn away."
)
FELL_BACK = EventType(
    "leyte.fell-back", "retreat", _WITHDRAWAL, "{force_name} fell back to {last_hex}" + _COURSE
)
TRAPPED = EventType("leyte.trapped", "orders", _WITHDRAWAL, "{force_name} had no way out" + _COURSE)
BATTLE_OVER = EventType("leyte.battle-over", "fire", _WITHDRAWAL, "The battle is over.")

SHOT = EventType("leyte.shot", "fire", _RESULTS, _shot)
SHIP_DAMAGED = EventType("leyte.ship-damaged", "loss", _RESULTS, "{unit} took damage.")
SHIP_SUNK = EventType("leyte.ship-sunk", "loss", _RESULTS, "{unit} sank.")
AIR_UNIT_LOST = EventType("leyte.air-unit-lost", "loss", _RESULTS, _air_unit_lost)

LANDING = EventType("leyte.landing", "arrival", "leyte.landing", "The Allies land at {hex}.")
TROOPS_LANDED = EventType(
    "leyte.troops-landed", "arrival", _POINTS, "Japanese troops landed at {hex}."
)
DECOY = EventType(
    "leyte.decoy", "contact", "leyte.decoy", "Japanese carriers are at large at {hex} at dusk."
)
BREAKTHROUGH = EventType(
    "leyte.breakthrough", "contact", "leyte.breakthrough", "{units} broke through to {hex}."
)
CUT_OFF = EventType(
    "leyte.cut-off", "supply", "leyte.supply", "The beachhead at {hex} was cut off today."
)
SUPPLIED = EventType(
    "leyte.supplied", "supply", _POINTS, "{groups:count transport group} landed supplies at {hex}."
)
GAME_OVER = EventType("leyte.game-over", "result", "", "The battle is over.")
