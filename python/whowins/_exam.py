"""Cases for testing someone's program."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from . import _native
from ._answer import Outcome
from ._session import Session, Shelf, choose

T = TypeVar("T")


@dataclass(frozen=True)
class Case:
    """One input, and the right output. That of a problem has no outcome or values."""

    input: str
    answer: str
    outcome: Outcome
    """For the player to move."""
    values: list[int]
    """The parameters that vary, the position, and who is to move if the rules ask."""


class Exam:
    """Small and hard cases, from `Game.exam`. Its methods take a case that it has made.

    Attributes:
        cases: At least one, smallest first, and all different.
        answers: Every answer that a program may give; empty for a problem.
        reach: For a problem, how large its inputs get, in a line.
        shortfall: Where and why the cases fall short of the ranges; empty if they do not.
    """

    def __init__(self, session: Session, words: list[str] | None, options: tuple[Any, ...]) -> None:
        self._session, self._words, self._options = session, words, options
        self._shelf: Shelf[_native.Exam] = Shelf()
        with self._shelf.borrow(self._make) as exam:
            self.cases: list[Case] = _cases(exam.cases())
            self.answers: tuple[str, ...] = tuple(filter(None, exam.answers()))
            self.reach: str = exam.reach()
            self.shortfall: str = exam.shortfall()

    def accepts(self, case: Case, output: str) -> bool:
        """Return whether a program's output is right: word by word, or for a `method` as JSON."""
        return self._ask(_native.Exam.accepts, case, output)

    def shrink(self, failed: Case, fails: Callable[[Case], object]) -> Case:
        """Return the smallest case that it finds, from `failed` down, of which `fails` holds."""
        return Case(*self._ask(_native.Exam.shrink, failed, lambda row: bool(fails(Case(*row)))))

    def cases_below(self, failed: Case) -> list[Case]:
        """Return new cases smaller than one that a program failed, many of them like it."""
        return _cases(self._ask(_native.Exam.cases_below, failed))

    def describe(self, case: Case) -> str:
        """Return its names and values, as in "K=2 n=5"."""
        return self._ask(_native.Exam.describe, case)

    def explain(self, case: Case) -> str:
        """Return who wins and by which move, in a sentence."""
        return self._ask(_native.Exam.explain, case)

    def _make(self) -> _native.Exam:
        game, settings = self._session.game, self._session.settings
        ranges = None if self._words is None else game.ranges(settings, self._words)
        return _native.exam(game, settings, ranges, self._options)

    def _ask(self, method: Callable[..., T], case: Case, *more: object) -> T:
        outcome = choose("outcome", _native.Outcome.__members__, case.outcome)
        with self._shelf.borrow(self._make) as exam:
            return method(
                exam, self._session.settings, (case.input, case.answer, outcome, case.values), *more
            )

    def __repr__(self) -> str:
        return f"<Exam of {len(self.cases)} cases>"


def _cases(rows: Iterable[tuple[Any, ...]]) -> list[Case]:
    return [Case(*row) for row in rows]
