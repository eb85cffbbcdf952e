"""Land battles: any hex game of ground combat whose rules are set by its data alone."""

from straits.registry import GameModule
from straits.rules.engine.views import SideInfo

GAME = GameModule(
    package=__name__,
    id="land",
    title="Land battles",
    order=5,
    sides=(SideInfo("first", "Red", "#b5352b"), SideInfo("second", "Blue", "#2f5d8c")),
    sides_in_tables=True,
    for_own_maps=True,
    map="bridgehead",
    rules_class="rules.game:CustomRules",
    controls="control:CONTROLS",
    players="ai.player:PLAYERS",
    planner="ai.planner:CustomPlanner",
)
