"""A lesson's reply is drawn once, and never given to a request that would get another."""

import asyncio
import gzip
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.server import Server
from webapp.server import replies
from webapp.server.replies import LessonRequest, Reply, ReplyCache, lesson_request


def drawn_for(*rounds, status=200, size=0):
    """The queries that had to be drawn. Those of one round are asked for at the same moment."""
    drawn = []

    async def make(asked):
        drawn.append(asked.query)
        await asyncio.sleep(0)
        return Reply(status, [], asked.query.encode().ljust(size))

    async def ask():
        cache = ReplyCache(make)
        for queries in rounds:
            asked = [LessonRequest("/tictactoe", query, "localhost", "", "") for query in queries]
            answers = await asyncio.gather(*map(cache.get, asked))
            assert [answer.body.decode().strip() for answer in answers] == list(queries)

    asyncio.run(ask())
    return "".join(drawn)


def test_an_address_is_drawn_once_for_a_whole_room():
    assert drawn_for("aabab", "ba", "c") == "abc"


def test_an_error_is_not_kept():
    assert drawn_for("a", "a", status=500) == "aa"


def test_it_is_bounded_by_bytes():
    assert drawn_for(*"abacb", size=replies.CACHE_BYTES * 2 // 5) == "abcb"
    assert drawn_for(*"aa", size=replies.CACHE_BYTES) == "aa"


@pytest.mark.parametrize("query", ["write=1", "a=b&%77rite=1"])
def test_a_students_code_is_left_to_the_server(query):
    environ = {"REQUEST_METHOD": "GET", "PATH_INFO": "/tictactoe", "HTTP_HOST": "localhost"}
    assert lesson_request(environ)
    assert not lesson_request(environ | {"QUERY_STRING": query})


def test_each_header_that_changes_a_reply_still_does(client):
    address = "/lcs/substring?a=ab&b=ba&step=1"
    fragment = {"HX-Request-Type": "partial"}
    with Server() as server:

        def get(headers):
            return urlopen(Request(server.url + address, headers=headers)).read()

        for _ in range(2):
            assert get({}) == client.get(address).data
            assert get(fragment) == client.get(address, headers=fragment).data
            assert gzip.decompress(get({"Accept-Encoding": "gzip"})) == get({})
            with pytest.raises(HTTPError, match="403"):
                get({"Host": "other.example"})
