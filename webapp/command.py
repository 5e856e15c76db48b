"""The `algoboard` command."""

import argparse
import ctypes
import errno
import gc
import logging
import platform
import sys
import webbrowser
from ipaddress import ip_address
from threading import Thread, Timer

import ifaddr
import segno
from waitress.server import create_server

from webapp.app import create_app, warm_up

EVERY_INTERFACE = "0.0.0.0"
M_ARENA_MAX = -8
THREADS = 16
# A browser keeps several connections open; select() on Windows can watch 512 at most.
CONNECTIONS = 500 if sys.platform == "win32" else 2000


def parse_arguments(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="algoboard", description="Serve the playground.")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--host", help="the address to listen on; default: this computer only")
    parser.add_argument("--share", action="store_true", help="let the room's devices connect")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)
    if not 0 < options.port < 2**16:
        parser.error("the port must be from 1 to 65535")
    options.host = options.host or (EVERY_INTERFACE if options.share else "127.0.0.1")
    return options


def room_hosts(host: str) -> list[str]:
    """The addresses at which other devices may reach this computer, likeliest first."""
    if host != EVERY_INTERFACE:
        return [host]
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = [ip_address(ip) for ip in own if isinstance(ip, str)]
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    # Virtual machines and containers usually take 172.x; wifi usually does not.
    return sorted(usable, key=lambda address: address.startswith("172."))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def announce(own_url: str, room_urls: list[str]) -> None:
    print(f"Algoboard is at {own_url} (Ctrl-C stops it)")
    if room_urls:
        print("Students can open", " or ".join(room_urls))
        segno.make_qr(room_urls[0]).terminal(compact=True)
    sys.stdout.flush()


def tune_memory() -> None:
    # Cached runs are many small objects with no cycles, and a full collection walks them all while
    # the whole room waits. Young garbage is still collected often.
    gc.set_threshold(2000, 10, 500)
    # With a pool for each thread, glibc would keep the memory of a large file once for each.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def main() -> None:
    options = parse_arguments()
    host, port = options.host, options.port
    is_shared = options.share or host == EVERY_INTERFACE
    room_urls = [url_of(address, port) for address in room_hosts(host)] if is_shared else []
    if is_shared and not room_urls:
        sys.exit("This computer is on no network, so nobody could reach it. Connect it first.")

    # A short queue is normal in a full room, and not worth a line for every request.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    tune_memory()
    app = create_app(room_urls[0] if room_urls else None)
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            threads=THREADS,
            connection_limit=CONNECTIONS,
            asyncore_use_poll=True,
            recv_bytes=2**18,  # the default takes a hundred turns of the loop to read a large file
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(f"Port {port} is in use. Try: algoboard --port {port + 1}")
        sys.exit(f"Algoboard cannot listen on {host}, port {port}: {error}")

    own_url = url_of("127.0.0.1" if host == EVERY_INTERFACE else host, port)
    announce(own_url, room_urls)
    # Warming up holds the interpreter, so let the first page go out before it.
    warming = Timer(0.3, warm_up, [app])
    warming.daemon = True
    warming.start()
    if not options.no_browser:
        Thread(target=webbrowser.open, args=[own_url], daemon=True).start()
    server.run()
