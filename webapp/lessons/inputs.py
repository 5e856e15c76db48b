"""A lesson's inputs are a NamedTuple, and each of its fields is annotated with a Field."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from threading import Lock
from typing import Any, Literal, NamedTuple, get_type_hints

from cachetools import LRUCache, cached

CACHE_BYTES = 32 * 2**20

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
    """The result is shared between requests, so do not change it."""
    return parse_texts(model, tuple(typed.get(name, "") for name in fields_of(model)))[0]


@cached(LRUCache(CACHE_BYTES, itemgetter(1)), lock=Lock())
def parse_texts(model: type, texts: tuple[str, ...]) -> tuple[Any, int]:
    """The inputs, and a bound on the bytes that they and their texts take."""
    values, errors = {}, {}
    for (name, field), text in zip(fields_of(model).items(), texts, strict=True):
        try:
            values[name] = field.parse(text)
        except ValueError as error:
            errors[name] = str(error)
    if errors:
        raise InputError(errors)
    return model(**values), 2000 + 50 * sum(map(len, texts))
