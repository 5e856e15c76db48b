"""A board to take away: as an RLE file, or as a worksheet to print."""

import numpy as np
from flask import Response, render_template
from markupsafe import Markup
from numpy.typing import NDArray

from webapp.figures.cells import Cells
from webapp.figures.render import inline
from webapp.life.formats import write_rle
from webapp.life.sandbox.worksheet import worksheet as make_worksheet

from .inputs import with_universe
from .routing import blueprint


@blueprint.route("/life.rle", methods=["GET", "POST"])
def rle() -> Response:
    generation, text = with_universe(
        lambda universe, budget: (universe.generation, write_rle(universe.pattern(budget), budget))
    )
    attachment = f"attachment; filename=life-{generation}.rle"
    return Response(text, mimetype="text/plain", headers={"Content-Disposition": attachment})


@blueprint.get("/life/worksheet")
def worksheet() -> str:
    def grid(cells: NDArray[np.uint8]) -> Markup:
        return Markup(inline(Cells.of(cells.tolist())))

    sheet = with_universe(make_worksheet)
    return render_template("sandbox/worksheet.html", sheet=sheet, grid=grid)
