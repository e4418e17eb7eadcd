"""The class that everything starts from."""

import json
import os
import reprlib
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

import numpy as np

from . import _native
from ._answer import Answer, Answers, Ending, Moves
from ._errors import InputError, LimitError
from ._exam import Exam
from ._native import Solver
from ._position import Declaration, Names, Position, Query, Value, whole_number
from ._proof import Proof
from ._ranges import Box, Span, read_ranges
from ._session import Session, Settings, Shelf, choose
from ._table import Plot, Survey, Table

Where: TypeAlias = Value | Query | Mapping[str, Value]
Spans: TypeAlias = Span | Mapping[str, Span]
Measure: TypeAlias = Literal["outcome", "turns", "grundy", "score"]
Known: TypeAlias = Literal["win", "lose", "draw"]

_ANSWERS_AT_ONCE = 4096
_SEEDS = range(2**64)


class _Changes(TypedDict, total=False):
    engine: Literal["auto", "reference", "search", "formula"]
    threads: int
    seconds: float | None
    memory: int
    progress: Callable[[int, int], object] | None
    notice: Callable[[str], object] | None


def catalogue() -> list[str]:
    """Return the names of the built-in games, sorted."""
    return _native.catalogue()


class Game:
    """The rules of a game, with values for some of its parameters. `load` and `parse` make one.

    A position is given as coordinates in order or by name, as one tuple, or as a `Sum`.
    With none, it is the rules' `start`. A value is an `int`, a `list` or a `str`, as declared.
    Parameters and `player`, who is to move, are keywords. Ranges are given in the same way.

    >>> Game.load("take-away").solve(10, K=3).move
    (8,)

    A game never changes, and may be used from several threads. It keeps its proofs and the table
    of its last search, so that later calls which they cover are quick. A pickled game leaves those
    behind. Bad input raises `InputError`, and a value of the wrong type `TypeError`.
    """

    def __init__(self, session: Session) -> None:
        if not isinstance(session, Session):
            raise TypeError("make a game with Game.load(name) or Game.parse(text)")
        self._session = session

    @staticmethod
    def load(game: str | os.PathLike[str], /, **parameters: Value) -> "Game":
        """Read a file whose name ends in ".game", or take a game of the `catalogue`."""
        path = os.fsdecode(game)
        if "\n" in path:
            raise InputError("Game.load takes a name or a path; Game.parse reads the rules' text")
        if "\0" in path:
            raise InputError(f"no game or file is named {path!r}")
        return Game._opened(_native.load(Settings(), path), parameters)

    @staticmethod
    def parse(text: str, name: str = "rules", /, **parameters: Value) -> "Game":
        """Read rules from `text`. `name` stands for their file in messages."""
        _require_text(text=text, name=name)
        return Game._opened(_native.parse(Settings(), text, name), parameters)

    @staticmethod
    def _opened(game: _native.Game, parameters: Mapping[str, Value]) -> "Game":
        return Game(Session(game, Settings(), Shelf())).given(**parameters)

    def given(self, /, **parameters: Value) -> "Game":
        """Return this game with values for these parameters. Solving checks their ranges."""
        return Game(self._given(parameters))

    def using(self, **settings: Unpack[_Changes]) -> "Game":
        """Return this game with other settings, which hold for each call.

        engine: "auto", or "reference" (the plain search), "search" or "formula" (from a proof).
        threads: How many sets of parameters are solved at once: 1 by default, 0 for all cores.
        seconds: The time allowed. Without it, work that might never end stops after about 10 s.
        memory: The bytes allowed; 4 GB by default.
        progress: Called with (done, total) a few times a second; total is 0 when not known.
        notice: Called once, early in long work, with a sentence on how much is left.

        Callbacks run on the caller's thread. What one raises stops the call and comes out of it.
        """
        return Game(self._session.using(settings))

    # The rules.

    @property
    def name(self) -> str:
        """What stands for the rules in messages."""
        return self._session.game.name()

    @property
    def text(self) -> str:
        """The rules as they were written."""
        return self._session.game.text()

    @property
    def values(self) -> dict[str, Any]:
        """The values that parameters have been given."""
        return self._session.game.values()

    @property
    def players(self) -> tuple[str, str]:
        """Who moves first, and who second."""
        first, second = self._session.game.players()
        return first, second

    @property
    def parameters(self) -> list[Declaration]:
        """As they are declared, and in that order."""
        return list(self._names.parameters.values())

    @property
    def coordinates(self) -> list[Declaration]:
        """As they are declared, and in that order."""
        return list(self._names.coordinates.values())

    @property
    def depends_on_player(self) -> bool:
        """Whether the rules ask who is to move."""
        return self._session.game.depends_on_player()

    @property
    def has_splits(self) -> bool:
        """Whether a move can leave several parts."""
        return self._session.game.has_splits()

    @property
    def has_scores(self) -> bool:
        """Whether moves or endings give points."""
        return self._session.game.has_scores()

    @property
    def has_start(self) -> bool:
        """Whether the rules say where play begins, so that a query needs no position."""
        return self._session.game.has_start()

    @property
    def is_problem(self) -> bool:
        """Whether the rules have a judge's format: `input`, `cases` or `method`."""
        return self._session.game.is_problem()

    @property
    def why_no_grundy(self) -> str | None:
        """Why no position has a Grundy value, if so."""
        return self._session.game.why_no_grundy()

    @property
    def why_no_sums(self) -> str | None:
        """Why positions cannot be played side by side, if so."""
        return self._session.game.why_no_sums()

    def symbolic_parameters(self) -> list[Declaration]:
        """Return the parameters that a proof covers every value of."""
        found = self._session.game.symbolic_parameters(self._session.settings)
        return [Declaration(*one) for one in found]

    def rules_as_read(self) -> str:
        """Return one statement a line, with `let` names and parameters put in."""
        return self._session.game.rules_as_read(self._session.settings)

    def warnings(self) -> list[str]:
        """Return likely slips in the rules, each as a compiler would print it."""
        return self._session.game.warnings(self._session.settings)

    # Solving.

    def solve(
        self,
        /,
        *position: Where,
        turns: bool = False,
        grundy: bool = False,
        all_moves: bool = False,
        log: bool = False,
        **names: Value,
    ) -> Answer:
        """Tell who wins from a position, and how. At a limit, the answer says "unknown".

        Each flag asks for one more field of the answer.
        """
        wanted = _flags(move=True, turns=turns, grundy=grundy, all_moves=all_moves, log=log)
        return Answer(*self._session.call(Solver.solve, self._query(position, names), wanted))

    def solve_many(
        self,
        queries: Iterable[Where],
        /,
        *,
        move: bool = True,
        turns: bool = False,
        grundy: bool = False,
        all_moves: bool = False,
        log: bool = False,
        on_answer: Callable[[Answer], object] | None = None,
        **parameters: Value,
    ) -> Answers:
        """Answer many queries for about the cost of the largest with each set of parameters.

        A query is a position, a row of an array, a dict of names or a `Query`. A bad one raises
        before any is solved, with its number from 1 as the error's `line`. `on_answer` is given
        each answer as soon as it and those before it are known.
        """
        wanted = _flags(move=move, turns=turns, grundy=grundy, all_moves=all_moves, log=log)
        shared = {"player": parameters.pop("player")} if "player" in parameters else {}
        player = _within("player", shared.get("player", 1), range(1, 3))
        session, answers = self._given(parameters), Answers()

        def read(row: Where, line: int) -> tuple[Any, ...]:
            try:
                return self._names.query([row], shared, session.start)
            except InputError as error:
                raise InputError(f"line {line} of the batch: {error}", "batch", line, 1) from None
            except TypeError as error:
                raise TypeError(f"line {line} of the batch: {error}") from None

        def take(columns: list[list[Any]]) -> None:
            for column, more in zip(answers._columns, columns, strict=True):
                column += more
            if on_answer is not None:
                on_answer(answers[-1])

        rows = _rows_of(queries) if isinstance(queries, np.ndarray) else queries
        at_once = _ANSWERS_AT_ONCE if on_answer is None else 1
        session.call(Solver.solve_many, rows, player, read, wanted, take, at_once)
        return answers

    def read_queries(self, text: str, /, *, sums: bool = False) -> list[Query]:
        """Read one query a line, in any form that `whowins solve --batch` takes.

        With `sums`, numbers beyond one position start the next part. What is passed over, such as
        a column with another name, gives a `UserWarning`.
        """
        _require_text(text=text)
        game, settings = self._session.game, self._session.settings
        queries, notes = game.read_batch(settings, text, "batch", *_flags(sums=sums))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return [Query(*query) for query in queries]

    def explain(self, /, *position: Where, **names: Value) -> list[str]:
        """Return lines on whether the game is over, its first moves, and those out of range."""
        return self._session.call(Solver.explain, self._query(position, names))

    def judge(self, input: str, /) -> str:
        """Return all that a problem's judge expects for this input.

        Bad input raises `InputError` with its line, and a limit raises `LimitError`.
        """
        _require_text(input=input)
        return self._session.call(Solver.judge, input)

    def export_problem(self, *, small: bool = False, guess: bool = False) -> str:
        """Return a problem's whole solution as one C++17 file, from a proof or as a search.

        It raises `LimitError` if no method reaches the declared limits, unless `small`.
        `guess` allows a formula that is only checked; the file's first line then says so.
        """
        return self._session.call(Solver.export_problem, *_flags(small=small, guess=guess))

    def largest_input(self, *, seed: int = 1) -> str:
        """Return a valid input for a problem, at its declared limits and with random values."""
        return self._session.call(Solver.largest_input, _within("seed", seed, _SEEDS))

    # Playing.

    def start(self, /, **parameters: Value) -> Position:
        """Return where play begins, for rules that say so."""
        if not self.has_start:
            raise InputError(f"{self.name} does not say where play begins")
        return self._session.start(self._names.values(parameters))

    def to_text(self, /, *position: Where, **names: Value) -> str:
        """Return a position as the command prints it, and as `read_move` takes it."""
        return self._session.game.to_text(self._query(position, names))

    def ending(self, /, *position: Where, **names: Value) -> Ending | None:
        """Tell why the game is over, or None while it goes on."""
        found = self._session.call(Solver.ending, self._query(position, names))
        return None if found is None else Ending(*found)

    def legal_moves(self, /, *position: Where, each: int | None = None, **names: Value) -> Moves:
        """List different moves: up to `each`, or 100, for each `move` statement and part."""
        most = self._number("each", each, 100, range(2**62))
        query = self._query(position, names)
        return Moves(*self._session.call(Solver.legal_moves, query, most))

    def read_move(self, text: str, /, *position: Where, **names: Value) -> Position:
        """Return the move from `position` that `text` names: "3 5", or "OLD -> NEW" for a part.

        If it is no move, the `InputError` says why.
        """
        _require_text(text=text)
        return self._session.call(Solver.read_move, self._query(position, names), text)

    def gain(self, move: Value, /, *position: Where, **names: Value) -> int:
        """Return the points that the mover collects by a legal `move` from `position`."""
        return self._session.call(
            Solver.gain, self._query(position, names), self._query([move], {})
        )

    def advise(self, /, *position: Where, **names: Value) -> Answer:
        """Answer with a move even from a loss, unless the game is over."""
        return Answer(*self._session.call(Solver.advise, self._query(position, names)))

    # Ranges.

    def table(
        self,
        /,
        *ranges: Spans,
        value: Measure = "outcome",
        only: Known | None = None,
        where: str | None = None,
        **names: Span,
    ) -> Table:
        """Solve every cell of some ranges.

        Each name is given a `range`, one value, or `...` for all that the rules allow, which is
        also what a name with no value and no default covers. A list in the position is given a
        list of those, one for each item. `only` keeps the cells with one outcome, and `where`
        those where an expression of the rule language holds.

        >>> Game.load("kayles").table(n=range(8), value="grundy").values.tolist()
        [0, 1, 2, 3, 1, 4, 3, 2]
        """
        _allow_text(where=where)
        spans = self._spans(ranges, names)
        box = self._box(spans)
        rows = self._session.call(Solver.table, box, _measure(value), _known(only), where)
        covered = _axes_of(box)
        return Table(
            {name: spans.axes.get(name, covered[name]) for name in covered}, covered, value, rows
        )

    def count(
        self, /, *ranges: Spans, only: Known | None = None, where: str | None = None, **names: Span
    ) -> int:
        """Count the cells that `table` would keep, often without a step for each.

        If an unknown cell could change the number, it raises `LimitError`.
        """
        return self._add_up(None, self._spans(ranges, names), only, where)

    def total(
        self,
        expression: str,
        /,
        *ranges: Spans,
        only: Known | None = None,
        where: str | None = None,
        **names: Span,
    ) -> int:
        """Add up an expression of the rule language over the cells that `count` counts."""
        _require_text(expression=expression)
        return self._add_up(expression, self._spans(ranges, names), only, where)

    def count_sums(
        self,
        parts: int,
        /,
        *ranges: Spans,
        only: Known | None = None,
        where: str | None = None,
        unordered: bool = False,
        mod: int | None = None,
        **names: Span,
    ) -> int:
        """Count the ways to play `parts` cells side by side, with repeats, perhaps modulo `mod`.

        `where` chooses the cells, and `only` is the outcome of the whole sum. With `unordered`,
        sums that differ only in their order count once.

        >>> Game.load("nim").count_sums(3, n=range(1, 8), only="lose", unordered=True)
        7
        """
        modulus = None if mod is None else whole_number("mod", mod)
        sums = (whole_number("parts", parts), bool(unordered), modulus)
        return self._add_up(None, self._spans(ranges, names), only, where, sums)

    def survey(
        self, /, *ranges: Spans, block: tuple[int, ...], value: Measure = "outcome", **names: Span
    ) -> Survey:
        """Tally one or two ranges in blocks, with memory only for those.

        `block` is how many cells a block has along each axis.
        """
        box = self._box(self._spans(ranges, names))
        axes = _axes_of(box)
        if len(axes) not in (1, 2) or not isinstance(block, tuple) or len(block) != len(axes):
            raise InputError("a survey takes one or two ranges, and a block with a side for each")
        width, height, *_ = (whole_number("block", side) for side in (*block, 1))
        return Survey(axes, self._session.call(Solver.survey, box, _measure(value), width, height))

    def plot(
        self,
        /,
        *ranges: Spans,
        value: Measure = "outcome",
        pixels: tuple[int, int] = (500, 500),
        **names: Span,
    ) -> Plot:
        """Draw one or two ranges. `pixels` is the most room for the cells, across and up."""
        sides = [whole_number("pixels", n) for n in pixels] if isinstance(pixels, tuple) else []
        if [16 <= side <= 4000 for side in sides] != [True] * 2:
            raise InputError(f"pixels is (width, height), each from 16 to 4000, not {pixels!r}")
        box = self._box(self._spans(ranges, names))
        return Plot(box.title(), *self._session.call(Solver.plot, box, _measure(value), *sides))

    # Proving.

    def prove(
        self,
        /,
        *,
        value: Literal["outcome", "grundy", "score"] | None = None,
        lose: str | None = None,
        draw: str | None = None,
        grundy: str | None = None,
        score: str | None = None,
        where_grundy: int | None = None,
        numeration: str | None = None,
        **parameters: Value,
    ) -> Proof:
        """Find the formula and prove it, for all positions and all parameters that have no value.

        `value` asks for Grundy values or scores. To test a claim instead, give `grundy`, `score`,
        or `lose` with perhaps `draw`, which hold exactly where the player to move does so.
        `where_grundy` asks only where the Grundy value is that number, and `lose` then claims it.
        `numeration`, such as "fibonacci", asks for an automaton in that one.

        >>> Game.load("take-away").prove(K=3, lose="n % 4 == 0").status
        'proved'
        """
        _allow_text(lose=lose, draw=draw, grundy=grundy, score=score, numeration=numeration)
        level = None if where_grundy is None else str(whole_number("where_grundy", where_grundy))
        options = (level, numeration)
        session = self._given(parameters)
        if (lose, draw, grundy, score) == (None, None, None, None):
            measure = _measure("outcome" if value is None else value)
            return _proof(session, session.call(Solver.prove, measure, options))
        if value is not None:
            raise InputError("give either a value to find, or a claim to test")
        claim = (lose, draw, grundy, score)
        return _proof(session, session.call(Solver.prove_claim, claim, options))

    def verify(self, certificate: str, /) -> Proof:
        """Check a certificate's text against these rules. It brings its own parameters."""
        _require_text(certificate=certificate)
        return _proof(self._session, self._session.call(Solver.verify, certificate), certificate)

    def export_cpp(
        self,
        input: str | None = None,
        /,
        *,
        sums: bool = False,
        guess: bool = False,
        **parameters: Value,
    ) -> str:
        """Return a C++17 program, from a proof.

        `input` names a case's numbers in order; words before a ":" are read once and ignored.
        With `sums`, a case is a count and then that many parts.
        `guess` allows a formula that is only checked; the file's first line then says so.
        """
        _allow_text(input=input)
        flags = _flags(sums=sums, guess=guess)
        return self._given(parameters).call(Solver.export_cpp, input, *flags)

    def exam(
        self,
        input: str | None = None,
        /,
        *ranges: Spans,
        where: str | None = None,
        keep_ended: bool = False,
        answers: tuple[str, str, str] | None = None,
        cases: int | None = None,
        seed: int | None = None,
        **names: Span,
    ) -> Exam:
        """Make cases, 500 by default, to test a program: all the smallest, and hard ones.

        `input` is the program's, with expressions in braces: "{x} {y}". `keep_ended` allows games
        that start at an ending. `answers` are for a win, a loss and a draw; by default, who wins.

        A problem needs no `input` or ranges: its cases are whole inputs, from its declarations.
        """
        _allow_text(input=input, where=where)
        if answers is not None and [type(answer) for answer in answers] != [str] * 3:
            raise TypeError("answers takes three texts")
        count = self._number("cases", cases, 500, range(2**62))
        seed = self._number("seed", seed, 1, _SEEDS)
        options = (input or "", where, *_flags(keep_ended=keep_ended), answers, count, seed)
        if input is None:
            if ranges or names or keep_ended or answers:
                raise InputError(
                    "an exam with no input is a problem's, and takes only where, cases and seed"
                )
            return Exam(self._session, None, options)
        spans = self._spans(ranges, names)
        return Exam(self._session.given(spans.lists), spans.words, options)

    # How arguments are read.

    @cached_property
    def _names(self) -> Names:
        return Names(self._session.game)

    def _query(self, position: Sequence[Where], names: Mapping[str, Value]) -> tuple[Any, ...]:
        return self._names.query(position, names, self._session.start)

    def _given(self, parameters: Mapping[str, Value]) -> Session:
        return self._session.given(self._names.values(parameters))

    def _number(self, option: str, given: int | None, default: int, allowed: range) -> int:
        if given is None:
            return default
        if option in self._names:
            raise InputError(f"{option} is both an option and a name in {self.name}; {_REMEDY}")
        return _within(option, given, allowed)

    def _spans(self, ranges: Sequence[Spans], names: Mapping[str, Span]) -> Box:
        return read_ranges(self._names, ranges, names)

    def _box(self, spans: Box) -> _native.Ranges:
        return self._session.game.given(spans.lists).ranges(self._session.settings, spans.words)

    def _add_up(
        self,
        term: str | None,
        spans: Box,
        only: Known | None,
        where: str | None,
        sums: tuple[int | None, bool, int | None] = (None, False, None),
    ) -> int:
        _allow_text(where=where)
        box = self._box(spans)
        total, unknown, why = self._session.call(
            Solver.add_up, box, _known(only), where, term, *sums
        )
        if unknown:
            raise LimitError(f"the result depends on unknown cells, {unknown} of them: {why}")
        return total

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._session,)

    def __eq__(self, other: object) -> bool:
        """Compare the text of the rules, and the values of the parameters."""
        if not isinstance(other, Game):
            return NotImplemented
        return (self.text, self.values) == (other.text, other.values)

    def __hash__(self) -> int:
        return hash((self.text, *map(tuple, self._names.values(self.values).values())))

    def __repr__(self) -> str:
        values = "".join(f" {name}={reprlib.repr(value)}" for name, value in self.values.items())
        return f"<Game {self.name}{values}>"


_REMEDY = "give such a name in a dict, or with Game.given"


def _flags(**flags: object) -> tuple[bool, ...]:
    """Return the flags. A number is refused: it may be meant for a name of the rules."""
    for name, flag in flags.items():
        if not isinstance(flag, bool | np.bool_):
            raise TypeError(f"{name} is True or False. If the rules declare it too, {_REMEDY}")
    return tuple(map(bool, flags.values()))


def _require_text(**texts: object) -> None:
    for name, text in texts.items():
        if not isinstance(text, str):
            raise TypeError(f"{name} takes a str, not {type(text).__name__}")


def _allow_text(**texts: object) -> None:
    _require_text(**{name: text for name, text in texts.items() if text is not None})


def _within(option: str, given: object, allowed: range) -> int:
    if (number := whole_number(option, given)) not in allowed:
        raise InputError(f"{option} is from {allowed.start} to {allowed.stop - 1}")
    return number


def _measure(value: object) -> _native.Value:
    return choose("value", _native.Value.__members__, value)


def _known(only: object) -> _native.Outcome | None:
    known = {name: _native.Outcome[name] for name in ("win", "lose", "draw")}
    return None if only is None else choose("only", known, only)


def _axes_of(box: _native.Ranges) -> dict[str, range]:
    return {name: range(first, last + 1) for name, first, last in box.axes()}


def _rows_of(array: np.ndarray[Any, Any]) -> Iterable[Any]:
    """Return the rows as Python's own values, a few at a time so that they are soon freed."""
    step = 256
    return chain.from_iterable(array[i : i + step].tolist() for i in range(0, len(array), step))


def _numbers(value: Any) -> Any:
    return [_numbers(item) for item in value] if isinstance(value, list) else int(value)


def _proof(session: Session, fields: tuple[Any, ...], evidence: str | None = None) -> Proof:
    status, method, statement, scope, region, counterexample, note, log, certificate, lists = fields
    where = dict(counterexample)
    for name, text in lists:
        names = Names(session.game)
        is_text = (names.parameters | names.coordinates)[name].is_text
        where[name] = json.loads(text) if is_text else _numbers(json.loads(text))
    said = (status, method, statement, scope, region, where, note, tuple(log))
    # A proof keeps the rules, and not the tables of the solver that found it.
    alone = Session(session.game, session.settings, Shelf())
    return Proof(*said, certificate, alone, evidence or certificate)
