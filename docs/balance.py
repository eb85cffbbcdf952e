"""Plays the Malayan campaign, computer against computer, and compares it with history.

python docs/balance.py [--games N] [--seed N]    prints the figures, and remakes the picture
"""

import time
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from straits.ai.kinds import COMPUTER
from straits.ai.simulation import SimulationStatistics, wilson
from straits.cli.simulating import play
from straits.files.scenarios import load_game_data
from straits.rules.engine.words import counted

SCENARIO = "singapore/historical"
HISTORY = {
    "Jitra": 1,
    "Penang": 2,
    "Ipoh": 3,
    "Kuantan": 4,
    "Kuala Lumpur": 5,
    "Johore Bahru": 8,
    "Singapore": 10,
}
PICTURE = Path(__file__).parent / "images" / "campaign.png"
SIZE, SHARPNESS = (820, 440), 2


def report(tally: SimulationStatistics) -> None:
    print("| Side | Wins | 95% interval | Mean points |\n|---|---|---|---|")
    for side in tally.sides:
        wins, points = tally.wins(side.id), tally.mean_points(side.id)
        low, high = wilson(wins, tally.games)
        rate = f"{wins} ({wins / tally.games:.0%})"
        print(f"| {side.name} | {rate} | {low:.0%} to {high:.0%} | {points:.1f} |")
    print(f"\nDraws: {tally.wins(None)}. A place never taken counts as turn {tally.turns.stop}.\n")
    print("| Place | History | Median | Range | Taken |\n|---|---|---|---|---|")
    for name, turns in tally.milestones.items():
        spread, taken = f"{min(turns)} to {max(turns)}", tally.reached(name)
        print(f"| {name} | {HISTORY[name]} | {median(turns):g} | {spread} | {taken:.0%} |")


def draw(tally: SimulationStatistics, path: Path) -> None:
    # Imported late, since every process that plays games imports this file.
    from PySide6.QtCore import QPoint
    from PySide6.QtGui import QImage, QRegion
    from PySide6.QtWidgets import QApplication

    from straits.ui.pages.editor.simulation_plots import MilestonesPlot
    from straits.ui.style import theme

    if QApplication.instance() is None:
        QApplication(["straits", "-platform", "offscreen"])
    theme.apply("light")
    title = f"The turn of capture in {counted(tally.games, 'game')}, against history"
    plot = MilestonesPlot(title, HISTORY)
    plot.resize(*SIZE)
    plot.present(tally)
    image = QImage(plot.size() * SHARPNESS, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(SHARPNESS)
    image.fill(0)
    plot.render(image, QPoint(), QRegion(), plot.RenderFlag.DrawChildren)
    if not image.save(str(path)):
        raise SystemExit(f"{path} could not be written.")


def main(
    games: Annotated[int, typer.Option(min=1)] = 40, seed: int = 23000, output: Path = PICTURE
) -> None:
    began = time.perf_counter()
    tally = play(
        load_game_data(SCENARIO, {}),
        range(seed, seed + games),
        {"japan": COMPUTER, "commonwealth": COMPUTER},
    )
    seconds = time.perf_counter() - began
    print(f"{SCENARIO}, seeds {seed} to {seed + games - 1}, {seconds:.0f} seconds\n")
    report(tally)
    draw(tally, output)
    print(f"\n{output}")


if __name__ == "__main__":
    typer.run(main)
