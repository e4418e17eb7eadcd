"""Positions and queries, and how the arguments of a call become one."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, SupportsIndex, TypeAlias

import numpy as np

from ._errors import InputError

Value: TypeAlias = SupportsIndex | Iterable["Value"]
"""What a parameter or a coordinate may be given: a whole number, or a list."""

Position: TypeAlias = tuple[Any, ...]
"""A value for each coordinate, or a `Sum` of such tuples."""


class Sum(tuple[Position, ...]):
    """Positions played side by side: a move changes just one of them.

    A part with one coordinate needs no tuple.

    >>> Sum(3, 4) == Sum((3,), (4,))
    True
    """

    __slots__ = ()

    def __new__(cls, *parts: Value) -> Self:
        """Make the sum of `parts`. A part that is a sum gives its own parts."""
        every: list[Position] = []
        for part in parts:
            every += part if isinstance(part, Sum) else [_as_tuple(part)]
        return super().__new__(cls, every)

    def __getnewargs__(self) -> tuple[Position, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self))})"


@dataclass(frozen=True)
class Query:
    """A position with its own player and parameters, as an item for `Game.solve_many`."""

    position: Value
    player: int = 1
    """Who is to move: 1 or 2."""
    parameters: Mapping[str, Value] = field(default_factory=dict)


def _as_tuple(part: Value) -> Position:
    return part if isinstance(part, tuple) else (part,)


def _is_list(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def whole_number(name: str, value: Any) -> int:
    """Return `value` as an `int`. A float is refused, since it may have been rounded."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} takes a whole number, not {type(value).__name__}") from None


@dataclass(frozen=True)
class Names:
    """The names that some rules declare, in order, and whether each is a list."""

    game: str
    parameters: Mapping[str, bool]
    coordinates: Mapping[str, bool]

    def __contains__(self, name: str) -> bool:
        return name in self.parameters or name in self.coordinates

    def is_list(self, name: str) -> bool:
        """Return whether `name` is declared as a list."""
        return self.parameters.get(name) or self.coordinates.get(name, False)

    def plain(self, name: str, value: Any) -> Any:
        """Return the value for `name` in Python's own types."""
        if not self.is_list(name):
            return whole_number(name, value)
        if not _is_list(value):
            raise TypeError(f"{name} takes a list, not {type(value).__name__}")
        return [whole_number(f"each item of {name}", item) for item in value]

    def values(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return `given`, which must be parameters, in Python's own types."""
        for name in given:
            if name not in self.parameters:
                known = ", ".join(self.parameters) or "none"
                raise InputError(f"{self.game} has no parameter {name!r}; it has {known}")
        return {name: self.plain(name, value) for name, value in given.items()}

    def query(
        self, arguments: Sequence[Any], names: Mapping[str, Any]
    ) -> tuple[list[list[Any]], int, dict[str, Any]]:
        """Return the parts, the player and the parameters that a call's arguments give."""
        if len(arguments) == 1 and isinstance(query := arguments[0], Query):
            own = {"player": query.player, **query.parameters}
            return self.query([query.position], {**own, **names})
        if len(arguments) == 1 and isinstance(arguments[0], Mapping):
            return self.query([], {**arguments[0], **names})
        rest = dict(names)
        player = whole_number("player", rest.pop("player", 1))
        if player not in (1, 2):
            raise InputError("player is 1 (who moves first) or 2")
        named = {name: rest.pop(name) for name in self.coordinates if name in rest}
        parameters = self.values(rest)
        is_sum = len(arguments) == 1 and isinstance(arguments[0], Sum)
        parts = arguments[0] if is_sum else [arguments]
        return [self._part(part, named) for part in parts], player, parameters

    def _part(self, given: Sequence[Any], named: Mapping[str, Any]) -> list[Any]:
        unnamed = [name for name in self.coordinates if name not in named]
        if len(given) == 1 and _is_list(given[0]):
            given = list(given[0])
        if len(given) != len(unnamed):
            raise InputError(
                f"a position of {self.game} is ({', '.join(self.coordinates)}), and "
                f"{len(given) + len(named)} values are given"
            )
        values = {**named, **dict(zip(unnamed, given, strict=True))}
        return [self.plain(name, values[name]) for name in self.coordinates]
