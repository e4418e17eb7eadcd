"""python_batch.py FILE array|tuples moves|winners: the winners of Cow Checkers, in one call."""

import sys

import numpy as np

import whowins

path, form, wanted = sys.argv[1:]
boards = np.loadtxt(path, dtype=np.int64)
queries = boards if form == "array" else list(zip(*boards.T.tolist(), strict=True))
answers = whowins.Game.load("cow-checkers").solve_many(queries, move=wanted == "moves")
print("\n".join(answers.winners))
