"""Declares and words everything that the Indian Ocean logs or scores.

A name may be plural, like "Guardships", so its verb is one that suits both numbers.
"""

import msgspec

from straits.games.indian_ocean.rules.context import OceanContext
from straits.rules.engine.events import Event, EventType, ScoreReason
from straits.rules.engine.words import counted
from straits.rules.naval.contact_reports import describe
from straits.rules.naval.context import turn_heading
from straits.rules.naval.state import Contact

SHIP_POINTS = ScoreReason("ocean.ships", "{enemy:adjective} ships sunk and damaged", "step")
AIR_POINTS = ScoreReason("ocean.air-steps", "{enemy:adjective} air steps destroyed")
MERCHANT_POINTS = ScoreReason("ocean.merchants", "{enemy:adjective} merchant ships sunk")
BOMBING_POINTS = ScoreReason("ocean.bases-bombed", "Japanese bases bombed", "air step")
PORT_POINTS = ScoreReason("ocean.ports", "Ports wrecked", "hit")
OBJECTIVE_POINTS = ScoreReason("ocean.objective", "Objective: {subject}")
# Points for where ships have been would tell the enemy where that was.
GUARD_POINTS = ScoreReason("ocean.guard", "Covering Ceylon", "turn", secret=True)
CONVOY_POINTS = ScoreReason("ocean.convoys", "Convoys brought in", "ship", secret=True)

_LOSSES = {
    "flak": "to the guns",
    "fighters": "in the air",
    "base": "to the base's defence",
    "ground": "on the ground",
    "ship": "with their ship",
    "strike-table": "at the table",
}


def _clock_offer(ctx: OceanContext, event: Event) -> str:
    whose, until = ctx.side_adjectives[event.side], ctx.date(event["until"])
    return f"The {whose} player offers to let the clock run until {until}."


def _objective_chosen(ctx: OceanContext, event: Event) -> str:
    objective = ctx.terms.objectives[event["objective"]]
    return f"Secret objective: {objective.title}. {objective.text}"


def _contact(ctx: OceanContext, event: Event) -> str:
    contact = msgspec.convert(event.facts, Contact)
    how = "passing through" if contact.passing else "in port at" if contact.in_port else "at"
    where = f"{how} {ctx.board.name(contact.hex)}"
    return f"Contact {contact.name}, by {contact.source}: {describe(contact)}, {where}."


def _shadow_attempt(_: OceanContext, event: Event) -> str:
    chance = f"needing {event['need']} or less" if event["need"] else "being far too slow"
    verb = "shadowed" if event["succeeded"] else "failed to shadow"
    return f"{event['force_name']} {verb} the enemy, {chance}."


def _air_steps_lost(ctx: OceanContext, event: Event) -> str:
    losses = zip(event["steps"], event["aircraft"], strict=True)
    which = ", ".join(f"{n} {label}" for n, label in losses)
    total = counted(sum(event["steps"]), f"{ctx.side_adjectives[event.side]} air step")
    return f"{total} lost {_LOSSES[event['cause']]}: {which}."


_SEARCH, _DETECTION, _QUALITY = "ocean.search", "ocean.submarine-detection", "ocean.contact-quality"
_STRIKES, _FIRE, _DAMAGE = "ocean.air-strikes", "ocean.fire-per-step", "ocean.damage"

TURN = EventType("ocean.turn", "turn", "", turn_heading)
CLOCK_OFFER = EventType("ocean.clock-offer", "clock", "ocean.clock", _clock_offer)
CLOCK_REFUSED = EventType(
    "ocean.clock-refused",
    "clock",
    "ocean.clock",
    "The clock does not run, since only one side agreed.",
)
OBJECTIVE_CHOSEN = EventType(
    "ocean.objective-chosen", "orders", "ocean.objectives", _objective_chosen
)
ARRIVED = EventType("ocean.arrived", "arrival", "", "{force_name} arrived at {hex}.")
COURSE_ENDED = EventType("ocean.course-ended", "arrival", "", "{force_name} reached {hex}.")
RAN_DRY = EventType(
    "ocean.ran-dry",
    "supply",
    "ocean.fuel",
    "{ship:unit} ran short of fuel or water, and can make only {speed:count hex/hexes} a turn.",
)

WEATHER = EventType("ocean.weather", "search", "ocean.weather", "Squalls lie round {centres:hex}.")
CANNOT_SEARCH = EventType(
    "ocean.cannot-search",
    "search",
    _SEARCH,
    "{squadron:unit} cannot search {damaged:from a damaged ship|at night}.",
)
BEING_READIED = EventType(
    "ocean.being-readied",
    "search",
    "ocean.sorties",
    "{squadron:unit} cannot search so soon after a strike.",
)
AIR_SEARCH = EventType(
    "ocean.air-search",
    "search",
    _SEARCH,
    "{squadron:unit} saw {seen} of {searched:count hex/hexes} clearly.",
)
NO_SUBMARINE = EventType(
    "ocean.no-submarine",
    "search",
    _DETECTION,
    "There is no submarine in {empty:count hex/hexes} of those seen clearly.",
)
SUBMARINE_FOUND = EventType(
    "ocean.submarine-found",
    "contact",
    _DETECTION,
    "Contact {name}, by aircraft: a submarine at {hex}.",
)
SUBMARINE_SEEN = EventType(
    "ocean.submarine-seen", "sighted", _DETECTION, "Enemy aircraft have seen a submarine at {hex}."
)
CONTACT = EventType("ocean.contact", "contact", _QUALITY, _contact)
GUISE = EventType(
    "ocean.guise", "referee", _QUALITY, "Chance makes the report of {force_name} {guise}."
)
SIGHTED = EventType("ocean.sighted", "sighted", _SEARCH, "Enemy {source} sighted {force_name}.")
SHADOW_ATTEMPT = EventType("ocean.shadow-attempt", "contact", "ocean.shadowing", _shadow_attempt)
SHADOWED = EventType(
    "ocean.shadowed", "sighted", "ocean.shadowing", "The enemy is shadowing {force_name}."
)
AIR_SHADOW = EventType(
    "ocean.air-shadow",
    "contact",
    "ocean.air-shadowing",
    "{squadron:unit} {held:stayed with|lost} the enemy.",
)
SHADOWED_BY_AIR = EventType(
    "ocean.shadowed-by-air",
    "sighted",
    "ocean.air-shadowing",
    "Enemy aircraft are shadowing {force_name}.",
)
INTERCEPTION = EventType(
    "ocean.interception",
    "battle",
    "ocean.air-shadowing",
    "{adjective} fighters attack the shadowing {aircraft} at {hex}, on {roll.need}+",
)

NO_TORPEDOES = EventType(
    "ocean.no-torpedoes",
    "contact",
    "ocean.torpedoes",
    "{boat:unit} had a target, but no torpedoes left.",
)
APPROACH = EventType(
    "ocean.approach",
    "contact",
    "ocean.submarine-attack",
    "{boat:unit} {succeeded:got|could not get} into position: {ours} against {theirs}.",
)
SUBMARINE_ATTACK = EventType(
    "ocean.submarine-attack", "battle", "ocean.torpedoes", "{adjective} submarine attack at {hex}"
)
TORPEDOES = EventType("ocean.torpedoes", "fire", "", "Torpedoes at {target:unit}, on {roll.need}+.")
DEPTH_CHARGES = EventType("ocean.depth-charges", "fire", "", "Depth charges, on {roll.need}+.")
SHIPS_MEET = EventType("ocean.ships-meet", "battle", "ocean.surface-combat", "Ships meet at {hex}")
EVASION = EventType(
    "ocean.evasion",
    "fire",
    "ocean.evasion",
    "{adjective} ships {escaped:escape|are caught}, on {need} or less.",
)
SHIP_FIRES = EventType(
    "ocean.ship-fires", "fire", "", "{ship:unit}: {roll.purpose} at {target:unit}, on {roll.need}+."
)

STRIKE_SEARCH = EventType(
    "ocean.strike-search",
    "contact",
    _STRIKES,
    "The strike on {hex} finds {found:its target|nothing}, on {roll.need}+.",
)
AIR_STRIKE = EventType(
    "ocean.air-strike",
    "battle",
    _STRIKES,
    "{adjective} air strike of {steps:count step} on the {aim} at {hex}",
)
RADAR_TRACK = EventType(
    "ocean.radar-track",
    "fire",
    "ocean.radar",
    "Radar tracks it in through {way_in:hex} and out through {way_out:hex}.",
)
TO_STRIKE_TABLE = EventType(
    "ocean.to-strike-table",
    "battle",
    "ocean.strike-table",
    "The strike meets fighters, and goes to the table.",
)
DOGFIGHT = EventType(
    "ocean.dogfight", "fire", _FIRE, "{aircraft} against the {target}, on {roll.need}+."
)
FLAK = EventType(
    "ocean.flak", "fire", "ocean.anti-aircraft", "Anti-aircraft fire, on {roll.need}+."
)
BASE_DEFENCE = EventType(
    "ocean.base-defence", "fire", "ocean.base-defence", "The base's defence, on {roll.need}+."
)
CAUGHT_ON_DECK = EventType(
    "ocean.caught-on-deck",
    "fire",
    "ocean.caught-on-deck",
    "{ship:unit} has bombers on deck, which {burns:explode|do not explode}, on {roll.need}+.",
)
SHIP_BOMBED = EventType(
    "ocean.ship-bombed", "fire", _FIRE, "{aircraft} against {target:unit}, on {roll.need}+."
)
SHORE_BOMBED = EventType(
    "ocean.shore-bombed", "fire", _FIRE, "{aircraft} against the {target}, on {roll.need}+."
)
CANNOT_HARM = EventType(
    "ocean.cannot-harm", "fire", _STRIKES, "{aircraft} can harm none of these ships."
)
AIRFIELD_EMPTY = EventType(
    "ocean.airfield-empty", "loss", _STRIKES, "There were no aircraft on the ground."
)
PORT_HIT = EventType(
    "ocean.port-hit",
    "loss",
    _STRIKES,
    "The port takes {hits:count hit}: {total} so far, of at most {worth}.",
)

SHIP_DAMAGED = EventType("ocean.ship-damaged", "loss", _DAMAGE, "{ship:unit} took damage.")
SHIP_SUNK = EventType("ocean.ship-sunk", "loss", _DAMAGE, "{ship:unit} sank.")
SHIPS_SUNK = EventType("ocean.ships-sunk", "loss", _DAMAGE, "{ship:unit} lost {steps:count ship}.")
AIR_STEPS_LOST = EventType("ocean.air-steps-lost", "loss", _DAMAGE, _air_steps_lost)

NO_RAIDING = EventType(
    "ocean.no-raiding",
    "raiding",
    "ocean.ship-raiding",
    "{force_name} could not hunt merchant ships in a turn of combat or shadowing.",
)
RAIDING = EventType(
    "ocean.raiding", "contact", "", "{force_name} hunted merchant ships and found {sunk}."
)
RAIDING_FAILED = EventType(
    "ocean.raiding-failed", "contact", "", "{force_name} hunted merchant ships and found none."
)
MERCHANTS_SUNK = EventType(
    "ocean.merchants-sunk", "loss", "", "{sunk:count {adjective} merchant ship} sunk at {hex}."
)
CONVOY_SAFE = EventType(
    "ocean.convoy-safe", "arrival", "ocean.convoys", "{convoy:unit} reached safety at {hex}."
)
OBJECTIVE_SHOWN = EventType(
    "ocean.objective-shown",
    "result",
    "ocean.objectives",
    "{adjective} objective: {title}. It is {met:met|not met}.",
)
GAME_OVER = EventType("ocean.game-over", "result", "", "The raid is over.")
