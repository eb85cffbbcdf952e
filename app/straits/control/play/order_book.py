"""Keeps the standing orders of the people at this machine, and says when they answer or show."""

from straits.control.modes.standing_orders import standing_order_marks
from straits.control.screen import Area
from straits.files.game import Game
from straits.rules.engine.views import View


class OrderBook:
    """Applies a game's standing orders. Ours in a game by mail answer only in the other copy."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.has_orders = bool(game.rules.standing_orders(game.context, game.sides[0]))
        """Whether the game has any to give."""

    def is_open_to(self, viewer: str) -> bool:
        """Says whether the viewer is being asked, with no other player bound to be watching."""
        asked, people = self._game.decision, self._game.people
        watched = asked and asked.seen_by and len(people) > 1
        return self.has_orders and viewer in people and self._game.active == viewer and not watched

    def follow(self) -> bool:
        """Lets the orders answer for as long as they can, and says whether they did."""
        game, recorded = self._game, len(self._game.history.entries)
        sides = () if game.mail or game.context.state.refereed else game.people
        orders = {side: given for side, given in game.standing_orders.items() if side in sides}
        game.follow_standing_orders(orders)
        return len(game.history.entries) > recorded

    def marks(self, view: View, being_given: bool) -> list[Area]:
        """Marks the viewer's orders, but for two at one machine only while they are being given."""
        game = self._game
        given = game.standing_orders.get(view.side)
        if not given or view.result or not (being_given or game.people == [view.side]):
            return []
        return standing_order_marks(
            view, game.rules.standing_orders(game.context, view.side), given
        )
