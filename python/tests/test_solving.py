"""Single queries, batches and play."""

import numpy as np
import pytest

from whowins import Ending, Game, InputError, Query, Sum, judge


def test_an_answer_has_what_was_asked_for(cows):
    plain = cows.solve(4, 6)
    assert (plain.outcome, plain.winner, plain.move) == ("win", "Bessie", (3, 5))
    assert (plain.turns, plain.grundy, plain.moves, plain.log) == (None, None, None, ())
    full = cows.solve(4, 6, turns=True, grundy=True, all_moves=True, log=True)
    assert (full.turns, full.grundy, full.moves, full.unknown) == (5, 9, [(3, 5)], ())
    assert full.log
    assert cows.solve(4, 6, player=2).winner == "Farmer John"
    assert "grundy=0" in repr(cows.solve(0, 0, grundy=True))


@pytest.mark.parametrize(
    "position",
    [(4, 6), [4, 6], np.array([4, 6], np.uint8), {"y": 6, "x": 4}, Query((4, 6)), Sum((4, 6))],
    ids=repr,
)
def test_a_position_has_many_forms(cows, position):
    assert cows.solve(position) == cows.solve(6, x=4) == cows.solve_many([position])[0]
    assert cows.solve(position).move == (3, 5)


def test_a_move_is_a_position_again():
    kayles = Game.load("kayles")
    assert kayles.solve(5).move == Sum(2, 2)
    assert kayles.solve(kayles.solve(5).move).outcome == "lose"
    assert kayles.solve(kayles.solve(1).move).outcome == "lose"
    assert Game.load("nim").solve(Sum(Sum(3, 4), 5)).move == Sum(1, 4, 5)


@pytest.mark.parametrize("size", [2**31, 2**63 - 2, 2**63, 2**64, 10**5000], ids=range(5))
def test_integers_have_any_size(size):
    size -= size % 4
    assert Game.load("take-away").solve(size + 3, K=3).move == (size,)
    assert Game.load("subtraction", S=[-size, size]).values == {"S": [-size, size]}
    assert judge.cow_checkers(size, size).outcome == "win"


def test_the_closed_forms():
    assert judge.cow_checkers(3, 5) == judge.Verdict("lose", None)
    assert judge.stones(5, 1, 2, np.int32(2)) == judge.Verdict("win", (1, 2))
    with pytest.raises(InputError):
        judge.stones(5, 2, 2, 2)


@pytest.mark.parametrize(
    ("position", "names", "error", "message"),
    [
        ((4,), {}, InputError, r"is \(x, y\)"),
        ((4, 6, 8), {}, InputError, "3 values are given; .* write Sum"),
        (({4, 6},), {}, TypeError, "not a set"),
        ((4, 6), {"x": 1}, InputError, r"is \(x, y\)"),
        ((4, -6), {}, InputError, "y"),
        ((4, 6), {"K": 1}, InputError, "no parameter 'K'"),
        ((4, 6), {"player": 2**70}, InputError, "player is 1"),
        ((4, 6.0), {}, TypeError, "y takes a whole number, not float"),
        ((4, "6"), {}, TypeError, "y takes a whole number, not str"),
        ((4, [6]), {}, TypeError, "y takes a whole number, not list"),
    ],
)
def test_a_bad_query_is_explained(cows, position, names, error, message):
    with pytest.raises(error, match=message):
        cows.solve(*position, **names)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda _: Game.load("position n\nmove (n - 1)"), InputError, "Game.parse"),
        (lambda _: Game.parse(b"position n"), TypeError, "^text takes a str, not bytes"),
        (lambda game: game.judge(b"1 1"), TypeError, "^input takes a str"),
        (lambda game: game.prove(lose=max), TypeError, "^lose takes a str"),
        (lambda game: game.verify({}), TypeError, "^certificate takes a str"),
        (lambda game: game.count(1, 2, where=True), TypeError, "^where takes a str"),
        (lambda game: game.plot(range(9), 1, pixels=(99.0, 99)), TypeError, "^pixels takes"),
        (lambda game: game.plot(range(9), 1).save("absent/a.svg"), InputError, "not .svg"),
        (lambda game: game.using(time=3), TypeError, "no setting 'time'; .* seconds"),
        (lambda game: game.using(seconds="3"), TypeError, "^seconds takes a number"),
        (lambda game: game.using(progress=True), TypeError, "^progress takes a function"),
    ],
)
def test_a_bad_argument_is_named(cows, call, error, message):
    with pytest.raises(error, match=message):
        call(cows)


def test_answers_show_their_first_outcomes(cows):
    assert repr(cows.solve_many([(1, 2), (1, 1)])) == "<Answers, 2 in all: [lose, win]>"
    assert repr(cows.solve_many([(1, 1)] * 999)).endswith("win, win, ...]>")


def test_a_name_of_the_rules_is_never_taken_for_an_option():
    game = Game.parse("param turns = 1, each = 1, self = 1\nposition n\nmove (n - turns)")
    with pytest.raises(TypeError, match="dict"):
        game.solve(4, turns=2)
    with pytest.raises(InputError, match="dict"):
        game.legal_moves(4, each=2)
    assert game.solve({"n": 2, "turns": 2}, self=3, turns=True).turns == 1


def test_a_batch_agrees_with_the_command(cows, command):
    boards = np.random.default_rng(1).integers(0, 60, (5000, 2))
    text = "\n".join(f"{x} {y}" for x, y in boards)
    words = ["solve", "cow-checkers", "--batch", "-", "--turns", "--format", "json"]
    expected = command(*words, input=text)
    for queries in boards, map(tuple, boards), boards.tolist(), cows.read_queries(text):
        answers = cows.solve_many(queries, turns=True)
        assert answers.winners == [one["winner"] for one in expected]
        assert answers.outcomes.tolist() == [one["outcome"] for one in expected]
        assert [(one.turns, one.move) for one in answers] == [
            (one["turns"], tuple(map(int, one["move"][0])) if "move" in one else None)
            for one in expected
        ]
    assert list(answers[-2:]) == [answers[4998], answers[-1]]


def test_each_query_may_have_its_own_parameters():
    stones = Game.load("stones").using(threads=2)
    queries = [{"M": 5, "K": 2, "L": 3}, Query(1, 2, {"K": 2, "L": 2}), 5]
    seen = []
    answers = stones.solve_many(queries, N=5, K=1, L=3, on_answer=seen.append)
    assert answers.winners == ["Strangelet", "Strangelet", "Draw"]
    assert seen == list(answers)
    assert len(stones.solve_many([])) == 0


@pytest.mark.parametrize("bad", [(1,), (1, -1), {"z": 1}])
def test_a_bad_query_of_a_batch_has_its_number(cows, bad):
    with pytest.raises(InputError, match="line 2 of the batch") as caught:
        cows.solve_many([(1, 1), bad], on_answer=pytest.fail)
    assert caught.value.line == 2


def test_an_array_of_floats_is_refused(cows):
    with pytest.raises(TypeError, match=r"line 1 .* not float"):
        cows.solve_many(np.ones((3, 2)))


def test_queries_are_read_from_text():
    with pytest.warns(UserWarning, match="'id'"):
        queries = Game.load("take-away").read_queries("id,K,n\na,3,2**70\n")
    assert queries == [Query((2**70,), 1, {"K": 3})]
    assert Game.load("nim").read_queries("3 4", sums=True) == [Query(Sum(3, 4))]


def test_a_game_is_played_to_its_end(cows):
    position, turns = (4, 6), 0
    while not cows.ending(position):
        move = cows.advise(position).move
        assert move in cows.legal_moves(position).first
        assert cows.read_move("{} {}".format(*move), position) == move
        position, turns = move, turns + 1
    assert turns % 2 == 1
    assert cows.ending(position) == Ending("lose", "")
    assert not cows.legal_moves(9, 9, each=2).are_all
    assert "(3, 5)" in "".join(cows.explain(4, 6))
    with pytest.raises(InputError, match="no rule leads"):
        cows.read_move("1 1", 4, 6)


def test_a_batch_may_be_for_the_second_player(cows):
    assert cows.solve_many([(4, 6), {"x": 3, "y": 5}], player=2).winners == [
        "Farmer John",
        "Bessie",
    ]
