"""Tables, surveys and plots."""

import numpy as np
import pytest

from whowins import Game, InputError, LimitError


def test_a_table_agrees_with_single_answers(cows):
    table = cows.table(y=range(3, 9), x=range(4), value="grundy")
    assert table.axes == {"x": range(4), "y": range(3, 9)}
    assert table.values.dtype == np.int64
    assert np.asarray(table).tolist() == [
        [cows.solve(x, y, grundy=True).grundy for y in range(3, 9)] for x in range(4)
    ]
    assert (np.asarray(cows.table(range(4), range(3, 9))) == "lose").tolist() == (
        table.values == 0
    ).tolist()
    assert not table.unknown.any()


def test_a_cell_outside_the_rules_is_empty_and_keeps_its_place():
    table = Game.load("stones").table(N=5, K=2, L=3, M=range(7), value="turns")
    assert table.outcomes.tolist() == ["", "lose", "win", "lose", "win", "lose", ""]
    assert np.asarray(table).tolist() == [None, 2, 1, 0, 1, 2, None]
    assert table.columns()["M"].tolist() == [1, 2, 3, 4, 5]


def test_a_draw_has_no_turns_and_is_not_unknown():
    table = Game.load("stones", N=5, K=1).table(L=3, M=..., value="turns")
    assert table.values.tolist() == [None, None, 0, None, None]
    assert not table.unknown.any()


def test_parameters_are_axes_or_fixed():
    assert Game.load("take-away").table(
        K=range(1, 3), n=range(4), value="grundy"
    ).values.tolist() == [
        [0, 1, 0, 1],
        [0, 1, 2, 0],
    ]
    assert Game.load("subtraction").count(S=[2], n=range(8), only="lose") == 4
    assert Game.load("subtraction").table(S=[2], n=4).outcomes == "lose"


def test_large_numbers_stay_exact():
    for first in 2**63 - 2, 2**70:
        heaps = range(first, first + 4)
        table = Game.load("nim").table(heaps, value="grundy")
        assert table.values.tolist() == table.columns()["n"].tolist() == list(heaps)


def test_kept_cells_cost_nothing_for_the_rest(cows):
    board = {"x": range(10**5), "y": range(10**5)}
    columns = cows.table(board, only="lose", where="x < y").columns()
    assert columns["y"][:3].tolist() == [2, 5, 7]
    assert set(columns["outcome"]) == {"lose"}
    assert cows.count(board, only="lose") == 2 * len(columns["x"]) + 1
    assert cows.total("x", board, only="lose", where="x < y") == columns["x"].sum()


def test_what_is_unknown_is_marked_or_raised():
    game = Game.parse("position n\nmove (3 * n + 1) if n % 2\nmove (n + 2) if n > 0")
    game = game.using(engine="search", seconds=0.2)
    table = game.table(range(3))
    assert table.unknown.tolist() == [False, True, True]
    assert table.shortfall
    with pytest.raises(LimitError, match="unknown"):
        game.count(range(3), only="lose")


@pytest.mark.parametrize(
    ("names", "error"),
    [
        ({"x": range(0, 9, 2)}, InputError),
        ({"x": range(0)}, InputError),
        ({"x": ...}, InputError),
        ({"x": 1, "z": 1}, InputError),
        ({"x": 1, "only": "unknown"}, InputError),
        ({"x": 1, "value": range(3)}, InputError),
        ({"x": [1, 2]}, TypeError),
        ({"x": "1 y=2"}, TypeError),
    ],
)
def test_bad_ranges_are_refused(cows, names, error):
    with pytest.raises(error):
        cows.table(y=range(3), **names)


def test_a_survey_tallies_the_table(cows):
    losses = cows.table(range(10), range(6)).outcomes == "lose"
    survey = cows.survey(range(10), range(6), block=(5, 2))
    assert survey.counts["lose"].tolist() == losses.reshape(2, 5, 3, 2).sum(axis=(1, 3)).tolist()
    heaps = Game.load("nim").survey(range(6), block=(3,), value="grundy")
    assert (heaps.extremes.tolist(), heaps.sums.tolist()) == ([0, 3], [3, 12])
    assert heaps.values == [{0, 1, 2}, {3, 4, 5}]
    with pytest.raises(InputError):
        cows.survey(range(10), range(6), block=(0, 2))


def test_a_plot_is_the_commands(cows, command, tmp_path):
    cows.plot(range(30), range(20), pixels=(90, 60)).save(tmp_path / "ours.png")
    command("plot", "cow-checkers", "0..29", "0..19", "--size", "90x60", "-o", tmp_path / "its.png")
    assert (tmp_path / "ours.png").read_bytes() == (tmp_path / "its.png").read_bytes()
    with pytest.raises(InputError, match="pixels"):
        cows.plot(range(30), range(20), pixels=(9, 60))


def test_a_dropped_mask_shows_no_loss():
    table = Game.load("nim").table(n=range(-1, 2), value="grundy")
    assert np.asarray(table.values).tolist() == [-(2**63), 0, 1]


def test_counts_reach_any_size_and_sums() -> None:
    nim = Game.load("nim")
    size = 10**30
    assert nim.total("n", range(size), only="win") == size * (size - 1) // 2
    assert nim.count_sums(3, range(2**60), only="lose") == 2**120
    assert nim.count_sums(10**9, range(4), only="lose", mod=1000) == pow(4, 10**9 - 1, 1000)
    assert nim.count_sums(2, range(4), where="n > 0", unordered=True) == 6
    with pytest.raises(InputError, match="at least 1"):
        nim.count_sums(0, range(4))
