"""Declares and words everything that Carrier strike logs or scores."""

from collections.abc import Iterable

from straits.games.strike.rules.context import StrikeContext, zone_name
from straits.games.strike.rules.state import (
    ALTITUDES,
    BOMB_LEVELS,
    FLAK,
    HANDED_OVER,
    POSITIONS,
    TARGET,
)
from straits.rules.engine.events import Event, EventType, ScoreReason
from straits.rules.engine.words import counted, listed

HITS = ScoreReason("strike.hits", "Hits on {enemy:adjective} aircraft")
SHOT_DOWN = ScoreReason("strike.shot-down", "{enemy:adjective} aircraft shot down")
ATTACKS = ScoreReason("strike.attacks", "Planes that attacked a target")
DAMAGE = ScoreReason("strike.damage", "Damage to {subject}")
SUNK = ScoreReason("strike.sunk", "{subject} sunk")
WRECKED = ScoreReason("strike.wrecked", "{subject} wrecked")

SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_COURT = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}
_EFFECT_NAMES = {
    "mistake": ("mistaken attack", "mistaken attack"),
    "approach": ("short approach", "long approach"),
    "straggling": ("tight formation", "straggling"),
    "bombing": ("doubled bomb hits", "degraded bombing"),
    "flak": ("light flak", "heavy flak"),
    "no-target": ("", "no target in sight"),
}
"""The name of each effect when the striker plays it, and when the defender does."""


def card_name(card: str) -> str:
    """Names an option card, such as "queen of spades"."""
    if card[-1] not in SUITS:
        return card.replace("-", " ")
    return f"{_COURT.get(card[:-1], card[:-1])} of {SUITS[card[-1]]}"


def effect_name(ctx: StrikeContext, side: str, effect: str) -> str:
    return _EFFECT_NAMES[effect][side == ctx.defender]


def round_name(zone: int, homeward: bool) -> str:
    """Names a round by where the bombers are in it."""
    if zone in (TARGET, FLAK):
        return zone_name(zone)
    return f"{'Homebound' if homeward else 'Inbound'} {zone - FLAK}"


def attack_outcome(hits: int, position: int | None) -> str:
    """Words the position that a turn gains, or else the hits of a shot."""
    if position is not None:
        return POSITIONS[position]
    return counted(hits, "hit") if hits else "nothing left to hit"


def _targets(ctx: StrikeContext, ids: Iterable[str]) -> str:
    return listed(ctx.terms.targets[id].name for id in ids)


def _round(ctx: StrikeContext, e: Event) -> str:
    return f"Round {e.turn}: {round_name(e['zone'], e['homeward'])}"


def _done(ctx: StrikeContext, e: Event) -> str:
    return f"The {ctx.role(e.side)} is done."


def _verdict(ctx: StrikeContext, e: Event) -> str:
    return f"The strike has hit {_targets(ctx, e['damaged'])}."


def _options_dealt(ctx: StrikeContext, e: Event) -> str:
    return f"Option cards for {ctx.side_names[e.side]}: {', '.join(map(card_name, e['cards']))}."


def _option_played(ctx: StrikeContext, e: Event) -> str:
    deed = f"for {effect_name(ctx, e.side, e['effect'])}"
    if e["cancels"]:
        deed = f"and cancels the {card_name(e['cancels'])}"
    return f"The {ctx.role(e.side)} plays the {card_name(e['card'])} {deed}."


def _play_begins(ctx: StrikeContext, e: Event) -> str:
    names = [effect_name(ctx, *each) for each in zip(e["sides"], e["effects"], strict=True)]
    return f"Play begins with {listed(names or ['no option in force'])}."


def _mistaken(ctx: StrikeContext, e: Event) -> str:
    return f"Mistaken attack: {ctx.name(e.units[0])} makes for {_targets(ctx, [e['target']])}."


def _cards_drawn(ctx: StrikeContext, e: Event) -> str:
    names = ", ".join(ctx.tables.cards[card].name for card in e["cards"])
    return f"{ctx.name(e.units[0])} draws {names}."


def _course_not_kept(ctx: StrikeContext, e: Event) -> str:
    course = "hold" if e["course"] == "hold" else f"fly {e['course']}"
    why = "it goes with its quarry" if e["pursuing"] else "it may go no further"
    return f"{ctx.name(e.units[0])} cannot {course}: {why}."


def _drawn_off(ctx: StrikeContext, e: Event) -> str:
    zone, quarry = zone_name(e["zone"]), ctx.name(e["quarry"])
    return f"{ctx.name(e.units[0])} is drawn off to {zone} by {quarry}."


def _went_home(ctx: StrikeContext, e: Event) -> str:
    return f"{listed(map(ctx.name, e.units))} {'goes' if len(e.units) == 1 else 'go'} home."


def _gave_up(ctx: StrikeContext, e: Event) -> str:
    return f"The bombs are gone, so {_went_home(ctx, e)}"


def _altitude_changed(ctx: StrikeContext, e: Event) -> str:
    verb, altitude = "climbs" if e["climbs"] else "dives", ALTITUDES[e["altitude"]]
    followed = f", followed by {listed(map(ctx.name, e['pursuers']))}" if e["pursuers"] else ""
    return f"{ctx.name(e.units[0])} {verb} to {altitude} altitude{followed}."


def _attacked(ctx: StrikeContext, e: Event) -> str:
    cards, (attacker, target) = ctx.tables.cards, map(ctx.name, e.units)
    outcome = attack_outcome(e["hits"], e["position"] if cards[e["card"]].gain else None)
    if not e["works"]:
        outcome = f"answered by {cards[e['answer']].name}" if e["answer"] else "falls short"
    return f"{attacker} plays {cards[e['card']].name} on {target}: {outcome}."


def _hit(ctx: StrikeContext, e: Event) -> str:
    cause = {"flak": "flak", "gunners": "the gunners"}.get(e["cause"]) or ctx.name(e["attacker"])
    text = f"{ctx.name(e.units[0])} takes {counted(e['hits'], 'hit')} from {cause}"
    if e["shot_down"]:
        text += ", and its wingman goes down" if e["planes_left"] else ", and goes down"
    return f"{text}."


def _salvo(ctx: StrikeContext, e: Event) -> str:
    return f"The guns open fire in the {zone_name(e['zone'])} zone."


def _bombed(ctx: StrikeContext, e: Event) -> str:
    attack = f"a {e['method']} attack on {_targets(ctx, [e['target']])}"
    levels = ", ".join(BOMB_LEVELS[level] for level in e["levels"])
    return f"{ctx.name(e.units[0])} makes {attack}, on {e.rolls[0].need}+: {levels}."


def _target_damaged(ctx: StrikeContext, e: Event) -> str:
    target = ctx.terms.targets[e["target"]]
    fate = ", and is wrecked" if target.kind == "shore" else ", and is sunk"
    return f"{target.name} takes {e['damage']} damage{fate if e['destroyed'] else ''}."


def _odd_damage(ctx: StrikeContext, e: Event) -> str:
    name, hits = _targets(ctx, [e["target"]]), counted(e["hits"], "hit")
    return f"Odd damage to {name} counts on {e.rolls[0].need}+: {hits} in all."


_OPTIONS, _ZONES, _LOADED = "strike.option-cards", "strike.zones", "strike.loaded-aircraft"
_FLAK, _BOMBING, _CAMPAIGN = "strike.flak", "strike.bombing", "ocean.strike-table"

OPTION_PHASE = EventType("strike.option-phase", "phase", "", "Option cards")
PLAY_BEGINS = EventType("strike.play-begins", "option", "", _play_begins)
ROUND = EventType("strike.round", "turn", "", _round)
DONE = EventType("strike.done", HANDED_OVER, "", _done)
GAME_OVER = EventType("strike.game-over", "result", "", _verdict)
NO_TARGET = EventType(
    "strike.no-target",
    "result",
    "",
    "No target in sight: the strike turns back, and there is no combat. A draw.",
)

OPTIONS_DEALT = EventType("strike.options-dealt", "draw", _OPTIONS, _options_dealt)
OPTION_PLAYED = EventType("strike.option-played", "option", _OPTIONS, _option_played)
MISTAKEN = EventType("strike.mistaken", "option", _OPTIONS, _mistaken)
CARDS_DRAWN = EventType("strike.cards-drawn", "draw", "strike.hands", _cards_drawn)

ARMED = EventType("strike.armed", "flight", _LOADED, "{unit} takes off with bombs.")
JETTISONED = EventType("strike.jettisoned", "flight", _LOADED, "{unit} jettisons its bombs.")
COURSE_NOT_KEPT = EventType("strike.course-not-kept", "flight", _ZONES, _course_not_kept)
DRAWN_OFF = EventType("strike.drawn-off", "flight", _ZONES, _drawn_off)
WENT_HOME = EventType("strike.went-home", "flight", _ZONES, _went_home)
GAVE_UP = EventType("strike.gave-up", "flight", "strike.chase", _gave_up)
NEW_ALTITUDE = EventType("strike.new-altitude", "flight", "strike.altitude", _altitude_changed)
BROKE_OFF = EventType(
    "strike.broke-off", "flight", "strike.position", "{unit} breaks off from {quarry:unit}."
)

ATTACKED = EventType("strike.attacked", "fire", "strike.attack", _attacked)
GUNNERS_FIRED = EventType(
    "strike.gunners-fired",
    "fire",
    "strike.gunners",
    "The gunners of {bomber:unit} fire at {unit}, on {roll.need}+.",
)
SALVO = EventType("strike.salvo", "flak", _FLAK, _salvo)
FLAK_FIRED = EventType("strike.flak-fired", "fire", _FLAK, "Flak at {unit}, on {roll.need}+.")
HIT = EventType("strike.hit", "loss", "", _hit)
BOMBED = EventType("strike.bombed", "fire", _BOMBING, _bombed)
TARGET_DAMAGED = EventType("strike.target-damaged", "loss", _BOMBING, _target_damaged)

ODD_DAMAGE = EventType("strike.odd-damage", "fire", _CAMPAIGN, _odd_damage)
DITCHING = EventType(
    "strike.ditching",
    "fire",
    _CAMPAIGN,
    "The damaged plane of {unit} {lost:is lost on the way home|gets home}; "
    "it is lost on {roll.need}+.",
)
