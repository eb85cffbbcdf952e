"""One spoilt file for each seed, and the proof that a file which opens really works."""

import copy
import csv
import io
import json
import random
import re
import tempfile
import tomllib
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
import openpyxl
import pytest
from PySide6.QtCore import QSize

import straits
from straits.control.editing.document import SetupDocument
from straits.control.mail import exchange
from straits.control.mail.controller import MailController
from straits.control.replay.controller import ReplayController
from straits.control.storage.autosave import Autosave
from straits.files import (
    archives,
    checking,
    encodings,
    parsing,
    scenarios,
    spreadsheets,
    turn_files,
)
from straits.files.mail import encryption
from straits.files.saves import read_game
from straits.files.toml_writing import _key_lines, save_toml
from straits.hexmap import Board
from straits.hexmap.spec import MapSpec
from straits.ui.export.render import picture, render
from tests.fuzz.damage import NUMBERS, TEXTS, spoil_bytes, spoil_value
from tests.mail import copies, correspond, seed_the_shares, standing
from tests.paths import SAMPLES
from tests.playing import played, random_actions
from tests.saves import encode, pack, unpack

SCENARIOS = {
    "singapore": "singapore/historical",
    "indian-ocean": "indian-ocean/easter-sunday",
    "leyte": "leyte/historical",
    "strike": "strike/colombo",
}
AT_THE_TABLE = "at-the-table"


class Case:
    """`story` says what was spoilt. `show` is given some of the files that open."""

    def __init__(self, folder, seed, show=None):
        self.folder, self.chance, self.show = folder, random.Random(seed), show
        self.story = ""

    def run(self, reader):
        """Whether the file worked. False if it was properly refused; anything else raises."""
        name, _, game = reader.partition("/")
        try:
            prove = getattr(self, name)(*filter(None, [game]))
        except straits.FileError as error:
            assert str(error).startswith(str(self.folder)) and error.cause
            return False
        return prove() is not False

    def save(self, game):
        old = self.chance.random() < 0.25
        if old:
            name = "strike-table" if game == AT_THE_TABLE else game
            data = json.loads((SAMPLES / f"save-1-{name}.straits").read_bytes())
        else:
            data = unpack(self.chance.choice(_saves(game)))
        parts = [(), ("components",), ("components", "tables"), ("components", "map")]
        parts += [("position", "state"), ("position", "state"), ("position", "pending")] * 2
        parts += [("log",)] if old else [("history",), ("summary",)]
        under = self.chance.choice([part for part in parts if not part or data[part[0]]])
        path = self._spoilt("a.straits", data, json.dumps if old else pack, under)
        opened = straits.load_game(path)
        return lambda: self._works(opened, path)

    def turn(self, game):
        """The third file of a game by mail: spoilt on its way, or signed by an altered program."""
        with pytest.MonkeyPatch.context() as patch:
            seed_the_shares(patch, self.chance.random())
            inviter, friend = copies(Path(tempfile.mkdtemp(dir=self.folder)))
            side = straits.new_game(SCENARIOS[game]).sides[0]
            path = correspond(inviter, friend, inviter.invite(SCENARIOS[game], side), 2)[-1]

        def spoil(turn):
            if self.chance.random() < 0.5:  # Its position and events are then taken on trust.
                turn["header"]["release"], turn["actions"] = "9", [*turn["actions"], "teleport"]
            parts = (), ("actions",), ("header",), ("outcome", "events"), ("outcome", "position")
            self.story = spoil_value(turn, self.chance, self.chance.choice(parts))

        if self._roughly():
            path.write_bytes(self._bytes(path.read_bytes()))
        else:
            path = inviter.forge(spoil)
        before = standing(friend.game)
        try:
            exchange.receive(friend.game, path)
        except straits.FileError:
            assert standing(friend.game) == before
            raise
        return lambda: self._goes_on(friend)

    def invitation(self, game):
        inviter, friend = copies(Path(tempfile.mkdtemp(dir=self.folder)))
        path = inviter.invite(SCENARIOS[game], straits.new_game(SCENARIOS[game]).sides[-1])
        if self._roughly():
            path.write_bytes(self._bytes(path.read_bytes()))
        else:
            members = archives.read_members(path)
            parts = {name: json.loads(members[name]) for name in ("turn.json", "components.json")}
            self.story = spoil_value(parts, self.chance, (self.chance.choice([*parts]),))
            members["components.json"] = _as_bytes(json.dumps(parts["components.json"]))
            with suppress(KeyError, TypeError):
                parts["turn.json"]["invitation"]["contents"] = turn_files._digest(members)
            members["turn.json"] = _as_bytes(json.dumps(parts["turn.json"]))
            members["signature"] = encryption.sign(members["turn.json"], inviter.game.mail.keys)
            path.write_bytes(archives.pack(members))
        friend.open(path)
        return lambda: self._goes_on(friend)

    def _goes_on(self, copy):
        autosave = Autosave(copy.home / "shelf")
        autosave.follow(copy.game, copy.mailbox.path_of(copy.game))
        MailController(copy.game, autosave, copy.mailbox).play_last_turn()
        copy.kind = "random"
        copy.play(most=30)
        copy.write()
        assert read_game(copy.mailbox.path_of(copy.game)).record == copy.game.record

    def setup(self, game):
        data = _sample(f"setup-1-{game}.toml")
        if self.chance.random() < 0.4:
            # What a map, a counter sheet or the tables hold is played on through errata.
            part = self.chance.choice(("counters", "tables", "map")[: 2 + (game != "strike")])
            whole = msgspec.to_builtins(getattr(_game_data(game).components, part))
            data["errata"] = [{"id": "a", "title": "A", part: json.loads(json.dumps(whole))}]
        under = ("errata",) if "errata" in data else ()
        path = self._spoilt("a.toml", data, _toml, under)
        if self.chance.random() < 0.3:
            with suppress(straits.FileError):
                SetupDocument.open(path).save(self.folder / "b.toml")
                self._show(path)
        opened = straits.new_game(path, 1)
        return lambda: self._works(opened, path)

    def part(self, kind):
        name = "tables-1-singapore.toml" if kind == "tables" else f"{kind}-1.toml"
        (self.folder / "map.toml").write_bytes((SAMPLES / "map-1.toml").read_bytes())
        path = self._spoilt("a.toml", _sample(name), _toml)
        if checking.check(str(path)) != "map":
            return lambda: None
        return lambda: self._draw(Board(parsing.read(path, "map", MapSpec)), None)

    def csv(self, game):
        rows = self._rows(game)
        written = io.StringIO()
        csv.writer(written, delimiter=self.chance.choice(",;\t")).writerows(rows)
        data = written.getvalue().encode(errors="surrogatepass")
        return self._import(game, "a.csv", self._bytes(data) if self._roughly() else data)

    def xlsx(self, game):
        book, written, spoilt = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
        for row in self._rows(game):
            book.active.append([re.sub("[\0-\x1f\ud800]", "", cell) for cell in row])
        book.save(written)
        with zipfile.ZipFile(written) as old, zipfile.ZipFile(spoilt, "w") as new:
            victim = self.chance.choice(old.namelist()) if self._roughly() else ""
            for name in old.namelist():
                data = old.read(name)
                new.writestr(name, self._bytes(data) if name == victim else data)
        data = spoilt.getvalue()
        return self._import(game, "a.xlsx", self._bytes(data) if self._roughly() else data)

    def text(self):
        data = self._bytes("title = 'Kota Bharu – é'\r\n".encode(self.chance.choice(_UNICODE)))
        (path := self.folder / "a.toml").write_bytes(data)
        content = parsing.read_text(path)
        return lambda: _same(
            encodings.decode(content.encode("utf-8-sig")), content.removesuffix("\x1a")
        )

    def action(self, game):
        (path := self.folder / "a.straits").write_bytes(self.chance.choice(_saves(game)))
        opened, pick = straits.load_game(path), self.chance.choice
        known = [word for action in opened.actions() for word in str(action).split()]
        known += [*opened.data.counters, *opened.data.board.hexes[::9]]
        verbs = [kind.verb for kind in opened.rules.actions] + ["referee", "resign"]

        def prove():
            for _ in range(20):
                words = str(pick(opened.actions())).split()
                word = pick((pick(TEXTS), str(pick(NUMBERS)), pick(known), f"{pick(known)}," * 2))
                at = self.chance.randrange(len(words) + 1)
                words[at : at + pick((0, 1, 1))] = [word if at else pick(verbs)]
                self.story, before = f"{words!a:.200}", opened.saved_game()
                try:
                    opened.apply(" ".join(words))
                except straits.IllegalAction:
                    assert opened.saved_game() == before
                else:
                    return self._works(opened, None)
            return False

        return prove

    def _roughly(self):
        return self.chance.random() < 0.15

    def _bytes(self, data):
        other = self.chance.choice(sorted(SAMPLES.glob("*.*"))).read_bytes()
        story, data = spoil_bytes(data, self.chance, other)
        self.story += f" {story}"
        return data

    def _spoilt(self, name, data, write, under=()):
        if self._roughly():
            content = self._bytes(_as_bytes(write(data)))
        else:
            self.story = spoil_value(data, self.chance, under)
            try:
                content = _as_bytes(write(data))
            except ValueError:  # TOML has no null.
                content = json.dumps(data, default=str).encode()
        (path := self.folder / name).write_bytes(content)
        return path

    def _rows(self, game):
        spreadsheets.export_units(_game_data(game).setup, path := self.folder / "a.csv")
        rows = list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))
        row, other = self.chance.choice(rows), self.chance.choice(rows)
        at = self.chance.randrange(len(row))
        new = self.chance.choice((TEXTS, NUMBERS, other, other[at : at + 1] or other))
        row[at] = str(self.chance.choice(new))
        self.story = f"{row[0]!a:.30} {rows[0][at]!a:.30} {row[at]!a:.60}"
        return rows

    def _import(self, game, name, data):
        (path := self.folder / name).write_bytes(data)
        setup = spreadsheets.import_units(path, _game_data(game).setup)
        save_toml(out := self.folder / "b.toml", setup)
        opened = straits.new_game(out, 1)
        return lambda: self._works(opened, out)

    def _works(self, game, path):
        while game.can_undo and self.chance.random() < 0.5:
            game.undo()
        game.reference_tables()
        game.rules.milestones(game.context)
        for count, _ in enumerate(random_actions(game, self.chance.random(), 60)):
            if count % 15 == 0:
                for side in game.sides:
                    game.view(side)
        assert game.active or game.result
        game.save(again := self.folder / "again.straits")
        assert straits.load_game(again).context.state == game.context.state.copy()
        if self.chance.random() < 0.15:
            replay = ReplayController(game, game.sides[0])
            replay.go_to(self.chance.randrange(replay.last + 1))
        if self.chance.random() < (0.3 if "'map'" in self.story else 0.04):
            self._draw(game.data.board, game.view(self.chance.choice(game.sides)), game.rules.id)
        self._show(path or again)

    def _draw(self, board, view, game=""):
        if self.chance.random() < 0.1 or not board.hexes:
            render(
                board, self.folder / f"a.{self.chance.choice(('png', 'svg', 'pdf'))}", view, game
            )
        else:
            assert not picture(board, view, QSize(300, 200)).isNull()

    def _show(self, path):
        if self.chance.random() < 0.04 and self.show:
            self.show(path)


_UNICODE = ("utf-8", "utf-16", "utf-32")
_MAPS = ("singapore", "indian-ocean", "leyte")
READERS = (
    *(f"save/{game}" for game in (*SCENARIOS, AT_THE_TABLE)),
    *(f"setup/{game}" for game in SCENARIOS),
    *(f"part/{kind}" for kind in ("map", "errata", "counters", "tables")),
    *(f"{kind}/{game}" for kind in ("csv", "xlsx") for game in _MAPS),
    *(f"action/{game}" for game in (*SCENARIOS, AT_THE_TABLE)),
    *(f"{kind}/{game}" for kind in ("turn", "invitation") for game in SCENARIOS),
    "text",
)


def _toml(data):
    return "".join(f"{line}\n" for key in data for line in _key_lines((key,), data[key]))


def _as_bytes(content):
    return content if isinstance(content, bytes) else content.encode(errors="surrogatepass")


def _same(found, wanted):
    assert found == wanted


@cache
def _game_data(game):
    return scenarios.load_game_data(SCENARIOS[game], {})


@cache
def _parsed(name):
    return tomllib.loads((SAMPLES / name).read_text("utf-8"))


def _sample(name):
    return copy.deepcopy(_parsed(name))


@cache
def _saves(name):
    """A save at each kind of decision that a random game meets, early and late."""
    if name == AT_THE_TABLE:
        return _at_the_table()
    game, found = played(SCENARIOS[name], 4, 0), {}
    for count, _ in enumerate(random_actions(game, 4, 600)):
        if (key := (game.decision.kind, count > 200)) not in found:
            found[key] = encode(game)
    return list(found.values())


def _at_the_table():
    game = straits.load_game(SAMPLES / "save-1-strike-table.straits")
    return [encode(game) for count, _ in enumerate(random_actions(game, 1, 12)) if count % 4 == 0]
