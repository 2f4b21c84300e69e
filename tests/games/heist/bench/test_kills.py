from pi.games.heist.bench import kills as benchmark
from pi.storage.journal import Journal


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
