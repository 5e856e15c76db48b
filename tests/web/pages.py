"""Read a reply as a page, not as a string."""

import gzip
import re
from posixpath import dirname, normpath

from bs4 import BeautifulSoup


def fetch(client, path, status=200, **query):
    reply = client.get(path, query_string=query or None)
    assert reply.status_code == status
    return BeautifulSoup(reply.text, "lxml")


def marked(page, name):
    return page.find(attrs={"data-testid": name})


def words(element):
    return " ".join(element.get_text().split())


def script_weight(client, path):
    """Gzipped bytes of a page's scripts, and of all that they import."""
    waiting = [script["src"] for script in fetch(client, path).select("script")]
    sizes = {}
    while waiting:
        if (url := waiting.pop()) not in sizes:
            source = client.get(url)
            sizes[url] = len(gzip.compress(source.data))
            imports = re.findall(r'(?:from|import) ?"(\.[^"]+)"', source.text)
            waiting += [normpath(f"{dirname(url)}/{name}") for name in imports]
    return sum(sizes.values())
