"""Positions and queries, and how the arguments of a call become one."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Self, SupportsIndex, TypeAlias

import numpy as np

from . import _native
from ._errors import InputError

Value: TypeAlias = SupportsIndex | str | Iterable["Value"]
"""What a parameter or a coordinate may be given: a whole number, text, or a list."""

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
class Declaration:
    """A parameter or a coordinate. Its texts are in the rule language, and empty if absent."""

    name: str
    lowest: str
    """Of a list, for each item."""
    highest: str
    default: str
    depth: int
    """0 for a number, 1 for a list of numbers, and so on."""
    is_text: bool
    """Whether its numbers are characters, so that the innermost lists are `str`."""
    is_needed: bool
    """False for a parameter that a query with a position can leave out."""
    lengths: list[list[str]] = field(default_factory=list, hash=False)
    """The least and the greatest length at each level of a list, outermost first."""
    alphabet: str = ""
    """The characters allowed, where that is not all of the range."""


def flatten(declared: Declaration, value: Any) -> list[int]:
    """Return the library's form of a value: a list is its length, and then each of its items."""
    numbers: list[int] = []

    def add(item: Any, depth: int, what: str) -> None:
        if declared.is_text and depth <= 1 and isinstance(item, str):
            item = list(item.encode(errors="surrogateescape"))
            if depth == 0:
                if len(item) != 1:
                    raise InputError(f"{what} takes one character of one byte")
                [item] = item
        if depth == 0:
            numbers.append(whole_number(what, item))
            return
        if not _is_list(item):
            wanted = "text" if declared.is_text and depth == 1 else "a list"
            raise TypeError(f"{what} takes {wanted}, not {type(item).__name__}")
        items = item.tolist() if isinstance(item, np.ndarray) else list(item)
        numbers.append(len(items))
        if depth == 1 and set(map(type, items)) <= {int}:
            numbers.extend(items)
            return
        for inner in items:
            add(inner, depth - 1, f"each item of {what}")

    add(value, declared.depth, declared.name)
    return numbers


class Names:
    """The names that some rules declare, by which the arguments of a call are read."""

    def __init__(self, game: _native.Game) -> None:
        self.game = game.name()
        self.parameters = {one[0]: Declaration(*one) for one in game.parameters()}
        self.coordinates = {one[0]: Declaration(*one) for one in game.coordinates()}
        self._has_start = game.has_start()
        self._has_sums = game.why_no_sums() is None

    def __contains__(self, name: str) -> bool:
        return name in self.parameters or name in self.coordinates

    def values(self, given: Mapping[str, Any]) -> dict[str, list[int]]:
        """Return `given`, which must be parameters, in the library's form."""
        flat = {}
        for name, value in given.items():
            if (declared := self.parameters.get(name)) is None:
                known = ", ".join(self.parameters) or "none"
                raise InputError(f"{self.game} has no parameter {name!r}; it has {known}")
            # A parameter's outermost list has no length before it.
            flat[name] = flatten(declared, value)[1 if declared.depth else 0 :]
        return flat

    def query(
        self,
        arguments: Sequence[Any],
        names: Mapping[str, Any],
        start: Callable[[dict[str, list[int]]], Position],
    ) -> tuple[list[list[int]], int, dict[str, list[int]]]:
        """Return the parts, the player and the parameters. `start` stands in for no position."""
        if len(arguments) == 1 and isinstance(query := arguments[0], Query):
            own = {"player": query.player, **query.parameters}
            return self.query([query.position], {**own, **names}, start)
        if len(arguments) == 1 and isinstance(arguments[0], Mapping):
            return self.query([], {**arguments[0], **names}, start)
        rest = dict(names)
        player = whole_number("player", rest.pop("player", 1))
        if player not in (1, 2):
            raise InputError("player is 1 (who moves first) or 2")
        named = {name: rest.pop(name) for name in self.coordinates if name in rest}
        parameters = self.values(rest)
        if self._has_start and not arguments and not named:
            arguments = [start(parameters)]
        is_sum = len(arguments) == 1 and isinstance(arguments[0], Sum)
        parts = arguments[0] if is_sum else [arguments]
        return [self._part(part, named) for part in parts], player, parameters

    def _part(self, given: Sequence[Any], named: Mapping[str, Any]) -> list[int]:
        unnamed = [one for one in self.coordinates.values() if one.name not in named]
        if len(given) == 1 and _is_position(given[0], unnamed):
            if isinstance(given[0], Set):
                raise TypeError("a position takes a tuple, not a set, which has no order")
            given = list(given[0])
        if len(given) != len(unnamed):
            raise self._wrong_count(len(given) + len(named))
        values = {**named, **{one.name: value for one, value in zip(unnamed, given, strict=True)}}
        return [n for one in self.coordinates.values() for n in flatten(one, values[one.name])]

    def _wrong_count(self, count: int) -> InputError:
        may_be_sum = self._has_sums and count > len(self.coordinates)
        return InputError(
            f"a position of {self.game} is ({', '.join(self.coordinates)}), and "
            + ("1 value is given" if count == 1 else f"{count} values are given")
            + ("; for several side by side, write Sum(first, second, ...)" if may_be_sum else "")
        )


def _is_position(value: Any, unnamed: list[Declaration]) -> bool:
    """Return whether a lone argument holds the coordinates, and is not itself the only one."""
    if len(unnamed) == 1 and unnamed[0].depth > 0:
        is_single = isinstance(value, tuple) and len(value) == 1
        return is_single and (isinstance(value[0], str) or _is_list(value[0]))
    return _is_list(value)
