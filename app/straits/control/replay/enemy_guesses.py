"""Shows where the computer believed its enemy to be."""

from straits.ai.lookahead import NORMAL
from straits.control.screen import Area, Highlight, Screen, Text
from straits.registry import GAMES
from straits.rules.engine.components import GameData
from straits.rules.engine.views import View

_SHADED, _LABELLED, _MOST_LABELS = 0.01, 0.04, 12
"""The least chances that are shaded and written, and how many are written at most."""


def show_guesses(screen: Screen, data: GameData, view: View) -> None:
    """Adds what the computer works out from one side's view, which is all that it had."""
    game = GAMES[data.setup.game]
    chances = game.load(game.planner)(data, view.side, "", NORMAL).enemy_chances(view)
    likeliest = sorted(chances, key=lambda hex: (-chances[hex], hex))[:_MOST_LABELS]
    if shaded := frozenset(hex for hex, chance in chances.items() if chance >= _SHADED):
        screen.areas.append(Area(shaded, "threat"))
    for hex in (hex for hex in likeliest if chances[hex] >= _LABELLED):
        screen.highlights.append(Highlight(hex, "focus", f"{min(1, chances[hex]):.0%}"))
    name = next(side.name for side in view.sides if side.id == view.side)
    guess = "The shaded hexes may hold the enemy, and the likeliest show their chance."
    screen.card.append(Text(f"The computer's guess: {name}", "caption"))
    screen.card.append(Text(guess if shaded else "It has no idea where the enemy is.", "quiet"))
