"""Answers by standing order the questions that a land game puts to a side in its enemy's phase."""

from typing import Any

from straits.rules.engine.context import Decision
from straits.rules.engine.standing_orders import (
    ASK,
    GivenOrders,
    OrderChoice,
    StandingAnswer,
    StandingOrder,
)
from straits.rules.land import retreat, supply
from straits.rules.land.actions import (
    OFF_MAP,
    FlyToBase,
    LoseStep,
    RetreatTo,
    SendAirSupport,
    StayAtBase,
    Units,
)
from straits.rules.land.attack_resolution import AirSupportDecision
from straits.rules.land.bases import DisplacementDecision
from straits.rules.land.context import AnyLandContext
from straits.rules.land.losses import ExchangeDecision, LossDecision

_HOLD_PLACES = OrderChoice(
    "hold-places",
    "Hold what scores",
    "It holds a place that scores, and gives ground elsewhere.",
    "Hold what scores",
)
_GIVE_GROUND = OrderChoice(
    "give-ground",
    "Give ground",
    "It retreats by the way that costs least, towards its supply.",
    "Give ground",
)
_HOLD = OrderChoice(
    "hold", "Hold", "It stands and loses steps, unless that would destroy it.", "Hold"
)
RETREAT = StandingOrder("retreat", "When beaten", (_HOLD_PLACES, _GIVE_GROUND, _HOLD, ASK))

_IF_IT_HELPS = OrderChoice("helps", "If it helps", "The fewest that lower the odds most will fly.")
_FOR_PLACES = OrderChoice("places", "For what scores", "They fly only for a place that scores.")
_NO_SUPPORT = OrderChoice("never", "Never", "They are kept for your own attacks.")
SUPPORT = StandingOrder("support", "Air support", (_IF_IT_HELPS, _FOR_PLACES, _NO_SUPPORT, ASK))

_SPARE_UNITS = OrderChoice(
    "spare", "Spare units", "The weakest unit that would survive the loss takes it."
)
_WEAKEST = OrderChoice("weakest", "Weakest first", "The weakest takes it, even if it is destroyed.")
LOSSES = StandingOrder("losses", "Which unit loses a step", (_SPARE_UNITS, _WEAKEST, ASK))
_FIRST = OrderChoice("first", "First", "It loses steps before the others in its battle.")
_LAST = OrderChoice("last", "Last", "It loses steps after the others in its battle.")
LOSS_RANK = StandingOrder("loss-rank", "Loses steps", (_FIRST, _LAST), for_the_side=False)

_AT_ONCE = OrderChoice("at-once", "At once", "They leave when an enemy comes next to their base.")
_UNGUARDED = OrderChoice("unguarded", "If unguarded", "They stay while your troops hold the base.")
_STAY = OrderChoice("never", "Never", "They stay, and are lost if the base is taken.")
DISPLACE = StandingOrder("displace", "Aircraft leave", (_AT_ONCE, _UNGUARDED, _STAY, ASK))

_SAFE_GAP = 3
"""How many hexes from the enemy's troops a base counts as safe."""
_NEAREST = OrderChoice(
    "nearest", "Nearest safe base", f"The nearest that is {_SAFE_GAP} hexes from enemy troops."
)
_FURTHEST = OrderChoice("furthest", "Safest base", "The one that is furthest from enemy troops.")
_OFF_MAP = OrderChoice("off-map", "Off the map", "They can return on a later turn.")
DESTINATION = StandingOrder("displace-to", "They fly to", (_NEAREST, _FURTHEST, _OFF_MAP))


def standing_orders(ctx: AnyLandContext, side: str) -> list[StandingOrder]:
    """Lists the orders that can matter to a side under the game's rules."""
    troops, aircraft = (
        tuple(unit for stack in ctx.stacks(side, air).values() for unit in stack)
        for air in (False, True)
    )
    retreats = RETREAT.choices if ctx.retreats.steps_instead else (_GIVE_GROUND, ASK)
    orders = [RETREAT._replace(choices=retreats, units=troops), LOSSES]
    orders.append(LOSS_RANK._replace(units=troops))
    if ctx.air_units(side) or ctx.air_points(side):
        orders.append(SUPPORT._replace(units=troops))
    if ctx.air_units(side):
        orders += DISPLACE._replace(units=aircraft), DESTINATION._replace(units=aircraft)
    return orders


def standing_answer(
    ctx: AnyLandContext, question: Decision[Any], given: GivenOrders
) -> StandingAnswer | None:
    if question.side == ctx.state.phasing:
        return None
    match question:
        case retreat.RetreatDecision():
            return _retreat(ctx, question, given)
        case AirSupportDecision():
            return _support(ctx, question, given)
        case LossDecision():
            return _loss(ctx, question.units, given, _able_to_settle(ctx, question))
        case DisplacementDecision():
            return _displacement(ctx, question, given)
    return None


def _retreat(
    ctx: AnyLandContext, question: retreat.RetreatDecision, given: GivenOrders
) -> StandingAnswer | None:
    units, here = question.units, ctx.hex(question.units[0])
    if (choice := RETREAT.choice(given, units)) == ASK:
        return None
    owner, paths = ctx.side(units[0]), retreat.destinations(ctx, units, question.owed)
    holds = choice == _HOLD or (choice == _HOLD_PLACES and ctx.scores_for_holding(owner, here))
    holds &= sum(map(ctx.steps, units)) > question.owed
    holds |= choice != _GIVE_GROUND and ctx.wins_by_entering(ctx.opponent(owner), here)
    if ctx.retreats.steps_instead and (holds or not paths):
        return _loss(ctx, units, given, units, "hold")
    supplied, pursued = supply.supplied_hexes(ctx, owner), ctx.zone(ctx.opponent(owner))
    away = _hexes_from_home(ctx, owner, set(paths))

    def harm(hex: str) -> tuple[int, bool, int, int]:
        hemmed = sum(to in pursued for to in ctx.crossings[hex])
        return max(0, question.owed - len(paths[hex])), hex not in supplied, away[hex], hemmed

    if owner != question.side:
        return StandingAnswer(RetreatTo(max(paths, key=harm)), "drive the enemy back")
    return StandingAnswer(RetreatTo(min(paths, key=harm)), "give ground")


def _hexes_from_home(ctx: AnyLandContext, side: str, hexes: set[str]) -> dict[str, int]:
    """Counts the hexes by land from each of some to a source of supply, or a place that scores."""
    held = [hex for hex in ctx.state.control if ctx.holds(side, hex)]
    sources = {hex for hex in ctx.supply_sources(side) if not ctx.holds(ctx.opponent(side), hex)}
    rim = sources or {hex for hex in held if ctx.scores_for_holding(side, hex)}
    away, steps = dict.fromkeys(rim, 0), 0
    while rim and not hexes <= away.keys():
        rim, steps = {to for hex in rim for to in ctx.crossings[hex] if to not in away}, steps + 1
        away |= dict.fromkeys(rim, steps)
    return {hex: away.get(hex, steps) for hex in hexes}


def _able_to_settle(ctx: AnyLandContext, question: LossDecision) -> Units:
    """Returns the units that would pay for an exchange alone, or else all of them."""
    if not isinstance(question, ExchangeDecision):
        return question.units
    enough = (u for u in question.units if ctx.value(u, question.value) >= question.owed)
    return tuple(enough) or question.units


def _loss(
    ctx: AnyLandContext, units: Units, given: GivenOrders, suited: Units, words: str = "lose a step"
) -> StandingAnswer | None:
    """Takes the step from one of `units`, and if their orders allow from one that is `suited`."""
    if (choice := LOSSES.choice(given)) == ASK:
        return None

    def harm(unit: str) -> tuple[int, bool, bool, int]:
        rank = {_FIRST: -1, None: 0, _LAST: 1}[LOSS_RANK.own_choice(given, [unit])]
        destroyed = choice == _SPARE_UNITS and ctx.steps(unit) == 1
        strength = ctx.value(unit, "attack") + ctx.value(unit, "defence")
        return rank, unit not in suited, destroyed, strength

    return StandingAnswer(LoseStep(min(units, key=harm)), words)


def _support(
    ctx: AnyLandContext, question: AirSupportDecision[Any], given: GivenOrders
) -> StandingAnswer | None:
    side, hexes = question.side, question.battle.hexes
    choice = SUPPORT.choice(given, (u for hex in hexes for u in ctx.stacks(side).get(hex, ())))
    if choice == ASK:
        return None
    scores = any(ctx.scores_for_holding(side, hex) for hex in hexes)
    flies = choice == _IF_IT_HELPS or (choice == _FOR_PLACES and scores)

    def cost(offer: SendAirSupport) -> tuple[int, int]:
        column = ctx.combat.columns.index(question.preview(ctx, offer).column) if flies else 0
        return column, len(offer.units) + offer.points

    best = min((a for a in question.actions(ctx) if isinstance(a, SendAirSupport)), key=cost)
    return StandingAnswer(best, f"send {'' if best.units or best.points else 'no '}air support")


def _displacement(
    ctx: AnyLandContext, question: DisplacementDecision, given: GivenOrders
) -> StandingAnswer | None:
    side, base, aircraft = question.side, question.base, question.aircraft(ctx)
    choices = {unit: DISPLACE.choice(given, [unit]) for unit in aircraft}
    if ASK in choices.values():
        return None
    staying = _STAY, *[_UNGUARDED] * (base in ctx.occupied(side))
    leaving = {u: DESTINATION.choice(given, [u]) for u in aircraft if choices[u] not in staying}
    if not leaving:
        return StandingAnswer(StayAtBase(), "the aircraft stay")
    # Those that are bound elsewhere answer when the question is put again.
    where, enemies = next(iter(leaving.values())), ctx.stacks(ctx.opponent(side))
    offered = (action for action in question.actions(ctx) if isinstance(action, FlyToBase))
    flights = [each for each in offered if all(leaving.get(u) == where for u in each.units)]
    gaps = {
        to: min((ctx.board.distance(to, hex) for hex in enemies), default=_SAFE_GAP)
        for to in {flight.base for flight in flights} - {OFF_MAP}
    }

    def drawback(flight: FlyToBase) -> tuple[int, int, int]:
        if flight.base == OFF_MAP:
            return -1 if where == _OFF_MAP else 1, 0, -len(flight.units)
        gap = gaps[flight.base]
        further = -gap if where == _FURTHEST else ctx.board.distance(base, flight.base)
        return 2 * (gap < _SAFE_GAP), further, -len(flight.units)

    return StandingAnswer(min(flights, key=drawback), "the aircraft leave")
