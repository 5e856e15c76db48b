"""A lesson's inputs are a NamedTuple, and each of its fields is annotated with a Field."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, get_type_hints

Typed = dict[str, str]  # the text in each field


@dataclass(frozen=True)
class Field:
    label: str
    read: Callable[[str], Any] = str  # raises ValueError with a sentence to show beside the field
    # A "block" keeps the line breaks of a paste, and a "hidden" field shows only when it is wrong.
    shape: Literal["line", "short", "medium", "block", "tick", "hidden"] = "line"
    default: str | None = None  # stands in for a blank; a field with none is needed
    choices: Mapping[str, str] | None = None  # each value's label

    def parse(self, text: str) -> Any:
        if self.default is not None and not text.strip():
            text = self.default
        if self.choices and text not in self.choices:
            raise ValueError(f"Use one of these: {', '.join(filter(None, self.choices))}.")
        return self.read(text)


class Remark(NamedTuple):
    """Something to say beside a field, and perhaps a link that offers other input."""

    text: str
    is_error: bool = False
    offer: tuple[str, Typed] | None = None


class InputError(Exception):
    def __init__(self, errors: dict[str, str]) -> None:
        self.errors = errors


@cache
def fields_of(model: type) -> dict[str, Field]:
    hints = get_type_hints(model, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items()}


def parse(model: type, typed: Typed) -> Any:
    values, errors = {}, {}
    for name, field in fields_of(model).items():
        try:
            values[name] = field.parse(typed.get(name, ""))
        except ValueError as error:
            errors[name] = str(error)
    if errors:
        raise InputError(errors)
    return model(**values)
