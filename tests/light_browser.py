"""What a browser does on the wire, cheaply enough to run hundreds beside the server."""

import asyncio
import gzip
import re
from functools import cache
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen

CONNECTIONS = 6
# What Chrome sends over plain http.
HEADERS = (
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/117.0.0.0 Mobile Safari/537.36\r\n"
    "Accept: */*\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: en-GB,en;q=0.9\r\n"
    "Connection: keep-alive\r\n"
)


@cache
def assets_of(url):
    """The paths of the files that a page links to, and of all that its scripts import."""
    with urlopen(url) as page:
        found = list(dict.fromkeys(re.findall(r'="(/static/[^"#]+)', page.read().decode())))
    for path in found:
        with urlopen(urljoin(url, path)) as asset:
            imports = re.findall(r'(?:from|import) ?"(\.[^"]+)"', asset.read().decode())
        found += {urljoin(path, name) for name in imports} - {*found}
    return found


class Reply(NamedTuple):
    status: int
    body: bytes
    is_gzipped: bool

    @property
    def text(self):
        return (gzip.decompress(self.body) if self.is_gzipped else self.body).decode()


class LightBrowser:
    """It opens up to six connections as it needs them, keeps them, and reuses the latest."""

    def __init__(self, url):
        self.address = urlsplit(url)
        self.kept = []
        self.slots = asyncio.Semaphore(CONNECTIONS)

    async def open(self, target, assets):
        """Load a page with an empty cache, and return every status."""
        page = await self.send(target)
        return [page, *await asyncio.gather(*map(self.send, assets))]

    async def send(self, target, body="", headers=""):
        """The status."""
        return (await self.fetch(target, body, headers)).status

    async def fetch(self, target, body="", headers=""):
        """A kept connection that turns out to be closed is dropped for another."""
        request = (
            f"{'POST' if body else 'GET'} {target} HTTP/1.1\r\nHost: {self.address.netloc}\r\n"
            f"{HEADERS}{headers}"
            + (f"Content-Length: {len(body.encode())}\r\n\r\n{body}" if body else "\r\n")
        ).encode()
        async with self.slots:
            while self.kept:
                try:
                    return await self._exchange(*self.kept.pop(), request)
                except (ConnectionError, asyncio.IncompleteReadError):
                    continue
            opened = await asyncio.open_connection(self.address.hostname, self.address.port)
            return await self._exchange(*opened, request)

    async def _exchange(self, reader, writer, request):
        try:
            writer.write(request)
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            body = b""
            if length := re.search(rb"content-length: (\d+)", head):
                body = await reader.readexactly(int(length[1]))
            elif b"chunked" in head:
                while size := int(await reader.readline(), 16):
                    body += (await reader.readexactly(size + 2))[:-2]
                await reader.readline()
        except BaseException:
            writer.close()
            raise
        self.kept.append((reader, writer))
        return Reply(int(head[9:12]), body, b"content-encoding: gzip" in head)

    def close(self):
        while self.kept:
            self.kept.pop()[1].close()
