"""One process that serves a room, from binding its port to answering requests."""

import asyncio
import errno
import socket
import sys
import time
import webbrowser
from ipaddress import ip_address
from threading import Thread
from typing import Any

import segno

from webapp.app import create_app

from .addresses import EVERY_INTERFACE, LOOPBACK, listen, room_hosts, url_of
from .connections import serve
from .gateway import Gateway
from .tuning import tune_interpreter
from .workers import Workers

NETWORK_SECONDS = 5
SWITCH_SECONDS = 0.001  # the event loop gives up the interpreter at each read and write
WSAEACCES = 10013  # Windows' answer for a port that another program has to itself


def run(host: str | None, port: int, share: bool, open_browser: bool) -> None:
    host = host or (EVERY_INTERFACE if share else LOOPBACK)
    is_shared = share or host == EVERY_INTERFACE
    room_urls = [url_of(address, port) for address in room_hosts(host)] if is_shared else []
    if is_shared and not room_urls:
        sys.exit("This computer is on no network, so nobody could reach it. Connect it first.")

    tune_interpreter(SWITCH_SECONDS)
    listener = listen_or_exit(host, port)
    is_private = not is_shared and ip_address(listener.getsockname()[0]).is_loopback
    private_host = host if is_private else None
    app = create_app(room_urls[0] if room_urls else None, private_host)
    own_url = url_of(LOOPBACK if host == EVERY_INTERFACE else host, port)
    announce(own_url, room_urls)
    if host == EVERY_INTERFACE:
        Thread(target=follow_network, args=[app.config, port], daemon=True).start()
    if open_browser:
        Thread(target=webbrowser.open, args=[own_url], daemon=True).start()
    asyncio.run(serve(Gateway(app, Workers(private_host)), listener))


def follow_network(config: dict[str, Any], port: int) -> None:
    """A laptop that joins another network has another address, which QR codes must then show."""
    while True:
        time.sleep(NETWORK_SECONDS)
        urls = [url_of(address, port) for address in room_hosts(EVERY_INTERFACE)]
        if urls and config["ROOM_URL"] not in urls:
            config["ROOM_URL"] = urls[0]


def listen_or_exit(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, WSAEACCES):
            sys.exit(f"Port {port} is in use. Try: algoboard --port {port + 1}")
        sys.exit(f"Algoboard cannot listen on {host}, port {port}: {error}")


def announce(own_url: str, room_urls: list[str]) -> None:
    print(f"Algoboard is at {own_url} (Ctrl-C stops it)")
    if room_urls:
        print("Students can open", " or ".join(room_urls))
        try:
            segno.make_qr(room_urls[0]).terminal(compact=True)
        except UnicodeEncodeError:  # such as a file or a pipe on Windows, which has no blocks
            print("The QR code is under Share, on any page.")
    sys.stdout.flush()
