"""The chant is running, and the raccoons move."""

from pi.games.heist.context import Phase, Sitting
from pi.games.heist.phases import between, freeze, undo
from pi.referee.gestures import FLAP_SECONDS

LATE_SECONDS = (1.0, 10.0, 30.0)


class Chant(Phase):
    """Started by the window, it lasts until that opens. Started by the button, it ends on time."""

    name = "chant"

    def __init__(self, sitting: Sitting, *, by_window: bool) -> None:
        super().__init__(sitting)
        self._seconds = sitting.chant_seconds
        sitting.stage.crier.chant(sitting.line("chant"), self._seconds, sitting.now)
        self.ends_at = sitting.now + self._seconds
        self._by_window = by_window
        if sitting.shut_at is None:
            sitting.note_start()
        sitting.shut_at = None
        sitting.lifts.expect(self.ends_at)
        sitting.begin_day()

    def press(self) -> Phase | None:
        # The way on if the switch misses the opening.
        return self._call_freeze(self.sitting.now) if self.sitting.now >= self.ends_at else None

    def close(self) -> None:
        self._by_window, self.sitting.shut_at = True, None

    def open(self) -> Phase:
        sitting = self.sitting
        if sitting.lasted_a_chant(self.since):
            if sitting.lifts.put_back:
                # That was a pick: the switch missed an opening, and the raccoons have moved twice.
                sitting.excused.update(sitting.game.raccoons)
            sitting.lifts.expect(sitting.now, freeze=True)
            # A slightly early opening takes no time from the raccoons.
            return freeze.Freeze(sitting, max(sitting.now, self.ends_at))
        sitting.hush()
        if self.waited <= 2 * FLAP_SECONDS:
            return between.Between(sitting)
        sitting.say("too-early")
        return between.Between(sitting, unsettled=True)

    def step(self) -> Phase | None:
        if not self._by_window and self.sitting.now >= self.ends_at:
            return self._call_freeze(self.ends_at)
        self.prompt("open-up", tuple(self._seconds + late for late in LATE_SECONDS))
        return None

    def after_pause(self) -> Phase:
        return undo.chant_again(self.sitting)

    def _call_freeze(self, at: float) -> Phase:
        self.sitting.say("freeze")
        self.sitting.lifts.expect(at, freeze=True)
        return freeze.Freeze(self.sitting, at)
