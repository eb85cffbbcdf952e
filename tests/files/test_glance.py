import pytest

import straits
from straits.files.glance import glance
from tests.playing import played


@pytest.mark.parametrize("scenario", [scenario.id for scenario in straits.scenarios()])
def test_a_glance_agrees_with_the_game(scenario, tmp_path):
    game, path = played(scenario, 2, 25), tmp_path / "a.straits"
    game.save(path)
    view = game.view(game.active)
    assert glance(path) == (game.kit.setup.title, view.turn, game.rules.side_name(game.active))
    game.apply("agree-draw")
    game.save(path)
    assert glance(path) is None


@pytest.mark.parametrize(
    "spoil",
    [
        lambda save: save[:900],
        lambda save: b"\xff" + save,
        lambda save: save.replace(b'"version":1', b'"version":99', 1),
        lambda save: save.replace(b'"game":"singapore"', b'"game":"chess"'),
    ],
)
def test_a_file_that_is_plainly_no_save_is_passed_over(spoil, tmp_path):
    path = tmp_path / "a.straits"
    straits.new_game("singapore/island", 1).save(path)
    path.write_bytes(spoil(path.read_bytes()))
    assert glance(path) is None
