"""How a call fails."""


class Error(Exception):
    """The base of this module's errors. Its message names the place and the cause.

    Attributes:
        source: The name of the text at fault, such as a file of rules; else empty.
        line: Its line, from 1; 0 where no text is at fault.
        column: Likewise, in characters.
    """

    def __init__(self, message: str, source: str = "", line: int = 0, column: int = 0) -> None:
        super().__init__(message)
        self.source = source
        self.line = line
        self.column = column


class InputError(Error, ValueError):
    """The rules, a position, an expression or an option is wrong."""


class LimitError(Error):
    """No method fits, or time or memory ran out where a result has no room for "unknown"."""
