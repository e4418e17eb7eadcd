"""Results over ranges: as arrays, as tallies and as pictures."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._errors import InputError

# In the order of `Outcome`, `Table::Row::State` and `Blocks::Kind` in include/whowins.
_OUTCOMES = np.array(["unknown", "win", "lose", "draw"])
_UNKNOWN, _NONE, _KNOWN, _LARGE = range(4)
_KINDS = ("win", "lose", "draw", "not_lost", "value", "none", "unknown")
# Many of NumPy's functions drop a mask, and a 0 under it would then pass for a loss.
_NO_VALUE = -(2**63)


def _exact(numbers: list[int]) -> NDArray[Any]:
    """Return 64-bit integers if all fit, and else Python's own: NumPy would choose floats."""
    fits = all(-(2**63) <= number < 2**63 for number in numbers)
    return np.array(numbers, dtype=np.int64 if fits else object)


def _shown(axes: dict[str, range]) -> str:
    return " ".join(f"{name}={axis.start}..{axis.stop - 1}" for name, axis in axes.items())


class Table:
    """The results of `Game.table`, as NumPy arrays with a dimension for each axis.

    Index 0 is the start of the axis. A cell is empty if it lies outside the declared ranges, or was
    not kept by `only` or `where`. `numpy.asarray(table)` is what was asked for: `outcomes`, or
    `values` with None in place of what is masked.

    Attributes:
        axes: The names that have a range, in the order that the rules declare them.
        value: "outcome", "turns", "grundy" or "score".
        shortfall: Why some cells are unknown; empty if none is.
    """

    def __init__(
        self, axes: dict[str, range], covered: dict[str, range], value: str, rows: tuple[Any, ...]
    ) -> None:
        self.axes = axes
        self.value = value
        self._covered = covered
        self._cells, self._outcomes, self._states, self._values, large, shortfall = rows
        self.shortfall: str = shortfall
        self._values[self._states < _KNOWN] = _NO_VALUE
        if large:
            self._values = self._values.astype(object)
            self._values[np.searchsorted(self._cells, list(large))] = _exact(list(large.values()))

    @cached_property
    def outcomes(self) -> NDArray[np.str_]:
        """For the player to move: "win", "lose", "draw" or "unknown", and "" in an empty cell."""
        return self._spread(_OUTCOMES[self._outcomes], "")

    @cached_property
    def values(self) -> np.ma.MaskedArray[Any, Any]:
        """The turns, Grundy values or scores, masked where there is none or it is unknown.

        They are 64-bit integers, or Python's own if any needs more. Under the mask is -2**63.
        """
        if self.value == "outcome":
            raise AttributeError('a table of outcomes has no values; ask for value="grundy", say')
        mask = self._spread(self._states < _KNOWN, True)
        return np.ma.MaskedArray(self._spread(self._values, _NO_VALUE), mask)

    @cached_property
    def unknown(self) -> NDArray[np.bool_]:
        """Where a limit was met before the cell's `value` was found."""
        codes = self._outcomes if self.value == "outcome" else self._states
        return self._spread(codes == _UNKNOWN, False)

    def columns(self) -> dict[str, NDArray[Any]]:
        """Return the cells that are not empty, as an array for each axis and one for the `value`.

        This is what `pandas.DataFrame` takes, and it costs nothing for the cells left out.
        With `only`, the cells of unknown outcome are here too, so "outcome" is always a column.
        """
        columns = {}
        for (name, axis), index in zip(self._covered.items(), self._indices(), strict=True):
            columns[name] = index.astype(_exact([axis.start, axis.stop]).dtype) + axis.start
        results = {"outcome": _OUTCOMES[self._outcomes]}
        if self.value != "outcome":
            results[self.value] = np.ma.MaskedArray(self._values, self._states < _KNOWN, copy=True)
        for name, column in results.items():
            while name in columns:
                name += "_"
            columns[name] = column
        return columns

    def _indices(self) -> list[NDArray[np.int64]]:
        indices, rest = [], self._cells
        for axis in reversed(self._covered.values()):
            rest, index = np.divmod(rest, len(axis))
            indices.append(index)
        return indices[::-1]

    def _spread(self, column: NDArray[Any], empty: object) -> NDArray[Any]:
        """Return the array with `column` in the cells that are listed."""
        inner = np.full([len(axis) for axis in self._covered.values()], empty, column.dtype)
        inner.reshape(-1)[self._cells] = column
        if self.axes == self._covered:
            return inner
        whole = np.full([len(axis) for axis in self.axes.values()], empty, column.dtype)
        pairs = zip(self.axes.values(), self._covered.values(), strict=True)
        whole[tuple(slice(b.start - a.start, b.stop - a.start) for a, b in pairs)] = inner
        return whole

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if self.value == "outcome":
            array: NDArray[Any] = self.outcomes
        elif np.ma.is_masked(self.values):
            array = self.values.data.astype(object)
            array[self.values.mask] = None
        else:
            array = self.values.data
        return array.astype(dtype or array.dtype, copy=bool(copy))

    def __repr__(self) -> str:
        return f"<Table of {self.value} for {_shown(self.axes) or 'one position'}>"


class Survey:
    """The results of `Game.survey`: arrays with an item for each block, and a dimension an axis.

    Attributes:
        axes: What the blocks cover: the ranges, cut to those that the rules declare.
        counts: How many cells of each block are of a kind, for the kinds that occur. Outcomes are
            "win", "lose", "draw" and, from an engine that lists only losses, "not_lost". Other
            values are "value", or "none" where there is none. Any may be "unknown".
            They are floats, and so rounded beyond 2**53.
        extremes: In a block with a "value", the longest game or the least Grundy value or score.
        sums: The sum of each block's Grundy values or scores.
        values: With one axis, each block's different values.
        shortfall: Why some cells are unknown; empty if none is.
    """

    def __init__(self, axes: dict[str, range], blocks: tuple[Any, ...]) -> None:
        columns, rows, counts, extremes, sums, values, shortfall = blocks

        def shaped(flat: NDArray[Any]) -> NDArray[Any]:
            return flat.reshape(rows, columns).T if len(axes) == 2 else flat

        self.axes = axes
        self.counts: dict[str, NDArray[np.float64]] = {
            kind: shaped(flat) for kind, flat in zip(_KINDS, counts, strict=True) if flat.size
        }
        self.extremes: NDArray[Any] | None = shaped(_exact(extremes)) if extremes else None
        self.sums: NDArray[np.float64] | None = shaped(sums) if sums.size else None
        self.values: list[set[int]] | None = values or None
        self.shortfall: str = shortfall

    def __repr__(self) -> str:
        return f"<Survey of {_shown(self.axes)}>"


@dataclass(frozen=True, repr=False)
class Plot:
    """A picture with axes and a legend, which shows itself in a notebook."""

    title: str
    png: bytes
    shortfall: str
    """Why some positions are drawn as unknown; empty if none is."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the PNG file. A name that promises another format is refused."""
        if (suffix := Path(path).suffix).lower() not in ("", ".png"):
            raise InputError(f"a plot is saved as .png, not {suffix}")
        Path(path).write_bytes(self.png)

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return f"<Plot of {self.title}>"
