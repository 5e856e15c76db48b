"""What the templates use to turn sentences, figures, listings and links into HTML."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from flask import Flask, current_app, request
from jinja2 import Environment, Template
from jinja2.runtime import Context
from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from webapp.figures import render
from webapp.figures.bits import binary
from webapp.figures.cells import Cells
from webapp.figures.figure import Figure
from webapp.figures.svg import visible
from webapp.lessons.parts import Link, Sentence, spell
from webapp.lessons.registry import name_of

UNCOLOURED = re.compile(r'<span class="[npow]">(.*?)</span>')


def address(path: str, query: Mapping[str, object] = {}) -> str:
    fields = urlencode({k: v for k, v in query.items() if v is not None}, safe=",/")
    return request.script_root + path + (f"?{fields}" if fields else "")


def url(link: Link) -> str:
    return address(*link)


def words(sentences: Iterable[Sentence], lesson: Any) -> Markup:
    environment, said = current_app.jinja_env, []
    for name, values in sentences:
        template, block, shared = sentence(environment, name_of(lesson), lesson.method, name)
        said.append("".join(block(template.new_context({**shared, **values}, True))).strip())
    return Markup(" ".join(said))


@lru_cache(maxsize=2048)
def sentence(
    environment: Environment, lesson: str, method: str, name: str
) -> tuple[Template, Callable[[Context], Iterator[str]], dict[str, Any]]:
    """A block of the lesson's own template, or else of the one that all lessons share.

    A block whose name starts with the method's, as `buffer_cost` does, comes before the plain one.
    The template's globals come as a dict, which is much quicker to copy than Jinja's own chain.
    """
    templates = [environment.get_template(f"lessons/{each}.html") for each in (lesson, "common")]
    if (own := f"{method.replace('-', '_')}_{name}") in templates[0].blocks:
        name = own
    template = next(each for each in templates if name in each.blocks)
    return template, template.blocks[name], dict(template.globals)


def drawing(figure: Figure, *arguments: Any, **options: Any) -> Markup:
    return Markup(render.inline(figure, *arguments, **options))


def swatch(kind: str) -> Markup:
    return Markup(render.swatch(kind))


@lru_cache(maxsize=128)
def coloured(source: str) -> list[str]:
    code = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return UNCOLOURED.sub(r"\1", code).removesuffix("\n").split("\n")


def code_lines(source: str, current: int = 0, faulty: Iterable[int] = (), near: int = 0) -> Markup:
    """`near` is a line to keep in view without lighting it."""
    kinds = {near: "current", current: "running current"} | dict.fromkeys(faulty, "faulty current")
    starts = {number: f'<span class="{kind}">' for number, kind in kinds.items()}
    lines = enumerate(coloured(source), 1)
    return Markup("".join([f"{starts.get(n, '<span>')}{line}\n</span>" for n, line in lines]))


def item(value: object) -> Markup:
    """The user's own data, which a browser must neither translate nor reorder."""
    return Markup('<bdi class="text" translate="no">%s</bdi>') % value


def text(characters: Iterable[str]) -> Markup:
    return item(visible(characters) or "∅")


def marked(value: object, mark: str) -> Markup:
    """In the colour that it has on the figure."""
    return Markup('<b class="%s">%s</b>') % (mark, value)


def points(phrase: str, *names: str) -> Markup:
    """A phrase that lights the parts of the figure with these names."""
    shape = Markup('<span class="phrase" tabindex="0" data-points="%s">%s</span>')
    return shape % (" ".join(names), phrase)


def several(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def install(app: Flask) -> None:
    filters = url, words, drawing, swatch, code_lines, item, text, marked, several, binary, spell
    app.jinja_env.filters.update({function.__name__: function for function in filters})
    app.jinja_env.filters.update(repr=repr, points=points, as_board=Cells.of)
    app.jinja_env.globals.update(address=address, name_of=name_of)
