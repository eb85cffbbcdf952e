"""Builds Straits as a folder that needs no Python, for the system that this is run on.

    python3 packaging/bundle.py [--no-installer]

The folder and an archive of it go to dist/. The recipe is packaging/recipe/straits.spec.
On Windows an installer goes there too, which needs NSIS.
"""

import start  # isort: skip (first, since it turns away an old Python)

import os
import platform
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = start.ROOT
WORK, DIST = ROOT / "build" / "bundle", ROOT / "dist"
PYTHON = WORK / "venv" / start.PYTHON.relative_to(start.VENV)
RECIPE = ROOT / "packaging" / "recipe"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
BAD_INPUT = 2
ICON = WORK / "straits" / "straits.ico"
VERSION = runpy.run_path(str(ROOT / "app" / "straits" / "version.py"))["VERSION"]


def main(installer: bool) -> None:
    # The X11 helpers travel in the bundle, so the builder needs them even if it has no display.
    os.environ["QT_QPA_PLATFORM"] = "xcb" if SYSTEM == "linux" else "offscreen"
    start.provide_libraries(windowed=True, needed=True)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    install()
    folder = freeze()
    try_out(folder)
    archive = pack(folder)
    start.say(f"Built {folder} ({size(folder)}) and {archive.name} ({size(archive)}).")
    if installer and SYSTEM == "windows":
        start.say(f"Built {make_installer(folder, ICON)}.")


def install() -> None:
    """Installs the wheel. The bundle is frozen from it, so that the two hold the same files."""
    start.make_venv(PYTHON)
    start.say("Installing Straits and PyInstaller there.")
    start.pip_install(PYTHON, start.requirements("bundle"))
    start.pip_install(PYTHON, ["--force-reinstall", "--no-deps", "--no-build-isolation", str(ROOT)])


def freeze() -> Path:
    start.say("Freezing. This takes a minute or two.")
    command = [str(PYTHON), "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    places = ["--workpath", str(WORK), "--distpath", str(DIST)]
    if not start.run([*command, *places, str(RECIPE / "straits.spec")]):
        sys.exit("The bundle could not be built; PyInstaller gives the cause above.")
    if SYSTEM == "macos":
        return DIST / "Straits.app"
    folder = DIST / "straits"
    shutil.copytree(WORK / "straits" / "beside", folder, dirs_exist_ok=True)
    if SYSTEM == "linux":
        shutil.copytree(RECIPE / "linux", folder, dirs_exist_ok=True)
    return folder


def try_out(folder: Path) -> None:
    """Runs commands that between them need the data, the workers, Qt, the fonts and chardet."""
    start.say("Trying it.")
    program = folder / ("Contents/MacOS/straits" if SYSTEM == "macos" else "straits")
    sheet, setup = WORK / "trial.csv", WORK / "trial.toml"
    sheet.write_text("id,name,hex\ninf-11,Régiment,3503\n", "cp1252")
    for words in (
        ["setup", "import", str(sheet), "--base", "singapore/island", "-o", str(setup)],
        ["simulate", "strike/hermes", "--games", "2", "--jobs", "2", "--json"],
        ["render", "singapore/island", "-o", str(WORK / "trial.png")],
    ):
        if not start.run([str(program), *words]):
            sys.exit(f"The bundle was built, but `straits {words[0]}` fails in it.")
    # Loads the encryption, and is then refused, so that no game is left on the builder's shelf.
    words = ["mail", "reply", str(sheet), "-o", str(WORK / "trial.straits")]
    if (refusal := subprocess.run([program, *words], capture_output=True)).returncode != BAD_INPUT:
        sys.exit(f"`straits mail` fails in the bundle:\n{refusal.stderr.decode(errors='replace')}")


def pack(folder: Path) -> Path:
    name = f"straits-{VERSION}-{SYSTEM}-{platform.machine().lower()}"
    kind = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(DIST / name), kind, DIST, folder.name))


def make_installer(folder: Path, icon: Path) -> Path:
    """Wraps a Windows bundle with NSIS, which runs on Linux too."""
    out = DIST / f"straits-{VERSION}-setup.exe"
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if not (nsis := shutil.which("makensis") or shutil.which("makensis", path=usual)):
        sys.exit("The installer needs NSIS. Install it with:\n\n    winget install NSIS.NSIS")
    values = {"FOLDER": folder, "ICON": icon, "VERSION": VERSION, "OUT": out}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    if not start.run([nsis, "-V2", *defines, str(RECIPE / "installer.nsi")]):
        sys.exit("The installer could not be built; NSIS gives the cause above.")
    return out


def size(path: Path) -> str:
    files = [file for file in (path, *path.rglob("*")) if file.is_file()]
    return f"{sum(file.lstat().st_size for file in files) / 1e6:.0f} MB"


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--no-installer"]):
        sys.exit(__doc__)
    try:
        main(installer=not sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the command again to go on.")
    except OSError as error:
        sys.exit(f"The bundle could not be built: {error}")
