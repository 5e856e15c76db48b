"""What the page's script asks for. Each request carries its whole board, so any server will do."""

from typing import Literal

from flask import Response, request
from pydantic import BaseModel, Field

from webapp.life import analysis
from webapp.life.errors import LifeError
from webapp.life.formats import write_plaintext, write_rle
from webapp.life.pattern import Pattern
from webapp.life.rules import CONWAY, Rule, parse_rule
from webapp.life.sandbox import handouts, patterns, teaching
from webapp.life.sandbox.board import RuleText, cells_in
from webapp.life.sandbox.frames import Coordinate, Json, Lens, batch, populations
from webapp.life.sandbox.journey import Journey
from webapp.life.sandbox.names import name_for

from .replies import about_board, answer, asked

IDENTIFY_SECONDS = 1.5


def frames() -> Response:
    lens = asked(Lens)
    return about_board(lambda journey: batch(journey, lens))


def census() -> Response:
    return about_board(lambda journey: {"samples": populations(journey)}, from_start=True)


def _new_board(pattern: Pattern) -> Json:
    board = patterns.for_address(pattern)
    return {"board": board, "board_name": name_for(board["rle"])}


def read() -> Response:
    data = request.files["file"].read() if "file" in request.files else b""
    return answer(lambda effort: _new_board(patterns.read(data, None, effort)))


class Soup(BaseModel):
    rule: RuleText
    seed: int = Field(ge=0, lt=2**64)


def soup() -> Response:
    wish = asked(Soup)
    rule = parse_rule(wish.rule) if wish.rule else CONWAY
    return answer(lambda effort: _new_board(patterns.soup(rule, wish.seed, effort)))


class Amendment(BaseModel):
    """A new rule, new edges, or one entry of the rule's table to flip. The rest stays as it is."""

    to: str | None = None
    suffix: str | None = None
    flip: int | None = Field(None, ge=0, lt=512)

    def applied_to(self, rule: Rule) -> Rule:
        if self.flip is not None:
            return rule.flipped(self.flip)
        name = rule.name if self.to is None else self.to
        suffix = str(rule.edges or "") if self.suffix is None else self.suffix
        return parse_rule(name if ":" in name else name + suffix)


def amend() -> Response:
    wish = asked(Amendment)

    def work(journey: Journey) -> Json:
        rule = wish.applied_to(journey.universe.rule)
        pattern = patterns.pattern_of(journey.arrive(), journey.effort)
        return _new_board(patterns.under(rule, pattern))

    return about_board(work)


class File(BaseModel):
    format: Literal["rle", "cells"]


def write() -> Response:
    ending = asked(File).format

    def work(journey: Journey) -> Json:
        pattern = patterns.pattern_of(journey.arrive(), journey.effort)
        text = write_rle(pattern) if ending == "rle" else write_plaintext(pattern)
        return {"text": text, "filename": f"life-{pattern.generation}.{ending}"}

    return about_board(work)


def identify() -> Response:
    def work(journey: Journey) -> Json:
        universe, effort = journey.arrive(), journey.effort
        seconds = min(effort.seconds_left, IDENTIFY_SECONDS)
        identity = analysis.identify(universe, seconds=seconds)
        effort.heavy_if(isinstance(identity, analysis.NoRepeat))
        return {"identity": str(identity)}

    return about_board(work)


class Pointed(BaseModel):
    cell: tuple[Coordinate, Coordinate]


def fate() -> Response:
    cell = asked(Pointed).cell
    return about_board(lambda journey: {"fate": teaching.fate(journey.arrive(), cell)})


class Guess(BaseModel):
    guess: str = Field(max_length=patterns.HEAVY_TEXT)


def check() -> Response:
    guess = set(cells_in(asked(Guess).guess))

    def work(journey: Journey) -> Json:
        missed, extra, verdict = teaching.mark(journey.arrive(), guess)
        return {"missed": missed, "extra": extra, "verdict": verdict}

    return about_board(work)


def carry() -> Response:
    """For each lesson and the worksheet, the query that gives it this board, or why none can."""

    def work(journey: Journey) -> Json:
        universe = journey.arrive()
        links: Json = {}
        for destination, query_for in handouts.QUERIES.items():
            try:
                links[destination] = {"query": query_for(universe)}
            except LifeError as error:
                links[destination] = {"reason": str(error)}
        return links

    return about_board(work)
