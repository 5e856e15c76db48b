"""File in, file out through `POST /life.rle`, against bgolly doing the same job."""

import random
import tempfile
import urllib.request
from itertools import product
from pathlib import Path
from statistics import median

from webapp.life.formats import read_pattern, write_plaintext, write_rle
from webapp.life.pattern import Pattern

from . import golly
from .measuring import milliseconds, warm_server

RUNS = 15


def upload_request(url, data, generations=0):
    part = "--edge\r\nContent-Disposition: form-data; name="
    head = f'{part}"gen"\r\n\r\n{generations}\r\n{part}"file"; filename="soup"\r\n\r\n'
    return urllib.request.Request(
        f"{url}/life.rle",
        head.encode() + data + b"\r\n--edge--\r\n",
        {"Content-Type": "multipart/form-data; boundary=edge"},
    )


def upload(server, data, generations=0):
    with urllib.request.urlopen(upload_request(server.url, data, generations), timeout=60) as reply:
        return reply.read()


def convert(source, generations, target, algorithm="QuickLife"):
    """QuickLife is Golly's better algorithm on every one of these soups."""
    golly.run(algorithm, source, generations, "-q", "-q", "-o", target)


def soups(server, folder, seed):
    print("| soup | generations | bgolly, ms | ours, ms | speed-up |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    source, target = folder / "in.rle", folder / "out.rle"
    for side, generations in product((200, 500, 1000), (1, 100, 1000)):
        ours, theirs = [], []
        for run in range(RUNS):
            data = write_rle(Pattern(golly.soup(side, seed + run))).encode()
            source.write_bytes(data)
            theirs.append(milliseconds(convert, source, generations, target))
            ours.append(milliseconds(upload, server, data, generations))
        reply = read_pattern(upload(server, data, generations))
        assert golly.same_shape(reply, read_pattern(target.read_bytes()))
        ours, theirs = median(ours), median(theirs)
        print(f"| {side} | {generations:,} | {theirs:.1f} | {ours:.1f} | {theirs / ours:.1f}x |")


def large_files(folder, seed):
    """About 2 MB in each format."""
    picture = write_plaintext(Pattern(golly.soup(1400, seed)))
    yield "RLE", write_rle(Pattern(golly.soup(1260, seed) * (2, 1)))
    yield "plaintext", picture
    yield "Life 1.05", "#Life 1.05\n#P\n" + picture.split("\n", 1)[1].replace("O", "*")
    yield "Life 1.06", "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in golly.soup(730, seed))
    (folder / "in.rle").write_text(write_rle(Pattern(golly.soup(1300, seed))))
    convert(folder / "in.rle", 0, folder / "out.mc", "HashLife")
    yield "macrocell", (folder / "out.mc").read_text()


def main() -> None:
    if not golly.INSTALLED:
        print(golly.MISSING)
        return
    seed = random.randrange(10**6)
    print(f"Medians of {RUNS} new soups, from seed {seed}. bgolly's time includes its start.\n")
    with warm_server() as server, tempfile.TemporaryDirectory() as folder:
        soups(server, Path(folder), seed)
        print("\n| format | MB | opened and sent back, ms |\n| --- | ---: | ---: |")
        for name, text in large_files(Path(folder), seed):
            time_taken = milliseconds(upload, server, text.encode())
            print(f"| {name} | {len(text) / 1e6:.1f} | {time_taken:.0f} |")
