from pi.games.heist.game import HeistBox
from pi.host.host import Host
from pi.referee.calls import Crier
from pi.referee.replay import Replay
from pi.storage.journal import Journal
from pi.storage.recording import Recording


def play(box, tmp_path):
    with Journal(tmp_path / "journal.sqlite") as journal:
        host = Host(journal, [box], Crier(), record_to=tmp_path / "evening")
        host.open(box.plan({"board": None, "players": [{"colour": "blue"}, {"colour": "pink"}]}))
        host.handle(None, 1.0)
        host.command({"do": "press"})
        host.handle(None, 5.0)
        host.command({"do": "result", "gnawing": ["pink"]})
        host.stop()
        (played,) = journal.games()
    return played


def replay(box, folder):
    recording = Recording.open(folder)
    again = Replay(box.open(recording.header, recording.read, "evening"), recording)
    again.run(lambda frames: None)
    return recording.header, again.events


def test_a_game_played_without_a_camera_replays_to_the_same_rulings(tmp_path):
    box = HeistBox()
    played = play(box, tmp_path)
    header, events = replay(box, tmp_path / "evening")
    assert box.story(header, events).detail() == box.story(played.header, played.events).detail()
    assert len(events) == 2


def test_a_misspelt_command_is_passed_over_with_a_warning(tmp_path, caplog):
    box, index = HeistBox(), tmp_path / "evening" / "recording.json"
    play(box, tmp_path)
    index.write_text(index.read_text().replace('"result"', '"resutl"'))
    _, events = replay(box, index)
    assert len(events) < 2
    assert "passed over the command at 5 s" in caplog.text
