"""Your code: any program, with its input and output."""

from typing import Annotated, Any, NamedTuple

from webapp.lessons.inputs import Field, Typed
from webapp.runner import runs
from webapp.teaching.own_code.examples import EXAMPLES
from webapp.teaching.own_code.traced import Traced


class Source(NamedTuple):
    code: Annotated[str, Field("Code", shape="hidden")]
    stdin: Annotated[str, Field("Input", shape="block", default="")]
    draw: Annotated[str, Field("Draw", shape="hidden", default="")]
    lines: Annotated[str, Field("Every line", shape="hidden", default="")]


class Program(Traced):
    path = "/code"
    title = "Your code"
    model = Source
    examples = {
        name: {"code": code, "stdin": stdin, "draw": ""} for name, (code, stdin) in EXAMPLES.items()
    }

    def __init__(self, typed: Typed) -> None:
        stdin, every_line = typed.get("stdin", ""), typed.get("lines") == "1"
        traced = runs.run(typed["code"], stdin=stdin, every_line=every_line)
        super().__init__(traced, typed.get("draw", ""))
        self.typed = typed

    def result(self) -> dict[str, Any]:
        failure = self.traced.error
        error = failure and {"line": failure.line, "message": runs.describe(failure)}
        return {"output": self.traced.output, "error": error}


Program.methods = {"": Program}
