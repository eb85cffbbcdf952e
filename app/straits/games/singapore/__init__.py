"""Singapore: the Malayan campaign, December 1941 to February 1942."""

from straits.registry import GameModule
from straits.rules.engine.views import SideInfo

GAME = GameModule(
    package=__name__,
    id="singapore",
    title="Singapore: Malaya, 1941-42",
    order=1,
    credit="Singapore follows the errata to Singapore by Charles T. Kamps "
    "(Strategy & Tactics 96), printed in issue 98.",
    sides=(
        SideInfo("japan", "Japan", "#b5352b"),
        SideInfo("commonwealth", "Commonwealth", "#2f5d8c"),
    ),
    map="malaya",
    rules_class="rules.game:SingaporeRules",
    controls="control:CONTROLS",
    players="ai.player:PLAYERS",
    planner="ai.planner:SingaporePlanner",
)
