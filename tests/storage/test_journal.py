import sqlite3
from contextlib import closing

import pytest

from pi.storage.files import StorageError
from pi.storage.journal import Journal, JournalBusyError

HEADER = {"game": "any"}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "journal.sqlite"


def test_an_event_is_in_the_file_as_soon_as_it_is_appended(file):
    with Journal(file) as journal, closing(sqlite3.connect(file)) as other:
        journal.append(journal.begin(HEADER, {}, None), 0, [{"event": "undone"}])
        assert other.execute("SELECT event FROM events").fetchall() == [('{"event": "undone"}',)]
        assert other.execute("PRAGMA user_version").fetchone() == (2,)


def test_pictures_are_kept_once_and_go_with_the_last_game_that_uses_them(file):
    with Journal(file) as journal:
        first, second = (journal.begin(HEADER, {"bare.jpg": b"bare"}, day) for day in (b"monday", b"friday"))
        friday, monday = journal.games()
        journal.delete(first)
        assert (journal.picture(friday.photos["bare.jpg"]), journal.picture(friday.baseline)) == (
            b"bare",
            b"friday",
        )
        with pytest.raises(StorageError):
            journal.picture(monday.baseline)
        journal.delete(second)
        assert journal.begin(HEADER, {}, None) > second


def test_a_second_referee_is_turned_away(file):
    with Journal(file), pytest.raises(JournalBusyError):
        Journal(file)


def test_a_journal_from_a_newer_release_is_left_alone(file):
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(StorageError, match="version 99"):
        Journal(file)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[:1], lambda data: data.replace(b"header TEXT", b"hXader TEXT")],
)
def test_an_emptied_or_unusable_journal_is_reported_and_kept(file, spoil):
    with Journal(file) as journal:
        assert not journal.was_damaged
    file.write_bytes(spoil(file.read_bytes()))
    with Journal(file) as journal:
        assert journal.was_damaged
        assert journal.begin(HEADER, {}, None) == 1
    assert file.with_name("journal.sqlite.damaged-1").exists()


def test_a_rotten_picture_is_not_given_out(file):
    with Journal(file) as journal:
        journal.begin(HEADER, {}, b"the table as it was")
    file.write_bytes(file.read_bytes().replace(b"as it was", b"as it wXs"))
    with Journal(file) as journal, pytest.raises(StorageError, match="damaged"):
        journal.picture(next(journal.games()).baseline)
