"""The memory card fills up or rots, and the referee is killed."""

import contextlib
from types import SimpleNamespace

from pi.doctor import computer as storage
from pi.games.heist.bench import kills as benchmark
from pi.storage.files import StorageError
from pi.storage.journal import Journal


def fill(journal):
    """SQLite itself then reports a full disk."""
    journal._db.execute("PRAGMA max_page_count = 1")
    with contextlib.suppress(StorageError):
        for number in range(10_000):
            journal.append(0, number, [{}])


def test_the_disk_is_full_and_nothing_is_lost_once_there_is_room(switch_on, pi, monkeypatch):
    pi.start()
    pi.play_round()
    with monkeypatch.context() as full:
        fill(pi.journal)
        full.setattr(storage.shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
        pi.play_round()
        pi.until(lambda: pi.heard("card is full"))
        assert pi.heard("I cannot save") == 1
        assert "card is full" in pi.state["trouble"]
    pi.journal._db.execute("PRAGMA max_page_count = 100000")
    score = pi.play_round()
    pi.close()
    assert switch_on().score == score


def test_a_damaged_database_is_set_aside_and_never_overwritten(computer, switch_on):
    file = computer.data / "journal.sqlite"
    for number in (1, 2):
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(b"rot %d " % number * 500)
        with switch_on() as pi:
            pi.until(lambda: pi.heard("I put them aside"))
            assert "damaged" in pi.state["trouble"]
            assert "journal.sqlite.damaged-1" in pi.doctor.examine("storage").facts["file"].name
            pi.start()
            assert pi.play_round() > 0
            pi.until(lambda: pi.state["trouble"] is None)
    kept = [aside.read_bytes()[:5] for aside in sorted(computer.data.glob("*.damaged-?"))]
    assert kept == [b"rot 1", b"rot 2"]


def test_kills_lose_no_announced_event():
    figures = benchmark.kills(8)
    assert (figures["lost"], figures["damaged"], figures["resumed"]) == (0, 0, 8)
    assert figures["announced"] >= 8


def test_the_kills_would_catch_a_journal_that_writes_late():
    assert benchmark.kills(4, player=play_with_a_late_journal)["lost"] > 0


def play_with_a_late_journal(file, seed, line):
    append, held = Journal.append, []

    def append_five_late(journal, *entry):
        if len(held) == 5:
            append(journal, *held.pop(0))
        held.append(entry)

    Journal.append = append_five_late
    benchmark.play_for_ever(file, seed, line)
