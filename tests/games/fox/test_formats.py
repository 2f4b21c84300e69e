import json
import shutil
from pathlib import Path

import cv2
import pytest

from engine.fox import Adjusted, Dealt, Emptied, Setup, Stole
from pi.games import open_config
from pi.games.fox.formats import FoxHeader, StoredReading, TaughtPieces, event_json, parse_event
from pi.games.fox.sim.table import FoxTable
from pi.referee.replay import calibrated_reader, read_frames
from pi.storage.files import StorageError
from pi.storage.recording import Recording
from pi.vision.fox.reader import FoxReader
from pi.vision.fox.reading import FoxReading

# Path-traced renderings. The pieces' outlines derive from Noto Color Emoji (SIL Open Font License).
RECORDINGS = Path(__file__).parents[2] / "vision" / "fox" / "recordings"


def see(path):
    recording = Recording.open(path)
    reader = calibrated_reader(open_config(recording)[1], recording)
    return [{"frame": name, **reading.as_json()} for name, reading in read_frames(recording, reader)]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RECORDINGS / "painted", tmp_path / "recording")


def test_plain_pieces_pushed_together_and_a_hand():
    hand, bags = see(RECORDINGS / "plain")
    assert hand == {"frame": "005.jpg", "clear": False}
    assert bags["bags"] == {
        "Ada": ["cheese", "fish", "sheep"],
        "Ben": ["cheese", "fish", "pig", "sheep"],
        "Chloé": ["fox", "hen", "pig", "snake"],
        "Dara": ["cheese", "goose", "snake"],
    }


def test_painted_pieces_pushed_together():
    (frame,) = see(RECORDINGS / "painted" / "recording.json")
    assert frame["bags"] == {
        "Ada": ["cow", "cow", "hammer"],
        "Ben": ["goose", "horse", "sheep", "sheep"],
        "Chloé": ["cheese", "cow", "hen"],
        "Dara": ["fish", "fox", "hen"],
    }


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda r: r.pop("format"), "no format version"),
        (lambda r: r.update(format=2), "unknown format version"),
        (lambda r: r.pop("setup"), "setup: is missing"),
        (lambda r: r.update(players=["Ada"]), "2 to 4 players"),
        (lambda r: r["setup"]["sheets"].pop("Ben"), "Ben has no sheet"),
        (lambda r: r["setup"]["sheets"]["Ben"].pop(), "setup.sheets.Ben"),
        (lambda r: r["setup"]["sheets"].update(Ben=[[1, 1]] * 4), "do not outline a sheet"),
        (lambda r: r["setup"]["sheets"].update(Ben=[[1e300, 1]] * 4), "outside the photo"),
        (lambda r: r["setup"]["pieces"]["at"].pop("pig"), "the pig is missing"),
        (lambda r: r["setup"]["pieces"]["at"].update(duck=[1, 1]), "'duck' is not a piece"),
        (lambda r: r["setup"]["pieces"]["at"].update(pig=[1, 1]), "no piece where"),
        (lambda r: r["setup"]["pieces"]["at"].update(pig=[1e300, 1]), "no piece where"),
        (lambda r: r["setup"].update(bare="../bare.jpg"), "not a file inside"),
        (lambda r: r["setup"].update(bare="recording.json"), "not a picture"),
        (lambda r: r["timeline"].append({"t": 99, "frame": "gone.jpg"}), "no such picture"),
        (lambda r: r["timeline"].append({"t": 0, "frame": "bare.jpg"}), "time runs backwards"),
        (lambda r: r["timeline"].append({"t": 99}), "exactly one of"),
    ],
)
def test_a_damaged_recording_gets_one_line(folder, damage, words):
    index = json.loads((folder / "recording.json").read_text())
    damage(index)
    (folder / "recording.json").write_text(json.dumps(index))
    with pytest.raises(StorageError, match=words) as caught:
        see(folder)
    assert "\n" not in str(caught.value)


def test_a_frame_of_another_size_is_named(folder):
    cv2.imwrite(str(folder / "003.jpg"), cv2.imread(str(folder / "003.jpg"))[:100])
    with pytest.raises(StorageError, match=r"003\.jpg: The pictures differ in size"):
        see(folder)


def test_a_calibration_survives_storage():
    table = FoxTable(["Ada", "Ben"])
    taught = TaughtPieces.of(table.calibration(), "a test")
    header = FoxHeader(game="master-fox", players=["Ada", "Ben"], goal=15, setup=taught.taps)
    header = FoxHeader.model_validate_json(json.dumps(header.as_json()))
    assert header.rules() == Setup(("Ada", "Ben"), 15)
    reader = FoxReader(TaughtPieces.read(header.setup, taught.photos.__getitem__, "a test").calibration())
    done = table.put("Ben", ["snake", "goose"], 0)
    assert reader.read(table.picture(done)) == table.truth(done)


def test_a_reading_survives_storage():
    reading = FoxReading(True, {"Ada": None, "Ben": ("cow", "hen"), "Cy": ()})
    assert StoredReading.model_validate(reading.as_json()).reading() == reading


@pytest.mark.parametrize(
    ("event", "stored"),
    [
        (Dealt(("hen", "pig", "cow")), {"event": "dealt", "mission": ["hen", "pig", "cow"]}),
        (Emptied({"Ada": ("hen",)}), {"event": "emptied", "bags": {"Ada": ["hen"]}}),
        (Stole("Ada", "Ben", "hen"), {"event": "stole", "thief": "Ada", "victim": "Ben", "piece": "hen"}),
        (Adjusted("Ada", -2), {"event": "adjusted", "player": "Ada", "eggs": -2}),
    ],
)
def test_stored_names_do_not_change(event, stored):
    assert event_json(event) == stored
    assert parse_event(stored) == event


@pytest.mark.parametrize(
    "stored", [{}, [], {"event": []}, {"event": "stole"}, {"event": "dealt", "mission": "hen"}]
)
def test_damaged_events_are_refused(stored):
    with pytest.raises(ValueError, match="event"):
        parse_event(stored)
