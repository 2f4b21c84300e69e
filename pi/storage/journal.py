"""The journal: every game's events, in SQLite. See docs/formats.md."""

import hashlib
import json
import logging
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from pi.storage.files import StorageError, make_folder, reason, set_aside

log = logging.getLogger(__name__)

_Json = Mapping[str, Any]
_SMALLEST_PAGE = 512
_GAMES = "SELECT id, started, header, photos, day FROM games"
_EVENTS = "SELECT number, event FROM events WHERE game = ? ORDER BY number"

# Step N takes a journal from version N to N + 1. Released steps are never edited.
MIGRATIONS = (
    """
    CREATE TABLE pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
        header TEXT NOT NULL,
        photos TEXT NOT NULL,
        day TEXT REFERENCES pictures
    );
    CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        event TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
    """,
    "CREATE TABLE resumed (game INTEGER NOT NULL REFERENCES games)",
)


class JournalBusyError(StorageError):
    """Another referee has this journal."""


@dataclass(frozen=True)
class SavedGame:
    """`photos` and `baseline` are keys for `Journal.picture`.

    `baseline` shows the table as it was set up, which vision needs to tell what has changed since.
    """

    id: int
    started: str
    header: _Json
    photos: Mapping[str, str]
    baseline: str | None
    events: Sequence[_Json]


class Journal:
    """For one referee at a time, from any of its threads."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.was_damaged = False
        self._warned: set[int] = set()
        self._turn = threading.Lock()
        make_folder(file.parent)
        self._lock = FileLock(file.with_suffix(".lock"), thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout as error:
            raise JournalBusyError(file, "another referee is using it; stop that one first") from error
        except OSError as error:
            raise StorageError(file, reason(error)) from error
        try:
            self._db = self._open()
        except BaseException:
            self._lock.release()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()
        self._lock.release()

    def begin(self, header: _Json, photos: Mapping[str, bytes], baseline: bytes | None) -> int:
        with self._transaction():
            digests = {name: self._keep_picture(data) for name, data in photos.items()}
            row = (json.dumps(header), json.dumps(digests), baseline and self._keep_picture(baseline))
            self._db.execute("DELETE FROM resumed")
            added = self._db.execute("INSERT INTO games (header, photos, day) VALUES (?, ?, ?)", row)
        assert added.lastrowid is not None
        return added.lastrowid

    def append(self, game: int, first: int, events: Sequence[_Json]) -> None:
        """Store events, numbered from `first`. They are on the disk when this returns."""
        rows = [(game, number, json.dumps(event)) for number, event in enumerate(events, first)]
        with self._transaction():
            self._db.executemany("INSERT OR REPLACE INTO events VALUES (?, ?, ?)", rows)

    def mark_resumed(self, game: int) -> None:
        """Make a game the `last_played`, until another begins."""
        with self._transaction():
            self._db.execute("DELETE FROM resumed")
            self._db.execute("INSERT INTO resumed VALUES (?)", (game,))

    def last_played(self) -> int | None:
        query = "SELECT coalesce(max(id) FILTER (WHERE id IN resumed), max(id)) FROM games"
        game: int | None = self._rows(query, ())[0][0]
        return game

    def games(self, *, newest: int = -1, only: int | None = None) -> Iterator[SavedGame]:
        """Newest first. A damaged one is skipped, with a warning, and is still among the `starts`."""
        listing = f"{_GAMES} WHERE :only IS NULL OR id = :only ORDER BY id DESC LIMIT :newest"
        for row in self._rows(listing, {"only": None if only is None else str(only), "newest": newest}):
            if saved := _saved_game(row, self._rows(_EVENTS, row[:1])):
                yield saved
            elif row[0] not in self._warned:
                self._warned.add(row[0])
                log.warning("%s: game %d is damaged, and cannot be read", self.file, row[0])

    def starts(self) -> dict[int, str | None]:
        """When each game began, damaged or not, newest first. None if even that cannot be read."""
        rows = self._rows("SELECT id, started FROM games ORDER BY id DESC", ())
        return {game: _moment(started) for game, started in rows}

    def picture(self, digest: str) -> bytes:
        for (data,) in self._rows("SELECT data FROM pictures WHERE digest = ?", (digest,)):
            if isinstance(data, bytes) and hashlib.sha256(data).hexdigest() == digest:
                return data
        raise StorageError(self.file, "a picture in it is missing or damaged")

    def delete(self, game: int) -> bool:
        """Forget a game, and the pictures that only it used. Returns whether there was one."""
        with self._transaction():
            self._db.execute("DELETE FROM events WHERE game = ?", (str(game),))
            deleted = self._db.execute("DELETE FROM games WHERE id = ?", (str(game),)).rowcount
            self._db.execute("""
                DELETE FROM pictures WHERE digest NOT IN (
                    SELECT day FROM games WHERE day IS NOT NULL
                    UNION SELECT value FROM games, json_each(iif(json_valid(photos), photos, '{}'))
                )
            """)
        return bool(deleted)

    def _rows(self, query: str, values: Sequence[object] | Mapping[str, object]) -> list[Any]:
        with self._transaction():
            return self._db.execute(query, values).fetchall()

    def _keep_picture(self, data: bytes) -> str:
        digest = hashlib.sha256(data).hexdigest()
        self._db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (digest, data))
        return digest

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with self._turn, self._db:
                yield
        except sqlite3.Error as error:
            raise StorageError(self.file, str(error)) from error

    def _open(self) -> sqlite3.Connection:
        try:
            try:
                return self._connect()
            except sqlite3.OperationalError:
                raise  # a full disk or a missing permission, not damage
            # SQLite's own message may quote the bad byte.
            except (sqlite3.DatabaseError, UnicodeDecodeError) as damage:
                aside = set_aside(self.file, "-wal", "-shm").name
                log.warning("%s is damaged (%s). It is kept as %s.", self.file, damage, aside)
                self.was_damaged = True
                return self._connect()
        except (sqlite3.Error, OSError) as error:
            raise StorageError(self.file, f"the journal cannot be opened: {error}") from error

    def _connect(self) -> sqlite3.Connection:
        _check_size(self.file)
        db = sqlite3.connect(self.file, check_same_thread=False)
        # Or one bad byte would fail a whole query, and not just its own game.
        db.text_factory = bytes
        try:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise StorageError(self.file, f"journal version {version} is from a newer release; update")
            _check_pages(db)
            db.execute("PRAGMA journal_mode = WAL")
            # With less than FULL, a power cut can lose a ruling that the table has already heard.
            db.execute("PRAGMA synchronous = FULL")
            for reached, step in enumerate(MIGRATIONS[version:], version + 1):
                db.executescript(f"BEGIN; {step}; PRAGMA user_version = {reached}; COMMIT;")
            _check_tables(db)
        except BaseException:
            db.close()
            raise
        return db


def count_damaged(file: Path) -> int:
    """How many games cannot be read. It changes nothing, and raises `sqlite3.Error` for a damaged file."""
    _check_size(file)
    with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as db:
        db.text_factory = bytes
        _check_pages(db)
        _check_tables(db)
        return sum(
            not _saved_game(row, db.execute(_EVENTS, row[:1]).fetchall()) for row in db.execute(_GAMES)
        )


def _check_size(file: Path) -> None:
    """SQLite takes an emptied file for a new database."""
    if file.is_file() and file.stat().st_size < _SMALLEST_PAGE:
        raise sqlite3.DatabaseError("the file has been emptied")


def _check_pages(db: sqlite3.Connection) -> None:
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != b"ok":
        raise sqlite3.DatabaseError(verdict.decode(errors="replace").splitlines()[-1])


def _check_tables(db: sqlite3.Connection) -> None:
    """A bad byte in the name of a table or a column passes SQLite's own check."""
    try:
        for query in (_GAMES, "SELECT game, number, event FROM events", "SELECT digest, data FROM pictures"):
            db.execute(f"{query} LIMIT 0")
        if db.execute("PRAGMA user_version").fetchone() != (1,):
            db.execute("SELECT game FROM resumed")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise
        raise sqlite3.DatabaseError(str(error)) from error


def _moment(stored: bytes) -> str | None:
    try:
        datetime.fromisoformat(started := stored.decode())
    except (ValueError, AttributeError):
        return None
    return started


def _saved_game(row: Sequence[Any], events: Sequence[tuple[int, bytes]]) -> SavedGame | None:
    """None if it is damaged."""
    game, stamp, header, photos, day = row
    if not (started := _moment(stamp)) or [number for number, _ in events] != list(range(len(events))):
        return None
    try:
        header, photos, *played = ({**json.loads(text)} for text in (header, photos, *(e for _, e in events)))
        return SavedGame(game, started, header, photos, day and day.decode(errors="replace"), played)
    except (ValueError, TypeError, AttributeError, RecursionError):
        return None
