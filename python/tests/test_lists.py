"""Lists, text, scores and problems."""

import pickle

import numpy as np
import pytest

from whowins import Ending, Game, InputError, LimitError, Query, Sum

ROW = """
param N in 1..3000, A[N] in 1..1e9
position l in 0..N, r in l..N
move (l + 1, r) gain A[l]     if l < r
move (l, r - 1) gain A[r - 1] if l < r
input N, A
start (0, N)
output score
"""
HEAPS = "position sorted A[]\nmove (replace(A, i, k)) for i in 0..len(A) - 1 for k in 0..A[i] - 1"
WORD = "position S[] in 'a'..'z', c in 'a'..'z'\nmove (S[1..], S[0]) if len(S) > 0"
GRAPH = "param E[][2]\nposition v\nmove (b) for [a, b] in E if a == v"


@pytest.mark.parametrize(
    "heaps",
    [[5, 3, 4], (5, 3, 4), ([5, 3, 4],), np.arange(3, 6), range(3, 6), {"A": (3, 4, 5)}],
    ids=repr,
)
def test_a_list_is_a_position(heaps):
    game = Game.parse(HEAPS)
    assert game.solve(heaps).move == game.solve_many([heaps])[0].move == ([1, 4, 5],)


def test_a_list_of_one_is_no_number():
    game = Game.parse(HEAPS)
    assert [one.move for one in game.solve_many([[1], (2,), []])] == [([0],), ([0],), None]
    assert game.solve(Sum([1, 2], [1])).move == Sum([0, 1], [1])
    with pytest.raises(TypeError, match="A takes a list, not int"):
        game.solve(3)


def test_text_is_str():
    game = Game.parse(WORD)
    assert game.solve("abc", "z").move == ("bc", "a")
    assert game.legal_moves(("a", "z")).first == [("", "a")]
    assert game.read_move(game.to_text("bc", "a"), "abc", "z") == ("bc", "a")
    assert game.read_queries("S=ab c=z") == [Query(("ab", "z"))]
    with pytest.raises(InputError, match="one character"):
        game.solve("abc", "zz")
    with pytest.raises(InputError):
        game.solve("ABC", "z")


@pytest.mark.parametrize(
    ("declared", "value"),
    [
        ("X[][]", [[], [1, 2**70], []]),
        ("X[][][]", [[[]], []]),
        ("X[] in 'a'..'z'", "abc"),
        ("X[][] in 'a'..'z'", ["", "ab"]),
        ("X in 'a'..'z'", "q"),
    ],
)
def test_a_value_comes_back_as_it_went(declared, value):
    game = Game.parse(f"param {declared}\nposition n\nmove (n - 1)", X=value)
    assert game.values == pickle.loads(pickle.dumps(game)).values == {"X": value}
    assert game.table(range(2)).outcomes.tolist() == ["lose", "win"]


def test_a_graph_is_an_array_of_edges():
    game = Game.parse(GRAPH)
    edges = np.array([[0, 1], [1, 0], [2, 3]])
    assert game.table(range(4), E=edges).outcomes.tolist() == ["draw", "draw", "win", "lose"]
    with pytest.raises(TypeError, match="each item of E takes a list"):
        game.solve(0, E=[0, 1])
    with pytest.raises(InputError, match="E"):
        game.solve(0, E=[[0, 1, 2]])


def test_a_score_has_its_move_even_in_a_loss():
    row = Game.parse(ROW)
    assert (row.has_scores, row.has_start, row.is_problem) == (True, True, True)
    answer = row.solve(N=3, A=[1, 9, 2])
    assert (answer.outcome, answer.score) == ("lose", -6)
    assert answer.move in [(1, 3), (0, 2)]
    assert row.start(N=3, A=[1, 9, 2]) == (0, 3)
    assert [one.score for one in row.solve_many([{"A": [1, 5]}, {"A": [7, 7]}], N=2)] == [4, 0]
    with pytest.raises(InputError, match="begins"):
        Game.load("nim").start()


def test_a_table_of_scores():
    table = Game.parse(ROW).table(N=2, A=[1, 5], value="score")
    assert table.values.tolist() == [[0, 1, 4], [None, 0, 5], [None, None, 0]]


def test_a_problem_is_judged():
    assert Game.load("cow-checkers-problem").judge("9 9\n2\n4 6\n3 5") == "Bessie\nFarmer John\n"
    with pytest.raises(InputError) as caught:
        Game.parse(ROW).judge("2\n1 0\n")
    assert (caught.value.source, caught.value.line) == ("input", 2)
    largest = Game.parse(ROW).largest_input(seed=2)
    assert len(largest.split()) == 3001
    assert largest != Game.parse(ROW).largest_input()


def test_a_move_has_its_gain():
    row = Game.parse(ROW, N=2, A=[3, 8])
    assert [row.gain(move) for move in row.legal_moves().first] == [3, 8]
    assert row.ending(1, 1) == Ending("draw", "", 0)


def test_each_item_of_a_list_may_have_a_range():
    heaps = Game.parse(HEAPS.replace("sorted ", "").replace("A[]", "A[] in 0..3"))
    table = heaps.table(A=[range(-1, 2), ..., 2], value="grundy")
    assert table.axes == {"A[0]": range(-1, 2), "A[1]": range(4)}
    assert table.values.tolist() == [[None] * 4, [2, 3, 0, 1], [3, 2, 1, 0]]
    assert Game.parse(HEAPS).table([3, 1, 2]).outcomes == "lose"
    assert [Game.parse(WORD).count(word, "a", only="win") for word in ("", "a", "ab")] == [0, 1, 0]


def test_a_problems_exam_shrinks_a_failure():
    exam = pickle.loads(pickle.dumps(Game.parse(ROW.replace("3000", "8")).exam(cases=60)))

    def fails(case):
        # The player who takes the larger end is not always right.
        row, lead = [int(word) for word in case.input.split()[1:]], 0
        for sign in ([1, -1] * 4)[: len(row)]:
            lead += sign * row.pop(0 if row[0] > row[-1] else -1)
        return not exam.accepts(case, f" {lead} ")

    failed = list(filter(fails, exam.cases))[-1]
    smallest = exam.shrink(failed, fails)
    assert fails(smallest)
    assert len(smallest.input) < len(failed.input)
    assert exam.reach
    with pytest.raises(ZeroDivisionError):
        exam.shrink(failed, lambda case: 1 / 0)


def test_a_problem_is_exported():
    assert Game.parse(ROW).export_problem().startswith("// Method: a table")
    huge = Game.parse(ROW.replace("3000", "1e6"))
    with pytest.raises(LimitError, match="would take"):
        huge.export_problem()
    assert "small inputs only" in huge.export_problem(small=True)


def test_a_declaration_has_its_lengths_and_alphabet():
    [word] = Game.parse('position S[1..9] in "az"\nmove (S[1..])').coordinates
    assert (word.lengths, word.alphabet) == ([["1", "9"]], "az")


def test_a_split_may_leave_nothing():
    game = Game.parse("position n\nsplit (n - 1) times 0 if n > 0")
    assert game.solve(1).move == game.read_move("nothing", 1) == Sum()
    assert game.ending(Sum()).outcome == "lose"
    assert not game.legal_moves(Sum()).first
