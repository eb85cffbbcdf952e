"""Play by mail between two windows with separate homes."""

import shutil

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest

from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.control.commands import PlayCommand
from straits.control.mail import exchange
from straits.files import disk
from straits.files.errors import FileError
from straits.files.saves import read_game
from straits.ui.window.mail_dialog import InvitationDialog
from tests.mail import seed_the_shares
from tests.ui.mouse import Mouse

ISLAND, EASTER = "singapore/island", "indian-ocean/easter-sunday"
MARKUP = "<b>Banzai</b> & <img src=x>"


@pytest.fixture
def windows(launch, monkeypatch):
    seed_the_shares(monkeypatch, 1)
    pair = launch(newcomer="inviter"), launch(newcomer="friend")
    for window in pair:
        window.mail.clock.stop()
    return pair


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "Synced").mkdir()
    return path


def invite(window, scenario, side, folder=None, message="", suggestions=False):
    """Returns the invitation."""
    window.start.scenario_panel.mail_asked.emit(scenario, {})
    dialog = window.findChild(InvitationDialog)
    dialog.side.setCurrentIndex(dialog.side.findData(side))
    dialog.message.setText(message)
    dialog.suggestions.setChecked(suggestions)
    dialog.folder = str(folder or "")
    dialog.invite.click()
    return window.play.mail_bar.file.path


def play_turn(window, until=lambda game: False):
    """Plays by the script through the controller, and returns the file that it ends with."""
    controller, game = window.controller, window.controller._game
    player = create_player("script", game, game.mail.side)
    while exchange.is_our_move(game) and not until(game):
        controller.press(PlayCommand.GO_ON)
        with controller._input():
            controller._apply(ask(player, game).action)
        assert controller.screen.notice is None or until(game)
    controller.press(PlayCommand.GO_ON)
    return window.play.mail_bar.file.path


def watch_playback(window):
    """Returns each screen of the playback."""
    screens = []
    while window.controller.playing_back:
        screens.append(window.controller.screen)
        window.controller.advance_playback()
    return screens


def notice(window):
    return window.play.area.notice.words.text() if window.play.area.notice.isVisible() else ""


@pytest.mark.parametrize("scenario", [ISLAND, EASTER, "leyte/historical", "strike/hermes"])
def test_a_game_through_a_shared_folder_needs_no_click_beyond_the_play(windows, folder, scenario):
    inviter, friend = windows
    friend.open(
        invite(inviter, scenario, "commonwealth" if scenario == ISLAND else "allies", folder)
    )
    for window in (friend, inviter) * 4:
        window.mail.poll()
        for screen in (*watch_playback(window), window.controller.screen):
            assert screen.curtain is None
            if window.controller._game.secrets and not window.controller._game.result:
                assert screen.view.side == window.controller.mail.side
        play_turn(window)
    friend.mail.poll()
    ours, theirs = (window.controller._game for window in windows)
    assert len(list(folder.iterdir())) > 4 and ours.context.log == theirs.context.log


def test_a_reply_is_played_back_with_its_message_as_text_and_then_the_question_is_asked(windows):
    inviter, friend = windows
    friend.open(invite(inviter, ISLAND, "commonwealth", message=MARKUP))
    assert friend.play.mail_bar.conversation.toPlainText() == f"Your opponent: {MARKUP}"
    QTest.keyClicks(friend.play.mail_bar.draft, "Here")
    reply = play_turn(friend)
    QTest.keyClicks(friend.play.mail_bar.draft, "I come.")
    friend.play.mail_bar.add.click()
    assert [url.toLocalFile() for url in friend.play.mail_bar.file.mime_data().urls()] == [
        reply.as_posix()
    ]
    inviter.drops.dropped.emit(reply)
    screens = watch_playback(inviter)
    assert len(screens) > 10 and screens[0].prompt == "A turn has come from Japan."
    assert inviter.controller.screen.prompt == "Which units will you move?"
    assert inviter.play.mail_bar.conversation.toPlainText().endswith("opponent: Here I come.")


def test_an_inviter_who_moves_first_waits_for_the_friend_to_accept(windows):
    inviter, friend = windows
    invitation = invite(inviter, ISLAND, "japan")
    assert inviter.controller.screen.prompt == "The invitation is ready to send."
    assert not inviter.controller.screen.buttons
    friend.open(invitation)
    Mouse(friend).press("Accept")
    inviter.open(friend.play.mail_bar.file.path)
    assert inviter.controller.screen.prompt == "Which units will you move?"


def test_a_half_synced_file_is_waited_for_and_a_renamed_one_is_found(windows, folder, tmp_path):
    inviter, friend = windows
    invitation = invite(inviter, ISLAND, "commonwealth", folder)
    friend.open(shutil.copy(invitation, tmp_path / "attached.straits"))
    whole = play_turn(friend).read_bytes()
    assert not friend.controller.mail.folder
    arriving = folder / "reply (conflicted copy).straits"
    for part in b"", whole[:3000], whole[:3000] + bytes(2000) + whole[5000:]:
        arriving.write_bytes(part)
        inviter.mail.poll()
        assert inviter.controller.mail.waiting and not notice(inviter)
    arriving.write_bytes(whole)
    inviter.mail.poll()
    assert inviter.controller.playing_back


def test_the_shelf_tells_whose_move_it_is_and_of_a_reply(windows, folder):
    inviter, friend = windows

    def progress(window):
        return window.start.shelf.cards.games[0].progress

    friend.open(invite(inviter, ISLAND, "commonwealth", folder))
    for window in windows:
        window.show_shelf()
    assert progress(inviter) == "Turn 10, by mail: waiting for your opponent"
    assert progress(friend) == "Turn 10, by mail: your move"
    friend.start.shelf.open.click()
    play_turn(friend)
    inviter.mail.poll()
    assert progress(inviter) == "Turn 10, by mail: a reply has come"
    assert "A reply has come" in inviter.alerts.shown["mail"].words.text()
    inviter.start.shelf.open.click()
    inviter.mail.poll()
    assert inviter.controller.playing_back and "mail" not in inviter.alerts.shown


def test_the_shelf_writes_the_last_file_again(windows):
    inviter, friend = windows
    friend.open(invite(inviter, ISLAND, "commonwealth"))
    (reply := play_turn(friend)).unlink()
    friend.close_game()
    friend.show_shelf()
    friend.start.shelf.write.click()
    inviter.open(reply)
    assert inviter.controller.playing_back


def test_a_file_waits_for_a_shared_folder_that_has_gone(windows, folder):
    inviter, friend = windows
    friend.open(invite(inviter, ISLAND, "commonwealth", folder))
    shutil.rmtree(folder)
    assert play_turn(friend) is None
    assert friend.controller.screen.hint.startswith(
        "It cannot be written: there is no such folder."
    )
    folder.mkdir()
    friend.mail.poll()
    assert friend.controller.screen.prompt == "Waiting for the Commonwealth."
    assert len(list(folder.iterdir())) == 1


def test_a_refused_file_is_named_with_its_cause(windows):
    inviter, friend = windows
    friend.open(invite(inviter, ISLAND, "commonwealth"))
    friend.open(reply := play_turn(friend))
    assert notice(friend).startswith(f"{reply.name} is refused: it is your own file.")


def test_no_die_is_shown_that_is_not_on_the_disk(windows, monkeypatch):
    inviter, friend = windows
    friend.open(invite(inviter, ISLAND, "commonwealth"))
    controller, shown = friend.controller, []

    def rolls(log):
        return [event.rolls for event in log if event.rolls]

    def compare(screen):
        if rolls(screen.view.log) != rolls(shown):
            shown[:] = screen.view.log
            assert rolls(read_game(friend.autosave.path).context.log) == rolls(shown)

    controller.subscribe(compare)
    play_turn(friend, until=lambda _: len(rolls(shown)) == 2)

    def full(path, *_, **__):
        raise FileError(path, "", "it cannot be written: the disk is full.")

    monkeypatch.setattr(disk, "write", full)
    play_turn(friend, until=lambda _: controller.screen.notice or notice(friend))
    assert len(rolls(controller._game.context.log)) == len(rolls(shown)) == 2
    assert "autosave" in notice(friend)


def test_an_older_save_opens_the_game_as_it_stands(windows, tmp_path):
    inviter, friend = windows
    friend.open(invite(inviter, ISLAND, "commonwealth"))
    friend.controller.save(save := tmp_path / "before.straits")
    play_turn(friend, until=lambda game: any(event.rolls for event in game.context.log))
    record = friend.controller._game.record
    friend.open(save)
    assert friend.controller._game.record == record and len(friend.shelf.games()) == 1


def test_a_second_copy_hands_a_file_to_the_one_that_has_its_game_open(windows, tmp_path, qtbot):
    inviter, friend = windows
    friend.open(invite(inviter, ISLAND, "commonwealth"))
    settings = QSettings(str(tmp_path / "second.ini"), QSettings.Format.IniFormat)
    qtbot.addWidget(second := type(inviter)(settings, inviter.shelf.folder, tmp_path / "setups"))
    second.continue_game(inviter.autosave.path)
    assert second.controller is None
    second.open(play_turn(friend))
    assert (
        second.controller is None
        and "has its game open" in second.alerts.shown["mail"].words.text()
    )
    inviter.mail.poll()
    assert inviter.controller.playing_back and not list(inviter.shelf.folder.glob("inbox/*"))


@pytest.mark.parametrize("invited_with", [False, True])
def test_suggestions_the_referee_and_a_draw_wait_for_consent(windows, invited_with):
    inviter, friend = windows
    friend.open(invite(inviter, ISLAND, "commonwealth", suggestions=invited_with))
    menu, consents = friend.commands, friend.play.mail_bar.consents
    offered = menu.suggest, menu.referee, menu.draw, menu.computer.menuAction()
    assert not any(action.isEnabled() for action in offered)
    assert [each.data() for each in menu.resign.actions() if each.isEnabled()] == ["japan"]
    for action in consents.values():
        action.trigger()
    assert [action.isEnabled() for action in offered] == [invited_with, False, False, False]
    inviter.open(play_turn(friend))
    watch_playback(inviter)
    assert inviter.commands.referee.isEnabled() and inviter.commands.draw.isEnabled()
    inviter.commands.draw.trigger()
    inviter.play.area.confirm.yes.click()
    friend.open(inviter.play.mail_bar.file.path)
    assert friend.controller._game.result.verdict == "The players agree to a draw."


def test_a_game_that_has_moved_is_not_played_on_at_the_old_machine(
    windows, launch, folder, tmp_path
):
    desktop, friend = windows
    friend.open(invite(desktop, ISLAND, "commonwealth", folder))
    desktop.controller.save(save := tmp_path / "moved.straits")
    (laptop := launch(newcomer="laptop")).open(save)
    play_turn(friend)
    laptop.mail.poll()
    watch_playback(laptop)
    play_turn(laptop)
    desktop.mail.poll()
    assert desktop.controller.mail.number == 0 and "another machine" in notice(desktop)
    laptop.controller.save(save)
    desktop.open(save)
    assert desktop.controller.screen.prompt == "Waiting for Japan."


def test_of_two_saves_of_one_position_the_later_is_used(windows, launch, tmp_path):
    inviter, desktop = windows
    desktop.open(invite(inviter, ISLAND, "commonwealth"))
    desktop.controller.save(save := tmp_path / "moved.straits")
    (laptop := launch(newcomer="laptop")).open(save)
    QTest.keyClicks(laptop.play.mail_bar.draft, "Soon.")
    laptop.controller.save(later := tmp_path / "later.straits")
    for path in later, save:
        desktop.open(path)
        assert desktop.play.mail_bar.draft.text() == "Soon."
    assert "has gone on since moved.straits" in desktop.alerts.shown["mail"].words.text()


def test_a_file_that_has_gone_is_written_again_or_missed(windows, folder):
    inviter, _ = windows
    (invitation := invite(inviter, ISLAND, "commonwealth", folder)).unlink()
    inviter.mail.poll()
    assert invitation.exists()
    folder.rename(folder.with_name("Elsewhere"))
    inviter.mail.poll()
    assert inviter.controller.screen.prompt == "The invitation is not written yet."
