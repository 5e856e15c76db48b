from playwright.sync_api import expect

IS_UNCOVERED = """node => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def test_the_arc_from_recursion_to_two_rows_keeps_its_strings(lesson, page):
    lesson.open("/lcs/subsequence", a="bat", b="abs").follow("Recursion")
    lesson.says("calls itself")
    lesson.press("Last step")
    expect(lesson.result).to_contain_text("It took 21 calls")
    lesson.follow("Memoised")
    lesson.says("dynamic programming")
    lesson.press("Last step")
    expect(lesson.result).to_contain_text("It took 15 calls")
    lesson.follow("Two rows")
    lesson.says("keeps just those two")
    lesson.follow("Compare")
    expect(page.get_by_role("group", name="Memory against n")).to_be_visible()
    expect(lesson.field("A")).to_have_value("bat")


def test_the_formula_never_covers_the_running_call(lesson, page):
    lesson.open("/lcs/subsequence", a="abcd", b="wxyz", method="recursion", step=20)
    for step in range(30, 200, 20):
        page.get_by_role("slider", name="Step").fill(str(step))
        lesson.is_at(step)
        assert lesson.figure.locator(".branch.current > rect").last.evaluate(IS_UNCOVERED)


def test_a_diff_of_two_pasted_programs(lesson):
    old = [f"print({n})" for n in range(100)]
    lesson.open("/lcs/diff").field("A").fill("\r\n".join(old))
    lesson.field("B").fill("\n".join([*old[:3], "print('new')", *old[4:]]))
    expect(lesson.page.get_by_role("slider", name="Step")).to_have_attribute("max", "103")
    lesson.press("Last step")
    expect(lesson.result).to_have_text("99 lines kept, 1 removed and 1 added.")
    expect(lesson.figure.locator(".added")).to_contain_text("print('new')")
