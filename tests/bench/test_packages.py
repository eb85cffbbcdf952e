"""Whether our dependencies can be had on each system, and work at their lowest versions.

These need the network, and run only with `--long`.
"""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.paths import ROOT

START = runpy.run_path(str(ROOT / "packaging/start.py"))
PYTHONS = "3.11", "3.12", "3.13", "3.14", "3.15"
SYSTEMS = {
    "Windows": ["win_amd64"],
    "macOS on Arm": ["macosx_13_0_arm64"],
    "macOS on Intel": ["macosx_13_0_x86_64"],
    "Linux": ["manylinux2014_x86_64", *(f"manylinux_2_{n}_x86_64" for n in range(17, 35))],
}


@pytest.fixture(autouse=True)
def _only_if_long(request):
    if not request.config.getoption("--long"):
        pytest.skip("It needs the network, and --long.")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("python", PYTHONS)
def test_pip_finds_a_wheel_of_every_package(tmp_path, python, system):
    # The only PySide6 for Python 3.15 needs macOS 14.
    tags = [tag.replace("_13_", "_14_") if python == "3.15" else tag for tag in SYSTEMS[system]]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    target = [
        "--dest",
        tmp_path,
        f"--python-version={python}",
        *(f"--platform={t}" for t in tags),
    ]
    wanted = ["--constraint", START["CONSTRAINTS"], *START["requirements"]()]
    done = subprocess.run([*pip, *target, *wanted], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-1000:]


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="Old packages have wheels for old Pythons.")
def test_the_lowest_versions_work(tmp_path):
    subprocess.check_call([sys.executable, "-m", "venv", tmp_path])
    python = tmp_path / Path(START["PYTHON"]).relative_to(START["VENV"])
    lowest = [each.replace(">=", "==") for each in START["requirements"]()]
    tools = "pytest", "pytest-qt", "hypothesis"
    subprocess.check_call([python, "-m", "pip", "install", "-q", "--no-compile", *lowest, *tools])
    tests = "tests/cli", "tests/files/test_spreadsheets.py", "tests/ui/test_window.py"
    assert subprocess.call([python, "-m", "pytest", "-q", *tests], cwd=ROOT) == 0
