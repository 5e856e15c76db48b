import gzip

import pytest

from tests.server import CHECKOUT
from webapp.views import assets

STYLES = "/static/any/css/site.css"


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip, deflate", "gzip"), ("*", "gzip"), ("", None), ("br", None), ("gzip;q=0", None)],
)
def test_an_asset_is_compressed_for_those_who_ask(client, accepted, encoding):
    reply = client.get(STYLES, headers={"Accept-Encoding": accepted})
    assert (reply.content_encoding, reply.mimetype) == (encoding, "text/css")
    assert (gzip.decompress(reply.data) if encoding else reply.data) == client.get(STYLES).data
    assert "Accept-Encoding" in reply.vary
    assert reply.headers["X-Content-Type-Options"] == "nosniff"


def test_an_asset_is_compressed_once(client, monkeypatch):
    first = client.get(STYLES, headers={"Accept-Encoding": "gzip"}).data
    monkeypatch.delattr(gzip, "compress")
    assert client.get(STYLES, headers={"Accept-Encoding": "gzip"}).data == first


def test_a_missing_asset_is_a_404(client):
    assert client.get("/static/any/css/none.css").status_code == 404


def test_our_scripts_lose_their_comments_and_vendored_ones_keep_their_notices(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(assets, "BUNDLES", [])
    source = b"// A notice.\n{\n  /**\n   * Why.\n   */\n  /* a */ f(`a  // /* b */`);\n}\n"
    for folder in "js", "vendor":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.js").write_bytes(source)
    loaded = assets.load(tmp_path)
    assert loaded["js/a.js"].content == b"{\nf(`a  // /* b */`);\n}\n"
    assert loaded["vendor/a.js"].content == source


def test_a_checkout_with_windows_line_endings_serves_the_same(tmp_path):
    expected = assets.load(CHECKOUT / "static")
    for name in expected:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        text = (CHECKOUT / "static" / name).read_text(encoding="utf-8")
        (tmp_path / name).write_text(text, encoding="utf-8", newline="\r\n")
    assert assets.load(tmp_path) == expected
