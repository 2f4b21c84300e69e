"""The chant is running, and the raccoons move."""

from pi.games.heist.context import Context, Phase
from pi.games.heist.phases import between, freeze
from pi.referee.inputs import FLAP_SECONDS
from pi.referee.state import Meaning

LATE_SECONDS = (1.0, 10.0, 30.0)


class Chanting(Phase):
    """Started by the window, it lasts until that opens. Started by the button, it ends on time."""

    name = "chant"

    def __init__(self, context: Context, by_window: bool) -> None:
        super().__init__(context)
        self._seconds = context.chant_seconds
        context.services.call_log.chant(context.line("chant"), self._seconds, context.now)
        self.ends_at = context.now + self._seconds
        self._by_window = by_window
        if context.shut_at is None:
            context.note_start()
        context.shut_at = None
        context.lifts.expect(self.ends_at)
        context.begin_play()

    @property
    def meaning(self) -> Meaning:
        return Meaning("freeze" if self.context.now >= self.ends_at else None)

    def press(self) -> Phase | None:
        # The way on if the switch misses the opening.
        return self._call_freeze(self.context.now) if self.context.now >= self.ends_at else None

    def close(self) -> None:
        self._by_window, self.context.shut_at = True, None

    def open(self) -> Phase:
        context = self.context
        if context.lasted_a_chant(self.since):
            if context.lifts.put_back:
                # That was a pick: the switch missed an opening, and the raccoons have moved twice.
                context.excused.update(context.game.raccoons)
            context.lifts.expect(context.now, freeze=True)
            # A slightly early opening takes no time from the raccoons.
            return freeze.Freeze(context, max(context.now, self.ends_at))
        context.hush()
        if self.waited <= 2 * FLAP_SECONDS:
            return between.Between(context)
        context.say("too-early")
        return between.Between(context, unsettled=True)

    def step(self) -> Phase | None:
        if not self._by_window and self.context.now >= self.ends_at:
            return self._call_freeze(self.ends_at)
        self.prompt("open-up", tuple(self._seconds + late for late in LATE_SECONDS))
        return None

    def after_pause(self) -> Phase:
        return between.chant_again(self.context)

    def _call_freeze(self, at: float) -> Phase:
        self.context.say("freeze")
        self.context.lifts.expect(at, freeze=True)
        return freeze.Freeze(self.context, at)
