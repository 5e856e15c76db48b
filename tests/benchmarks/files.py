"""File in, file out through `POST /life.rle`, against bgolly, by processor time."""

import random
import tempfile
import time
import urllib.request
from itertools import product
from pathlib import Path
from statistics import geometric_mean, mean

import psutil

from webapp.life import loader
from webapp.life.formats import read_pattern, write_plaintext, write_rle
from webapp.life.pattern import Pattern

from . import golly
from .measuring import warm_server

RUNS = 15
LONG_ENOUGH = 0.5  # seconds; another process's time is counted in ticks of 10 ms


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


def upload_milliseconds(server, files, generations=0):
    """The processor time of the server and of this client, for one upload."""
    parent = psutil.Process(server.pid)
    processes = [parent, *parent.children(recursive=True)]

    def seconds():
        return time.process_time() + sum(sum(process.cpu_times()[:2]) for process in processes)

    start, uploads = seconds(), 0
    while not uploads or seconds() - start < LONG_ENOUGH:
        for data in files:
            upload(server, data, generations)
        uploads += len(files)
    return 1000 * (seconds() - start) / uploads


def soups(server, folder, seed):
    print("| soup | generations | bgolly, ms | ours, ms | speed-up |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    source, target, ratios = folder / "in.rle", folder / "out.rle", []
    for side, generations in product((200, 500, 1000), (1, 100, 1000)):
        files = [write_rle(Pattern(golly.soup(side, seed + run))).encode() for run in range(RUNS)]
        seconds = []
        for data in files:
            source.write_bytes(data)
            seconds.append(golly.processor_seconds(convert, source, generations, target)[1])
        ours, theirs = upload_milliseconds(server, files, generations), 1000 * mean(seconds)
        reply = read_pattern(upload(server, files[-1], generations))
        assert golly.same_shape(reply, read_pattern(target.read_bytes()))
        ratios.append(theirs / ours)
        print(f"| {side} | {generations:,} | {theirs:.1f} | {ours:.1f} | {ratios[-1]:.1f}x |")
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}x, least {min(ratios):.1f}x.")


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
    loader.require()  # so that the soups are written by compiled code
    seed = random.randrange(10**6)
    print(f"Means over {RUNS} new soups, from seed {seed}.")
    print("bgolly's time includes its start, and ours includes the HTTP client's.\n")
    with warm_server() as server, tempfile.TemporaryDirectory() as folder:
        soups(server, Path(folder), seed)
        print("\n| format | MB | opened and sent back, ms |\n| --- | ---: | ---: |")
        for name, text in large_files(Path(folder), seed):
            time_taken = upload_milliseconds(server, [text.encode()])
            print(f"| {name} | {len(text) / 1e6:.1f} | {time_taken:.0f} |")
