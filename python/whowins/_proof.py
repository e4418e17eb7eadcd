"""What came of proving or verifying."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal, TypeVar

from . import _native
from ._errors import InputError
from ._session import Session

T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class Proof:
    """A solution and its standing. It is true, as in `if proof:`, only when it is proved."""

    status: Literal["proved", "refuted", "checked", "unknown", "rejected"]
    """"checked" is true wherever it was tried, not proved; "rejected" is of a certificate."""
    method: str
    statement: str
    """The solution, or what is wrong, for a person to read."""
    scope: str
    """What is proved, as in "every position and all N, K"."""
    region: str
    """What is checked, as in "n in 0..2000"."""
    counterexample: dict[str, Any]
    """Where it is refuted: the parameters that had no value, and the position."""
    note: str
    """Why there is no proof, or another thing worth knowing."""
    log: tuple[str, ...] = field(compare=False)
    """How far each method came, in lines that may change."""
    certificate: str | None
    """JSON for `Game.verify`; None unless it is proved, and the JSON within 256 MB."""
    _session: Session = field(compare=False)
    _evidence: str | None = field(compare=False)

    def dot(self) -> str:
        """Return the automata of an automaton proof, for Graphviz."""
        return self._render(_native.Solver.dot)

    def latex(self) -> str:
        """Return what is proved as a `theorem` for LaTeX, with amsmath."""
        return self._render(_native.Solver.latex)

    def smt2(self) -> str:
        """Return a linear or period proof, also a rejected one, as a script for z3 or cvc5."""
        return self._render(_native.Solver.smt2)

    def walnut(self) -> dict[str, str]:
        """Return an automaton proof, also a rejected one, as files by their paths in Walnut.

        The first is the file of commands to run.
        """
        files = self._render(_native.Solver.walnut)
        return {_native.walnut_commands: files[_native.walnut_commands], **files}

    def _render(self, method: Callable[..., T]) -> T:
        if self._evidence is None:
            raise InputError(f"there is no certificate: the result is {self.status}")
        return self._session.call(method, self._evidence)

    def _heading(self) -> str:
        if self.status == "proved":
            return f"proved for {self.scope} ({self.method})"
        if self.status == "checked":
            return f"checked for {self.region}, and not proved"
        return self.status

    def __bool__(self) -> bool:
        return self.status == "proved"

    def __repr__(self) -> str:
        return f"<Proof: {self._heading()}>"

    def __str__(self) -> str:
        return "\n".join(filter(None, [self._heading(), self.statement, self.note]))

    def _repr_html_(self) -> str:
        # Inside <pre>, a notebook takes no "$" for mathematics either.
        heading, _, rest = escape(str(self)).partition("\n")
        return f'<pre style="white-space: pre-wrap"><b>{heading}</b>\n{rest}</pre>'
