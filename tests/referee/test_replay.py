from pi.games.heist.game import HeistGame
from pi.host.host import Host
from pi.referee.calls import CallLog
from pi.referee.replay import Replay
from pi.storage.journal import Journal
from pi.storage.recording import Recording


def play(game, tmp_path):
    with Journal(tmp_path / "journal.sqlite") as journal:
        host = Host(journal, [game], CallLog(), record_to=tmp_path / "evening")
        host.open(game.configure({"board": None, "players": [{"colour": "blue"}, {"colour": "pink"}]}))
        host.handle(None, 1.0)
        host.command({"do": "press"})
        host.handle(None, 5.0)
        host.command({"do": "result", "gnawing": ["pink"]})
        host.stop()
        (played,) = journal.games()
    return played


def replay(game, folder):
    recording = Recording.open(folder)
    again = Replay(game.open(recording.header, recording.read, "evening"), recording)
    again.run(lambda frames: None)
    return recording.header, again.events


def test_a_game_played_without_a_camera_replays_to_the_same_rulings(tmp_path):
    game = HeistGame()
    played = play(game, tmp_path)
    header, events = replay(game, tmp_path / "evening")
    assert game.summary(header, events).detail() == game.summary(played.header, played.events).detail()
    assert len(events) == 2


def test_a_misspelt_command_is_passed_over_with_a_warning(tmp_path, caplog):
    game, index = HeistGame(), tmp_path / "evening" / "recording.json"
    play(game, tmp_path)
    index.write_text(index.read_text().replace('"result"', '"resutl"'))
    _, events = replay(game, index)
    assert len(events) < 2
    assert "passed over the command at 5 s" in caplog.text
