"""The sandbox's addresses: the page, the download and the worksheet."""

import gzip
import io
import re
import subprocess
import sys
from html import unescape

import pytest

from tests.server import CHECKOUT
from webapp.life.formats import read_pattern
from webapp.life.library import LIBRARY
from webapp.life.limits import MAX_FILE_BYTES

GLIDER = "bo$2bo$3o!"


def cells_of(reply):
    assert reply.status_code == 200, reply.text
    return {(x, y) for x, y in read_pattern(reply.data).cells.tolist()}


def upload(client, data, **fields):
    return client.post("/life.rle", data={"file": (io.BytesIO(data), "pattern"), **fields})


def test_a_download_starts_with_its_position_and_generation(client):
    reply = client.get("/life.rle", query_string={"rle": GLIDER, "gen": 1500})
    assert reply.text == f"#CXRLE Pos=375,375 Gen=1500\nx = 3, y = 3, rule = B3/S23\n{GLIDER}\n"
    assert reply.headers["Content-Disposition"] == "attachment; filename=life-1500.rle"


@pytest.mark.parametrize(
    ("query", "cells"),
    [
        ({"rle": ""}, set()),
        ({"rule": "B3/S23:T4,4"}, set()),
        ({"rle": "x = 3, y = 1\n3o!", "gen": 1}, {(1, -1), (1, 0), (1, 1)}),
        ({"rle": "x = 2, y = 1, rule = B2/S\n2o!", "gen": 1}, {(0, -1), (1, -1), (0, 1), (1, 1)}),
        ({"rle": "x = 2, y = 1, rule = B2/S\n2o!", "gen": 1, "rule": "Life"}, set()),
        ({"rle": "3o!", "gen": 1, "edit": ["1 dead 1,1", "2 live 9,9"]}, {(1, -1), (1, 0)}),
        ({"rle": "", "rule": "Life:P3,3", "edit": "0 live 1,1 2,2"}, {(1, 1)}),
        (
            {"rle": "3o!", "edit": ["0 dead 1,0 2o!", "0 live -5,7 bo$o!"]},
            {(0, 0), (-4, 7), (-5, 8)},
        ),
    ],
)
def test_the_address_is_the_board(client, query, cells):
    assert cells_of(client.get("/life.rle", query_string=query)) == cells
    assert client.get("/life", query_string=query).status_code == 200


def test_an_upload_runs_on_from_its_own_generation(client):
    reply = upload(client, gzip.compress(b"#CXRLE Pos=5,5 Gen=10\n3o!"), gen=1)
    assert reply.text.startswith("#CXRLE Pos=6,4 Gen=11\n")


@pytest.mark.parametrize(
    ("data", "fields", "reason"),
    [
        (b"", {}, "no pattern"),
        (b"<script>", {}, "Line 1"),
        (b"3o!", {"gen": "-1"}, "whole number"),
        (b"3o!", {"rule": "B0/S"}, "B0"),
        (b" " * (MAX_FILE_BYTES + 1), {}, "8 MiB"),
        (b" " * (3 * MAX_FILE_BYTES), {}, "8 MiB"),
    ],
    ids=["empty", "prose", "generation", "rule", "large", "vast"],
)
def test_a_refused_upload_is_plain_text(client, data, fields, reason):
    reply = upload(client, data, **fields)
    assert (reply.status_code, reply.mimetype) == (422, "text/plain")
    assert reason in reply.text


def test_a_drawing_in_a_browser_is_not_taken_for_the_opening_pattern(client):
    assert client.get("/life.rle?kept=abc").status_code == 422


def test_a_post_with_no_file_is_not_taken_for_the_opening_pattern(client):
    assert client.post("/life.rle", data={"gen": 1}).status_code == 422


@pytest.mark.parametrize("field", ["rle", "rule", "gen"])
def test_bad_input_is_kept_as_text_with_its_message_beside_it(client, field):
    typed = '"><b>bold'
    reply = client.get("/life", query_string={field: typed})
    assert reply.status_code == 422
    assert typed not in reply.text
    control = re.search(
        rf'id="{field}"[^>]*aria-invalid.*?id="{field}-error"[^>]*>[^<]', reply.text, re.S
    )
    assert typed in unescape(control[0])


def test_without_numba_the_page_says_what_it_needs():
    script = """
import sys
sys.modules["numba"] = None
from webapp.app import create_app
client = create_app().test_client()
assert client.get("/life").status_code == 200
replies = [client.get("/life.rle"), client.post("/life/do/frames", json={}), client.get("/life")]
print([(reply.status_code, "pip install numba" in reply.text) for reply in replies])
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=CHECKOUT, text=True)
    assert output.splitlines()[-1] == "[(501, True), (501, True), (200, True)]"


def test_only_the_model_changes_the_state_and_it_touches_no_element():
    scripts = list((CHECKOUT / "static/js/life").glob("*/*.js"))
    assert {path.parent.name for path in scripts} == {"model", "canvas", "panels"}
    for path in scripts:
        is_model = path.parent.name == "model"
        forbidden = r"\bdocument\.|dom\.js|\.\./(canvas|panels)/" if is_model else r"\bupdate\b"
        assert not re.search(forbidden, path.read_text(encoding="utf-8")), path


def test_every_address_on_the_page_follows_a_path_prefix(client):
    page = client.get("/life", base_url="http://localhost/school").text
    addresses = re.findall(r'="(/[^"]*)"', page)
    assert "/school/life/do/identify" in addresses
    assert all(address.startswith("/school/") for address in addresses)


def test_the_library_starts_with_the_glider_and_leaves_nothing_out(client):
    patterns = re.findall(r'data-rle="([^"]*)"', client.get("/life").text)
    assert patterns[0] == "bo$2bo$3o!"
    assert sorted(patterns) == sorted(classic.rle for classic in LIBRARY)
