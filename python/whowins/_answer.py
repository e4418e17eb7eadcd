"""What is said about single positions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import starmap
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ._position import Position

Outcome: TypeAlias = Literal["win", "lose", "draw", "unknown"]
"""The result with best play, for the player to move. "unknown" is never a guess at the others."""


@dataclass(frozen=True, slots=True, repr=False)
class Answer:
    """Who wins, and how. What was not asked for, does not exist or is not known is None."""

    outcome: Outcome
    """For the player to move."""
    winner: str
    """A player's name, "Draw" or "Unknown"."""
    move: Position | None
    """What is left by a move that wins, keeps a draw or reaches the score: a tuple or a `Sum`."""
    turns: int | None
    """The length of the game, when the winner hurries and the loser delays."""
    grundy: int | None
    score: int | None
    """In rules with scores: what the player to move will collect, less what the other will."""
    moves: list[Position] | None
    """Every winning move."""
    unknown: tuple[str, ...]
    """The fields that were asked for and are not known, as opposed to not existing."""
    shortfall: str = field(compare=False)
    """Why something is not known; else empty."""
    engine: str = field(compare=False)
    """What found the answer; empty if nothing finished."""
    log: tuple[str, ...] = field(compare=False)
    """How the engine was chosen, in lines that may change."""

    def __repr__(self) -> str:
        shown = (
            f"{name}={value!r}"
            for name in _FIELDS
            if name not in ("engine", "log")
            and (value := getattr(self, name)) not in (None, "", ())
        )
        return f"Answer({', '.join(shown)})"


_FIELDS = [one.name for one in fields(Answer)]


class Answers(Sequence[Answer]):
    """The answers of `Game.solve_many`, in the order of its queries, held compactly."""

    def __init__(self, columns: list[list[Any]] | None = None) -> None:
        self._columns = columns or [[] for _ in _FIELDS]

    @property
    def outcomes(self) -> NDArray[np.str_]:
        """The outcome of each, so that `answers.outcomes == "win"` is a mask."""
        return np.array(self._columns[0], dtype="U7")

    @property
    def winners(self) -> list[str]:
        """The winner of each."""
        return self._columns[1].copy()

    def __len__(self) -> int:
        return len(self._columns[0])

    @overload
    def __getitem__(self, index: int) -> Answer: ...
    @overload
    def __getitem__(self, index: slice) -> "Answers": ...
    def __getitem__(self, index: int | slice) -> "Answer | Answers":
        if isinstance(index, slice):
            return Answers([column[index] for column in self._columns])
        return Answer(*(column[index] for column in self._columns))

    def __iter__(self) -> Iterator[Answer]:
        return starmap(Answer, zip(*self._columns, strict=True))

    def __repr__(self) -> str:
        most = 8
        shown = ", ".join(self._columns[0][:most] + ["..."] * (len(self) > most))
        return f"<Answers, {len(self)} in all: [{shown}]>"


@dataclass(frozen=True)
class Ending:
    """Why a game is over."""

    outcome: Outcome
    """For the player to move."""
    condition: str
    """The ending that holds; empty when there is just no move."""
    score: int = 0
    """What that player collects now. With scores, the outcome is its sign."""


@dataclass(frozen=True)
class Moves:
    """Some legal moves, each as what it leaves."""

    first: list[Position]
    are_all: bool
    """Whether there is no other."""
