"""What a page on another site can and cannot do with Algoboard."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect


@pytest.fixture
def course_page(page, server, tmp_path):
    (tmp_path / "index.html").write_text(
        f"""<link rel="icon" href="data:,">
        <form method="post" action="{server.url}/life.rle" target="out"><button>Post</button></form>
        <iframe name="out"></iframe>
        <iframe src="{server.url}/life?rle=3o!&embed=1" width="1200" height="700"></iframe>"""
    )
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever).start()
        try:
            page.goto(f"http://localhost:{site.server_port}/")
            yield page
        finally:
            site.shutdown()


def test_it_can_embed_the_sandbox_but_cannot_post(course_page):
    sandbox = course_page.frame_locator("iframe[src]")
    expect(sandbox.get_by_test_id("population")).to_have_text("3")
    # The driver for Firefox cannot send real input to a frame of another site.
    sandbox.get_by_role("button", name="Step", exact=True).dispatch_event("click")
    expect(sandbox.get_by_test_id("generation")).to_have_text("1")
    course_page.get_by_role("button", name="Post").click()
    answer = course_page.frame_locator("iframe[name=out]")
    expect(answer.get_by_text("may show Algoboard, but not post")).to_be_visible()
