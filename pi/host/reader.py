"""A game's vision, as the camera's thread uses it."""

import logging

from pi.errors import RefereeError
from pi.host import allocator
from pi.referee.game import Eyes, Plan
from pi.referee.inputs import View
from pi.vision.heist.calibration import Picture

log = logging.getLogger(__name__)


class Sight:
    """All learning is left to the thread that reads, since it takes seconds on a small Pi."""

    def __init__(self, plan: Plan) -> None:
        self.day: Picture | None = None
        self._plan: Plan | None = plan if plan.photos else None
        self._eyes: Eyes | None = None

    def read(self, picture: Picture) -> View | None:
        """`None` if this game has no use for pictures. Set `day` to have it learned first."""
        try:
            if self._plan:
                plan, self._plan = self._plan, None
                self._eyes = plan.eyes()
                allocator.give_back()
            if self._eyes and self.day is not None:
                day, self.day = self.day, None
                self._eyes.start_day(day)
                allocator.give_back()
        except RefereeError as error:
            log.warning("The table could not be learned: %s", error)
        return self._eyes.read(picture) if self._eyes else None
