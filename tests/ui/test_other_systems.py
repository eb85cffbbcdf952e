"""What Qt does differently on macOS and Windows, brought about here."""

import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, qt_set_sequence_auto_mnemonic
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from straits.ui.panels.blocks import FactsCardWidget
from straits.ui.style import theme
from straits.ui.window import help
from straits.ui.window.alerts import Alert


@pytest.fixture
def no_mnemonics():
    qt_set_sequence_auto_mnemonic(False)
    yield
    qt_set_sequence_auto_mnemonic(sys.platform != "darwin")


def test_an_alert_has_its_keys_where_mnemonics_are_off(qtbot, no_mnemonics):
    qtbot.addWidget(alert := Alert("It failed.", "The details.", warning=True))
    with qtbot.waitActive(alert):
        alert.show()
        alert.activateWindow()
    for key, has_worked in (
        (Qt.Key.Key_D, alert.details.isVisible),
        (Qt.Key.Key_O, lambda: QApplication.clipboard().text() == "The details."),
        (Qt.Key.Key_M, alert.isHidden),
    ):
        QTest.keyClick(alert, key, Qt.KeyboardModifier.AltModifier)
        qtbot.waitUntil(has_worked)


def test_the_help_card_names_the_keys_of_a_mac(qtbot, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    qtbot.addWidget(parent := QLabel())
    cards = help.show_keys(parent).findChildren(FactsCardWidget)
    words = " ".join(key for card in cards for _, key in card.block.rows)
    assert "Cmd+Z" in words and "Ctrl" not in words


def test_menus_keep_our_font_where_the_system_has_one_for_them(qapp, qtbot):
    theme.apply("light")
    ours = qapp.font()
    qapp.setFont(QFont("Segoe UI", 9), "QMenu")
    qtbot.addWidget(menu := QMenu())
    menu.ensurePolished()
    font = menu.font()
    qapp.setFont(ours, "QMenu")
    assert (font.family(), font.pixelSize()) == (ours.family(), ours.pixelSize())
