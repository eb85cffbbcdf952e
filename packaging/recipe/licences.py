"""Gathers the licence of everything in a bundle, by asking where each file came from."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import PySide6
from PySide6.QtCore import qVersion

from straits.files import shipped

LICENCE = re.compile(r"licen[cs]e|copying|notice|\.spdx$", re.IGNORECASE)
DEBIAN_TEXTS = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")
FONTS = Path(shipped.__file__).parents[1] / "ui/style/fonts"
QT_NOTICES = Path(__file__).parent / "qt-notices" / "NOTICES.md"
PREFACE = """\
The licences of Straits and of everything that travels with it. Each part below has a folder here.

Qt and PySide6 are used unchanged, under the GNU LGPL version 3. They are separate libraries in
the bundle's PySide6 and shiboken6 folders, and you may replace them with builds of your own.
They are copyright The Qt Company Ltd. and other contributors. The source of these very versions:

    https://download.qt.io/archive/qt/{series}/{qt}/single/
    https://download.qt.io/official_releases/QtForPython/pyside6/PySide6-{pyside}-src/

The notices of the work that Qt includes (ICU, HarfBuzz, PCRE2, libjpeg and others) are in the
folder qt. Qt's own list is at https://doc.qt.io/qt-{series}/licenses-used-in-qt.html.

The same freedom holds for the other libraries under the LGPL, such as GEOS, whose source is at
https://libgeos.org. The source of a system library is with the distribution named beside it.
"""


class LicensedPart(NamedTuple):
    """Names one part of the bundle, with the files that hold its licence."""

    folder: str
    title: str
    texts: dict[str, Path]


def gather(sources: Iterable[Path], folder: Path) -> None:
    """Fills `folder` for a bundle made of `sources`. Ends the build if a part has no text."""
    unclaimed = {source.resolve() for source in sources if source.is_file()}
    parts = [*_packages(unclaimed), _qt_notices(), *_art(), _python(unclaimed), *_system(unclaimed)]
    lacking = [part.folder for part in parts if not part.texts]
    if lacking := lacking + sorted(map(str, unclaimed)):
        sys.exit(f"No licence text was found for: {', '.join(lacking)}.")
    qt = qVersion()
    lines = [PREFACE.format(qt=qt, series=qt.rpartition(".")[0], pyside=PySide6.__version__)]
    for part in sorted(parts, key=lambda part: part.folder.lower()):
        lines.append(f"{part.folder:<36} {part.title}")
        for name, text in part.texts.items():
            (folder / part.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, folder / part.folder / name)
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _packages(unclaimed: set[Path]) -> Iterator[LicensedPart]:
    for package in metadata.distributions():
        files = {file: Path(file.locate()).resolve() for file in package.files or ()}
        # PyInstaller's loader is in every bundle, though not among its sources.
        if unclaimed.isdisjoint(files.values()) and package.name != "pyinstaller":
            continue
        unclaimed.difference_update(files.values())
        texts = {
            "/".join(file.parts[1:]).removeprefix("licenses/"): path
            for file, path in files.items()
            if file.parts[0].endswith(".dist-info") and LICENCE.search(str(file))
        }
        if package.name.lower().startswith(("pyside6", "shiboken6")):
            texts |= {text.name: text for text in shipped.lgpl_texts()}
        yield LicensedPart(f"packages/{package.name}", f"{package.name} {package.version}", texts)


def _qt_notices() -> LicensedPart:
    """Gives our list of what Qt includes, which its wheels lack, and each text that it names."""
    notices = QT_NOTICES.read_text("utf-8")
    if _series(qVersion()) > _series(notices.partition("parts of Qt ")[2]):
        sys.exit(f"Check {QT_NOTICES} against Qt {qVersion()}, and give that version in it.")
    rows = [line.split("|") for line in notices.splitlines() if line.startswith("| ")][1:]
    wanted = {f"{name.strip()}.txt" for row in rows for name in row[3].split(",") if name.strip()}
    held = {text.name: text for home in (FONTS, QT_NOTICES.parent) for text in home.glob("*.txt")}
    if lacking := wanted - held.keys():
        sys.exit(f"No licence text was found for: {', '.join(sorted(lacking))}.")
    texts = {name: held[name] for name in wanted} | {QT_NOTICES.name: QT_NOTICES}
    return LicensedPart("qt", "The work that Qt includes", texts)


def _series(version: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", version)[:2]))


def _art() -> Iterator[LicensedPart]:
    maps = shipped.folder("maps")
    for folder, title, home in ("maps", "The maps' data", maps), ("fonts", "The fonts", FONTS):
        texts = (file for file in home.rglob("*") if file.suffix in (".md", ".txt"))
        yield LicensedPart(folder, title, {str(text.relative_to(home)): text for text in texts})


def _python(unclaimed: set[Path]) -> LicensedPart:
    home, library = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    # Where Python shares its home with the system, only its own library folder is its own.
    own = library if home == Path("/usr") else home
    unclaimed -= {file for file in unclaimed if file.is_relative_to(own)}
    texts = {text.name: text for place in (home, library) for text in place.glob("LICENSE*.txt")}
    return LicensedPart("python", f"Python {platform.python_version()}", texts)


def _system(unclaimed: set[Path]) -> Iterator[LicensedPart]:
    """Yields the libraries that came from a Debian or RPM system's packages."""
    owners = {file: owner for file in unclaimed if (owner := _owner(file))}
    unclaimed.difference_update(owners)
    for name in set(owners.values()):
        if (notice := Path("/usr/share/doc", name, "copyright")).exists():
            version = _ask("dpkg-query", "--show", "--showformat=${Version}", name)
            texts = [notice, *map(Path, DEBIAN_TEXTS.findall(notice.read_text("utf-8", "replace")))]
        else:
            version = _ask("rpm", "--query", "--queryformat=%{VERSION}-%{RELEASE}", name)
            texts = list(map(Path, _ask("rpm", "--query", "--licensefiles", name).splitlines()))
        title = f"{name} {version}, from {platform.freedesktop_os_release()['NAME']}"
        yield LicensedPart(
            f"system/{name}", title, {text.name: text for text in texts if text.is_file()}
        )


def _owner(file: Path) -> str:
    # Debian may know a file in /usr/lib by its older name in /lib.
    debian = _ask("dpkg-query", "--search", "*" + str(file).removeprefix("/usr"))
    return debian.partition(":")[0] or _ask("rpm", "-qf", "--queryformat=%{NAME}", str(file))


def _ask(*command: str) -> str:
    if not shutil.which(command[0]):
        return ""
    answer = subprocess.run(command, capture_output=True, text=True)
    return answer.stdout if answer.returncode == 0 else ""
