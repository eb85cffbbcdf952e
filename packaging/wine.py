"""Builds and tests Straits for Windows on Debian or Ubuntu, under Wine.

    python3 packaging/wine.py build               the bundle and its installer, in dist/
    python3 packaging/wine.py test [ARGUMENTS]    pytest
    python3 packaging/wine.py run PROGRAM ...     a Windows program, such as the installer

A copy of the checkout runs the same scripts as it would on Windows. All of it is kept in
build/wine. The workarounds here are for Wine 8, and none of them goes into a bundle.
"""

import start  # isort: skip (first, since it turns away an old Python)

import os
import shutil
import subprocess
import sys
from pathlib import Path

import bundle

WORK = start.ROOT / "build" / "wine"
PREFIX, WHEELS, TOOLS = WORK / "prefix", WORK / "wheels", WORK / "tools" / "bin" / "python"
HOME, SYSTEM = PREFIX / "drive_c" / "python", PREFIX / "drive_c" / "windows" / "system32"
CLONE = PREFIX / "drive_c" / "José"
"""Its name has an accent, as many users' folders do."""
PYTHON_VERSION = "3.11"
"""Later ones call functions that Wine 8 lacks."""
DEBIAN_PACKAGES = {
    "wine": ["wine", "wine64"],
    "x86_64-w64-mingw32-ld": ["binutils-mingw-w64-x86-64"],
    "makensis": ["nsis"],
    "xvfb-run": ["xvfb", "xauth"],
    "git": ["git"],
}
ONLY_ON_WINDOWS = ["colorama", "pefile", "pywin32-ctypes"]
"""pip chooses dependencies for the system that it runs on, and would leave these out."""
FETCH_PYTHON = """
import asyncio, sys, rattler
async def fetch():
    systems = ["win-64", "noarch"]
    home, cache, *wanted = sys.argv[1:]
    found = await rattler.solve(["conda-forge"], wanted, platforms=systems)
    await rattler.install(found, home, cache_dir=cache, platform=rattler.Platform("win-64"))
asyncio.run(fetch())
"""
ICU_FUNCTIONS = """
UCNV_FROM_U_CALLBACK_SUBSTITUTE UCNV_TO_U_CALLBACK_SUBSTITUTE ucnv_cbFromUWriteUChars
ucnv_cbToUWriteUChars ucnv_close ucnv_countAvailable ucnv_fromUCountPending ucnv_fromUnicode
ucnv_getAvailableName ucnv_getFromUCallBack ucnv_getMaxCharSize ucnv_getName ucnv_getStandardName
ucnv_getToUCallBack ucnv_open ucnv_reset ucnv_setFromUCallBack ucnv_setToUCallBack
ucnv_toUCountPending ucnv_toUnicode
"""
COLOUR_FUNCTIONS = (
    "CloseColorProfile GetColorProfileFromHandle OpenColorProfileW WcsCreateIccProfile"
)


def main(command: str, arguments: list[str]) -> int:
    install_debian_packages()
    if not os.environ.get("DISPLAY"):
        screen = "--server-args=-screen 0 1920x1080x24"
        return subprocess.call(["xvfb-run", "--auto-servernum", screen, *sys.orig_argv])
    if not (WORK / "ready").exists():
        make_prefix()
    if command == "run":
        return wine(*arguments)
    download_wheels()
    copy_checkout()
    python = str(HOME / "python.exe")
    if command == "test":
        return wine(python, "packaging/start.py", "--test", *arguments, folder=CLONE)
    if failure := wine(python, "packaging/bundle.py", "--no-installer", folder=CLONE):
        return failure
    bundle.DIST.mkdir(exist_ok=True)
    icon = CLONE / bundle.ICON.relative_to(start.ROOT)
    start.say(f"Built {bundle.make_installer(CLONE / 'dist' / 'straits', icon)}.")
    return 0


def install_debian_packages() -> None:
    absent = [p for tool, ps in DEBIAN_PACKAGES.items() if not shutil.which(tool) for p in ps]
    apt = [*(["sudo"] if os.geteuid() else []), "apt-get"]
    if absent:
        start.say("Installing " + ", ".join(absent))
        subprocess.check_call([*apt, "update"])
        subprocess.check_call([*apt, "install", "-y", "--no-install-recommends", *absent])


def make_prefix() -> None:
    """Makes a Windows 10 with Python on it."""
    start.say(f"Setting up Wine in {WORK}. This happens once.")
    shutil.rmtree(PREFIX, ignore_errors=True)
    start.make_venv(TOOLS)
    start.pip_install(TOOLS, ["py-rattler"])
    if wine("wineboot", "--init") or wine("winecfg", "-v", "win10"):
        sys.exit("Wine could not be started; the cause is above.")
    subprocess.check_call(["wineserver", "--wait"], env=environment())
    # Wine links Documents and the like to the real home, which the tests must not touch.
    for link in filter(Path.is_symlink, list(PREFIX.glob("drive_c/users/*/*"))):
        link.unlink()
        link.mkdir()
    install_python()
    add_missing_libraries()
    (WORK / "ready").touch()


def install_python() -> None:
    """Installs conda-forge's Python, with its libraries' licences where the recipe looks."""
    cache, wanted = WORK / "conda", [f"python={PYTHON_VERSION}", "icu"]
    subprocess.check_call([TOOLS, "-c", FETCH_PYTHON, HOME, cache, *wanted])
    for package in cache.iterdir():
        for text in filter(Path.is_file, package.glob("info/licenses/**/*")):
            shutil.copyfile(text, HOME / f"LICENSE-{package.name}-{text.stem}.txt")


def add_missing_libraries() -> None:
    """Supplies the parts of Windows 10 that numpy, Qt and packages written in Rust need."""
    shutil.copyfile(HOME / "ucrtbase.dll", SYSTEM / "ucrtbase.dll")
    libraries = HOME / "Library" / "bin"
    icu = next(libraries.glob("icuuc[0-9]*.dll")).stem.removeprefix("icuuc")
    for file in list(libraries.glob("icu*.dll")):  # PyInstaller would bundle them from here.
        file.replace(SYSTEM / file.name)
    write_library("icuuc", {name: f"icuuc{icu}.{name}_{icu}" for name in ICU_FUNCTIONS.split()})
    write_library("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
    write_library("mscms", dict.fromkeys(COLOUR_FUNCTIONS.split(), "return_zero"))


def write_library(name: str, exports: dict[str, str]) -> None:
    """Writes a DLL, each function of which is another DLL's or else `return_zero`."""
    code, listing, library = WORK / "zero.o", WORK / f"{name}.def", SYSTEM / f"{name}.dll"
    source = b".globl return_zero\nreturn_zero: xor %eax, %eax\nret\n"
    subprocess.run(["x86_64-w64-mingw32-as", "-o", code], input=source, check=True)
    lines = [f"LIBRARY {library.name}", "EXPORTS", *map("=".join, exports.items())]
    listing.write_text("\n".join(lines) + "\n", "ascii")
    linker = ["x86_64-w64-mingw32-ld", "--shared", "--entry=0"]
    subprocess.check_call([*linker, "-o", str(library), str(code), str(listing)])


def download_wheels() -> None:
    """Uses this system's pip, which knows its proxies and mirrors."""
    wanted = [*start.requirements("test"), *start.requirements("bundle"), *ONLY_ON_WINDOWS]
    target = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
    pip = [str(TOOLS), "-m", "pip", "download", "--quiet", "--dest", str(WHEELS)]
    subprocess.check_call([*pip, *target, "--constraint", str(start.CONSTRAINTS), *wanted])


def copy_checkout() -> None:
    """Renews the copy, but for the environments that have been made in it."""
    for old in CLONE.glob("*"):
        if old.is_dir() and old.name not in (".venv", "build"):
            shutil.rmtree(old)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=start.ROOT, text=True).split("\0"):
        if (start.ROOT / name).is_file():
            (CLONE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(start.ROOT / name, CLONE / name)


def environment() -> dict[str, str]:
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHON", "QT_"))}
    return kept | {
        "LC_ALL": "C.UTF-8",
        "PIP_COMPILE": "0",
        "PIP_FIND_LINKS": WHEELS.as_uri().replace("file://", "file:///Z:"),
        "PIP_NO_INDEX": "1",
        "WINEARCH": "win64",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase,mscms=n,b",
        "WINEPATH": r"C:\python;C:\python\Library\bin",
        "WINEPREFIX": str(PREFIX),
    }


def wine(*command: str, folder: Path | None = None) -> int:
    """Runs a Windows program through pipes, since its Python cannot write to a Linux file."""
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as relay:
        pipe = relay.stdin
        words, variables = ["wine", *command], environment()
        done = subprocess.run(words, cwd=folder, env=variables, input=b"", stdout=pipe, stderr=pipe)
    return done.returncode


if __name__ == "__main__":
    if sys.argv[1:2] not in (["build"], ["test"], ["run"]):
        sys.exit(__doc__)
    try:
        sys.exit(main(sys.argv[1], sys.argv[2:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the command again to go on.")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"A step failed: {error}")
