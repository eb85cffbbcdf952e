"""One table of every figure that a run of the benchmarks has measured."""

import pytest


@pytest.fixture
def figure(record_property):
    """`baseline` is measured in the same run and unit. `target` is a number or a phrase."""

    def record(what, value, unit, target=None, baseline=None):
        ratio = f"{value / baseline:.2f} of {_number(baseline)} {unit}" if baseline else ""
        aim = f"{_number(target)} {unit}" if isinstance(target, int | float) else target or ""
        record_property("figure", f"| {what} | {_number(value)} {unit} | {ratio} | {aim} |")

    return record


def _number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def pytest_terminal_summary(terminalreporter):
    reports = (r for outcome in ("passed", "failed") for r in terminalreporter.getreports(outcome))
    rows = [
        value
        for report in sorted(reports, key=lambda report: report.start)
        for name, value in report.user_properties
        if name == "figure"
    ]
    if rows:
        terminalreporter.section("figures")
        for line in ("| What | Measured | Baseline | Target |", "|---|---|---|---|", *rows):
            terminalreporter.line(line)


@pytest.fixture(scope="session")
def no_playouts():
    """Takes the place of the tests' fixture, so that the computer looks ahead."""


@pytest.fixture
def bare_tiles():
    """Takes the place of the tests' fixture, so that the terrain is painted."""
