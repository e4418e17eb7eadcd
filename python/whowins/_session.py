"""What stands between the public classes and the native solver."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from numbers import Real
from typing import Any, Generic, TypeVar

from . import _native
from ._errors import InputError
from ._position import Names, Position

T = TypeVar("T")


def choose(option: str, choices: Mapping[str, T], name: object) -> T:
    """Return the choice with this name."""
    if not isinstance(name, str) or name not in choices:
        raise InputError(f"{option} is one of {', '.join(choices)}, not {name!r}")
    return choices[name]


@dataclass(frozen=True)
class Settings:
    """The arguments of `Game.using`. python/native reads them by name."""

    engine: str = "auto"
    threads: int = 1
    seconds: float | None = None
    memory: int = _native.default_memory
    progress: Callable[[int, int], object] | None = None
    notice: Callable[[str], object] | None = None

    def __post_init__(self) -> None:
        choose("engine", _native.Engine.__members__, self.engine)
        if not isinstance(self.threads, int) or not 0 <= self.threads <= 1024:
            raise InputError(f"threads is a number from 0 to 1024, not {self.threads!r}")
        if not isinstance(self.seconds, Real | None):
            raise TypeError(f"seconds takes a number, not {type(self.seconds).__name__}")
        if self.seconds is not None and not 0 < self.seconds < 1e9:
            raise InputError(f"seconds is None, or above 0 and below 1e9, not {self.seconds!r}")
        if not isinstance(self.memory, int) or not 0 < self.memory <= 2**50:
            raise InputError(f"memory is an int of bytes from 1 to 2**50, not {self.memory!r}")
        for name, callback in (("progress", self.progress), ("notice", self.notice)):
            if callback is not None and not callable(callback):
                raise TypeError(f"{name} takes a function, not {type(callback).__name__}")

    def __reduce__(self) -> tuple[Any, ...]:
        # Callbacks belong to this process, and often cannot be pickled.
        return Settings, (self.engine, self.threads, self.seconds, self.memory)


class Shelf(Generic[T]):
    """Keeps a native object between calls, though it serves only one call at a time.

    A call that finds the shelf empty makes its own, so neither a thread nor a callback ever waits.
    """

    def __init__(self) -> None:
        self._idle: list[T] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Shelf, ()

    @contextmanager
    def borrow(self, make: Callable[[], T]) -> Iterator[T]:
        """Lend the object that is kept, or a new one."""
        try:
            kept = [self._idle.pop()]
        except IndexError:
            kept = []
        kept = kept or [make()]
        try:
            yield kept[0]
        finally:
            self._idle[:] = kept


@dataclass(frozen=True, eq=False)
class Session:
    """Rules with their parameters and settings, and the solver that remembers them."""

    game: _native.Game
    settings: Settings
    shelf: Shelf[_native.Solver]

    def given(self, values: Mapping[str, list[int]]) -> "Session":
        """Return a session with these parameters too."""
        return Session(self.game.given(values), self.settings, Shelf()) if values else self

    def using(self, changes: Mapping[str, Any]) -> "Session":
        """Return a session with other settings, which shares the solver if it can."""
        known = [one.name for one in fields(Settings)]
        for name in changes:
            if name not in known:
                raise TypeError(f"there is no setting {name!r}; there are {', '.join(known)}")
        old, new = self.settings, replace(self.settings, **changes)
        is_alike = (old.engine, old.threads) == (new.engine, new.threads)
        return Session(self.game, new, self.shelf if is_alike else Shelf())

    def start(self, values: Mapping[str, list[int]]) -> Position:
        """Return where play begins, with these parameters too."""
        return self.game.given(values).start(self.settings)

    def call(self, method: Callable[..., T], *arguments: Any) -> T:
        """Call a method of `_native.Solver`."""
        with self.shelf.borrow(lambda: _native.solver(self.game, self.settings)) as solver:
            return method(solver, self.settings, *arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopen, (self.game.text(), self.game.name(), self.game.values(), self.settings)


def _reopen(text: str, name: str, values: Mapping[str, Any], settings: Settings) -> Session:
    game = _native.parse(Settings(), text, name)
    return Session(game.given(Names(game).values(values)), settings, Shelf())
