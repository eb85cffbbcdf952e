"""Resident memory over an hour's play and zooming, as `long_sitting` defines the hour."""

import subprocess
import sys
from pathlib import Path
from statistics import fmean

import pytest

MOST_MB, MOST_GROWTH = 300, 1.05


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_stays_low_and_level(tmp_path, figure):
    command = [sys.executable, Path(__file__).with_name("long_sitting.py"), tmp_path]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0 and "Traceback" not in run.stderr, run.stderr[-2000:]
    tenths = [float(line.split()[0]) for line in run.stdout.splitlines()]
    assert len(tenths) == 10
    middle, last = fmean(tenths[4:7]), fmean(tenths[7:])
    figure("Memory, most in an hour", max(tenths), "MB", MOST_MB)
    figure("Memory, last third", last, "MB", f"{MOST_GROWTH} of the middle third", middle)
    assert max(tenths) < MOST_MB
    assert last <= MOST_GROWTH * middle
