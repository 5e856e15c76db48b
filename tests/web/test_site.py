import re

import pytest

from tests.web.pages import fetch, script_weight, words
from webapp.app import create_app
from webapp.lessons.registry import LESSONS


def test_scripts_stay_light(client):
    assert max(script_weight(client, lesson.path) for lesson in LESSONS) < 32_000
    assert script_weight(client, "/life") < 45_000


def test_every_link_on_the_home_page_works(client):
    for link in fetch(client, "/").select("a[href^='/']"):
        assert client.get(link["href"], follow_redirects=True).status_code == 200


def test_the_policy_allows_nothing_inline_or_foreign(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self'")
    assert "unsafe" not in policy


def test_an_unknown_page_is_friendly(client):
    assert words(fetch(client, "/nowhere", 404).h1) == "There is no page here"


def test_only_a_partial_request_gets_a_fragment(client):
    whole = client.get("/lcs/substring", headers={"HX-Request": "true"})
    part = client.get("/lcs/substring", headers={"HX-Request-Type": "partial"})
    assert ("<html" in whole.text, "<html" in part.text) == (True, False)
    assert "HX-Request-Type" in part.vary


def test_assets_are_compressed_and_cached_only_under_their_own_version(client):
    url = fetch(client, "/").find("link", rel="stylesheet")["href"]
    reply = client.get(url, headers={"Accept-Encoding": "gzip"})
    assert reply.content_encoding == "gzip"
    assert reply.cache_control.immutable
    assert client.get("/static/older/css/site.css").cache_control.no_store


@pytest.mark.parametrize(
    ("room", "host", "link"),
    [
        (None, "localhost:8000", "http://localhost:8000/lcs?a=1"),
        ("http://room.test:8000", "localhost:8000", "http://room.test:8000/lcs?a=1"),
        ("http://room.test:8000", "school.test", "http://school.test/lcs?a=1"),
    ],
)
def test_a_shared_link_is_one_that_others_can_reach(room, host, link):
    client = create_app(room).test_client()
    reply = client.get("/share", query_string={"to": "/lcs?a=1"}, headers={"Host": host})
    assert f">{link}</textarea>" in reply.text
    assert ("only on this computer" in reply.text) == (room is None)


def test_a_link_too_long_for_a_qr_code_is_still_shared(client):
    page = fetch(client, "/share", to="/life?rle=" + "bo" * 3000)
    assert "too long for a QR code" in words(page.main)


@pytest.mark.parametrize("path", ["/", "/life", "/tictactoe/tree", *(s.path for s in LESSONS)])
def test_every_address_keeps_a_path_prefix(client, path):
    page = client.get(path, base_url="http://localhost/school").text
    addresses = re.findall(r'(?:href|src|action|data-address)="(/[^"]*)"', page)
    assert addresses
    assert [url for url in addresses if not url.startswith("/school/")] == []


def shared(client, to):
    return fetch(client, "/share", to=to)


@pytest.mark.parametrize("query", ["right=2&a=x&wrong=3,4&seen=5", "seen=1&a=x"])
def test_a_score_is_never_shared(client, query):
    page = shared(client, f"/lcs/substring?{query}")
    assert page.find(id="share-link").text == "http://localhost/lcs/substring?a=x"
    assert not re.search("right=|wrong=|seen=", str(page.main))


def test_share_offers_only_the_files_that_a_page_has():
    app = create_app()
    for rule in "/toy", "/toy.png", "/toy/worksheet", "/any/<path:name>":
        app.add_url_rule(rule, rule, lambda **_: "")

    def offered(to):
        links = shared(app.test_client(), to).select(".share-files a")
        return {link.text: (link["href"], link.has_attr("download")) for link in links}

    assert offered("/toy?a=1&step=2") == {
        "PNG": ("/toy.png?a=1&step=2", True),
        "Worksheet": ("/toy/worksheet?a=1&step=2", False),
    }
    assert offered("/") == offered("/any/thing") == offered("/nowhere") == {}


@pytest.mark.parametrize("to", ["lcs", "//other.test/toy", "/\\other.test", "/\t/other.test"])
def test_only_our_own_pages_are_shared(client, to):
    fetch(client, "/share", 422, to=to)


@pytest.mark.parametrize("length", [200_001, 10_000_000])
def test_a_vast_link_is_refused(client, length):
    reply = client.post("/share", data={"to": "/" + "a" * length})
    assert reply.status_code == 413


def test_the_home_page_gives_an_order_and_leetcode_numbers(client):
    page = fetch(client, "/")
    assert page.main.a["href"] == "/life/start"
    listed = {item["data-lesson"]: item.small.span.text for item in page.select("ol > li")}
    assert list(listed) == [lesson.path for lesson in LESSONS]
    assert listed["/rotate/matrix"] == "LeetCode 48"
    assert all(len(set(map(str, preview("svg")))) > 2 for preview in page.select(".preview"))
