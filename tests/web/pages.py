"""Read a reply as a page, not as a string."""

from bs4 import BeautifulSoup


def fetch(client, path, status=200, **query):
    reply = client.get(path, query_string=query or None)
    assert reply.status_code == status
    return BeautifulSoup(reply.text, "lxml")


def marked(page, name):
    return page.find(attrs={"data-testid": name})


def words(element):
    return " ".join(element.get_text().split())
