"""The battle board, which opens below the map."""

from straits.ui.battle.panel import BattlePanel

__all__ = ["BattlePanel"]
