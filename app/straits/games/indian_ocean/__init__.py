"""The Indian Ocean raid, April 1942: double-blind carrier war."""

from straits.registry import GameModule
from straits.rules.naval.sides import ALLIES, SIDES

GAME = GameModule(
    package=__name__,
    id="indian-ocean",
    title="Indian Ocean: April 1942",
    order=2,
    credit="The Indian Ocean follows house rules for White Ensign / Rising Sun by Jack Greene.",
    sides=SIDES,
    plural_sides=(ALLIES,),
    map="indian-ocean",
    secrets=True,
    guest="strike",
    rules_class="rules.game:OceanRules",
    controls="control:CONTROLS",
    players="ai.player:PLAYERS",
    planner="ai.planner:OceanPlanner",
)
