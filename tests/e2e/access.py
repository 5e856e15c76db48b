"""What the accessibility tests of the lessons and of the sandbox share."""

import pytest
from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 740}
ZOOMED_TO_200_PERCENT = {"width": 683, "height": 384}


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def replace_text(editor, text):
    """Firefox's driver fills an editor without clearing all that it held."""
    editor.press("ControlOrMeta+a")
    editor.press("Delete")
    editor.page.keyboard.insert_text(text)


def tab_to(page, control):
    for _ in range(60):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail("the control cannot be reached by Tab")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def assert_axe_finds_nothing(page):
    results = Axe().run(page, options={"rules": {"target-size": {"enabled": True}}})
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
