"""Puts the actions of the Indian Ocean game into plain words, for suggestions."""

from straits.control.modes.mode import GameForSide
from straits.control.modes.suggestions import ActionDescription
from straits.control.naval.wording import describe_naval_action
from straits.control.screen import Arrow
from straits.games.indian_ocean.rules import actions as a
from straits.games.indian_ocean.rules.state import FINEST
from straits.rules.engine.actions import Action
from straits.rules.naval.orders import SetStandingOrder

_STANDING_ORDERS = {
    ("speed", "cruise"): "sail at cruising speed",
    ("speed", "full"): "sail at full speed",
    ("patrol", "no"): "stop at the end of the course",
    ("patrol", "yes"): "repeat the course",
    ("meeting", "evade"): "evade enemy ships",
    ("meeting", "engage"): "engage enemy ships",
    ("shadow", "no"): "shadow no enemy",
    ("shadow", "yes"): "shadow any enemy in the next hex",
    ("report", "honest"): "make no effort to deceive the enemy's scouts",
    ("report", "stronger"): "look stronger to the enemy's scouts",
    ("report", "weaker"): "look weaker to the enemy's scouts",
    ("report", "chance"): "leave to chance what the enemy's scouts see",
    ("hunt", "warships"): "attack warships",
    ("hunt", "merchants"): "attack only merchant ships",
    ("hunt", "nothing"): "attack nothing",
}


def describe_action(game: GameForSide, action: Action) -> ActionDescription:
    who, where = game.unit_names, game.board.name
    match action:
        case SetStandingOrder(force, order, value):
            words = f"Order {who([force])} to {_STANDING_ORDERS[order, value]}."
            return ActionDescription(words, [force])
        case a.Detach(flotilla):
            return ActionDescription(f"Detach a destroyer from {who([flotilla])}.", [flotilla])
        case a.Rejoin(destroyer):
            return ActionDescription(f"Return {who([destroyer])} to its flotilla.", [destroyer])
        case a.Deploy(hex):
            return ActionDescription(f"Take up station at {where(hex)}.", hex=hex)
        case a.OrderSearch(unit, 0):
            return ActionDescription(f"Call off the search by {who([unit])}.", [unit])
        case a.OrderSearch(unit, bearing):
            words = f"Search with {who([unit])} towards {bearing} o'clock, 12 being north."
            return ActionDescription(words, [unit])
        case a.SetPatrol(unit, value):
            words = "Put {} on patrol overhead." if value == "yes" else "Take {} off patrol."
            return ActionDescription(words.format(who([unit])), [unit])
        case a.Arm(unit, arms):
            return ActionDescription(f"Arm {who([unit])} for {arms}.", [unit])
        case a.SetShadowing(unit, value):
            words = "Have {} shadow any ships found." if value == "yes" else "Have {} only search."
            return ActionDescription(words.format(who([unit])), [unit])
        case a.Relocate(unit, home):
            place = where(home) if home in game.board else who([home])
            return ActionDescription(f"Fly {who([unit])} to {place}.", [unit], home)
        case a.LaunchStrike(hex, units, aim, way_in, _, first):
            legs = (way_in, hex) if way_in else (hex,)
            arrows = [Arrow((at, *legs), "air") for at in game.unit_hexes(units) if at != hex]
            words = (
                f"Strike the {aim if first == FINEST else first} at {where(hex)} with {who(units)}."
            )
            return ActionDescription(words, units, hex, arrows)
        case a.Recall(unit):
            return ActionDescription(f"Call off the strike by {who([unit])}.", [unit])
        case a.ChooseObjective(id):
            return ActionDescription(f"Take this objective: {game.view.detail.objectives[id].text}")
        case a.LetClockRun(turn):
            date = game.view.date(turn) or "the end"
            words = f"End the orders, and offer to let the clock run until {date}."
            return ActionDescription(words)
    return describe_naval_action(game, action)
