import io
import re
import subprocess
import sys
from pathlib import Path

import pytest

from straits.cli import main
from tests.paths import ROOT


def test_scenarios_are_listed(run):
    assert re.findall(r"^singapore/(\w+)", run("scenarios"), re.M) == [
        "island",
        "historical",
        "free",
    ]


@pytest.mark.rule("singapore.rail-erratum")
def test_the_railway_goes_round_only_with_the_errata(run):
    line = "route malaya 1009 1010 --by rail --json"
    assert run(line) == {"hexes": ["1009", "0909", "0910", "1010"], "cost": 3, "distance": 1}
    assert run(f"{line} --no-errata")["hexes"] == ["1009", "1010"]


@pytest.mark.rule("singapore.road-erratum")
def test_the_road_turns_at_0820_only_with_the_errata(run):
    line = "route malaya 0821 kuala-lumpur --by road --json"
    assert run(line)["hexes"][:2] == ["0821", "0820"]
    assert run(f"{line} --no-errata")["hexes"][:2] != ["0821", "0820"]


def test_a_route_with_no_means_named_costs_movement_points(run):
    route = run("route malaya jitra singapore --json")
    # The trunk road costs 1 a hex, and 1 more in the hills at Kampar and at Bukit Timah or Mandai.
    assert route["cost"] == len(route["hexes"]) - 1 + 2


def test_a_sea_route_goes_round_the_land(run):
    hexes = run("route malaya singora kuantan --by sea --json")["hexes"]
    assert not any(run(f"inspect malaya {hex} --json")["land"] for hex in hexes[1:-1])


@pytest.mark.parametrize("where", ["0302", "302", "SINGORA", "songkhla", "--at 7.2,100.6"])
def test_a_hex_is_found_by_number_name_or_position(run, where):
    facts = run(f"inspect malaya {where} --json")
    assert (facts["hex"], facts["places"], facts["land"]) == ("0302", ["Singora"], True)
    assert {"terrain", "lat", "lon", "neighbours", "road", "rail", "errata"} <= facts.keys()


def test_simulation_gives_the_same_for_the_same_seed(run):
    first, second = (run("simulate singapore/island --games 3 --seed 4 --json") for _ in range(2))
    assert first | {"seconds": 0} == second | {"seconds": 0}
    assert sum(first["wins"].values()) + first["draws"] == first["games"] == 3


def test_render_writes_a_picture(run, tmp_path):
    run("render singapore/island -o a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("inspect malay 0101", "Did you mean 'malaya'"),
        ("inspect malaya Singapor", "Did you mean Singapore"),
        ("inspect malaya", "either"),
        ("inspect malaya --at 51,0", "off the malaya map"),
        ("inspect malaya --at north", "latitude and longitude"),
        ("route malaya 0101 2201 --by rail", "No route by rail"),
        ("route malaya 0101 0202 --by air", "'air' is not one of"),
        ("render malaya -o a.gif", "PNG|png"),
        ("render singapore/island -o a.png --side france", "no side 'france'"),
        ("check missing.toml", "no such file"),
        ("simulate singapore/historic", "Did you mean 'singapore/historical'"),
        ("simulate singapore/island --player japan=genius", "SIDE=KIND"),
        ("simulate singapore/island --games 0", "--games"),
        ("scenarois", "Did you mean 'scenarios'"),
        ("missing.straits", "no such file"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(run, line, cause):
    message = run(line, status=2)
    assert re.search(cause, message)
    assert "Traceback" not in message


def test_the_documented_example_runs_and_loads_no_qt(tmp_path):
    page = (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.S))
    code = f"import sys; sys.path.insert(0, {str(ROOT / 'app')!r})\n{code}"
    code += "print('PySide6' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.endswith("False\n"), done.stderr


def test_a_setup_goes_to_a_spreadsheet_and_back(run):
    run("setup export singapore/historical -o units.csv")
    run("setup import units.csv --base singapore/historical -o mine.toml")
    shipped = ROOT / "counters/singapore/setups/historical.toml"
    assert Path("mine.toml").read_text("utf-8") == shipped.read_text("utf-8")
    assert ".csv" in run("setup export mine.toml -o mine.toml", 2)
    assert ".toml" in run("setup import units.csv --base mine.toml -o units.csv", 2)


def test_a_faulty_setup_imports_with_a_warning(tmp_path, capsys):
    sheet, out = tmp_path / "units.csv", tmp_path / "mine.toml"
    sheet.write_text("id,hex\ninf-11,302\nind-15,2201\n")
    with pytest.raises(SystemExit) as exit:
        main(["setup", "import", str(sheet), "--base", "singapore/free", "-o", str(out)])
    assert (exit.value.code, out.exists()) == (0, True)
    assert re.search(r"warning: .*\n.*15th Indian", capsys.readouterr().err)


def test_a_name_that_the_terminal_cannot_show(tmp_path, monkeypatch):
    path = tmp_path / "café.toml"
    path.write_bytes((ROOT / "tests/samples/setup-1-singapore.toml").read_bytes())
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), "ascii"))
    with pytest.raises(SystemExit):
        main(["check", str(path)])
    out.seek(0)
    assert r"caf\xe9.toml: a sound setup" in out.read()
