"""Leyte Gulf, October 1944: the quick fleet game."""

from straits.registry import GameModule
from straits.rules.naval.sides import ALLIES, SIDES

GAME = GameModule(
    package=__name__,
    id="leyte",
    title="Leyte Gulf: October 1944",
    order=3,
    credit="Leyte Gulf follows the notes to Lou Coatney’s Leyte Gulf Naval Chess Game.",
    sides=SIDES,
    plural_sides=(ALLIES,),
    map="leyte",
    secrets=True,
    rules_class="rules.game:LeyteRules",
    controls="control:CONTROLS",
    panels="ui.battle_board:PANELS",
    players="ai.player:PLAYERS",
    planner="ai.planner:LeytePlanner",
)
