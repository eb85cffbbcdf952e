"""A newcomer who does what each lesson says, with the mouse."""

from straits.ai.kinds import COMPUTER, create_player
from straits.ai.player import ask
from straits.control.screen import Counters
from straits.games.strike.control.card_table import ClickHandCard, ClickOption
from tests.games.strike.test_control import eager, keys
from tests.playing import order
from tests.ui.mouse import Mouse


class GuidedPlayer(Mouse):
    def __init__(self, window, game):
        super().__init__(window)
        window._begin(lambda: game)
        self.game, self.card = game, window.play.guide.card
        self._players = {}

    def follow(self):
        """Does the lesson on the card. If there is none, plays one step as the computer would."""
        if self.screen.curtain:
            self.window.controller.lift()
        elif self.card.showing:
            lesson = self.card.showing.lesson
            self._players.clear()
            getattr(self, lesson.id.replace("-", "_"), lambda: self.press_ringed(lesson))()
        elif "Go on" in self.answers():
            self.window.controller.press(self.screen.buttons[-1].command)
        else:
            game, side = self.game, self.game.active
            if side not in self._players:
                self._players[side] = create_player(COMPUTER, game, side)
            advice = ask(self._players[side], game)
            order(self.window.controller, advice.action)

    def press_ringed(self, lesson):
        ring = self.window.play.guide.ring
        if ring.target is None:
            self.press("Back")
        assert ring.isVisible()
        assert ring.target.accessibleName() == lesson.button
        self.press(lesson.button)

    def lit(self, *styles):
        return [glow.hex for glow in self.screen.highlights if glow.style in styles]

    def aim(self):
        self.click_on(self.card.next)

    def move(self):
        units = self.screen.view.units
        self.click(next(u.hex for u in units if u.id in self.screen.ready and u.kind != "air"))
        self.click(self.lit("reach")[0])

    zones = move

    def target(self):
        self.click(max(self.screen.highlights, key=lambda glow: glow.label).hex)

    def retreat(self):
        self.click(self.lit("choice")[0])

    def course(self, wanted=lambda force: not force.submarine):
        force = next(filter(wanted, self.screen.view.detail.forces))
        self.reach(force)
        board = self.game.data.board
        self.click(next(hex for hex in board.neighbours[force.hex] if hex in board.sea))

    def dummy(self):
        self.course(lambda force: "dummy" in force.name)

    def reach(self, force):
        for _ in self.screen.view.detail.forces:
            if force.id not in self.screen.selected:
                self.click(force.hex)

    def search(self):
        detail = self.screen.view.detail
        homes = {ship.id: force for force in detail.forces for ship in force.ships}
        squadron = next(s for s in detail.squadrons if s.home in homes and s.role != "fighter")
        self.reach(force := homes[squadron.home])
        self.pick(squadron.id)
        self.click(self.game.data.board.neighbours[force.hex][0])

    def ships(self):
        self.reach(self.screen.view.detail.forces[0])
        self.press_ringed(self.card.showing.lesson)

    def strike(self):
        self.click(self.lit("target")[0])
        if not (aircraft := next(b for b in self.screen.card if isinstance(b, Counters))).chosen:
            self.pick(aircraft.units[0].id)
        self.press_ringed(self.card.showing.lesson)

    def on_table(self, key):
        table = self.window.play.area.surface
        self.click_on(table.viewport(), table.point_of(key))

    def options(self):
        self.on_table(keys(self.screen.panel, "ready", ClickOption)[0])
        self.press("Done")

    def altitude(self):
        for _ in self.screen.ready:
            if ways := [way for way in ("Dive", "Climb") if self.answers()[way].isEnabled()]:
                self.press(ways[0])
                return
            self.window.commands.next_unit.trigger()

    def attack(self):
        view = self.screen.view
        while self.screen.view is view:
            self.on_table(eager(self.screen.panel))

    def answer(self):
        if bright := keys(self.screen.panel, "ready", ClickHandCard):
            self.on_table(bright[0])
        else:
            self.press(self.screen.buttons[-1].label)
