"""PyInstaller's recipe for Linux, Windows and macOS. packaging/bundle.py runs it.

The result is a folder and not one file, so that a user can replace Qt, as its licence requires.
"""

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from straits.version import VERSION

sys.path.insert(0, SPECPATH)
import icons
import licences

RECIPE, WORK = Path(SPECPATH), Path(workpath)
BESIDE = WORK / "beside"  # What a user sees next to the program.
WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"
# Imported by our dependencies only for things that Straits never asks of them.
UNUSED = ["curses", "readline", "setuptools", "sqlite3", "ssl", "_ssl", "tkinter"]
# Software OpenGL, Qt's translations, and pip's note of where the checkout was.
UNUSED_FILES = ("opengl32sw.dll", ".qm", "direct_url.json")

analysis = Analysis(
    [str(RECIPE / "launch.py")],
    # Many modules are imported late or by name, where PyInstaller cannot see it.
    # PyNaCl imports cffi's backend from C.
    hiddenimports=[*collect_submodules("straits", on_error="raise"), "_cffi_backend"],
    # About shows GEOS's licence, which is in shapely's metadata.
    datas=collect_data_files("straits") + copy_metadata("straits") + copy_metadata("shapely"),
    hookspath=[str(RECIPE / "hooks")],
    excludes=[*UNUSED, "PySide6.QtDBus", "PySide6.QtNetwork"],
    # The editor's forms read their help from the docstrings in the rules' source.
    module_collection_mode=dict.fromkeys(("straits.games", "straits.rules", "straits.hexmap"), "pyz+py"),
)
binaries, datas = (
    [entry for entry in entries if not entry[0].endswith(UNUSED_FILES)]
    for entries in (analysis.binaries, analysis.datas)
)
sources = [source for _, source, kind in analysis.pure + binaries if kind != "SYMLINK"]
licences.gather(map(Path, sources), BESIDE / "licences")

icon = None
if WINDOWS:
    icon = icons.write_ico(WORK / "straits.ico")
elif MACOS:
    icon = icons.write_icns(WORK / "straits.icns")
    datas += Tree(str(BESIDE))  # Nothing may be added to an application once it is signed.
else:
    icons.write_theme(BESIDE / "share" / "icons" / "hicolor")

modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        name=name,
        console=console,
        icon=icon and str(icon),
        exclude_binaries=True,
    )


programs = [program("straits", console=not MACOS)]
if WINDOWS:  # There a program either always has a console or never has one.
    programs.append(program("straits-window", console=False))
folder = COLLECT(*programs, binaries, datas, name="straits")

if MACOS:
    SAVE = "org.straits.save"
    BUNDLE(
        folder,
        name="Straits.app",
        icon=str(icon),
        version=VERSION,
        bundle_identifier="org.straits.Straits",
        info_plist={
            "LSApplicationCategoryType": "public.app-category.strategy-games",
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Straits saved game",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": icon.name,
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [SAVE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": SAVE,
                    "UTTypeDescription": "Straits saved game",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {
                        "public.filename-extension": ["straits"],
                        "public.mime-type": ["application/x-straits-save"],
                    },
                }
            ],
        },
    )
