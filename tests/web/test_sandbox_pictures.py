"""The board as SVG, PNG and GIF."""

import io
import re

import pytest
from PIL import Image, ImageSequence

from tests.unit.life.boards import CLASSICS
from tests.web.pages import fetch
from webapp.figures.table import CELL

GLIDER = "bo$2bo$3o!"


def drawn(client, **query):
    """The column and row of each live cell in the SVG."""
    reply = client.get("/life.svg", query_string=query)
    assert (reply.status_code, reply.mimetype) == (200, "image/svg+xml"), reply.text
    corners = re.findall(r"M(\d+) (\d+)", re.search(r'class="live" d="([^"]*)"', reply.text)[1])
    return {(int(x) // CELL, int(y) // CELL) for x, y in corners}


def test_a_picture_shows_the_generation_asked_for(client):
    assert drawn(client, rle="3o!", rule="Life:P5") == {(1, 2), (2, 2), (3, 2)}
    assert drawn(client, rle="3o!", rule="Life:P5", gen=1) == {(2, 1), (2, 2), (2, 3)}
    assert drawn(client, rle=GLIDER, gen=400) == {(3, 2), (4, 3), (2, 4), (3, 4), (4, 4)}
    assert drawn(client, rle="") == set()


def test_a_picture_of_a_vast_pattern_is_in_blocks_or_shows_what_was_on_screen(client):
    gun = {"rle": CLASSICS["Gosper glider gun"], "gen": 30 * 10**6}
    assert (
        "Each square is 65,536 by 65,536 cells." in client.get("/life.svg", query_string=gun).text
    )
    assert all(abs(x - y) <= 1 for x, y in drawn(client, **gun))  # the stream of gliders
    assert drawn(client, **gun, view="1,5,10", screen="40,40") == {(1, 1), (2, 1), (1, 2), (2, 2)}


@pytest.mark.parametrize("view", ["", "nan,0,1", "0,0,0", "inf,0,1", "0,0,-4", "0,0,1e-300"])
def test_a_faulty_view_is_ignored(client, view):
    assert len(drawn(client, rle=GLIDER, view=view, screen="400,400")) == 5


def test_a_gif_runs_on_from_the_generation_and_a_png_is_its_first_frame(client):
    def is_dark_left_of_centre(image):
        """Where a blinker has a cell when it lies flat."""
        place = image.width * 0.32, image.height * 0.55
        return image.convert("L").getpixel(tuple(map(int, place))) < 160

    query = {"rle": "3o!", "rule": "Life:P5", "gen": 1, "frames": 3}
    gif, png = (
        Image.open(io.BytesIO(client.get(f"/life.{ending}", query_string=query).data))
        for ending in ("gif", "png")
    )
    frames = [is_dark_left_of_centre(frame) for frame in ImageSequence.Iterator(gif)]
    assert frames == [False, True, False]
    assert (png.format, is_dark_left_of_centre(png)) == ("PNG", False)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"frames": 61}, "60"),
        ({"kept": "abc"}, "kept in a browser"),
    ],
)
def test_a_gif_past_a_limit_is_refused(client, query, reason):
    reply = client.get("/life.gif", query_string=query)
    assert reply.status_code == 422
    assert reason in reply.text


def test_a_gif_of_many_cells_ends_early(client):
    solid = {"rle": "$".join(["150o"] * 150) + "!", "rule": "B/S012345678"}
    assert Image.open(io.BytesIO(client.get("/life.gif", query_string=solid).data)).n_frames == 2


def test_share_offers_each_picture(client):
    links = {link["href"] for link in fetch(client, "/share", to="/life?rle=3o!&gen=1").select("a")}
    assert {f"/life.{ending}?rle=3o!&gen=1" for ending in ("svg", "png", "gif")} <= links
