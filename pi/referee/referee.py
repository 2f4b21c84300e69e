"""A referee of one game: a function of its inputs and of the times that it is told. It reads no clock."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from engine import OutOfTurnError, RulesError
from pi.audio.phrases import Line
from pi.referee.context import Sitting
from pi.referee.eyesight import Eyesight
from pi.referee.inputs import Gesture, Json, Seen
from pi.referee.phase import AskResume, Phase
from pi.words import RefusalError

_S = TypeVar("_S", bound=Sitting)


class Referee(ABC, Generic[_S]):
    """Runs a game's phases, and does what is the same in every game. Not thread-safe."""

    def __init__(self, first: Phase[_S]) -> None:
        self.sitting = first.sitting
        self.phase = first
        self.paused = False
        self._eyesight = Eyesight(self.sitting)

    @property
    @abstractmethod
    def over(self) -> bool:
        """Whether the game has its winners."""

    @property
    @abstractmethod
    def has_secrets(self) -> bool:
        """Whether a picture of the table would give something away."""

    @property
    def between_rounds(self) -> bool:
        """Whether no ruling hangs on the pictures just now."""
        return self.phase.shown_as in ("starting", "ready", "over")

    @abstractmethod
    def secrets(self) -> Json:
        """What only the view behind the warning may show."""

    @abstractmethod
    def _public(self) -> Json:
        """The game's own part of `state`."""

    @abstractmethod
    def _note(self, seen: Seen[Any]) -> None:
        """Take in a reading."""

    @abstractmethod
    def _correct(self, command: Json) -> Phase[_S] | None:
        """Carry out one of the game's own commands, and give the phase that follows."""

    def handle(self, happening: Seen[Any] | Gesture | None, now: float) -> None:
        """`None` only lets time pass."""
        self.sitting.now = max(now, self.sitting.now)
        self._step()
        if isinstance(happening, Seen):
            self.sitting.latest = happening
            self._note(happening)
        elif happening:
            self._answer(happening)
        if happening:
            self._step()
        self._eyesight.check()

    def command(self, command: Json, now: float) -> None:
        """What a paired page asks for. Raises `RefusalError`."""
        self.handle(None, now)
        match command:
            case {"do": "repeat"}:
                self.sitting.stage.crier.repeat(now)
            case {"do": "pause", "on": bool(on)}:
                self._pause(on)
            case _ if isinstance(self.phase, AskResume):
                raise RefusalError("command-not-now")
            case _:
                try:
                    self.phase = self._correct(command) or self.phase
                except OutOfTurnError as error:
                    raise RefusalError("command-not-now") from error
                except RulesError as error:
                    raise RefusalError("command-invalid", cause=str(error)) from error
        self._step()

    def state(self) -> Json:
        """Everything that anyone may see."""
        question, trouble = self.phase.question, self._complaint()
        return {
            "phase": self.phase.shown_as,
            "paused": self.paused,
            "blind": self.sitting.blind,
            "question": question.text if question else None,
            "trouble": trouble.text if trouble else None,
            **self._public(),
        }

    def _complaint(self) -> Line | None:
        """What keeps the camera from seeing."""
        return self._eyesight.complaint

    def _answer(self, gesture: Gesture) -> None:
        sitting, phase = self.sitting, self.phase
        if self.paused:
            self._pause(gesture != Gesture.PRESS)
        elif (
            gesture == Gesture.PRESS
            and not phase.busy_with_button
            and sitting.now < sitting.stage.crier.quiet_at
        ):
            sitting.hush()
        else:
            handlers = {
                Gesture.PRESS: phase.press,
                Gesture.HOLD: phase.hold,
                Gesture.CLOSE: phase.close,
                Gesture.OPEN: phase.open,
            }
            self.phase = (handlers[gesture]() if gesture in handlers else None) or phase

    def _pause(self, on: bool) -> None:
        if on == self.paused:
            return
        self.paused = on
        self.sitting.hush()
        self.sitting.say("paused" if on else "resumed")
        if not on:
            self.phase = self.phase.after_pause()

    def _step(self) -> None:
        while not self.paused and (following := self.phase.step()) and following is not self.phase:
            self.phase = following
