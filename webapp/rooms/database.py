"""The SQLite file, which any number of threads and processes may share."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

import platformdirs
from filelock import FileLock

from webapp.rooms import limits
from webapp.rooms.errors import UnavailableError

VERSION = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    key_hash BLOB NOT NULL UNIQUE,
    used REAL NOT NULL
);
CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used again, so no late vote can match it
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    address TEXT NOT NULL,
    prompt TEXT NOT NULL,
    back TEXT NOT NULL,
    asked REAL NOT NULL,
    vote INTEGER NOT NULL DEFAULT 1,
    stage TEXT NOT NULL DEFAULT 'open',
    picked INTEGER
);
CREATE INDEX questions_by_room ON questions (room);
CREATE TABLE answers (
    id INTEGER PRIMARY KEY,
    question INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    vote INTEGER NOT NULL,
    seat_hash BLOB NOT NULL,
    text TEXT NOT NULL,
    label TEXT NOT NULL,
    is_right INTEGER,
    size INTEGER NOT NULL,
    feedback TEXT NOT NULL,
    UNIQUE (question, vote, seat_hash)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
PAGE_BYTES = 4096
BUSY_SECONDS = 10


def default_path() -> Path:
    folder = os.environ.get("ALGOBOARD_DATA") or platformdirs.user_data_path("algoboard", False)
    return Path(folder) / "rooms.sqlite3"


class Database:
    """One connection writes and another reads, so that no poll waits for the disk.

    Each is opened on first use, and so after any fork.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._locks = {"read": Lock(), "write": Lock()}
        self._connections: dict[str, sqlite3.Connection] = {}

    def read(self, query: str, *values: object) -> list[Any]:
        """Reading never makes the file."""
        if not self._connections and not os.path.exists(self.path):
            return []
        with self._connection("read") as connection:
            return connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._connection("write") as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def erase_log(self) -> None:
        """The write-ahead log still holds what has been deleted."""
        with self._connection("write") as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _connection(self, purpose: str) -> Iterator[sqlite3.Connection]:
        with self._locks[purpose]:
            try:
                if purpose not in self._connections:
                    self._connections[purpose] = self._connect()
                yield self._connections[purpose]
            except (OSError, sqlite3.DatabaseError) as error:
                cause = getattr(error, "strerror", error)  # students see this, so it has no path
                raise UnavailableError(
                    f"Algoboard cannot keep rooms in its data folder ({cause}). Whoever runs it "
                    "can name another folder in ALGOBOARD_DATA. Everything else still works."
                ) from error

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self.path, BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            # SQLite does not wait for a busy file when it changes the journal's mode.
            with FileLock(f"{self.path}.lock"):
                version = connection.execute("PRAGMA user_version").fetchone()[0]
                if version > VERSION:
                    raise UnavailableError("A newer Algoboard saved these rooms. Upgrade this one.")
                if not version:
                    connection.executescript(f"PRAGMA journal_mode = WAL; {SCHEMA}")
            # With NORMAL, a commit outlives the process at once, and reaches the disk soon after.
            connection.executescript(
                "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                f"PRAGMA max_page_count = {limits.MAX_STORE_BYTES // PAGE_BYTES};"
            )
        except BaseException:
            connection.close()
            raise
        return connection
