"""Someone who edits with a mouse and a keyboard, and reaches only what is in sight."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

from straits.ui.pages.editor.tray import ID
from tests.ui.mouse import LEFT, Mouse

CTRL = Qt.KeyboardModifier.ControlModifier
PLAIN = Qt.KeyboardModifier.NoModifier


def begin_as_asked(window, computer=()):
    """Answers the question of who plays each side."""
    dialog = QApplication.activeModalWidget()
    for side, switch in dialog.players.computer.items():
        switch.setChecked(side in computer)
    dialog.begin.click()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)


class EditorUser(Mouse):
    @property
    def editor(self):
        return self.window.editor

    @property
    def map(self):
        return self.window.page.map

    @property
    def placements(self):
        return self.editor.document.data.placements

    def edit(self, scenario):
        self.click_on(self.window.start.scenarios[scenario])
        self.click_on(self.window.start.scenario_panel.edit)
        return self

    def click_on(self, widget, point=None):
        for _ in range(4):  # Nested layouts settle one level at a time.
            QApplication.processEvents()
        for area in self.window.findChildren(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        super().click_on(widget, point)

    def click_at(self, point, modifier=PLAIN):
        QTest.mouseMove(self.window.windowHandle(), point)
        QTest.mouseClick(self.window.windowHandle(), LEFT, modifier, point)
        QApplication.processEvents()

    def key(self, key, modifier=PLAIN):
        QTest.keyClick(QApplication.focusWidget(), key, modifier)
        QApplication.processEvents()

    def type(self, field, text, then=Qt.Key.Key_Return):
        self.click_on(field)
        assert field.hasFocus()
        self.key(Qt.Key.Key_A, CTRL)
        QTest.keyClicks(QApplication.focusWidget(), text)
        if then:
            self.key(then)

    def tab(self, title):
        bar = self.editor.tabs.tabBar()
        index = next(n for n in range(bar.count()) if bar.tabText(n) == title)
        self.click_on(bar, bar.tabRect(index).center())

    def push(self, words):
        buttons = self.editor.findChildren(QAbstractButton)
        self.click_on(
            next(b for b in buttons if b.isVisible() and words in (b.text(), b.accessibleName()))
        )

    def add_counter(self, *path):
        menu = self.editor.tray.add.menu()
        self.click_on(self.editor.tray.add)
        for words in path:
            action = next(each for each in menu.actions() if each.text() == words)
            inner = action.menu()
            point = menu.actionGeometry(action).center()
            QTest.mouseMove(menu.windowHandle(), point)
            QTest.mouseClick(menu.windowHandle(), LEFT, pos=point)
            menu = inner
        QApplication.processEvents()
        (id,) = self.editor.model.chosen
        return id

    def row(self, id):
        QApplication.processEvents()
        rows = self.editor.tray.list
        item = next(item for item in map(rows.item, range(rows.count())) if item.data(ID) == id)
        rows.scrollToItem(item)
        return rows.viewport().mapTo(self.window, rows.visualItemRect(item).center())

    def hex(self, hex):
        return self._point(hex)

    def turn(self, number):
        track = self.editor.track
        cell = next(cell for turn, cell in track.cells() if turn.number == number)
        return track.mapTo(self.window, cell.topLeft() + QPoint(9, 9))

    def on_track(self, id):
        track = self.editor.track
        places = (each for cell in track.cells() for each in track.counters(*cell))
        place = next(place for unit, place in places if unit.id == id)
        return track.mapTo(self.window, place.topLeft() + QPoint(1, 9))

    def pull(self, origin, target):
        self._drag(origin, target)

    def _over(self, hex):
        return self.map.viewport().mapTo(self.window, self.map.point_of(hex))

    def _point(self, hex):
        QApplication.processEvents()
        if self.window.childAt(self._over(hex)) is not self.map.viewport():
            self.map.centre_on(hex)
        return self._over(hex)
