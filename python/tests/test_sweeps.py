"""Pickling, and the example that runs on Dask."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

from whowins import Game, InputError, Sum


def copy_of(thing):
    return pickle.loads(pickle.dumps(thing))


def test_a_game_travels_without_its_file_or_callbacks(tmp_path):
    path = tmp_path / "mine.game"
    path.write_text("param S[]\nposition n\nmove (n - s) for s in S")
    game = Game.load(path, S=[2, 2**70]).using(engine="reference", progress=lambda *_: None)
    game.solve(9)
    path.unlink()
    copy = copy_of(game)
    assert (copy, copy.name) == (game, game.name)
    assert (copy.solve(2).move, copy.solve(2).engine) == ((0,), "reference")


def test_results_travel():
    nim = Game.load("nim")
    answer = nim.solve(Sum(3, 4, 5), all_moves=True)
    proof = nim.prove(lose="n == 0")
    for result in answer, proof, nim.legal_moves(3), nim.ending(0), nim.plot(range(9)):
        assert copy_of(result) == result
    assert isinstance(copy_of(answer).move, Sum)
    assert copy_of(proof).smt2() == proof.smt2()
    assert copy_of(nim.solve_many(range(2))).winners == ["Second", "First"]
    assert copy_of(nim.table(range(3), value="grundy")).values.tolist() == [0, 1, 2]
    assert copy_of(nim.survey(range(4), block=(2,))).counts["lose"].tolist() == [1, 0]
    exam = nim.exam("{n}", range(99), cases=9)
    assert copy_of(exam).explain(exam.cases[-1]) == exam.explain(exam.cases[-1])


def test_an_error_travels():
    with pytest.raises(InputError) as caught:
        Game.parse("position n\nmove (m)")
    copy = copy_of(caught.value)
    assert (type(copy), str(copy), copy.line, copy.column) == (InputError, str(caught.value), 2, 7)


def sweep(*words):
    script = Path(__file__).parents[1] / "examples" / "sweep.py"
    command = [sys.executable, script, "--largest", "3", *words]
    lines = subprocess.check_output(command, text=True, timeout=300).splitlines()
    assert lines[-2].startswith("[1, 2, 3] proved")
    assert lines[-1] == "7 of 7 games are proved"


def test_the_example_makes_a_local_cluster():
    sweep()


def test_the_example_takes_a_scheduler():
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        sweep("--scheduler", cluster.scheduler_address)
