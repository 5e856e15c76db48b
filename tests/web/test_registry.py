"""What must hold for every lesson. A new lesson is covered by being in the registry."""

import re
from contextlib import redirect_stdout
from io import BytesIO, StringIO
from itertools import product
from random import Random

import pytest
from lxml import etree
from PIL import Image

from tests.web.lessons import PARTIAL, each_lesson, each_method, inputs_of
from tests.web.pages import fetch, marked, words
from webapp.tracing.instrument import STEP_OVER


def run_listing(page):
    with redirect_stdout(StringIO()) as printed:
        exec(marked(page, "listing").get_text(), {})
    return printed.getvalue().strip()


@each_method
def test_the_displayed_listing_runs_and_prints_the_answer(client, lesson):
    assert 3 <= len(lesson.examples) <= 4
    for typed in inputs_of(lesson):
        assert run_listing(fetch(client, lesson.path, **typed)) == repr(lesson(typed).returned)


@each_method
def test_every_mark_fires_for_some_input(lesson):
    rare = [{"board": "1"}, {"moves": "4,4", "computer": ""}]
    runs = [lesson(typed) for typed in inputs_of(lesson)]
    runs += [
        lesson(runs[0].typed | typed) for typed in rare if typed.keys() <= lesson.fields().keys()
    ]
    fired = {mark for run in runs for mark in run.replay.numbers}
    assert fired >= set(runs[0].listing.marks.values()) - {STEP_OVER}


@each_method
@pytest.mark.parametrize("mode", [{}, {"predict": 1}], ids=str)
def test_every_step_draws_with_a_sentence_and_a_key(client, lesson, mode):
    for typed in inputs_of(lesson):
        for first in range(0, lesson(typed).last + 1, 16):
            query = typed | mode | {"step": first, "frames": 16}
            reply = client.get(lesson.path, query_string=query, headers=PARTIAL)
            assert reply.status_code == 200
            frames = reply.text.count("<!--frame-->") + 1
            assert reply.text.count('"narration"') == reply.text.count('"Key"') == frames
            story = "".join(re.findall(r'id="story".*?</div>', reply.text, re.DOTALL))
            assert not re.search(r"\w\.[A-Z][a-z]", re.sub("<.*?>", "", story)), (
                "sentences run together"
            )


@each_method
def test_the_step_clamps_and_the_json_counts_the_same_steps(client, lesson):
    typed = inputs_of(lesson)[-1]
    steps = client.get(f"{lesson.path}.json", query_string=typed).json["steps"]
    for asked, shown in ("end", steps), (10**6, steps), (-3, 0), (1, 1):
        page = fetch(client, lesson.path, step=asked, **typed)
        assert words(marked(page, "step")) == str(shown)
        assert bool(marked(page, "result")) == (shown == steps)


@each_method
def test_a_worksheet_has_a_key_after_it(client, lesson):
    for typed in inputs_of(lesson):
        sheet, key = fetch(client, f"{lesson.path}/worksheet", **typed).select(".sheet")
        assert words(key).startswith("Answer key")
        assert "Name" in words(sheet)


@each_method
def test_a_picture_is_the_pages_own_figure_standing_alone(client, lesson):
    query = inputs_of(lesson)[1] | {"step": 2}
    svg = client.get(f"{lesson.path}.svg", query_string=query).text
    labels = [each.text or "" for each in etree.fromstring(svg).iter("{*}text")]
    on_page = [each.text for each in marked(fetch(client, lesson.path, **query), "figure")("text")]
    assert labels == on_page + list(lesson.key.values())
    assert "var(" not in svg
    assert "href" not in svg


@each_lesson
def test_a_png_is_light_and_has_ink(client, lesson):
    picture = Image.open(BytesIO(client.get(f"{lesson.path}.png?step=end").data)).convert("L")
    assert picture.getpixel((1, 1)) == 255
    assert sum(picture.histogram()[:100]) > 1000


def test_a_gif_has_a_frame_for_each_step_and_a_limit(client):
    gif = Image.open(BytesIO(client.get("/rotate/vector.gif?items=1,2,3,4,5&k=2").data))
    assert gif.n_frames == 6
    assert all(max(colour) - min(colour) < 170 for _, colour in gif.convert("RGB").getcolors())
    refusal = fetch(client, "/lcs/substring.gif", 422, a="a" * 20, b="a" * 20)
    assert "at most 100 steps" in words(refusal)


def test_text_stays_text_in_a_picture(client):
    svg = client.get("/rotate/vector.svg", query_string={"items": "<b>&\t\x01]]>", "k": 1}).text
    assert {"<b>&", "▯]]>"} <= {each.text for each in etree.fromstring(svg).iter("{*}text")}


JUNK = ["", " ", "1", "2", "0", "-1", "end", "9" * 30, "²", "\0", "é", "<b>", "[[", "aab", "ba"]
JUNK += ["1 2 3", "1 1 2", "1 2; 3 4", "010/111", "11/01", "4,0", "4,4"]
JUNK += ["x", "o", "B2/S", "flips", "juggling"]


@each_method
def test_no_input_gets_a_server_error(client, lesson):
    random = Random(lesson.path)
    options = ["step", "predict", "compare", "bug", "asked", "answer", "right", "wrong", "frames"]
    options += ["seen", "row", "col", "pasted", "from", "problems", "seed"]
    for _ in range(200):
        query = random.choice(inputs_of(lesson)) | lesson.random_input(random)
        query |= random.choice([{}, {"predict": 1}, {"compare": 1}, {"bug": random.randint(1, 4)}])
        query |= {"predict": "round"} if random.random() < 0.2 else {}
        query["step"] = random.choice(["end", random.randrange(30)])
        for name in random.sample([*lesson.fields(), "method", *options], random.randrange(4)):
            query[name] = random.choice(JUNK)
        path = lesson.path + random.choice(["", "", "", ".json", "/worksheet", ".svg", "/cell"])
        reply = client.get(path, query_string=query, headers=random.choice([{}, PARTIAL]))
        assert reply.status_code in (200, 404, 422)


def test_no_input_to_the_other_pages_gets_a_server_error(client):
    for first, second in product(JUNK, repeat=2):
        reply = client.get("/tictactoe/tree", query_string={"moves": first, "open": second})
        assert reply.status_code in (200, 302, 422)
    for text in JUNK:
        assert client.get("/share", query_string={"to": f"/{text}"}).status_code in (200, 422)
