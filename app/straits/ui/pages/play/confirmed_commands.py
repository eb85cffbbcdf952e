"""Handles the Game menu's commands that must be confirmed first."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from straits.control.play.controller import PlayController
from straits.registry import GAMES
from straits.rules.engine.views import SideInfo
from straits.ui.panels.banners import ConfirmBanner
from straits.ui.widgets.menu_commands import MenuCommands, connect_commands
from straits.ui.widgets.plain_text import escape_ampersands


class ConfirmedCommands:
    """Asks before a side resigns, a draw is agreed or the referee sets the rules aside."""

    _controller: PlayController

    def __init__(
        self, page: QWidget, commands: MenuCommands, slip: ConfirmBanner, send: Callable[..., None]
    ) -> None:
        self._commands, self._slip, self._send = commands, slip, send
        offers = {commands.draw: self._offer_draw, commands.referee: self._offer_refereeing}
        connect_commands(page, offers)

    def start(self, controller: PlayController) -> None:
        self._controller, self._game = controller, GAMES[controller.data.setup.game]
        self._commands.resign.clear()
        for side in controller.screen.view.sides:
            title = escape_ampersands(f"{self._game.side_does(side, 'resign')}…")
            resign = self._commands.resign.addAction(title)
            resign.setData(side.id)
            resign.triggered.connect(lambda _=False, side=side: self._offer_resignation(side))

    def allow(self, playing: bool) -> None:
        commands = self._commands
        commands.resign.menuAction().setEnabled(playing)
        commands.draw.setEnabled(playing and self._controller.is_agreed("draw"))
        on_map = self._controller.refereeing or not self._controller.screen.map_replaced
        agreed = self._controller.refereeing or self._controller.is_agreed("referee")
        commands.referee.setEnabled(playing and on_map and agreed and not self._controller.watching)
        commands.referee.setChecked(self._controller.refereeing)
        for resign in commands.resign.actions():
            resign.setEnabled(self._controller.can_resign(resign.data()))

    def _offer_resignation(self, side: SideInfo) -> None:
        gives = self._game.side_does(side, "give")
        question = f"{gives} up, and the game ends. This cannot be undone."
        self._slip.ask(question, "Resign", partial(self._send, self._controller.resign, side.id))

    def _offer_draw(self) -> None:
        question = "Do both players agree to a draw? This cannot be undone."
        self._slip.ask(question, "Agree a draw", partial(self._send, self._controller.agree_draw))

    def _offer_refereeing(self) -> None:
        on = self._commands.referee.isChecked()
        switch = partial(self._send, self._controller.set_refereeing, on)
        if not on:
            switch()
            return
        self._commands.referee.setChecked(False)
        question = "Do both players agree to set the rules aside? Each change goes in the log."
        self._slip.ask(question, "Referee", switch)
