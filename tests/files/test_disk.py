import os
import stat

import pytest

from straits.files import disk
from straits.files.errors import FileError


def test_only_old_temporary_files_of_ours_are_cleared(tmp_path):
    names = ".straits-0123456789ab.tmp", ".straits-notes.tmp", ".straits-ba9876543210.tmp"
    for name in names:
        (tmp_path / name).touch()
    for name in names[:2]:
        os.utime(tmp_path / name, (0, 0))
    disk.write(tmp_path / "save", b"")
    assert {path.name for path in tmp_path.iterdir()} == {"save", *names[1:]}


@pytest.mark.skipif(os.name != "posix", reason="It needs file modes.")
def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "save").touch(0o600)
    disk.write(tmp_path / "save", b"new")
    assert stat.S_IMODE((tmp_path / "save").stat().st_mode) == 0o600


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "save").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # File modes do not bind root.
    with pytest.raises(FileError, match="the file is read-only"):
        disk.write(tmp_path / "save", b"new")
    assert (tmp_path / "save").read_bytes() == b"old"


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot open a folder.")
def test_the_folder_is_synced_after_the_rename(tmp_path, monkeypatch):
    save, synced = tmp_path / "games" / "save", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, save.exists())))
    disk.write(save, b"new", make_folder=True)
    parent, file, folder = (path.stat().st_ino for path in (tmp_path, save, save.parent))
    assert synced == [(parent, False), (file, False), (folder, True)]


def test_a_file_is_written_where_a_folder_cannot_be_opened(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "open", refuse)
    disk.write(tmp_path / "save", b"new")
    assert (tmp_path / "save").read_bytes() == b"new"


@pytest.fixture
def hold(monkeypatch):
    """Makes renames fail some times, as they do on Windows while the target is open."""
    monkeypatch.setattr(disk, "WINDOWS", True)
    monkeypatch.setattr(disk, "HOLD_WAITS", (0, 0, 0))
    really_replace = os.replace

    def hold(times):
        refusals = [PermissionError(13, "Access is denied")] * times

        def replace(old, new):
            if refusals:
                raise refusals.pop()
            really_replace(old, new)

        monkeypatch.setattr(os, "replace", replace)

    return hold


def test_a_file_that_is_held_briefly_is_written(tmp_path, hold):
    hold(2)
    disk.write(tmp_path / "units.xlsx", b"new")
    assert (tmp_path / "units.xlsx").read_bytes() == b"new"


def test_a_file_that_stays_open_elsewhere_is_kept_and_the_cause_named(tmp_path, hold):
    (tmp_path / "units.xlsx").write_bytes(b"old")
    hold(100)
    with pytest.raises(FileError, match=r"another program has it open\. Close it"):
        disk.write(tmp_path / "units.xlsx", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name != "nt", reason="Only Windows keeps an open file from being replaced.")
def test_windows_really_refuses_an_open_file(tmp_path):
    with (tmp_path / "units.xlsx").open("wb"), pytest.raises(FileError, match="has it open"):
        disk.write(tmp_path / "units.xlsx", b"new")


@pytest.mark.parametrize(
    "name", ["con.png", "NUL", "Com1.tar.gz", "aux .toml", "why?.png", "at 9:30"]
)
def test_a_name_that_windows_cannot_store_is_refused_there(tmp_path, monkeypatch, name):
    monkeypatch.setattr(disk, "WINDOWS", True)
    with pytest.raises(FileError, match="Choose another name"):
        disk.write(tmp_path / name, b"")
    disk.write(tmp_path / "convoy.png", b"")
    assert [path.name for path in tmp_path.iterdir()] == ["convoy.png"]
