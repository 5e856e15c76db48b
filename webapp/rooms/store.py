"""Rooms, their questions and the answers. A room's current question is its latest.

A `key` is the teacher's secret, and a `seat` is a student's. Only their hashes are kept.
"""

import secrets
import sqlite3
from hashlib import sha256
from pathlib import Path
from time import time
from typing import Literal, NamedTuple

from webapp.rooms import limits
from webapp.rooms.database import Database
from webapp.rooms.errors import ClosedError, RoomError, UnavailableError

CODE_DIGITS = 6
RESUME_SECONDS = 30 * 60  # asking an open question again within this keeps its answers
SWEEP_SECONDS = 3600
CURRENT = "SELECT MAX(id) FROM questions WHERE room ="


class Question(NamedTuple):
    id: int
    address: str  # says what is asked; see kinds.py
    back: str
    vote: int  # 2 after Ask again
    stage: Literal["open", "tally", "answer"]
    picked: int | None  # the answer that the teacher has put on the projector

    @property
    def state(self) -> str:
        """It changes whenever the phones must."""
        return f"{self.id}-{self.vote}-{self.stage}"


class Room(NamedTuple):
    code: str
    question: Question | None

    @property
    def state(self) -> str:
        return self.question.state if self.question else "waiting"


class Answer(NamedTuple):
    text: str  # enough to show it again
    label: str  # answers with one label are counted together
    is_right: bool | None = None  # None where any answer will do
    size: int = 0
    feedback: str = ""  # for its sender alone


class Group(NamedTuple):
    """The answers that have one label. The `id` and `text` are those of the first."""

    id: int
    text: str
    label: str
    is_right: bool | None
    size: int
    students: int


def key_hash(key: str) -> bytes:
    return sha256(key.encode()).digest()


def seat_hash(seat: str, question: Question) -> bytes:
    """It differs from question to question, so the file cannot link one student's answers."""
    return sha256(f"{question.id} {seat}".encode()).digest()[:16]


def expiry() -> float:
    return time() - limits.KEPT_DAYS * 24 * 3600


class Store:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self._next_sweep = 0.0

    def room(self, code: str) -> Room | None:
        return self._room("code", code)

    def room_of(self, key: str) -> Room | None:
        return self._room("key_hash", key_hash(key))

    def _room(self, column: str, value: object) -> Room | None:
        rows = self.database.read(
            "SELECT code, id, address, back, vote, stage, picked FROM rooms "
            f"LEFT JOIN questions ON id = ({CURRENT} code) WHERE {column} = ? AND used > ?",
            value,
            expiry(),
        )
        for code, *question in rows:
            return Room(code, Question(*question) if question[0] else None)
        return None

    def erase_expired(self) -> None:
        if self.database.read("SELECT 1 FROM rooms WHERE used <= ?", cutoff := expiry()):
            with self.database.transaction() as sql:
                sql.execute("DELETE FROM rooms WHERE used <= ?", [cutoff])
            self.database.erase_log()

    def sweep(self) -> None:
        """Cheap enough to call on every request."""
        if time() >= self._next_sweep:
            self._next_sweep = time() + SWEEP_SECONDS
            self.erase_expired()

    # The teacher

    def ask(self, key: str, address: str, prompt: str, back: str) -> None:
        """The first question opens the room."""
        self.erase_expired()
        with self.database.transaction() as sql:
            own = sql.execute("SELECT code FROM rooms WHERE key_hash = ?", [key_hash(key)])
            [code] = own.fetchone() or [open_room(sql, key)]
            mark_used(sql, code)
            resumed = sql.execute(
                f"UPDATE questions SET back = ? WHERE id = ({CURRENT} ?) "
                "AND address = ? AND stage = 'open' AND asked > ?",
                [back, code, address, time() - RESUME_SECONDS],
            )
            if resumed.rowcount:
                return
            if count(sql, "questions WHERE room = ?", code) >= limits.MAX_QUESTIONS:
                raise RoomError(
                    f"A room holds {limits.MAX_QUESTIONS:,} questions. On your room's page, "
                    "download the tallies and then clear them. Its code stays the same."
                )
            sql.execute(
                "INSERT INTO questions (room, address, prompt, back, asked) VALUES (?, ?, ?, ?, ?)",
                [code, address, prompt, back, time()],
            )

    def move_on(self, room: Room, to: Question) -> None:
        """Nothing happens if the question has moved on since `room` was read."""
        assert room.question
        with self.database.transaction() as sql:
            mark_used(sql, room.code)
            sql.execute(
                "UPDATE questions SET vote = ?, stage = ?, picked = ? "
                "WHERE id = ? AND vote = ? AND stage = ?",
                [to.vote, to.stage, to.picked, to.id, room.question.vote, room.question.stage],
            )

    def clear(self, room: Room) -> None:
        with self.database.transaction() as sql:
            mark_used(sql, room.code)
            sql.execute("DELETE FROM questions WHERE room = ?", [room.code])
        self.database.erase_log()

    def delete(self, room: Room) -> None:
        with self.database.transaction() as sql:
            sql.execute("DELETE FROM rooms WHERE code = ?", [room.code])
        self.database.erase_log()

    def answered(self, question: Question) -> int:
        query = "SELECT COUNT(*) FROM answers WHERE question = ? AND vote = ?"
        return int(self.database.read(query, question.id, question.vote)[0][0])

    def tally(self, question_id: int, vote: int) -> list[Group]:
        """Commonest first."""
        rows = self.database.read(
            "SELECT MIN(id), text, label, is_right, size, COUNT(*) FROM answers "
            "WHERE question = ? AND vote = ? GROUP BY label ORDER BY 6 DESC, 1",
            question_id,
            vote,
        )
        return [Group(*row) for row in rows]

    def history(self, room: Room) -> list[tuple[int, float, str, str, int]]:
        """Each question's id, time, address, prompt and number of votes."""
        query = "SELECT id, asked, address, prompt, vote FROM questions WHERE room = ? ORDER BY id"
        return self.database.read(query, room.code)

    # A student

    def answer_of(self, seat: str, question: Question) -> Answer | None:
        rows = self.database.read(
            "SELECT text, label, is_right, size, feedback FROM answers "
            "WHERE question = ? AND vote = ? AND seat_hash = ?",
            question.id,
            question.vote,
            seat_hash(seat, question),
        )
        return Answer(*rows[0]) if rows else None

    def record(self, seat: str, room: Room, answer: Answer) -> None:
        """It replaces this seat's earlier answer, if the vote is still open as it is written."""
        assert room.question
        vote = room.question.id, room.question.vote
        place = *vote, seat_hash(seat, room.question)
        with self.database.transaction() as sql:
            is_open = f"id = ? AND vote = ? AND stage = 'open' AND id = ({CURRENT} ?)"
            if not count(sql, f"questions WHERE {is_open}", *vote, room.code):
                raise ClosedError
            others = count(
                sql, "answers WHERE question = ? AND vote = ? AND seat_hash != ?", *place
            )
            if others >= limits.MAX_SEATS:
                raise RoomError(f"This vote is full: it takes {limits.MAX_SEATS:,} answers.")
            sql.execute(
                "REPLACE INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", [*place, *answer]
            )


def count(sql: sqlite3.Connection, rows: str, *values: object) -> int:
    return int(sql.execute(f"SELECT COUNT(*) FROM {rows}", values).fetchone()[0])


def mark_used(sql: sqlite3.Connection, code: str) -> None:
    sql.execute("UPDATE rooms SET used = ? WHERE code = ?", [time(), code])


def open_room(sql: sqlite3.Connection, key: str) -> str:
    if count(sql, "rooms") >= limits.MAX_ROOMS:
        raise UnavailableError(
            f"This server holds {limits.MAX_ROOMS:,} rooms, and all are in use. "
            f"A room goes when it has not been used for {limits.KEPT_DAYS} days."
        )
    while True:
        code = str(secrets.choice(range(10 ** (CODE_DIGITS - 1), 10**CODE_DIGITS)))
        room = code, key_hash(key), time()
        if sql.execute(
            "INSERT INTO rooms VALUES (?, ?, ?) ON CONFLICT (code) DO NOTHING", room
        ).rowcount:
            return code
