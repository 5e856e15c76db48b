"""Requests whose answer is a new board, which the page's model takes in place of its own."""

import re
from collections.abc import Callable
from typing import Literal

from flask import request
from pydantic import BaseModel, Field

from webapp.life import counts
from webapp.life.budget import Budget
from webapp.life.errors import LifeError
from webapp.life.formats import read_pattern
from webapp.life.pattern import Pattern
from webapp.life.rules import Edges, Rule, parse_rule
from webapp.life.sandbox import jobs, patterns
from webapp.life.sandbox.frames import Json
from webapp.life.sandbox.names import name_for
from webapp.life.sandbox.replay import Replay

from .inputs import posted, with_replay
from .routing import blueprint


def _new_board(pattern: Pattern, budget: Budget) -> Json:
    board = patterns.for_address(pattern, budget)
    return {"board": board, "board_name": name_for(board["rle"])}


@blueprint.post("/life/do/open")
def open_file() -> Json:
    file = request.files.get("file")
    data, name = (file.read(), file.filename) if file else (b"", "")
    reply = jobs.run(lambda budget: _new_board(read_pattern(data, None, budget), budget))
    return reply | {"message": f"Opened {name}."}


def _replace_cells(make: Callable[[Rule, Budget], Pattern]) -> Json:
    """Other cells, under the same rule and edges."""
    return with_replay(
        lambda replay: _new_board(make(replay.universe.rule, replay.budget), replay.budget)
    )


class Choice(BaseModel):
    piece: str


@blueprint.post("/life/do/open-alone")
def open_alone() -> Json:
    rle = posted(Choice).piece
    return _replace_cells(
        lambda rule, budget: patterns.under(rule, read_pattern(rle, None, budget))
    )


class Soup(BaseModel):
    seed: int | None = Field(None, ge=0, lt=2**64)


@blueprint.post("/life/do/soup")
def soup() -> Json:
    seed = posted(Soup).seed
    return _replace_cells(lambda rule, budget: patterns.soup(rule, seed, budget))


def _replace_rule(amend: Callable[[Rule], Rule]) -> Json:
    """The same cells, under another rule or other edges."""

    def work(replay: Replay) -> Json:
        old, budget = replay.universe.rule, replay.budget
        if (new := amend(old)) == old:
            return {}
        reply = _new_board(patterns.under(new, replay.finish().pattern(budget)), budget)
        return reply | {"keeps_cells": True, "keeps_view": new.edges == old.edges}

    return with_replay(work)


class TypedRule(BaseModel):
    to: str


@blueprint.post("/life/do/rule")
def set_rule() -> Json:
    name = posted(TypedRule).to
    return _replace_rule(
        lambda old: parse_rule(name if ":" in name else f"{name}{old.edges or ''}")
    )


class Count(BaseModel):
    count: str = Field(pattern="^[BS][0-8]$")
    lives: bool


@blueprint.post("/life/do/count")
def set_count() -> Json:
    toggle = posted(Count)
    return _replace_rule(lambda old: counts.with_count(old, toggle.count, toggle.lives))


class Entry(BaseModel):
    flip: int = Field(ge=0, lt=512)


@blueprint.post("/life/do/flip")
def flip_entry() -> Json:
    block = posted(Entry).flip
    return _replace_rule(lambda old: old.flipped(block))


class EdgesForm(BaseModel):
    kind: Literal["", "P", "T"]
    width: str = ""
    height: str = ""
    resize: bool = False

    def edges(self) -> Edges | None:
        if not self.kind:
            if self.resize:
                raise LifeError("Choose bounded or wrap-around first.")
            return None
        if not all(re.fullmatch("[0-9]{1,9}", side) for side in (self.width, self.height)):
            raise LifeError("The width and the height must be whole numbers, from 1 up.")
        return Edges(int(self.width), int(self.height), wraps=self.kind == "T")


@blueprint.post("/life/do/edges")
def set_edges() -> Json:
    edges = posted(EdgesForm).edges()
    return _replace_rule(lambda old: old.with_edges(edges))
