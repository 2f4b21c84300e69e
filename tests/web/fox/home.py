"""The fox demo's parts with a wound clock: the virtual table, real vision, mock pins, host and journal."""

from contextlib import ExitStack

from pi.cli import boxes
from pi.devices.window import MockWindow
from pi.games.fox.sim.playground import SHEETS, FoxPlayground
from pi.games.fox.sim.table import FoxTable
from pi.host.controls import Remote
from pi.host.doorbell import pairing_for
from pi.host.host import Host
from pi.host.runner import LiveHost
from pi.referee.calls import Crier
from pi.referee.inputs import Seen
from pi.sim.camera import TableCamera
from pi.storage.journal import Journal
from pi.storage.settings import SettingsFile
from pi.words import catalogue
from tests.web.home import Loudspeaker
from web.app import create_app

FRAME_SECONDS = 0.5


class FoxHome(ExitStack):
    """Pictures are taken only in `wait`. While `photo` is set, it is what a lesson sees."""

    def __init__(self, folder, record_to=None, demo=True):
        super().__init__()
        self.now, self.codes, self.photo = 0.0, [], None
        self.sets, loudspeaker = boxes.set_shelf(folder), Loudspeaker()
        self.camera = TableCamera(FoxTable(SHEETS), lambda: self.now)
        journal = self.enter_context(Journal(folder / "journal.sqlite"))
        known = boxes.boxes(boxes.shelf(folder), self.sets).values()
        self.host = Host(journal, known, Crier(loudspeaker), record_to=record_to)
        self.host.open()
        self.live = self.enter_context(LiveHost(self.host, None, loudspeaker, lambda: self.now))
        self.live.picture = lambda: self.camera.latest if self.photo is None else self.photo
        window = self.enter_context(MockWindow(self.live.on_button, self.live.on_window))
        self.playground = FoxPlayground(self.camera, window, self.live)
        self.remote = Remote(self.live, SettingsFile(folder / "settings.json"))
        self.app = create_app(
            self.live,
            words=lambda: catalogue(self.host.language).page,
            door=pairing_for(self.live, folder / "devices.json", self.codes.append),
            controls=self.remote,
            playground=self.playground if demo else None,
            blueprints=boxes.classrooms(self.live, boxes.shelf(folder), self.sets),
        )

    def paired_client(self):
        client = self.app.test_client()
        client.post("/api/pair", json={})
        assert client.post("/api/pair/code", json={"code": self.codes[-1]}).status_code == 204
        return client

    @property
    def state(self):
        return self.live.do(lambda host: host.state())

    def wait(self, seconds, frame_seconds=FRAME_SECONDS):
        for _ in range(round(seconds / frame_seconds)):
            self.live.do(lambda _: setattr(self, "now", self.now + frame_seconds))
            shot = self.camera.shot()
            if reading := self.host.sight.read(shot.picture):
                self.live.last_seen = Seen(reading, shot.taken_at, shot.picture)
                self.live.do(lambda host: host.handle(self.live.last_seen, self.now))
