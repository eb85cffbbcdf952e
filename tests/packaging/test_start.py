import importlib.util
import re
import shutil
import sys
from contextlib import nullcontext

import pytest

from tests.paths import ROOT


@pytest.fixture
def start(tmp_path, monkeypatch):
    """The script in a checkout of its own, with its commands recorded and not run."""
    shutil.copytree(ROOT / "packaging", tmp_path / "packaging")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "packaging/start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.ran, start.fails = [], ""

    def run(command):
        start.ran.append(command[2])
        if command[2] == "venv":
            start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
            (start.VENV / "lib").mkdir(exist_ok=True)
            start.PYTHON.touch()
            start.PYTHON.with_stem("pip").touch()
        return command[2] != start.fails

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(start.subprocess, "check_output", lambda *_, **__: "lib")
    start.run, start.hand_over = run, lambda module: start.ran.append(" ".join(module))
    start.really_provide_libraries = start.provide_libraries
    start.provide_libraries = lambda *_, **__: None
    return start


def test_the_environment_is_made_once(start):
    start.main([])
    start.main(["scenarios"])
    assert start.ran == ["venv", "pip", "straits", "straits scenarios"]


def test_the_environment_finds_the_source_without_naming_the_clone(start):
    """Python 3.11 on Windows reads a .pth file in the local code page, which spoils "José"."""
    start.main([])
    packages = start.VENV / "lib"
    line = (packages / "straits.pth").read_text("ascii").strip()
    assert start.ROOT.name not in line
    assert (packages / line).resolve() == start.ROOT / "app"


def test_testing_adds_the_test_tools_and_passes_arguments_on(start):
    start.main([])
    start.main(["--test", "-k", "x"])
    start.main([])
    assert start.ran[3:] == ["pip", "pytest -n auto --dist worksteal -k x", "straits"]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("packaging/constraints.txt", "numpy>=", "numpy>"), ("pyproject.toml", "numpy>=", "numpy>")],
)
def test_new_pins_or_dependencies_are_installed(start, file, old, new):
    start.main([])
    path = start.ROOT / file
    path.write_text(path.read_text().replace(old, new))
    start.main([])
    assert start.ran[3:] == ["pip", "straits"]


def test_a_failed_install_is_explained_and_tried_again(start):
    start.fails = "pip"
    with pytest.raises(SystemExit, match="could not be installed"):
        start.main([])
    start.fails = ""
    start.main([])
    assert start.ran == ["venv", "pip", "pip", "straits"]


def test_a_python_without_ensurepip_is_explained(start, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=r"apt-get install python3\.\d+-venv"):
        start.main([])


def test_an_old_python_is_explained(start, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9))
    with pytest.raises(SystemExit, match=r"3\.11 or later"):
        start.__spec__.loader.exec_module(start)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks libraries")
@pytest.mark.parametrize(
    ("user", "sudo", "ran"),
    [(0, False, [["install"]]), (1000, True, [["sudo", "-n", "install"]]), (1000, False, [])],
)
def test_libraries_are_installed_only_where_that_is_allowed(start, monkeypatch, user, sudo, ran):
    commands = []
    system = {
        "missing": lambda windowed: [] if commands else ["libEGL.so.1"],
        "install_steps": lambda absent: [["install"]],
        "problem": lambda windowed: "Install them with",
    }
    monkeypatch.setattr("runpy.run_path", lambda path: system)
    monkeypatch.setattr("os.geteuid", lambda: user)
    start.run, start.can_sudo = commands.append, lambda: sudo
    with nullcontext() if ran else pytest.raises(SystemExit, match="Install them with"):
        start.really_provide_libraries(windowed=True, needed=True)
    assert commands == ran


def test_every_requirement_is_pinned_to_a_version_or_a_closed_range(start):
    pins = [line for line in start.CONSTRAINTS.read_text().splitlines() if line[0] != "#"]
    assert all(re.fullmatch(r"[\w.-]+(==|>=[\w.]+,<=)[\w.]+", pin) for pin in pins)

    def names(lines):
        return {re.match(r"[\w-]+", line)[0].lower().replace("_", "-") for line in lines}

    assert names(start.requirements("test")) <= names(pins)
