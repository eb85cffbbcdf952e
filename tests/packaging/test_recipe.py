"""The parts of the bundle's recipe that work without PyInstaller."""

import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import msgspec
import PySide6
import pytest
from PySide6.QtCore import qVersion
from PySide6.QtGui import QImage, QImageReader

from straits import cli
from tests.paths import ROOT

RECIPE = ROOT / "packaging/recipe"
linux = pytest.mark.skipif(sys.platform != "linux", reason="for Linux desktops")


def test_the_bundles_tools_are_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = (ROOT / "packaging/constraints.txt").read_text()
    for tool in project["optional-dependencies"]["bundle"]:
        assert f"\n{re.match(r'[a-z]+', tool)[0]}==" in pins


@pytest.mark.parametrize(
    ("kind", "sizes"), [("ico", {16, 32, 48, 256}), ("icns", {32, 128, 256, 512, 1024})]
)
def test_qt_reads_back_the_icons_for_windows_and_macos(qapp, tmp_path, kind, sizes):
    write = runpy.run_path(str(RECIPE / "icons.py"))[f"write_{kind}"]
    reader = QImageReader(str(write(tmp_path / f"straits.{kind}")))
    pictures = [reader.read() for n in range(reader.imageCount()) if reader.jumpToImage(n)]
    assert sizes <= {picture.width() for picture in pictures}
    for picture in pictures:  # A hex: solid in the middle, and clear in the corner.
        middle = picture.rect().center()
        assert (picture.pixelColor(middle).alpha(), picture.pixelColor(0, 0).alpha()) == (255, 0)


def test_each_picture_of_the_icon_theme_is_the_size_of_its_folder(qapp, tmp_path):
    runpy.run_path(str(RECIPE / "icons.py"))["write_theme"](tmp_path)
    widths = {file.parts[-3]: QImage(file).width() for file in tmp_path.rglob("*.png")}
    assert "48x48" in widths and all(name == f"{w}x{w}" for name, w in widths.items())


def test_a_file_with_no_licence_fails_the_build(tmp_path):
    (stray := tmp_path / "libstray.so").touch()
    with pytest.raises(SystemExit, match=r"No licence text was found for: .*libstray\.so"):
        runpy.run_path(str(RECIPE / "licences.py"))["gather"]([stray], tmp_path / "licences")


@pytest.mark.parametrize(
    ("old", "new", "refusal"),
    [("| Zlib |", "| Zlib, Other |", "found for: Other.txt"), ("Qt 6.", "Qt 5.", "against Qt")],
)
def test_so_do_notices_that_lack_a_text_or_are_for_an_older_qt(tmp_path, old, new, refusal):
    recipe = shutil.copytree(RECIPE, tmp_path / "recipe")
    notices = recipe / "qt-notices/NOTICES.md"
    notices.write_text(notices.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(SystemExit, match=refusal):
        runpy.run_path(str(recipe / "licences.py"))["gather"]([], tmp_path / "licences")


def test_licences_follow_the_files(tmp_path):
    out = tmp_path / "licences"
    sources = [Path(module.__file__) for module in (msgspec, PySide6, shutil)]
    runpy.run_path(str(RECIPE / "licences.py"))["gather"](sources, out)
    for text in "packages/msgspec/LICENSE", "fonts/OFL.txt", "maps/leyte/CREDITS.md":
        assert (out / text).exists()
    assert "LESSER GENERAL PUBLIC" in next(out.glob("packages/PySide6*/LGPL-3.txt")).read_text()
    assert "HarfBuzz" in (out / "qt/NOTICES.md").read_text("utf-8")
    assert {"IJG.txt", "Apache-2.0.txt"} <= {text.name for text in (out / "qt").iterdir()}
    assert not (out / "packages/pytest").exists()
    assert list(out.glob("python/LICENSE*"))
    assert f"/{qVersion()}/single/" in (out / "README.txt").read_text("utf-8")


def test_a_window_that_cannot_start_shows_the_cause(monkeypatch):
    def fail(*_, **__):
        raise ImportError("DLL load failed while importing QtGui")

    main, shown = runpy.run_path(str(RECIPE / "launch.py"))["main"], []
    monkeypatch.setitem(main.__globals__, "show_failure", shown.append)
    monkeypatch.setattr(sys, "executable", "straits-window.exe")
    monkeypatch.setattr(sys, "argv", ["straits-window.exe"])
    monkeypatch.setattr(cli, "_play", fail)
    with pytest.raises(SystemExit):
        main()
    assert "DLL load failed while importing QtGui" in shown[0]


@pytest.fixture(params=["straits", 'it\'s "100%" $HOME \\ `é`'])
def bundle(request, tmp_path):
    """A bundle whose program only writes down its arguments."""
    folder = shutil.copytree(RECIPE / "linux", tmp_path / request.param)
    (folder / "_internal").mkdir()
    (folder / "straits").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (folder / "straits").chmod(0o755)
    return folder


def at_home(tmp_path, *command):
    variables = {"HOME": str(tmp_path / "home"), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
    return subprocess.check_output(command, env=variables, text=True)


@linux
def test_the_script_installs_for_one_user_and_removes_only_its_own(bundle, tmp_path):
    local = tmp_path / "home/.local"
    save = local / "share/straits/autosave/game.straits"
    save.parent.mkdir(parents=True)
    save.touch()
    added = "share/applications/straits.desktop", "share/mime/packages/straits.xml", "bin/straits"
    for _ in range(2):
        at_home(tmp_path, bundle / "install.sh")
    assert all((local / name).exists() for name in added)
    assert at_home(tmp_path, local / "bin/straits", "scenarios") == "scenarios\n"
    at_home(tmp_path, bundle / "install.sh", "--remove")
    assert save.exists() and not any((local / name).exists() for name in added)


@linux
def test_the_script_leaves_another_straits_command_alone(bundle, tmp_path):
    pips = tmp_path / "home/.local/bin/straits"
    pips.parent.mkdir(parents=True)
    pips.write_text("from pip")
    assert "left as it is" in at_home(tmp_path, bundle / "install.sh")
    at_home(tmp_path, bundle / "install.sh", "--remove")
    assert pips.read_text() == "from pip"


@linux
@pytest.mark.skipif(not shutil.which("gio"), reason="needs GLib's launcher")
def test_the_desktop_entry_starts_the_program_wherever_it_is(bundle, tmp_path):
    at_home(tmp_path, bundle / "install.sh")
    entry, save = tmp_path / "home/.local/share/applications/straits.desktop", tmp_path / "a b"
    assert at_home(tmp_path, "gio", "launch", entry, save) == f"--window\n{save}\n"


@pytest.mark.skipif(not Path("/usr/share/doc/zlib1g/copyright").exists(), reason="for Debian")
def test_a_system_librarys_licence_comes_from_its_package(tmp_path):
    zlib = next(Path("/usr/lib").glob("*-linux-gnu*/libz.so.1"))
    runpy.run_path(str(RECIPE / "licences.py"))["gather"]([zlib], tmp_path)
    assert (tmp_path / "system/zlib1g/copyright").exists()
