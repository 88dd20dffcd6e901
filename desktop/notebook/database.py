"""The notebook's SQLite file: its versions, and what happens when it is damaged or too new."""

import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from desktop.notebook.files import set_aside
from judge_core.errors import JudgeError
from judge_core.i18n import Message, msg

Result = TypeVar("Result")

# One script for each format version. Once released, a script never changes: add another.
MIGRATIONS = (
    """
    CREATE TABLE questions (
        id TEXT PRIMARY KEY, asked_at TEXT NOT NULL, question TEXT NOT NULL, answer TEXT NOT NULL,
        follows TEXT, sources TEXT NOT NULL, citations TEXT NOT NULL, folded TEXT NOT NULL
    );
    CREATE INDEX questions_by_time ON questions (asked_at);
    CREATE TABLE results (id TEXT PRIMARY KEY, zipped_json BLOB NOT NULL);
    CREATE TABLE marks (
        id INTEGER PRIMARY KEY AUTOINCREMENT, ref TEXT NOT NULL, edition TEXT, fingerprint TEXT,
        bookmarked INTEGER NOT NULL, note TEXT NOT NULL, saved_at TEXT NOT NULL
    );
    CREATE TABLE penalties (
        id INTEGER PRIMARY KEY AUTOINCREMENT, event TEXT NOT NULL, day INTEGER NOT NULL, round INTEGER NOT NULL,
        table_name TEXT NOT NULL, player TEXT NOT NULL, infraction TEXT NOT NULL, ref TEXT NOT NULL,
        penalty TEXT NOT NULL, extension_minutes INTEGER NOT NULL, note TEXT NOT NULL, edition TEXT
    );
    CREATE TABLE state (key TEXT PRIMARY KEY, json TEXT NOT NULL)
    """,
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_LOCK_WAIT_SECONDS = 10


class NotebookError(JudgeError):
    """The notebook cannot be read or written. What it held is still on disk."""


class _ForeignFileError(Exception):
    """A database that no version of this app made."""


class Database:
    """Each call has its own connection and is one transaction, so any thread or process may make it."""

    def __init__(self, path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
        self.path = path
        self.damage: Message | None = None  # Set once a damaged file has been set aside.
        self.on_damage: Callable[[Message], object] | None = None
        self._migrations = migrations
        self._lock = threading.Lock()

    def run(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """Do the work. When this returns, what it wrote is on disk."""
        with self._lock:
            try:
                try:
                    return self._transact(work)
                except (sqlite3.DatabaseError, _ForeignFileError) as error:
                    if not _is_damage(error):
                        raise
                self._replace_damaged_file()
                return self._transact(work)
            except (sqlite3.Error, OSError) as error:
                message = msg("The notebook at {path} cannot be used: {reason}", path=self.path, reason=error)
                raise NotebookError(message) from error

    def _transact(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=_LOCK_WAIT_SECONDS)) as connection:
            connection.row_factory = sqlite3.Row
            if self._version(connection) < len(self._migrations):
                self._migrate(connection)
            with connection:
                return work(connection)

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._migrations):
            raise NotebookError(
                msg("The notebook was written by a newer version of this app and is left untouched. Update the app.")
            )
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            version = self._version(connection)  # Another process may have got here first.
            if version <= 0 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise _ForeignFileError
            for script in self._migrations[max(version, 0) :]:
                # Not executescript, which would commit halfway.
                for statement in script.split(";"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(self._migrations)}")

    def _replace_damaged_file(self) -> None:
        kept = set_aside(self.path)
        self.damage = msg(
            "The notebook was damaged. It is kept as {path}, and what could still be read is in a new one.", path=kept
        )
        if self.on_damage:
            self.on_damage(self.damage)
        self._transact(lambda connection: _salvage(kept, connection))


def _is_damage(error: Exception) -> bool:
    return isinstance(error, _ForeignFileError) or getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def _salvage(damaged: Path, fresh: sqlite3.Connection) -> None:
    """Copy each table's rows from both ends, as far as the damage lets us."""
    tables = fresh.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'").fetchall()
    with closing(sqlite3.connect(f"{damaged.as_uri()}?immutable=1", uri=True)) as old:
        # Lets SQLite read a file that is shorter than its header says.
        old.execute("PRAGMA writable_schema = ON")
        for (table,) in tables:
            for direction in ("ASC", "DESC"):
                with suppress(sqlite3.DatabaseError):
                    for row in old.execute(f"SELECT * FROM {table} ORDER BY rowid {direction}"):
                        fresh.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
