import shutil
import zipfile

import pytest

import straits
from straits.files import checking, game_folder, scenarios
from straits.files.errors import FileError
from straits.files.shared_games import receive, share
from tests.paths import SAMPLES
from tests.pictures import pictured_setup


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture
def shared(tmp_path):
    share(pictured_setup(tmp_path / "mine"), tmp_path / "shared.straits")
    return tmp_path / "shared.straits"


def altered(shared, change=lambda content: content, extra=()):
    with zipfile.ZipFile(shared) as old:
        members = {name: old.read(name) for name in old.namelist()}
    members["game/setup.toml"] = change(members["game/setup.toml"])
    with zipfile.ZipFile(shared, "w") as new:
        for name, content in members.items():
            new.writestr(name, content)
        for name in extra:
            new.writestr(name, members["game/scan.png"])
    return shared


def test_a_friend_gets_every_file_that_the_game_names_and_no_other(tmp_path):
    data = scenarios.well_formed(pictured_setup(mine := tmp_path / "mine"))
    parts = data.components
    game_folder.write_game(mine, data.setup, parts.map, parts.counters, parts.tables)
    (mine / "errata.toml").write_bytes(b'format = "straits-errata"\nversion = 1\n')
    wanted = files(mine)
    (mine / "diary.toml").write_text("private")
    share(mine / "setup.toml", tmp_path / "a.straits")
    shutil.rmtree(mine)
    setup = receive(tmp_path / "a.straits", tmp_path / "theirs")
    assert setup == tmp_path / "theirs/pictured/setup.toml"
    assert files(setup.parent) == wanted
    assert len(straits.new_game(setup).data.pictures) == 3


def test_nothing_is_overwritten_and_nothing_is_unpacked_twice(shared, tmp_path):
    first = receive(shared, tmp_path / "theirs")
    assert receive(shared, tmp_path / "theirs") == first
    first.write_text(changed := first.read_text() + "# Mine now.\n")
    assert receive(shared, tmp_path / "theirs").parent.name == "pictured-2"
    assert first.read_text() == changed
    assert {path.name for path in (tmp_path / "theirs").iterdir()} == {"pictured", "pictured-2"}


def test_members_that_the_setup_does_not_name_are_never_written(shared, tmp_path):
    altered(shared, extra=["game/../../a.png", "../b.png", "game/run.sh"])
    before = files(tmp_path)
    receive(shared, tmp_path / "theirs")
    new = {name.removeprefix("theirs/pictured/") for name in files(tmp_path).keys() - before.keys()}
    assert new == set(files(tmp_path / "mine"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("../../a.png", "not inside"), ("run.bat", "must end in"), ("lost.png", "no such picture")],
)
def test_a_bad_name_is_refused_and_leaves_nothing(shared, tmp_path, name, cause):
    extra = [f"game/{name}"] * (name != "lost.png")
    altered(shared, lambda setup: setup.replace(b"scan.png", name.encode()), extra)
    before = files(tmp_path)
    with pytest.raises(FileError, match=cause) as refusal:
        receive(shared, tmp_path / "theirs")
    assert refusal.value.path == shared
    assert files(tmp_path) == before


def test_a_shared_game_is_checked_and_is_not_taken_for_a_save(shared):
    assert checking.check(str(shared)) == "game"
    with pytest.raises(FileError, match="where a save is needed"):
        straits.load_game(shared)
    shared.write_bytes(shared.read_bytes()[:-40])
    with pytest.raises(FileError, match="damaged or cut short"):
        checking.check(str(shared))


def test_the_sample_of_version_1_opens_whole(tmp_path):
    data = straits.new_game(receive(SAMPLES / "shared/game-1.straits", tmp_path), 1).data
    assert (len(data.board.hexes), data.placements["guards"].at) == (12 * 8, "B2")
    assert list(data.pictures) == ["guards.png"]
