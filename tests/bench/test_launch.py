"""From starting the process to a drawn map, against an empty window, on a 1920x1080 screen."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import pytest

from tests.playing import played

CHILD = Path(__file__).with_name("launching.py")
RUNS, TARGET = 9, 2.5
HOMES = "CONFIG", "DATA", "CACHE"
FIRST = "the start screen's map, the first time ever"


@pytest.fixture
def launch(tmp_path):
    screen = tmp_path / "screen.json"
    screen.write_text(json.dumps({"screens": [{"name": "one", "width": 1920, "height": 1080}]}))
    homes = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in HOMES}
    # An installed program has its bytecode.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    environment |= homes | {"QT_QPA_PLATFORM": f"offscreen:configfile={screen}"}
    environment["PYTHONPATH"] = str(Path(__file__).parents[2] / "app")

    def seconds(*arguments):
        began = time.perf_counter()
        command = [sys.executable, CHILD, *arguments]
        subprocess.run(command, env=environment, check=True, capture_output=True)
        return time.perf_counter() - began

    return seconds


@pytest.mark.parametrize("opening", [FIRST, "the shelf", "a saved game's map"])
def test_launch(launch, figure, tmp_path, opening):
    arguments = [tmp_path / "game.straits"] if "saved" in opening else []
    left = tmp_path / "DATA" / "straits" / "autosave" / "autosave-left.straits"
    left.parent.mkdir(parents=True)
    for path in left, *arguments:
        played("singapore/historical", 1, 200).save(path)
    launch(*arguments)
    runs = []
    for _ in range(RUNS):
        for home in HOMES if opening == FIRST else ():
            shutil.rmtree(tmp_path / home, ignore_errors=True)
        runs.append((launch(*arguments), launch("--empty")))
    ours, empty = map(median, zip(*runs, strict=True))
    figure(f"Launch to {opening}", ours, "s", f"{TARGET} of the baseline", empty)
    assert ours <= TARGET * empty
