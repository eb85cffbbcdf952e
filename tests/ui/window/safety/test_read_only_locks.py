"""A lock that cannot be deleted is still known to be dead or alive."""

import os
import sys
import tempfile
from pathlib import Path

import pytest

from straits.ui.window.lock_files import QtFileLocks
from tests.ui.window.safety.user import read_only


@pytest.mark.skipif(sys.platform == "win32", reason="It needs file modes.")
@pytest.mark.parametrize("alive", [False, True])
def test_a_lock_on_a_read_only_disk_binds_only_while_its_copy_runs(alive):
    # Not tmp_path, which only its owner can enter.
    with tempfile.TemporaryDirectory() as name:
        folder, game = Path(name), Path(name, "game")
        first, second = QtFileLocks(folder), QtFileLocks(folder)
        first.hold("save", game)
        (lock,) = folder.glob("*.lock")
        if not alive:
            signature = lock.read_bytes()
            first.release()
            lock.write_bytes(signature)
        os.utime(lock, (1e9, 1e9))
        with read_only(folder):
            found = second.elsewhere(game), second.any_elsewhere(), not second.hold("save", game)
        assert lock.exists()
        first.release()
    assert found == (alive, alive, alive)
