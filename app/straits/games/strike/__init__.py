"""Carrier strike: the card duel over the target."""

from straits.registry import GameModule
from straits.rules.naval.sides import ALLIES, SIDES

GAME = GameModule(
    package=__name__,
    id="strike",
    title="Carrier strike",
    order=4,
    credit="Carrier strike follows house rules for Down in Flames: Zero! by Dan Verssen.",
    sides=SIDES,
    plural_sides=(ALLIES,),
    secrets=True,
    rules_class="rules.game:StrikeRules",
    controls="control:CONTROLS",
    panels="ui.card_table.view:PANELS",
    players="ai.player:PLAYERS",
    planner="ai.planner:StrikePlanner",
    editor="ui.builder:StrikeBuilderPage",
    blank_setup="control.setup_edits:blank",
    new_setup_button="Make up a strike…",
    scenario_picture="ui.scenario_picture:picture",
    position_picture="ui.card_table.table_layout:paint_table",
    print_pages="ui.print_pages:pages",
)
