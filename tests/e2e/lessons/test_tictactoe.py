import re

from playwright.sync_api import expect


def test_a_game_to_a_win_and_its_review(lesson):
    lesson.open("/tictactoe").take(0, 3, 1, 4, 2)
    expect(lesson.result).to_contain_text("X wins")
    expect(lesson.result).to_contain_text("Move 2 lost the game")
    lesson.follow("Step through the last move")
    lesson.says("May X take square 2?")
    lesson.press("Next", "Next")
    lesson.says("the line is complete")


def test_a_game_to_a_draw(lesson):
    lesson.open("/tictactoe").take(4, 0, 8, 2, 1, 7, 3, 5, 6)
    expect(lesson.result).to_contain_text("A draw")


def test_a_refusal_says_why_and_the_game_goes_on(lesson):
    lesson.open("/tictactoe", moves="4").take(4)
    expect(lesson.field("Moves")).to_have_accessible_description(re.compile("taken by X"))
    lesson.take(0)
    expect(lesson.field("Moves")).to_have_value("4,0")
    lesson.press("Take back")
    expect(lesson.field("Moves")).to_have_value("4")
    lesson.press("New game")
    expect(lesson.field("Moves")).to_be_empty()


def test_the_computer_blocks_and_its_game_replays(lesson, page):
    lesson.open("/tictactoe")
    expect(page.get_by_role("combobox", name="Strength")).to_be_hidden()
    page.get_by_role("combobox", name="Opponent").select_option("Computer as O")
    expect(page.get_by_role("combobox", name="Strength")).to_be_visible()
    lesson.take(0, 1)
    expect(lesson.field("Moves")).to_have_value("0,4,1,2")
    page.reload()
    expect(lesson.square(2)).to_have_text("O")


def test_hints_and_the_game_tree(lesson, page):
    lesson.open("/tictactoe", moves="0,3,1,4")
    page.get_by_role("checkbox", name="Hints").check()
    expect(lesson.square(2)).to_have_accessible_name("Square 2: free, win in 1")
    lesson.follow("Game tree")
    page.get_by_role("link", name="X takes square 8").click()
    expect(page.get_by_role("link", name="O takes square 5: O wins")).to_be_visible()
    expect(page.get_by_role("row", name="Alpha-beta")).to_be_visible()


def test_pointing_at_a_mask_lights_its_squares(lesson, page):
    def colours():
        look = "all => all.map((square) => getComputedStyle(square).fill)"
        return lesson.figure.locator(".square").evaluate_all(look)

    page.emulate_media(reduced_motion="reduce")
    lesson.open("/tictactoe", moves="4")
    expect(lesson.figure.get_by_text("left column")).to_have_count(0)
    lesson.press("Back")
    expect(lesson.figure.get_by_text("left column")).to_be_visible()
    before = colours()
    lesson.figure.get_by_text("left column").hover()
    assert [n for n, colour in enumerate(colours()) if colour != before[n]] == [0, 3, 6]


def test_predict_keeps_the_score_and_the_computers_replies(lesson, page):
    lesson.open("/tictactoe", moves="", computer="o", predict=1).take(0)
    page.get_by_role("radio", name="none of them").check()
    lesson.press("Check")
    expect(page.locator("#story")).to_contain_text("Right.")
    lesson.take(1)
    expect(lesson.field("Moves")).to_have_value("0,4,1,2")
    lesson.press("Last step")
    expect(page.locator("#story")).to_contain_text("You got 1 of 4 right")


def test_the_tree_keeps_the_opponent_and_the_presentation(lesson, page):
    lesson.open("/tictactoe", moves="0,4,4", computer="o").follow("Game tree")
    page.wait_for_url(re.compile("tree"))
    page.get_by_role("link", name="X takes square 1").click()
    expect(page.get_by_role("link", name="O takes square 2")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name="O takes square 2")).to_have_count(0)
    lesson.press("Present")
    page.get_by_role("link", name="X takes square 8").click()
    expect(page.get_by_role("link", name="O takes square 2")).to_be_visible()
    expect(lesson.button("Present")).to_have_attribute("aria-pressed", "true")
    lesson.press("Present")
    lesson.follow("Play")
    expect(page.get_by_role("combobox", name="Opponent")).to_have_value("o")


def test_in_the_tree_a_value_names_one_winner_and_presenting_fits(lesson, page):
    lesson.open("/tictactoe/tree", open="0").press("Present")
    page.get_by_role("link", name="O takes square 1").click()
    expect(page.get_by_role("link", name=re.compile("X takes square 8")).nth(1)).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(page.get_by_role("link", name="O takes square 1: X wins")).to_be_visible()
    expect(page.get_by_role("link", name="X takes square 4: X wins")).to_be_visible()


def test_from_the_tree_to_alpha_beta_and_its_pruned_branches(lesson, page):
    lesson.open("/tictactoe/tree", moves="0,1,4,2,7")
    page.get_by_role("link", name="O takes square 8").click()
    expect(page.get_by_role("link", name="X takes square 3")).to_be_visible()
    lesson.follow("step through the search")
    lesson.follow("Alpha-beta")
    lesson.says("skips moves that cannot matter")
    lesson.press("Last step")
    expect(lesson.result).to_contain_text("It searched 11 of the 14 boards")
    expect(lesson.figure.locator(".branch.pruned")).to_have_count(3)


def test_the_browsers_back_restores_the_moves_that_an_early_click_replaced(lesson, page):
    lesson.open("/tictactoe", moves="4,0,8,2", step=0).take(1)
    expect(lesson.field("Moves")).to_have_value("1")
    page.go_back()
    expect(lesson.field("Moves")).to_have_value("4,0,8,2")


def test_typing_in_moves_goes_on_after_the_computers_reply(lesson, page):
    moves = lesson.open("/tictactoe", moves="", computer="o").field("Moves")
    moves.press("0")
    expect(moves).to_have_value("0,4")
    page.keyboard.type(",1")
    expect(moves).to_have_value("0,4,1,2")
