"""The result of a question that has several rows, and how its figures are declared."""

import copyreg
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

if TYPE_CHECKING:
    import polars as pl


class Style(Enum):
    """How a figure is shown to a reader. Data formats keep the plain number."""

    PLAIN = auto()
    PERCENT = auto()
    STD_ERROR = auto()
    SIGNED = auto()
    MONEY = auto()


Chance = Annotated[float, Style.PERCENT]
StdError = Annotated[float, Style.STD_ERROR]
Money = Annotated[float, Style.MONEY]


class Field(NamedTuple):
    name: str
    type: type
    style: Style


Row = TypeVar("Row", bound=tuple[Any, ...], covariant=True)


@dataclass(frozen=True)
class Rows(Sequence[Row]):
    """A sequence of named tuples. `notes` say how the question was read and answered."""

    row_type: type[Row]
    items: Sequence[Row]
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.items)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        return self.items[index]

    def to_frame(self) -> "pl.DataFrame":
        import polars as pl

        schema = {field.name: field.type for field in fields_of(self.row_type)}
        return pl.DataFrame(list(self.items), schema, orient="row")


def fields_of(row_type: type) -> list[Field]:
    fields = []
    for name, hint in get_type_hints(row_type, include_extras=True).items():
        if get_origin(hint) in (Union, UnionType):
            [hint] = [each for each in get_args(hint) if each is not NoneType]
        plain, style = get_args(hint) if get_origin(hint) is Annotated else (hint, Style.PLAIN)
        fields.append(Field(name, plain, style))
    return fields


class _MadeFromFields(type):
    """Pickle cannot import such a row type by name, so it makes it again."""


@cache
def row_type_of(fields: tuple[Field, ...]) -> Any:
    """A named tuple's type, for rows whose columns are known only at run time."""
    hints: list[Any] = [(field.name, Annotated[field.type, field.style]) for field in fields]
    make: Any = NamedTuple
    return _MadeFromFields("Row", (make("Row", hints),), {"__slots__": ()})


copyreg.pickle(_MadeFromFields, lambda made: (row_type_of, (tuple(fields_of(made)),)))
