"""A teacher and a phone, each with its own cookies, who send only what their pages offer."""

import csv
import io

from bs4 import BeautifulSoup

from tests.web.lessons import PARTIAL
from tests.web.pages import fetch, marked, words

# The marked cell is where b meets b, after a met a: it holds 2.
NUMBER = "/lcs/substring?a=ab&b=ab&step=3"
# Reversing 1 2 3 4 5 starts by swapping slots 0 and 4.
SWAP = "/rotate/vector?items=1,2,3,4,5&k=2&method=reversal&step=0"


def hidden_in(form):
    return {field["name"]: field["value"] for field in form.select("input[type=hidden]")}


class Teacher:
    def __init__(self, app):
        self.app, self.client = app, app.test_client()

    def ask(self, address, **more):
        reply = self.client.post("/room/teacher", data={"to": address, **more})
        assert reply.status_code == 303, reply.text
        return self

    def page(self):
        return fetch(self.client, "/room/teacher")

    def read(self, name):
        return words(marked(self.page(), name))

    def buttons(self):
        return [words(button) for button in self.page().select(".commands > form button")]

    def press(self, *labels):
        for label in labels:
            form = next(f for f in self.page().select("#room form") if words(f.button) == label)
            assert self.client.post(form["action"], data=hidden_in(form)).status_code == 303

    def bars(self):
        rows = self.page().select(".bars tr")[1:]
        return {words(row.th): [int(words(cell)) for cell in row.select("td")] for row in rows}

    def rows(self):
        text = self.client.get("/room/teacher/tallies.csv").data.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    def phone(self):
        return Phone(self.app, self.read("room-code"))

    def hear(self, *answers, field="answer"):
        """Each answer comes from a new phone."""
        phones = [self.phone() for _ in answers]
        for phone, answer in zip(phones, answers, strict=True):
            reply = phone.send(**answer if isinstance(answer, dict) else {field: answer})
            assert reply.status_code == 200, reply.text
        return phones


class Phone:
    def __init__(self, app, code):
        self.client, self.address = app.test_client(), f"/room/{code}"
        self.reload()

    def reload(self):
        self.page = fetch(self.client, self.address).find(id="seat")
        return self.page

    def poll(self):
        reply = self.client.get(self.page.select_one("[hx-get]")["hx-get"], headers=PARTIAL)
        if reply.status_code == 200:
            self.page = BeautifulSoup(reply.text, "lxml")
        return reply

    def send(self, **fields):
        form = self.page.find(id="answer")
        return self.client.post(form["action"], data=hidden_in(form) | fields, headers=PARTIAL)
