"""The two contest problems in closed form, for integers of any size.

>>> cow_checkers(4, 6)
Verdict(outcome='win', move=(3, 5))
"""

from dataclasses import dataclass
from operator import index
from typing import SupportsIndex

from . import _native
from ._answer import Outcome

__all__ = ["Verdict", "cow_checkers", "stones"]


@dataclass(frozen=True)
class Verdict:
    """The result for who moves first, and a move that wins or keeps the draw."""

    outcome: Outcome
    move: tuple[int, int] | None


def cow_checkers(x: SupportsIndex, y: SupportsIndex) -> Verdict:
    """Judge Cow Checkers with the piece at (x, y). The move is the square to go to."""
    return Verdict(*_native.cow_checkers(index(x), index(y)))


def stones(
    stones: SupportsIndex, white: SupportsIndex, reach: SupportsIndex, goal: SupportsIndex
) -> Verdict:
    """Judge StonesGame for N, M, K and L. The move is the first and last stones to reverse."""
    return Verdict(*_native.stones(index(stones), index(white), index(reach), index(goal)))
