"""Each lesson, used as a teacher would use it."""

import re

import pytest
from playwright.sync_api import expect

from webapp.lessons.registry import LESSONS


@pytest.mark.parametrize("path", [each.path for each in LESSONS])
def test_it_all_fits_a_projector_and_the_controls_stay_put(lesson, page, path):
    lesson.open(path)
    place = lesson.button("Next").bounding_box()
    for example in page.locator(".examples").get_by_role("link").all():
        example.click()
        for button in "Next", "Next", "Last step":
            lesson.press(button)
        expect(lesson.result).to_be_visible()
        page.evaluate("scrollTo(0, 0)")  # Firefox's driver scrolls to the middle what it clicks
        for part in lesson.result, lesson.figure, lesson.narration, page.get_by_test_id("listing"):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert lesson.button("Next").bounding_box() == place


def test_the_table_fills_for_the_teachers_own_strings(lesson):
    lesson.open("/lcs/substring")
    lesson.field("A").fill("abc")
    lesson.field("B").fill("eab")
    lesson.press(*["Next"] * 6)
    lesson.says("b = b, so this run is one longer")
    cells = lesson.figure.get_by_role("table").first.locator("[role=cell]")
    expect(cells).to_have_text(["0", "0", "", "1", "0", "", "0", "2", ""])
    lesson.press("Last step")
    expect(cells).to_have_text(list("000100020"))
    expect(lesson.result).to_have_text("Length 2: ab")


def test_the_strings_travel_between_the_three_lcs_lessons(lesson, page):
    lesson.open("/lcs/substring", a="ABCBDAB", b="BDCABA")
    lesson.follow("Subsequence")
    page.wait_for_url(re.compile("subsequence"))
    lesson.press("Last step")
    expect(lesson.result).to_contain_text("BCAB, BCBA, BDAB")
    lesson.follow("Suffix tree")
    page.wait_for_url(re.compile("suffix-tree"))
    lesson.press("Next", "Next")
    expect(lesson.figure.get_by_role("group")).to_have_accessible_name("A tree. Edges: 2.")
    lesson.press("Last step")
    expect(lesson.result).to_have_text("Length 2: AB, BD")


@pytest.mark.parametrize(
    ("path", "tile"), [("/rotate/vector", "#buffer-0-0"), ("/rotate/matrix", "#cycles-0-0-0")]
)
def test_tiles_slide_forwards_and_backwards(lesson, page, path, tile):
    tile = lesson.open(path).figure.locator(tile)
    home = tile.get_attribute("transform")
    tile.evaluate("tile => { window.slides = 0; tile.ontransitionend = () => slides++; }")
    lesson.press("Next")
    page.wait_for_function("() => slides === 1")
    expect(tile).not_to_have_attribute("transform", home)
    lesson.press("Back")
    page.wait_for_function("() => slides === 2")
    expect(tile).to_have_attribute("transform", home)


@pytest.mark.parametrize(
    ("path", "query", "method", "result"),
    [
        ("/rotate/vector", {"items": "1 2 3 4 5", "k": 2}, "Three reversals", "4 5 1 2 3"),
        ("/rotate/vector", {"items": "1 2 3 4 5", "k": 2}, "Juggling", "4 5 1 2 3"),
        ("/rotate/matrix", {"rows": "1 2; 3 4"}, "Two flips", re.compile(r"3\D+1\D+4\D+2")),
        ("/rotate/matrix", {"rows": "1 2; 3 4"}, "Anticlockwise", re.compile(r"2\D+4\D+1\D+3")),
    ],
)
def test_another_method_keeps_the_input(lesson, path, query, method, result):
    lesson.open(path, **query).follow(method)
    lesson.press("Last step")
    expect(lesson.result).to_have_text(result)


@pytest.mark.parametrize(
    ("path", "methods", "said"),
    [
        ("/rotate/vector", 3, "Juggling took 5 writes"),
        ("/rotate/matrix", 2, "Four-cycles took 8 writes"),
    ],
)
def test_compare(lesson, page, path, methods, said):
    lesson.open(path).follow("Compare")
    expect(lesson.figure).to_have_count(methods)
    lesson.press("Last step")
    lesson.says(said)
    expect(page.get_by_role("group", name="Writes against n")).to_be_visible()


def test_painting_and_stepping_life_in_place(lesson, page):
    lesson.open("/life/in-place", board="000/000/000")
    for column in range(3):
        page.get_by_role("button", name=f"Row 1, column {column}").click()
    expect(lesson.field("Board")).to_have_value("000/111/000")
    lesson.press("Next", "Next")
    lesson.says("A dead cell with 3 live neighbours is born")
    lesson.press("Last step")
    expect(lesson.result).to_have_text(re.compile(r"010\W+010\W+010"))


def test_the_infinite_board_goes_on_to_the_sandbox(lesson, page):
    lesson.open("/life/infinite", board="111").press("Next")
    lesson.says("Pad with two rings")
    lesson.press("Last step", "Back")
    lesson.says("x = 0 − 2 + 3 = 1 and y = 0 − 2 + 1 = -1")
    lesson.follow("Sandbox")
    expect(page.get_by_test_id("population")).to_have_text("3")


def test_bad_input_is_kept_and_can_be_mended(lesson, page):
    rows = lesson.open("/rotate/matrix").field("Rows")
    rows.fill("1 2 3; 4 5 6")
    expect(rows).to_have_accessible_description(re.compile("not square"))
    expect(rows).to_have_value("1 2 3; 4 5 6")
    expect(rows).to_be_focused()
    page.keyboard.type("; 7 8 9")
    lesson.press("Last step")
    expect(lesson.result).to_have_text(re.compile(r"7\D+4\D+1"))
