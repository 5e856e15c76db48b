"""HTTP to WSGI, over real sockets, with an application that reports what it was given."""

import asyncio
import json
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from threading import Event, Semaphore, Thread
from types import SimpleNamespace

import pytest
from flask import Flask, Response, request, stream_with_context

from webapp.server import connections
from webapp.server.addresses import listen
from webapp.server.connections import Server
from webapp.server.gateway import PAGES_AT_ONCE, THREADS, Gateway
from webapp.server.guards import MAX_BODY_BYTES, MAX_QUERY_BYTES

PATIENCE = 20
mirror = Flask(__name__)
mirror.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
stream_closed, pages_may_end, pages_begun = Event(), Event(), Semaphore(0)


@mirror.route("/echo/<path:name>", methods=["GET", "POST"])
def echo(name):
    return {"name": name, "args": request.args, "body": len(request.get_data())}


@mirror.get("/heartbeats")
def heartbeats():
    @stream_with_context
    def beat():
        while not stream_closed.wait(0.01):
            yield request.args["beat"]

    response = Response(beat())
    response.call_on_close(stream_closed.set)
    return response


@mirror.get("/tictactoe")
def lesson():
    if request.headers.get("HX-Request-Type") != "partial":
        pages_begun.release()
        pages_may_end.wait(PATIENCE)
    return "drawn"


@pytest.fixture(scope="module")
def port():
    async def serve():
        accepting = asyncio.create_task(Server(Gateway(mirror), 1000).accept_forever(listener))
        await asyncio.to_thread(done.wait)
        accepting.cancel()

    done = Event()
    with listen("127.0.0.1", 0) as listener:
        thread = Thread(target=asyncio.run, args=[serve()])
        thread.start()
        yield listener.getsockname()[1]
        done.set()
        thread.join()


@pytest.fixture
def connection(port):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        yield connection


def send(port, line, *headers):
    client = socket.create_connection(("127.0.0.1", port), PATIENCE)
    client.sendall("\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode())
    return client


def reply_to(client):
    with client, closing(HTTPResponse(client)) as reply:
        reply.begin()
        return reply.status, reply.read()


def test_an_address_is_unescaped_once(port):
    seen = json.loads(reply_to(send(port, "GET /echo/%C3%A9%2541?a=%C3%A9+%26%2B&b=[{|}]%"))[1])
    assert (seen["name"], seen["args"]) == ("é%41", {"a": "é &+", "b": "[{|}]%"})


def test_the_longest_address_arrives_whole(port):
    text = "x" * (MAX_QUERY_BYTES - 2)
    client = send(port, f"GET /echo/a?a={text}", f"HX-Current-URL: /?a={text}")
    assert json.loads(reply_to(client)[1])["args"] == {"a": text}


@pytest.mark.parametrize("body", [bytes(MAX_BODY_BYTES), [b"in ", b"chunks"]], ids=type)
def test_a_body_arrives_whole(connection, body):
    connection.request("POST", "/echo/a", body)
    expected = len(body if isinstance(body, bytes) else b"".join(body))
    assert json.load(connection.getresponse())["body"] == expected


def test_a_client_that_waits_to_send_its_body_is_told_to(port):
    client = send(port, "POST /echo/a", "Content-Length: 2", "Expect: 100-continue")
    assert client.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    client.sendall(b"ab")
    assert json.loads(reply_to(client)[1])["body"] == 2


def test_an_upload_that_declares_too_much_is_refused_before_it_is_sent(port):
    assert reply_to(send(port, "POST /echo/a", f"Content-Length: {MAX_BODY_BYTES + 1}"))[0] == 413


def test_an_upload_that_declares_nothing_is_refused_at_the_limit(port):
    client = send(port, "POST /echo/a", "Transfer-Encoding: chunked")
    client.sendall(b"%x\r\n" % (2 * MAX_BODY_BYTES) + bytes(MAX_BODY_BYTES + 1))
    assert reply_to(client)[0] == 413


def test_slow_uploads_hold_no_thread(port, caplog):
    slow = [send(port, "POST /echo/a", "Content-Length: 9") for _ in range(2 * THREADS)]
    assert reply_to(send(port, "GET /echo/a"))[0] == 200
    for client in slow:
        client.close()
    assert reply_to(send(port, "GET /echo/a"))[0] == 200
    assert caplog.records == []


def test_a_stream_is_sent_as_it_comes_and_closed_when_the_client_goes(connection):
    connection.request("GET", "/heartbeats?beat=x")
    with connection.getresponse() as reply:
        assert reply.read(5) == b"xxxxx"
    assert not stream_closed.is_set()
    connection.close()
    assert stream_closed.wait(PATIENCE)


def test_head_gives_the_length_and_keeps_the_connection(connection):
    connection.request("HEAD", "/echo/a")
    head = connection.getresponse()
    assert head.read() == b""
    connection.request("GET", "/echo/a")
    assert len(connection.getresponse().read()) == int(head.headers["Content-Length"])


def test_a_malformed_request_is_refused_with_no_traceback(port, caplog):
    assert reply_to(send(port, "GET /echo/a", "no colon"))[0] == 400
    assert caplog.records == []


def test_steps_pass_a_queue_of_new_pages(port):
    pages = [send(port, f"GET /tictactoe?moves={n}") for n in range(2 * PAGES_AT_ONCE)]
    assert all(pages_begun.acquire(timeout=PATIENCE) for _ in range(PAGES_AT_ONCE))
    for step in range(PAGES_AT_ONCE):
        asking = send(port, f"GET /tictactoe?step={step}", "HX-Request-Type: partial")
        assert reply_to(asking) == (200, b"drawn")
    assert not pages_begun.acquire(blocking=False)
    pages_may_end.set()
    assert {reply_to(page) for page in pages} == {(200, b"drawn")}


def test_a_full_server_that_has_stalled_drops_no_request(monkeypatch):
    """The clock jumps while a request lies unread, as when the laptop is short of memory."""
    clock = [0]
    monkeypatch.setattr(connections, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(connections, "RETRY_SECONDS", 0)

    async def stall(listener):
        server = Server(Gateway(mirror), 1)
        accepting = asyncio.create_task(server.accept_forever(listener))
        first = socket.create_connection(listener.getsockname(), PATIENCE)
        with socket.create_connection(listener.getsockname()):
            for _ in range(100):
                await asyncio.sleep(0)
            first.sendall(b"GET /echo/a HTTP/1.1\r\nHost: localhost\r\n\r\n")
            clock[0] += 60
            status, _ = await asyncio.to_thread(reply_to, first)
        accepting.cancel()
        return status

    with listen("127.0.0.1", 0) as listener:
        assert asyncio.run(stall(listener)) == 200
