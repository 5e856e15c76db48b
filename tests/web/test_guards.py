import pytest

from webapp.app import create_app
from webapp.server.guards import MAX_FORM_BYTES, MAX_QUERY_BYTES


@pytest.fixture(scope="module")
def private():
    return create_app(private_host="laptop").test_client()


@pytest.mark.parametrize(
    "host",
    ["localhost", "LocalHost:8000", "a.localhost:1", "127.0.0.1:80", "[::1]:8000", "laptop:8000"],
)
def test_a_private_server_answers_to_its_own_names(private, host):
    assert private.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["site.test", "localhost.site.test", "127.0.0.1.site.test:8000", "notlocalhost"]
)
def test_a_private_server_refuses_other_names(private, client, host):
    refusal = private.get("/", headers={"Host": host})
    assert refusal.status_code == 403
    assert "--share" in refusal.text
    assert client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://room.test:8000"}, 200),
        ({"Origin": "https://room.test:8000"}, 200),
        ({"Origin": "https://proxy.test", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://site.test"}, 403),
        ({"Origin": "http://room.test:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://site.test", "Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": "http://room.test:9000", "Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_only_our_own_pages_and_other_programs_may_post(client, headers, status):
    headers = headers | {"Host": "room.test:8000"}
    assert client.post("/share", data={"to": "/"}, headers=headers).status_code == status


def test_another_site_may_embed_a_page(client):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}
    reply = client.get("/lcs/substring?embed=1", headers=headers)
    assert reply.status_code == 200
    assert "frame-ancestors" not in reply.headers["Content-Security-Policy"]


def test_a_query_is_bounded_and_the_refusal_names_the_limit(client):
    longest = "/lcs/substring.json?" + "x" * MAX_QUERY_BYTES
    assert client.get(longest).status_code == 200
    refusal = client.get(longest + "x")
    assert (refusal.status_code, "256 KiB" in refusal.text) == (414, True)


def test_a_url_encoded_form_is_bounded_more_tightly_than_a_file(client):
    padding = {"rle": "o!", "padding": "x" * MAX_FORM_BYTES}
    assert (
        client.post("/life.rle", data=padding, content_type="multipart/form-data").status_code
        == 200
    )
    refusal = client.post("/life.rle", data=padding)
    assert (refusal.status_code, "1 MiB" in refusal.text) == (413, True)
