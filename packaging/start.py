"""Plays Straits from a checkout, first making its environment in .venv if need be.

    python3 packaging/start.py [ARGUMENTS]           the `straits` command
    python3 packaging/start.py --test [ARGUMENTS]    pytest

Old Pythons must be able to parse this file, so that they reach the message below.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Straits needs Python 3.11 or later, and this is Python "
        + sys.version.split()[0]
        + ". Install a newer one, and run this command with it."
    )

import hashlib
import importlib.util
import os
import runpy
import shutil
import subprocess
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
STAMPS = VENV / "stamps"


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["--test"]
    wanted = requirements("test" if testing else "")
    if not PYTHON.exists() or not stamp([]).exists():
        make_environment()
    if not stamp(wanted).exists():
        install(wanted)
        if testing:
            stamp(requirements()).touch()
    if testing:
        provide_libraries(windowed=False, needed=True)
        os.chdir(ROOT)
        return hand_over(["pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:]])
    # Most commands need no Qt, and one that does will say what it lacks.
    windowed = not arguments or Path(arguments[0]).is_file()
    provide_libraries(windowed, needed=windowed)
    return hand_over(["straits", *arguments])


def requirements(extra: str = "") -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"].get(extra, [])]


def stamp(installed: list[str]) -> Path:
    """Names a file that exists once `installed` is in place, at today's pins, in this folder."""
    facts = repr((installed, CONSTRAINTS.read_bytes(), str(ROOT)))
    return STAMPS / hashlib.sha256(facts.encode()).hexdigest()[:16]


def make_venv(python: Path) -> None:
    """Makes an environment with `python` in it, unless there is one."""
    venv = python.parents[1]
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        package = f"python3.{sys.version_info.minor}-venv"
        sys.exit(
            "This Python cannot make an environment: its venv or ensurepip module is missing.\n"
            f"On Debian or Ubuntu, install it with:\n\n    sudo apt-get install {package}"
        )
    if python.with_name("pip.exe" if os.name == "nt" else "pip").exists() and python.exists():
        say(f"Using the environment in {venv}.")
    else:
        say(f"Making an environment in {venv}.")
        if not run([sys.executable, "-m", "venv", "--clear", str(venv)]):
            sys.exit(f"The environment could not be made in {venv}; the cause is above.")


def make_environment() -> None:
    make_venv(PYTHON)
    # Both paths are relative, since Windows may read the name of the clone in another encoding.
    where = "import sysconfig; print(sysconfig.get_path('purelib', 'venv', {'base': '.'}))"
    packages = VENV / subprocess.check_output([str(PYTHON), "-c", where], text=True).strip()
    (packages / "straits.pth").write_text(os.path.relpath(ROOT / "app", packages) + "\n", "ascii")
    shutil.rmtree(STAMPS, ignore_errors=True)
    STAMPS.mkdir()
    stamp([]).touch()


def install(wanted: list[str]) -> None:
    say("Installing the packages that Straits needs. This happens once, and takes a minute.")
    pip_install(PYTHON, wanted)
    stamp(wanted).touch()


def pip_install(python: Path, wanted: list[str]) -> None:
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not run([*pip, "--only-binary=:all:", "--constraint", str(CONSTRAINTS), *wanted]):
        sys.exit(
            "The packages could not be installed; pip gives the cause above.\n"
            "If it found no matching version, see docs/installing.md for the Pythons and systems\n"
            "that Straits runs on. Otherwise check the network and the free disk space."
        )


def provide_libraries(windowed: bool, needed: bool) -> None:
    libraries = runpy.run_path(str(ROOT / "app" / "straits" / "ui/window/linux_libraries.py"))
    absent = libraries["missing"](windowed)
    if absent and (os.geteuid() == 0 or can_sudo()):
        say("Installing system libraries that Qt needs: " + ", ".join(absent))
        for step in libraries["install_steps"](absent):
            run(step if os.geteuid() == 0 else ["sudo", "-n", *step])
    if needed and libraries["missing"](windowed):
        sys.exit(libraries["problem"](windowed))


def can_sudo() -> bool:
    if shutil.which("sudo") is None:
        return False
    return subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0


def run(command: list[str]) -> bool:
    # Standard output is kept for the command itself, which may be writing JSON.
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def hand_over(module: list[str]) -> int:
    command = [str(PYTHON), "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the command again to go on.")
    except OSError as error:
        sys.exit(f"Straits could not be started: {error}")
