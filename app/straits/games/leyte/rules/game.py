"""Connects Leyte Gulf to the engine."""

from straits.games.leyte.rules import (
    actions,
    battle,
    checks,
    counters,
    reference_tables,
    sequence,
    standing_orders,
    views,
)
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.migrations import MIGRATIONS
from straits.games.leyte.rules.orders import LaunchDecision, PlotDecision, SailDecision
from straits.games.leyte.rules.state import LeyteState
from straits.games.leyte.rules.tables import LeyteTables, LeyteTerms
from straits.rules.engine.actions import Action, Back, EndPhase
from straits.rules.engine.components import OptionalRule
from straits.rules.engine.context import Step
from straits.rules.engine.rules import defined_in
from straits.rules.naval.game import NavalRules
from straits.rules.naval.orders import AssignShips, SelectUnit, SetCourse


class LeyteRules(NavalRules[LeyteContext]):
    """Lists the options, actions, steps and functions that make up Leyte Gulf."""

    options = (
        OptionalRule(
            sequence.SECOND_CARRIER,
            "Japan's second carrier",
            "With stronger air forces. It gives the Allies points.",
            default=False,
        ),
    )
    actions = (*defined_in(Action, actions), AssignShips, SelectUnit, SetCourse, Back, EndPhase)
    context_type = LeyteContext
    state = LeyteState
    migrations = MIGRATIONS
    tables = LeyteTables
    terms = LeyteTerms
    kinds = checks.VALUES
    milestone_names = ("Landing", "Surface battle", "Breakthrough", "Landing site reached")
    steps = (LaunchDecision, PlotDecision, SailDecision, *defined_in(Step, sequence, battle))

    begin = staticmethod(sequence.begin)
    build_view = staticmethod(views.build_view)
    reference_tables = staticmethod(reference_tables.reference_tables)
    setup_faults = staticmethod(checks.setup_faults)
    ignored_values = staticmethod(checks.ignored_values)
    faces = staticmethod(counters.faces)
    printed_markers = staticmethod(counters.printed_markers)
    hex_effects = staticmethod(views.hex_effects)
    standing_answer = staticmethod(standing_orders.standing_answer)
    standing_orders = staticmethod(standing_orders.standing_orders)
    overlays = staticmethod(views.overlays)
