import pytest

from straits.cli import mail_commands
from straits.files.saves import read_game
from straits.ui.window.lock_files import QtFileLocks
from tests.mail import seed_the_shares


@pytest.fixture
def at(run, tmp_path, monkeypatch):
    """Runs a command in the home of "a" or of "b"."""
    seed_the_shares(monkeypatch, 1)

    def at(home, line, status=0):
        monkeypatch.setattr(mail_commands, "default_folder", lambda: tmp_path / home)
        return run(line, status)

    return at


def test_two_homes_finish_a_game_and_say_when_there_is_a_file_to_send(at, tmp_path):
    at("a", "mail begin singapore/island --side japan -o 0.straits")
    answers = []
    while not answers or answers[-1]["written"]:
        home, n = "ba"[len(answers) % 2], len(answers)
        answers.append(at(home, f"mail reply {n}.straits -o {n + 1}.straits --level easy --json"))
    winner = read_game(next((tmp_path / "a").glob("*.straits"))).result.winner
    assert answers[0] == {"over": False, "winner": None, "written": True}
    assert answers[-2:] == [{"over": True, "winner": winner, "written": w} for w in (True, False)]
    assert len(list(tmp_path.glob("*.straits"))) == len(answers) <= 16


def test_a_repeated_file_is_refused_and_a_message_is_printed(at):
    at("a", "mail begin land/bridgehead --side second -o 0.straits --message Hello")
    assert "writes: Hello" in at("b", "mail reply 0.straits -o 1.straits --level easy")
    assert "answered already" in at("b", "mail reply 0.straits -o again.straits", 2)
    assert "your own file" in at("b", "mail reply 1.straits -o 2.straits", 2)


def test_a_turn_whose_file_could_not_be_written_is_not_played_again(at, tmp_path):
    at("a", "mail begin land/bridgehead --side second -o 0.straits")
    assert "no such folder" in at("b", "mail reply 0.straits -o none/1.straits --level easy", 2)
    played = read_game(shelved := next((tmp_path / "b").glob("*.straits"))).record
    assert at("b", "mail reply 0.straits -o 1.straits --json")["written"]
    assert played and read_game(shelved).record == played
    assert at("a", "mail reply 1.straits -o 2.straits --level easy --json")["written"]


def test_bad_arguments_begin_no_game(at, tmp_path):
    assert "no side 'mars'" in at("a", "mail begin singapore/island --side mars -o 0.straits", 2)
    assert "no such folder" in at("a", "mail begin singapore/island --side japan -o none/0", 2)
    assert not list(tmp_path.rglob("*.straits"))


def test_a_game_that_a_window_has_open_is_left_alone(at, tmp_path):
    at("a", "mail begin land/bridgehead --side second -o 0.straits")
    at("b", "mail reply 0.straits -o 1.straits --level easy")
    window = QtFileLocks(tmp_path / "a" / "locks")
    window.hold("autosave", next((tmp_path / "a").glob("*.straits")))
    assert "open in another copy" in at("a", "mail reply 1.straits -o 2.straits", 2)
    window.release()


@pytest.mark.parametrize(
    "command", ["render {} -o a.png", "report {} -o a.html", "export {} -o a.vmod"]
)
def test_no_command_shows_the_other_side(at, tmp_path, qapp, command):
    at("a", "mail begin indian-ocean/easter-sunday --side allies -o 0.straits")
    line = command.format(next((tmp_path / "a").glob("*.straits")))
    assert "shows only allies" in at("a", f"{line} --side japan", 2)
    assert "game by mail" in at("a", command.format("0.straits"), 2)
    if command.startswith("render"):
        at("a", line)
        assert (tmp_path / "a.png").exists()
