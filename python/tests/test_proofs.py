"""Proofs, exports and exams."""

import pytest
from IPython.core.formatters import DisplayFormatter

from whowins import Game, InputError


def test_both_contest_games_are_proved_as_by_the_command(cows, command):
    for game in cows, Game.load("stones"):
        proof = game.prove()
        assert proof
        assert proof.statement == command("prove", game.name, "--format", "json")[0]["statement"]
        assert Game.load(game.name).verify(proof.certificate).status == "proved"


def test_a_game_keeps_its_proof(cows):
    proof = cows.prove()
    assert "digraph" in proof.dot()
    assert next(iter(proof.walnut())).startswith("Command Files/")
    assert "in 0 steps" in cows.using(seconds=100).solve(10**30, 1, log=True).log[0]


def test_one_grundy_value_and_one_numeration():
    game = Game.load("take-away")
    assert "is 2 exactly where n % 4 == 2" in game.prove(K=3, where_grundy=2).statement
    assert game.prove(K=3, where_grundy=2, lose="n % 4 == 1").status == "refuted"
    assert game.prove(K=3, numeration="base-3").method == "automaton"


def test_a_false_claim_is_refuted():
    proof = Game.load("take-away").prove(K=3, lose="n % 3 == 0")
    assert not proof
    assert (proof.status, proof.counterexample, proof.certificate) == ("refuted", {"n": 3}, None)
    with pytest.raises(InputError, match="refuted"):
        proof.smt2()


def test_a_bad_claim_has_its_column():
    with pytest.raises(InputError) as caught:
        Game.load("nim").prove(grundy="n + m")
    assert (caught.value.line, caught.value.column) == (1, 5)
    with pytest.raises(InputError):
        Game.load("nim").prove(draw="n == 0")


def test_a_certificate_is_judged_against_the_rules():
    proof = Game.load("take-away").prove(K=3, lose="n % 4 == 0")
    assert "check-sat" in proof.smt2()
    assert Game.load("nim").verify(proof.certificate).status == "rejected"
    with pytest.raises(InputError):
        Game.load("nim").verify("no JSON")


def test_a_theorem_is_the_commands(command):
    assert Game.load("nim-3").prove().latex() == command("prove", "nim-3", "--format", "latex")


def test_an_export_is_the_commands(command):
    assert Game.load("take-away").export_cpp(K=3) == command("export", "take-away", "K=3")


def test_an_exam_finds_a_wrong_program():
    exam = Game.load("take-away").exam(
        "{n}", range(1000), K=3, answers=("yes", "no", "draw"), cases=40, seed=7
    )
    assert all((case.answer == "no") == (int(case.input) % 4 == 0) for case in exam.cases)
    largest = exam.cases[-1]
    assert all(case.values < largest.values for case in exam.cases_below(largest))
    assert exam.describe(exam.cases[1]) == "K=3 n=1"
    assert "moving to (0)" in exam.explain(exam.cases[1])
    assert (exam.answers, exam.shortfall) == (("yes", "no", "draw"), "")


def test_a_notebook_shows_plots_and_proofs(cows):
    plot = cows.plot(range(9), range(9))
    shown, _ = DisplayFormatter().format(plot)
    assert "image/png" in shown
    shown, _ = DisplayFormatter().format(Game.load("stones").prove())
    assert "<b>proved for every position" in shown["text/html"]
    assert "K &lt; L + M" in shown["text/html"]


def test_a_score_over_a_list_is_guessed_and_refuted():
    game = Game.parse("position A[] in 1..\nmove (A[1..]) gain A[0] if len(A) > 0")
    assert game.prove(value="score").status == "checked"
    assert game.prove(score="sum(A)").counterexample == {"A": [1, 1]}
