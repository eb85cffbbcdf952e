import gc
import json
import os
import shutil
import struct
import zipfile
import zlib
from hashlib import sha256

import pytest

import straits
from straits.control.storage.autosave import Autosave
from straits.files import checking, limits, pictures
from straits.files.errors import FileError
from tests.pictures import FRONT, UNIT, pictured_setup, plain

FORMATS = "png", "jpeg", "webp"
GIF = b"GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;"


def contents(game):
    return {name: picture.read() for name, picture in game.data.pictures.items()}


def on_disk(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.png")
    }


@pytest.mark.parametrize("format", FORMATS)
def test_a_picture_is_known_by_its_content_and_not_its_name(tmp_path, format):
    (tmp_path / "a.gif").write_bytes(plain("red", 31, 17, format))
    picture = pictures.read_picture(tmp_path / "a.gif")
    assert (picture.format, picture.width, picture.height) == (format, 31, 17)


@pytest.mark.parametrize("format", [*FORMATS, "gif"])
def test_a_picture_cut_short_anywhere_is_refused(tmp_path, format):
    whole = GIF if format == "gif" else plain("red", format=format)
    pictures.picture_from(whole, tmp_path)
    for length in range(12, len(whole)):
        with pytest.raises(FileError, match="damaged or cut short"):
            pictures.picture_from(whole[:length], tmp_path)


def huge_png(width, height):
    whole = plain("red")
    header = b"IHDR" + struct.pack(">II", width, height) + whole[24:29]
    return whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"hello", "not a PNG, JPEG, WebP or GIF"),
        (b"II*\0 and so on", "a TIFF file. Save it as a PNG"),
        (b"%PDF-1.4", "a PDF file"),
        (plain("red")[:-20] + b"?" + plain("red")[-19:], "damaged"),
        (huge_png(20_000, 20_000), f"20,000 by 20,000 .* {limits.PIXELS}"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_scan_is_refused_with_its_place_name_and_cause(tmp_path, content, cause):
    setup = pictured_setup(tmp_path)
    (tmp_path / "scan.png").unlink()
    if content is not None:
        (tmp_path / "scan.png").write_bytes(content)
    for use in straits.new_game, checking.check:
        with pytest.raises(FileError, match=f"map.grids.main.picture: scan.png: .*{cause}"):
            use(str(setup))


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.png").open("wb") as file:
        file.truncate(limits.PICTURE_FILE.maximum * limits.MB + 1)
    with pytest.raises(FileError, match=str(limits.PICTURE_FILE)):
        pictures.read_picture(tmp_path / "a.png")


def test_a_whole_scan_cannot_be_a_counter(tmp_path):
    setup = pictured_setup(tmp_path)
    (tmp_path / "counters/back.png").write_bytes(huge_png(5_000, 5_000))
    with pytest.raises(FileError, match=f"{UNIT}.back: .*{limits.COUNTER_PIXELS}"):
        straits.new_game(setup)


LINK = pytest.param(
    "link.png", marks=pytest.mark.skipif(os.name == "nt", reason="Links need a privilege there.")
)


@pytest.mark.parametrize("name", ["../outside.png", "{}/outside.png", LINK])
def test_a_picture_outside_the_folder_is_refused(tmp_path, name):
    setup = pictured_setup(tmp_path / "game")
    (tmp_path / "outside.png").write_bytes(plain("red"))
    if name == "link.png":
        (tmp_path / "game/link.png").symlink_to(tmp_path / "outside.png")
    setup.write_text(setup.read_text().replace("scan.png", name.format(tmp_path.as_posix())))
    with pytest.raises(FileError, match="not inside this file's folder"):
        straits.new_game(setup)


def test_a_view_names_a_counters_pictures_by_digest(tmp_path):
    game = straits.new_game(pictured_setup(tmp_path))
    units = json.loads(json.dumps(game.view("japan").to_dict()))["units"]
    pictured = {
        unit["id"]: unit["face"]["pictures"] for unit in units if "pictures" in unit["face"]
    }
    assert list(pictured) == [UNIT]
    assert pictured[UNIT][0] == sha256(plain(FRONT)).hexdigest()


def test_a_save_opens_with_no_other_file(tmp_path):
    # So large that it is not kept in memory.
    scan = plain("red") + os.urandom(5 * limits.MB)
    game = straits.new_game(pictured_setup(tmp_path / "game", scan))
    files = on_disk(tmp_path / "game")
    shutil.rmtree(tmp_path / "game")
    game.save(tmp_path / "a.straits")
    del game
    gc.collect()
    assert contents(straits.load_game(tmp_path / "a.straits")) == files
    assert checking.check(str(tmp_path / "a.straits")) == "save"


def test_a_save_whose_picture_was_swapped_is_refused(tmp_path):
    straits.new_game(pictured_setup(tmp_path)).save(tmp_path / "a.straits")
    with (
        zipfile.ZipFile(tmp_path / "a.straits") as old,
        zipfile.ZipFile(tmp_path / "b", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, plain("black") if name.endswith(".png") else old.read(name))
    with pytest.raises(FileError, match=r"scan\.png: the picture is not the one that was saved"):
        straits.load_game(tmp_path / "b")


def test_a_save_never_reads_a_picture_from_beside_it_by_name(tmp_path):
    game = straits.new_game(pictured_setup(tmp_path))
    (tmp_path / "a.straits").write_bytes(game.prepare_save()())
    assert contents(straits.load_game(tmp_path / "a.straits")) == {}
    with pytest.raises(FileError, match=r"scan\.png: there is no such picture"):
        checking.check(str(tmp_path / "a.straits"))


def test_autosaves_write_each_picture_once_and_keep_it_through_the_shelf(tmp_path):
    setup, autosave = pictured_setup(tmp_path / "game"), Autosave(tmp_path / "shelf")
    files, stamps = on_disk(tmp_path / "game"), []
    for seed in 1, 2:
        game = straits.new_game(setup, seed)
        for _ in range(2):
            game.apply(game.actions()[0])
            autosave.write(game)
            autosave.wait()
            stamps.append({p: p.stat().st_ino for p in (tmp_path / "shelf/pictures").iterdir()})
    assert len(stamps[0]) == 3
    assert stamps == stamps[:1] * 4
    path = autosave.path
    autosave.release()
    del game
    gc.collect()
    shutil.rmtree(tmp_path / "game")
    autosave.shelf.rename(path, "Another name")
    assert not [name for name in zipfile.ZipFile(path).namelist() if name.endswith(".png")]
    straits.load_game(autosave.shelf.remove(path)).save(tmp_path / "a.straits")
    shutil.rmtree(tmp_path / "shelf")
    assert contents(straits.load_game(tmp_path / "a.straits")) == files
