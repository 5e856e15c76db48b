"""`algoboard check`: a verdict for every Python file in a folder, with no server running."""

import csv
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import TextIOWrapper
from pathlib import Path

from webapp.runner import loader
from webapp.teaching.checking.check import Verdict
from webapp.teaching.checking.files import check_file
from webapp.teaching.checking.listings import CHECKED_PATHS

HEADINGS = "file", "verdict", "smallest failing input", "link", "message"
WORKERS = 2
MAX_COLUMN = 40  # a longer cell pushes along only its own row
FORMULA_STARTS = "=", "+", "-", "@"


def check_folder(lesson: str, folder: Path, csv_path: Path | None, url: str) -> None:
    path = "/" + lesson.strip("/")
    if path not in CHECKED_PATHS:
        names = ", ".join(each[1:] for each in CHECKED_PATHS)
        sys.exit(f"There is no exercise called {lesson}. Choose from {names}.")
    if not folder.exists():
        sys.exit(f"There is no folder called {folder}.")
    if not (files := handed_in(folder)):
        sys.exit(f"There are no .py files in {folder}.")
    if csv_path and csv_path.suffix.lower() == ".py":
        sys.exit(f"{csv_path} would be written over. Give --csv a name such as marks.csv.")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

    wait_for_runner()
    verdicts = checked(path, [*files.values()])
    rows = [row_of(name, verdict, url) for name, verdict in zip(files, verdicts, strict=True)]
    print_table([(*row[:3], row[4]) for row in [HEADINGS, *rows]])
    counts = Counter(row[1] for row in rows)
    print(f"\n{len(rows)} checked:", ", ".join(f"{n} {name}" for name, n in counts.most_common()))
    if csv_path:
        write_csv(csv_path, rows)


def handed_in(folder: Path) -> dict[str, Path]:
    """By name, from every subfolder but hidden ones. A Mac's zip files add hidden copies."""
    if folder.is_file():
        return {folder.name: folder}
    found = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*.[pP][yY]")}
    names = [name for name in found if "/." not in f"/{name}" and not found[name].is_dir()]
    return {name: found[name] for name in sorted(names, key=str.casefold)}


def wait_for_runner() -> None:
    stage = None
    while True:
        try:
            loader.require(1)
            return
        except loader.RunnerStartingError as starting:
            if stage is None:
                print(starting, file=sys.stderr)
            if stage != (stage := loader.status().stage):
                print(f"Stage {stage + 1} of {loader.STAGES}", file=sys.stderr)
        except loader.RunnerError as error:
            sys.exit(str(error))


def checked(path: str, files: list[Path]) -> Iterator[Verdict]:
    ending = "\r" if sys.stderr.isatty() else "\n"
    workers = ThreadPoolExecutor(WORKERS)
    try:
        for count, verdict in enumerate(workers.map(partial(verdict_on, path), files), 1):
            print(f"Checked {count} of {len(files)}", end=ending, file=sys.stderr, flush=True)
            yield verdict
    finally:
        workers.shutdown(cancel_futures=True)  # Ctrl-C does not wait for the rest


def verdict_on(path: str, file: Path) -> Verdict:
    # A link could name any of the teacher's files, and its text would go into the table.
    if file.is_symlink() or not file.is_file():
        return Verdict("error", ("This is a link or a device, not a file.",))
    try:
        with file.open("rb") as opened:
            return check_file(path, opened)
    except Exception as error:  # one file never stops the rest
        return Verdict("error", (f"It could not be checked: {error}",))


def row_of(name: str, verdict: Verdict, url: str) -> tuple[str, ...]:
    fields = "; ".join(f"{field} = {text}" for field, text in (verdict.input or {}).items())
    link = url.rstrip("/") + verdict.link if verdict.link else ""
    return tuple(map(printable, (name, verdict.verdict, fields, link, verdict.message)))


def printable(text: str) -> str:
    """A file's name or an exception's text could hold a terminal's control codes."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [min(max(map(len, column)), MAX_COLUMN) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def write_csv(path: Path, rows: list[tuple[str, ...]]) -> None:
    """The byte order mark tells Excel the encoding, and an apostrophe that a cell is no formula."""
    cells = [
        ["'" * cell.lstrip().startswith(FORMULA_STARTS) + cell for cell in row] for row in rows
    ]
    try:
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows([HEADINGS, *cells])
    except OSError as error:
        sys.exit(f"{path} could not be written: {error.strerror}. Is it open in a spreadsheet?")
