"""A family playing Master Fox: the real host and journal, a wound clock, and scripted readings."""

from contextlib import ExitStack
from functools import cache

from pi.games.fox.formats import TaughtPieces
from pi.games.fox.game import FoxGame
from pi.games.fox.library import SetLibrary
from pi.games.fox.sim.demo import SHEETS
from pi.games.fox.sim.table import FoxTable
from pi.host.host import Host
from pi.referee.calls import CallLog
from pi.referee.inputs import Gesture, TimedReading
from pi.storage.journal import Journal
from pi.vision.fox.reading import FoxReading

FRAME_SECONDS = 0.25
PLAYERS = ["Ada", "Ben", "Cleo"]
MISSION = HEN, PIG, COW = ("hen", "pig", "cow")


@cache
def taught():
    return TaughtPieces.of(FoxTable(SHEETS).calibration(), "a test")


class _CallLog(CallLog):
    def __init__(self):
        super().__init__()
        self.lines = []

    def say(self, line, *rest):
        self.lines.append(line)
        return super().say(line, *rest)


class ScriptedTable(ExitStack):
    """`sheets` is what the camera reads, unless `view` is set. Another in the same folder resumes."""

    def __init__(self, folder, camera=True, **start_options):
        super().__init__()
        library = SetLibrary(folder / "fox-sets")
        set_id = library.entries()[0].id if library.entries() else library.save("Ours", taught())
        self.game, self.call_log, self.now, self._heard = FoxGame(folder), _CallLog(), 0.0, 0
        config = self.game.configure({"players": PLAYERS, "set": set_id if camera else None} | start_options)
        self.sheets = dict.fromkeys(config.settings.players, ())
        self.view, self.camera = None, camera
        self.journal = self.enter_context(Journal(folder / "journal.sqlite"))
        self.host = Host(self.journal, [self.game], self.call_log)
        self.callback(self.host.stop)
        self.host.open(config)
        self.wait(0.5)

    @property
    def state(self):
        return self.host.state().as_json(self.now)

    @property
    def phase(self):
        return self.state["phase"]

    @property
    def eggs(self):
        return [player["score"] for player in self.state["players"]]

    def heard(self):
        """What has been said since this was last asked."""
        lines, self._heard = self.call_log.lines[self._heard :], len(self.call_log.lines)
        return " ".join(line.text for line in lines)

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.now += FRAME_SECONDS
            reading = self.view or FoxReading(True, dict(self.sheets))
            self.host.handle(TimedReading(reading, self.now) if self.camera else None, self.now)

    def listen(self):
        self.wait(max(0, self.call_log.quiet_at - self.now) + FRAME_SECONDS)

    def press(self):
        self.host.handle(Gesture.PRESS, self.now)

    def hold(self):
        self.host.handle(Gesture.HOLD, self.now)

    def tell(self, do, **facts):
        self.host.command({"do": do, **facts})

    def lay(self, seconds=6, **sheets):
        self.sheets.update(sheets)
        self.wait(seconds)

    def stop(self, mission=MISSION):
        """From between rounds to just after STOP."""
        self.lay(2, **dict.fromkeys(self.sheets, ()))
        self.tell("cards", mission=mission)
        self.press()
        self.wait(4)
        self.press()
        self.heard()

    def round(self, **bags):
        """Up to the first theft, or else the scores."""
        self.stop()
        self.lay(**bags)
        self.press()

    def skip_to(self, round):
        """Through rounds in which nobody scores."""
        while self.state["round"] < round:
            self.round(Ada=["fish"])
        self.heard()
