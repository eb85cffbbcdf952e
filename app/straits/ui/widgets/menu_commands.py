"""Defines every command of the window, with its keys and its place in the menus."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from straits.ai.lookahead import LEVELS
from straits.registry import GAMES, game_for_own_maps
from straits.ui.style.text_size import TEXT_SIZES
from straits.ui.style.theme import APPEARANCES
from straits.ui.widgets.plain_text import escape_ampersands

if TYPE_CHECKING:
    from straits.control.editing.document import SetupDocument

Standard = QKeySequence.StandardKey
SPEEDS = {"Slow": 1500, "Steady": 750, "Fast": 200}
"""How many milliseconds each of the computer's moves stays on the screen."""


class MenuCommands:
    """Creates the menus and their actions. Each page connects those that it can carry out."""

    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.in_play: list[QAction] = []
        """The actions that need a game on the screen."""
        self._in_editor: list[QAction] = []
        self._file_menu(window.menuBar().addMenu("&File"))
        self._edit_menu(window.menuBar().addMenu("&Edit"))
        self._game_menu(window.menuBar().addMenu("&Game"))
        self._view_menu(window.menuBar().addMenu("&View"))
        self._help_menu(window.menuBar().addMenu("&Help"))
        for action in self.zoom_in, self.zoom_out, self.next_unit, self.next_panel:
            action.setAutoRepeat(True)

    def pace(self) -> float:
        """Returns how long animations take: 1 at the usual speed, and 0 if they are off."""
        chosen: int = self.speeds.checkedAction().data()
        return chosen / SPEEDS["Steady"] if self.animate.isChecked() else 0

    def allow(self, playing: bool, curtained: bool = False) -> None:
        """Enables the actions for play. Behind the curtain a game can only be saved."""
        saving = self.save, self.save_as
        for action in self.in_play:
            if not playing or curtained or action not in self._by_position:
                action.setEnabled(playing and (not curtained or action in saving))
        self.rulebook.setEnabled(not curtained)
        self._offer_undo(editing=False)
        for action in self._in_editor:
            action.setEnabled(False)

    def allow_editing(self) -> None:
        self.allow(playing=False)
        files = self.save, self.save_as, self.export, self.print
        sights = self.zoom_in, self.zoom_out, self.fit, self.hide_counters, self.minimap
        for action in *self._in_editor, *files, *sights, self.inspect, self.find, self.next_panel:
            action.setEnabled(True)

    def allow_editing_without_map(self) -> None:
        self.allow(playing=False)
        for action in self.save, self.save_as, self.print, self.close_setup, self.next_panel:
            action.setEnabled(True)
        self.share.setEnabled(True)

    def follow(self, document: "SetupDocument") -> None:
        """Names what can be undone, and lets only a sound setup be played."""
        self._offer_undo(editing=True)
        for action, verb, deed in (
            (self.undo_edit, "&Undo", document.undo_label),
            (self.redo_edit, "&Redo", document.redo_label),
        ):
            action.setText(f"{verb}: {escape_ampersands(deed)}" if deed else verb)
            action.setEnabled(bool(deed))
        for action in self.test_setup, self.play_setup:
            action.setEnabled(not document.faults)

    def _offer_undo(self, editing: bool) -> None:
        """Shows the game's Undo and Redo or the setup's in the menu."""
        for action in self.undo, self.redo:
            action.setVisible(not editing)
        for action in self.undo_edit, self.redo_edit:
            action.setVisible(editing)

    def _file_menu(self, menu: QMenu) -> None:
        self.new = self._add(menu, "&New game…", Standard.New, always=True)
        self.games = self._add(menu, "Your &games", "Ctrl+L", always=True)
        self.new_setup = menu.addMenu("New se&tup")
        for game in (game for game in GAMES.values() if game.editable):
            self.new_setup.addAction(escape_ampersands(game.title)).setData(game.id)
        self.new_map = self._add(menu, "Ne&w map…", "Ctrl+Shift+N", always=True)
        self.new_map.setVisible(game_for_own_maps() is not None)
        self.open = self._add(menu, "&Open…", Standard.Open, always=True)
        self.recent = menu.addMenu("Open &recent")
        self.replay_save = self._add(menu, "Rep&lay a save…", "Ctrl+Shift+R", always=True)
        menu.addSeparator()
        self.save = self._add(menu, "&Save", Standard.Save)
        self.save_as = self._add(menu, "Save &as…", "Ctrl+Shift+S")
        menu.addSeparator()
        self.import_units = self._edit(menu, "&Import units…")
        self.export_units = self._edit(menu, "Export &units…")
        self.share = self._edit(menu, "S&hare the whole game…")
        self.export = self._add(menu, "&Export picture…", "Ctrl+E")
        self.export_log = self._add(menu, "E&xport the log…")
        self.report = self._add(menu, "A&fter-action report…")
        self.print = self._add(menu, "&Print and play…", "Ctrl+P")
        menu.addSeparator()
        self.import_module = self._add(menu, "Import a &VASSAL module…", always=True)
        self.export_module = self._add(menu, "Export a VASSAL &module…", always=True)
        # Whatever can be printed can be exported.
        self.export_module.setEnabled(self.print.isEnabled())
        self.print.enabledChanged.connect(self.export_module.setEnabled)
        menu.addSeparator()
        self.quit = self._add(menu, "&Quit", "Ctrl+Q", always=True)
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

    def _edit_menu(self, menu: QMenu) -> None:
        self.undo = self._add(menu, "&Undo", Standard.Undo)
        self.redo = self._add(menu, "&Redo", "Ctrl+Shift+Z", "Ctrl+Y")
        self.undo_edit = self._edit(menu, "&Undo", Standard.Undo)
        self.redo_edit = self._edit(menu, "&Redo", "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self.place = self._edit(menu, "&Place in the hex pointed at", "P")
        self.to_tray = self._edit(menu, "Back to the &tray", "Del", "Backspace")
        self.copy_counter = self._edit(menu, "&Copy the counter", "Ctrl+D")
        self.delete_counters = self._edit(menu, "&Delete the counters", "Shift+Del")
        menu.addSeparator()
        self.fit_scan = self._edit(menu, "&Fit a scan to the map…")
        self.cut_sheet = self._edit(menu, "Cut counters from a sh&eet…")
        menu.addSeparator()
        self.test_setup = self._edit(menu, "Test t&his setup…", "F7")
        self.play_setup = self._edit(menu, "Play this &setup", "F5")
        self.back_to_editor = self._add(menu, "&Back to the editor", "Shift+F5", always=True)
        self.close_setup = self._edit(menu, "C&lose the setup", "Ctrl+W")

    def _game_menu(self, menu: QMenu) -> None:
        self.next_unit = self._add(menu, "&Next unit", "N")
        self.go_on = self._add(menu, "Press the main &button", "Ctrl+Return", "Ctrl+Enter")
        menu.addSeparator()
        self.last_turn = self._switch(menu, "Show the &last turn", "L")
        self.play_last_turn = self._add(menu, "Play the last turn &again", "R")
        menu.addSeparator()
        self.standing_orders = self._switch(menu, "S&tanding orders", "O")
        self.suggest = self._add(menu, "&Suggest a move", "S")
        self.computer = menu.addMenu("&Computer plays")
        self.level_menu = menu.addMenu("C&omputer's level")
        self.levels = self._choices(self.level_menu, {level.title(): level for level in LEVELS})
        self.speeds = self._choices(menu.addMenu("Sp&eed"), SPEEDS, "Steady")
        menu.addSeparator()
        self.resign = menu.addMenu("&Resign")
        self.in_play += [sub.menuAction() for sub in (self.computer, self.level_menu, self.resign)]
        self.draw = self._add(menu, "Agree a &draw…")
        self.result = self._add(menu, "Show the &verdict")
        menu.addSeparator()
        self.referee = self._switch(menu, "Referee &mode")
        # The page decides these, and a button that was off for a moment would lose the keyboard.
        self._by_position = [self.undo, self.redo, *menu.actions()]
        menu.addSeparator()
        self.replay = self._add(menu, "Re&play this game", "Ctrl+R")

    def _view_menu(self, menu: QMenu) -> None:
        self.zoom_in = self._add(menu, "Zoom &in", "+", "=", "Ctrl++", "Ctrl+=")
        self.zoom_out = self._add(menu, "Zoom ou&t", "-", "Ctrl+-")
        self.fit = self._add(menu, "&Whole map", "0", "Ctrl+0")
        menu.addSeparator()
        self.inspect = self._switch(menu, "Inspe&ct", "I")
        self.notes = self._switch(menu, "N&otes and drawings", "D")
        self.find = self._add(menu, "Fin&d a hex, place or unit…", "Ctrl+G", "/")
        menu.addSeparator()
        self.overlays = {
            "supply": self._switch(menu, "S&upply", "U"),
            "zones": self._switch(menu, "&Zones of control", "Z"),
            "range": self._switch(menu, "Air &range", "A"),
        }
        self._by_position += self.overlays.values()
        menu.addSeparator()
        self.hide_counters = self._switch(menu, "&Hide counters", "H")
        self.minimap = self._switch(menu, "&Minimap", "M")
        self.fade_scan = self._add(menu, "Scan, blend or drawin&g", "B", always=True)
        self.fade_scan.setEnabled(False)  # A map that has a scan enables it.
        self.animate = self._switch(menu, "A&nimate moves")
        menu.addSeparator()
        self.log = self._add(menu, "&Log", "Ctrl+1")
        self.forces = self._add(menu, "Order of &battle", "Ctrl+2")
        self.score = self._add(menu, "&Score", "Ctrl+3")
        self.next_panel = self._add(menu, "Next &panel", "F6")
        menu.addSeparator()
        titles = {title: name for name, title in APPEARANCES.items()}
        self.appearances = self._choices(menu.addMenu("&Appearance"), titles)
        self.text_sizes = self._choices(menu.addMenu("Te&xt size"), TEXT_SIZES)
        self.full_screen = self._add(menu, "&Full screen", "F11", always=True)

    def _help_menu(self, menu: QMenu) -> None:
        self.rulebook = self._add(menu, "&Rulebook", "Ctrl+F", always=True)
        self.this_rule = self._add(menu, "Rule for this &step", "F1")
        self.tables = self._add(menu, "&Tables", "F2")
        menu.addSeparator()
        self.guide = self._add(menu, "&Guide me")
        self.keys = self._add(menu, "&Mouse and keys", always=True)
        self.about = self._add(menu, "&About Straits", always=True)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

    def _add(self, menu: QMenu, title: str, *keys: str | Standard, always: bool = False) -> QAction:
        action = QAction(title, self._window, autoRepeat=False)
        action.setShortcuts([QKeySequence(key) for key in keys])
        menu.addAction(action)
        if not always:
            self.in_play.append(action)
        return action

    def _choices(self, menu: QMenu, data: Mapping[str, object], chosen: str = "") -> QActionGroup:
        group = QActionGroup(self._window)
        for title, value in data.items():
            action = QAction(title, group, checkable=True, checked=title == chosen)
            menu.addAction(action)
            action.setData(value)
        return group

    def _edit(self, menu: QMenu, title: str, *keys: str | Standard) -> QAction:
        action = self._add(menu, title, *keys, always=True)
        self._in_editor.append(action)
        return action

    def _switch(self, menu: QMenu, title: str, *keys: str) -> QAction:
        action = self._add(menu, title, *keys)
        action.setCheckable(True)
        return action


def connect_commands(page: QWidget, handlers: Mapping[QAction, Callable[[], object]]) -> None:
    """Runs each handler only while `page` is in front, and disconnects it when that is deleted."""
    for action, handler in handlers.items():
        action.triggered.connect(_Receiver(page, handler).run)


class _Receiver(QObject):
    """Holds a handler, since Qt disconnects a deleted QObject's method but never a lambda."""

    def __init__(self, page: QWidget, handler: Callable[[], object]) -> None:
        super().__init__(page)
        self._page, self._handler = page, handler

    def run(self) -> None:
        if self._page.isVisible():
            self._handler()
