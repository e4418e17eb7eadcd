"""Write the rules of a two-player game, learn who wins, and prove the formula.

>>> game = Game.load("cow-checkers")
>>> game.solve(4, 6).winner
'Bessie'
>>> game.prove().status
'proved'

Everything starts from a `Game`. docs/python.md is the manual.
"""

from . import _native, judge
from ._answer import Answer, Answers, Ending, Moves, Outcome
from ._errors import Error, InputError, LimitError
from ._exam import Case, Exam
from ._game import Game, catalogue
from ._position import Declaration, Query, Sum
from ._proof import Proof
from ._table import Plot, Survey, Table

__version__: str = _native.version
__all__ = [
    "Answer",
    "Answers",
    "Case",
    "Declaration",
    "Ending",
    "Error",
    "Exam",
    "Game",
    "InputError",
    "LimitError",
    "Moves",
    "Outcome",
    "Plot",
    "Proof",
    "Query",
    "Sum",
    "Survey",
    "Table",
    "catalogue",
    "judge",
]
