"""Fills the card beside the table: the chosen element's orders, warnings and the latest news."""

from collections.abc import Iterator, Sequence

from straits.control.modes.waiting import GuestSummaryMode
from straits.control.screen import Button, Buttons, CardBlock, Screen, Setting, Text, event_block
from straits.games.strike.control import table_news, wording
from straits.games.strike.control.card_table import ROUTINE
from straits.games.strike.rules import bombing, flying, guns, options
from straits.games.strike.rules.actions import (
    AimAtTarget,
    ArmEscort,
    BreakOff,
    Climb,
    Dive,
    Jettison,
    SteerFighter,
)
from straits.games.strike.rules.reference_tables import chase_words
from straits.games.strike.rules.state import ALTITUDES, HIGH, LOW, TARGET
from straits.games.strike.rules.views import BombingChance, ElementView, StrikeDetail
from straits.rules.engine.actions import Action
from straits.rules.engine.dice import FACES
from straits.rules.engine.events import Event
from straits.rules.engine.views import View
from straits.rules.naval.sub_game import SUB_GAME_PREFIX, own_kind

MOST_NEWS = 9
"""The most lines of news on the card. The log has the rest."""
_BEST = {"torpedo": LOW, "dive": HIGH}


def bombing_odds(chance: BombingChance, altitude: int) -> str:
    need, damage = chance.needs[altitude], chance.damage[altitude]
    return f"{need}+ · {damage:.1f} damage" if need in FACES or damage else "no chance"


def opening(detail: StrikeDetail, side: str, actions: Sequence[Action]) -> Iterator[CardBlock]:
    role = "You fly the patrol: get at the bombers before they drop."
    if side == detail.striker:
        role = "You fly the strike: get the bombers to the target, and home again."
    advice = "Option cards change the terms. A card of the same kind cancels the enemy's."
    yield from (Text("Before take-off", "heading"), Text(role), Text(advice, "quiet", options.RULE))
    # One that is armed keeps its button, or the next would come under the pointer.
    arms = [
        Button(arm, f"Arm {each.name}", enabled=arm in actions, checked=bool(each.load))
        for each in detail.elements
        if (arm := ArmEscort(each.id)) in actions
        or (each.side == side and each.fighter and each.load)
    ]
    if arms:
        cost = (
            "An escort may carry bombs, but it fights worse for the whole flight. "
            "They pay best with a short approach and doubled hits."
        )
        yield from (Text(cost, "quiet", flying.LOADED), Buttons(tuple(arms)))


def orders(
    detail: StrikeDetail, element: ElementView, actions: Sequence[Action]
) -> Iterator[CardBlock]:
    """Shows an element's facts, with buttons if it can be given orders."""
    id, altitude = element.id, ALTITUDES[element.altitude]
    facts = [f"{detail.zones[element.zone]}, {altitude} altitude", *wording.pursuit(detail, id)]
    yield from (Text(element.name, "heading"), Text(". ".join(facts) + "."))
    if not actions:
        return
    moves = [
        (Climb(id), "Climb", "It draws no cards this round"),
        (Dive(id), "Dive", "It draws one card more this round"),
        (BreakOff(id), "Break off", "Let the quarry go"),
        (Jettison(id), "Jettison", "Drop the bombs, to fight better"),
    ]
    buttons = (
        Button(action, label, tip, enabled=action in actions)
        for action, label, tip in moves
        if action in actions or isinstance(action, Climb | Dive)
    )
    yield Buttons(tuple(buttons))
    if detail.zoned and element.fighter:
        yield _course(detail, element)
    if element.load:
        yield from _aims(detail, element, actions)


def _course(detail: StrikeDetail, element: ElementView) -> Setting:
    tips = "Towards the bombers' zone", "Towards the target", "Stay here", "Away from the target"
    courses = (
        Button(SteerFighter(element.id, course), label, tip, checked=course == element.course)
        for (course, label), tip in zip(wording.COURSES.items(), tips, strict=True)
    )
    bound = "with its quarry" if element.heading is None else detail.zones[element.heading]
    return Setting(f"Next round: {bound}", tuple(courses))


def _aims(detail: StrikeDetail, element: ElementView, actions: Sequence[Action]) -> list[CardBlock]:
    targets = {target.id: target.terms.name for target in detail.targets}
    tip, aims = "The fate card that hits from this altitude, and the damage to expect", []
    for chance in element.chances:
        aim, chosen = AimAtTarget(element.id, chance.target), chance.target == element.aim
        label = f"{targets[chance.target]}: {bombing_odds(chance, element.altitude)}"
        aims.append(Button(aim, label, tip, enabled=aim in actions or chosen, checked=chosen))
    return [Text(f"Aim the {element.load}", "caption", bombing.RULE), Buttons(tuple(aims))]


def warnings(detail: StrikeDetail, side: str) -> list[CardBlock]:
    """Warns a side of what a beginner would miss."""
    who, found = wording.names(detail), list[CardBlock]()
    fighters = {element.id for element in detail.elements if element.fighter}
    own = (e for e in detail.elements if e.side == side == detail.striker and e.status == "aloft")
    for element in own:
        if (best := _BEST.get(element.method, element.altitude)) != element.altitude:
            text = f"{element.name} should be {ALTITUDES[best]} for a {element.method} attack."
            found.append(Text(text, rule=bombing.RULE))
        hold = detail.expected_pursuits.get(element.id)
        if detail.zoned and hold and hold.quarry in fighters:
            text = f"{element.name} will follow {who[hold.quarry]}, and may be drawn away."
            found.append(Text(text, rule=flying.RULE))
    dropping = detail.schedule.index(TARGET) < detail.round
    if side != detail.striker and dropping and (chase := detail.tables.dogfight.chase):
        found.append(Text(chase_words(chase), rule=flying.CHASE))
    return [Text("Take care", "caption"), *found] if found else []


def since_last_look(view: View) -> list[Event]:
    """Returns the events worth telling. The fate cards of flak and gunners lie on the table."""
    return [
        event
        for event in table_news.recent_events(view)
        if own_kind(event) not in ROUTINE
        if not (event.rolls and event.rule in (guns.RULE, guns.GUNNERS))
    ]


def news(view: View) -> list[CardBlock]:
    """Tells what has happened. When there is too much to tell, the losses are kept."""
    events = since_last_look(view)
    lost = [own_kind(event) == "loss" for event in events]
    kept = sorted(sorted(range(len(events)), key=lambda n: (lost[n], n))[-MOST_NEWS:])
    lines = [Text(events[n].text, "body" if lost[n] else "quiet") for n in kept]
    if len(events) > len(kept):
        lines.append(Text(f"And {len(events) - len(kept)} more in the log.", "quiet"))
    return [Text("Since you last looked", "caption"), *lines] if lines else []


class StrikeSummaryMode(GuestSummaryMode):
    """Shows the losses and last cards of a strike that was played inside another game."""

    def fill_screen(self, screen: Screen) -> None:
        super().fill_screen(screen)
        screen.prompt = "The strike is over."
        dull = (*ROUTINE, "turn", "search", "battle")
        news = (event for event in self.game.news if event.text)
        events = [event for event in news if own_kind(event) not in dull]
        losses = [Text(event.text) for event in events if event.kind == "loss"]
        last = [event_block(event) for event in events if event.kind.startswith(SUB_GAME_PREFIX)]
        losses = losses or [Text("Neither side has lost a step.")]
        screen.card = [Text("How the strike ended", "heading"), *losses]
        if last:
            screen.card += [Text("The last cards", "caption"), *last]
