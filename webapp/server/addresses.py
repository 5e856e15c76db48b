"""Where the server listens, and how other devices reach it."""

import socket
import sys
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
BACKLOG = 4096  # a room that scans one QR code connects all at once


def listen(host: str, port: int) -> socket.socket:
    """A listening socket, on the host's IPv4 address if it has one."""
    family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    # Windows and macOS let one program have a port on loopback while another has it on every
    # interface, and one of the two then gets no visits. Binding the other address finds that out.
    other = {LOOPBACK: EVERY_INTERFACE, EVERY_INTERFACE: LOOPBACK}.get(str(address[0]))
    if other and sys.platform != "linux":
        with socket.socket() as probe:
            # On macOS this ignores connections that are closing; on Windows it would ignore all.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((other, port))
    return socket.create_server(address, family=family, backlog=BACKLOG)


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
