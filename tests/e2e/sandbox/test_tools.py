"""The side panel: patterns, rules, files, exploring and learning."""

import re

from playwright.sync_api import expect

from .driver import BORN, CLASSICS, GLIDER, GUN, TOO_FEW

EXPLOSION = {"rle": "2o$2bo$o!", "rule": "B2/S"}


def test_stamp_turned_and_flipped(life):
    life.open_to_paint().press("Glider")
    life.click((0, 0))
    glider = {(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)}
    assert life.cells() == glider
    life.press("Undo", "Turn", "Flip")
    life.click((5, 0))
    assert life.cells() == {(5 + y, x) for x, y in glider}
    life.press("Acorn", "Open alone")
    life.shows(population=7)


def test_rule_by_field_toggle_and_preset(life, page):
    life.open("2o!").drawer("Rule")
    field = page.get_by_role("textbox", name="Rule")
    page.get_by_role("checkbox", name="Born with 6").check()
    expect(field).to_have_value("B36/S23")
    expect(page.get_by_label("Preset")).to_have_value("B36/S23")

    field.fill("B9/S")
    life.press("Apply")
    expect(field).to_have_accessible_description(re.compile("cannot count 9"))
    expect(field).to_have_value("B9/S")

    page.get_by_label("Preset").select_option(label="Seeds")
    expect(field).to_have_value("B2/S")
    life.press("Step")
    assert life.cells() == {(0, -1), (1, -1), (0, 1), (1, 1)}


def test_flipping_one_entry_makes_a_map_rule(life, page):
    life.open("2o$2bo!").drawer("Rule")
    expect(page.get_by_text("The centre is born.")).to_be_visible()
    life.press("Flip this entry")
    expect(page.get_by_text("The centre stays dead.")).to_be_visible()
    assert life.query()["rule"][0].startswith("MAP")
    life.press("Step")
    assert life.cells() == {(1, 0)}

    def toggle(name):
        return page.get_by_role("checkbox", name=name)

    expect(toggle("Survives with 2")).to_be_checked()
    expect(toggle("Born with 3")).to_be_checked(indeterminate=True)
    toggle("Born with 6").check()
    life.press("Flip this entry")
    expect(page.get_by_role("textbox", name="Rule")).to_have_value("B36/S23")


def test_open_alone_keeps_the_edges(life):
    life.open(GLIDER, rule="Life:T10,10").press("Acorn", "Open alone")
    life.shows(population=7, size="10 × 10")
    life.press("Pulsar", "Open alone")
    life.says("does not fit on a board of 10 by 10")
    assert life.query()["rule"] == ["B3/S23:T10,10"]


def test_an_error_goes_with_the_board_that_it_was_about(life, page):
    life.open(GUN, rule="HighLife").drawer("Edges")
    life.retype(Width=10)
    page.get_by_role("radio", name="Bounded").click()
    expect(page.get_by_label("Width")).to_have_accessible_description(re.compile("does not fit"))
    life.press("Clear")
    expect(page.get_by_label("Width")).to_have_accessible_description("")
    life.drawer("Files")
    life.press("Save as plaintext")
    refusal = page.get_by_role("alert").filter(has_text="laintext")
    expect(refusal).to_be_visible()
    life.upload(GLIDER)
    expect(refusal).to_have_count(0)


def test_opening_a_file_can_be_undone_and_a_bad_one_changes_nothing(life, page):
    life.open(GLIDER).upload("!a row\nOOOO\n")
    life.shows(population=4)
    life.upload("x = 3, y = 1\n3o?!")
    expect(life.button("Open a file…")).to_have_accessible_description(re.compile("Line 2"))
    life.shows(population=4)
    life.press("Undo")
    life.shows(population=5)


def test_dropping_and_pasting(life, page):
    life.open("").drop("7o!", "<b>row</b>.rle")
    life.shows(population=7)
    life.says("Opened <b>row</b>.rle.")

    life.drawer("Files")
    text = page.get_by_label("Pattern as text")
    text.fill("hello")
    life.press("Open the text")
    expect(text).to_have_accessible_description(re.compile("Line 1"))
    text.fill(GLIDER)
    text.press("ControlOrMeta+a")
    text.press("ControlOrMeta+x")
    life.board.press("ControlOrMeta+v")
    life.press("Open alone")
    life.shows(population=5)


def test_saving(life, page):
    life.open(GLIDER, gen=4).drawer("Files")
    # Firefox does not tell Playwright of downloads, so catch the file as the page hands it over.
    page.evaluate(
        """() => {
          window.saved = [];
          HTMLAnchorElement.prototype.click = function () { saved.push(this.download); };
          URL.createObjectURL = (blob) => void blob.text().then((text) => saved.push(text));
        }"""
    )
    life.press("Save as RLE", "Save as plaintext")
    page.wait_for_function("() => saved.length === 4")
    assert set(page.evaluate("saved")) == {
        "life-4.rle",
        f"#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\n{GLIDER}\n",
        "life-4.cells",
        "!Generation 4\n.O.\n..O\nOOO\n",
    }


def test_a_long_jump_shows_its_work_and_can_be_cancelled(life, page):
    life.open(**EXPLOSION).jump(10**9)
    expect(page.get_by_role("progressbar")).to_be_visible()
    life.press("Cancel")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    life.press("Step")
    life.shows(generation=1)


def test_a_jump_past_the_limit_says_how_far_it_got(life):
    life.open(**EXPLOSION, gen=10**9)
    life.says(f"Stopped at generation {life.number('generation'):,}")
    assert life.query()["gen"] == [str(life.number("generation"))]


def test_identify_and_graph(life, page):
    life.open(CLASSICS["Diehard"]).drawer("Explore")
    life.press("Identify")
    life.shows(identity="dies at 130")
    life.jump(130)
    life.shows(population=0)
    expect(page.get_by_role("figure")).to_contain_text("peak 40")
    life.press("Identify")
    life.shows(identity="died at 130")
    life.press("Reset")
    life.shows(generation=0, identity="")
    expect(page.get_by_role("figure")).to_contain_text("peak 7")
    life.press("Play")
    life.passes(12)
    expect(page.get_by_role("figure")).not_to_contain_text("peak 7")


def test_pointing_at_a_cell_and_the_overlay(life, page):
    life.open_to_paint("3o!")
    page.mouse.move(*life.place_of(0, 0))
    life.shows(fate=f"(0, 0) {TOO_FEW}")
    page.mouse.move(*life.place_of(1, 1))
    life.shows(fate=f"(1, 1) {BORN}")

    life.drawer("Explore")
    page.get_by_label("Show births and deaths").check()
    life.shows_lit(1 + 0.26, 1)  # on the ring


def test_predict(life, page):
    life.open_to_paint("3o!").drawer("Learn")
    page.get_by_role("switch", name="Predict").check()
    life.click((1, 0), (1, 1), (2, 0))
    life.shows(fate="(2, 0) painted")
    life.press("Check")
    life.says("You missed (1, −1), ringed. The crossed (2, 0) should")
    life.click((1, -1), (2, 0))
    life.press("Check")
    life.says("Exactly right")
    life.press("Done")
    assert life.cells() == {(0, 0), (1, 0), (2, 0)}


def test_in_predict_undo_and_clear_act_on_the_guess(life, page):
    life.open_to_paint().drag((0, 0), (2, 0))
    life.drawer("Learn")
    page.get_by_role("switch", name="Predict").check()
    expect(life.button("Undo")).to_be_disabled()
    life.click((1, -1), (1, 0), (1, 1), (5, 5))
    life.press("Undo", "Check")
    life.says("Exactly right")
    life.press("Clear", "Check")
    life.says("You missed (1, −1), (1, 0), (1, 1), ringed.")
    life.press("Undo", "Redo", "Undo", "Check")
    life.says("Exactly right")
    assert life.cells() == {(0, 0), (1, 0), (2, 0)}


def test_links_carry_the_board_or_say_why_not(life, page):
    life.open(GUN).drawer("Learn")
    expect(page.get_by_text("at most 30 by 30")).to_have_count(2)
    expect(page.get_by_role("link", name="The infinite board")).to_have_count(0)

    life.open(GLIDER).drawer("Learn")
    lesson = page.get_by_role("link", name="The infinite board")
    expect(lesson).to_have_attribute(
        "href", re.compile(r"/infinite\?board=010%2F001%2F111&rule=B3")
    )
    life.press("Step")
    page.get_by_role("link", name="Worksheet").click()
    expect(page.get_by_role("figure").last).to_contain_text("Generation 4 population 5")
