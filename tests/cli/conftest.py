import json
import shutil

import pytest
from click.testing import CliRunner

from pi.cli import main
from pi.games.heist.sim.demo import teach_table
from pi.games.heist.sim.table import HeistTable
from pi.storage.files import encode_jpeg


@pytest.fixture(scope="session")
def stills(tmp_path_factory):
    """One round in three pictures: pink hides behind A2 and is found."""
    folder, table = tmp_path_factory.mktemp("stills"), HeistTable(ten_spots=True)
    config = teach_table(table, ["blue", "pink"], 10, 3)
    frames = {"0.jpg": table.picture(0)}
    frames["1.jpg"] = table.picture(table.move("pink", "A2", 1) + 1)
    frames["2.jpg"] = table.picture(table.lift("A2", 10) + 1)
    for name, data in {
        **config.photos,
        **{name: encode_jpeg(frame) for name, frame in frames.items()},
    }.items():
        (folder / name).write_bytes(data)
    timeline = [
        {"t": 0, "frame": "0.jpg"},
        {"t": 3, "window": "closed"},
        {"t": 5, "frame": "1.jpg"},
        {"t": 6, "window": "open"},
        {"t": 9, "frame": "2.jpg"},
    ]
    (folder / "recording.json").write_text(
        json.dumps({"format": 1, **config.header, "timeline": timeline, "end": 12})
    )
    return folder


@pytest.fixture
def recording(stills, tmp_path):
    return shutil.copytree(stills, tmp_path / "recording")


@pytest.fixture
def run():
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
