"""How the arguments of a call become the library's ranges."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import EllipsisType
from typing import Any, TypeAlias

from ._errors import InputError
from ._native import decimal
from ._position import Declaration, Names, Value, flatten, whole_number

Span: TypeAlias = Value | EllipsisType | Iterable[Value | EllipsisType]


@dataclass
class Box:
    """Ranges, in the forms that the library takes."""

    words: list[str] = field(default_factory=list)
    """As the command has them. No text gets into them but a quoted character."""
    lists: dict[str, list[int]] = field(default_factory=dict)
    """The parameters that are lists."""
    axes: dict[str, range] = field(default_factory=dict)
    """The ranges as they were asked for."""

    def add_number(self, name: str, span: Any) -> None:
        """Add a range, `...` or one value."""
        if span is ...:
            text = ".."
        elif not isinstance(span, range):
            text = decimal(whole_number(f"{name}, unless it is given a range,", span))
        elif span.step == 1 and span:
            text = f"{decimal(span.start)}..{decimal(span.stop - 1)}"
            self.axes[name] = span
        else:
            raise InputError(f"{name} takes a range with a step of 1 and some values, not {span}")
        self.words.append(f"{name}={text}")

    def add_character(self, declared: Declaration, span: Any) -> None:
        """Add one character, or `...`."""
        if span is not ...:
            character = bytes(flatten(declared, span)).decode(errors="surrogateescape")
            self.words.append(f"{declared.name}='{character}'")

    def add_list(self, declared: Declaration, span: Any) -> None:
        """Add a list of the position, whose items may have ranges."""
        name = declared.name
        if declared.depth > 1:
            raise InputError(f"{name} is a list of lists, so it has no ranges; use solve_many")
        if span is ...:
            return
        is_whole = isinstance(span, str) or not isinstance(span, Iterable)
        items = flatten(declared, span)[1:] if is_whole else list(span)
        if not items:
            self.words.append(f'{name}=""' if declared.is_text else f"{name}=[]")
        elif declared.is_text or any(item is ... or isinstance(item, range) for item in items):
            for index, item in enumerate(items):
                self.add_number(f"{name}[{index}]", item)
        else:
            self.words.append(f"{name}=[{','.join(map(decimal, flatten(declared, items)[1:]))}]")


def read_ranges(names: Names, unnamed: Sequence[Any], named: Mapping[str, Any]) -> Box:
    """Read ranges for the coordinates in order, or one dict of them, and those with names."""
    if len(unnamed) == 1 and isinstance(unnamed[0], Mapping):
        return read_ranges(names, [], {**unnamed[0], **named})
    left = [name for name in names.coordinates if name not in named]
    if len(unnamed) > len(left):
        raise InputError(f"{names.game} has only {len(left)} coordinates left for ranges")
    box = Box()
    for name, span in {**dict(zip(left, unnamed, strict=False)), **named}.items():
        declared = names.parameters.get(name) or names.coordinates.get(name)
        if name == "player":
            box.add_number(name, span)
        elif declared is None:
            raise InputError(f"{names.game} has no parameter or coordinate {name!r}")
        elif declared.depth == 0 and declared.is_text:
            box.add_character(declared, span)
        elif declared.depth == 0:
            box.add_number(name, span)
        elif name in names.parameters:
            box.lists |= names.values({name: span})
        else:
            box.add_list(declared, span)
    return box
