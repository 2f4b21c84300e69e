"""The box between and around games. Like a referee, it reads no clock and starts no thread."""

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pi.audio.phrases import Line, Phrases
from pi.host.reader import Sight
from pi.host.writer import Scribe
from pi.referee.calls import Crier
from pi.referee.context import Stage
from pi.referee.game import Box, Plan
from pi.referee.gestures import Button, Gestures, Switch
from pi.referee.inputs import Gesture, Json, Seen
from pi.referee.referee import Referee
from pi.storage.files import StorageError
from pi.storage.journal import Journal, SavedGame
from pi.words import ENGLISH, RefusalError

log = logging.getLogger(__name__)

STATE_FORMAT = 1
ANSWER_SECONDS = 30.0


@dataclass(frozen=True)
class _Question:
    line: Line
    yes: Gesture
    then: Callable[[], None]
    until: float


class Host:
    """Seats a referee for each game. With none seated, a press starts `next_plan`.

    Whoever wires it up may set `greet` (says how to reach the page), `switch_off` and `on_seat`.
    """

    def __init__(
        self,
        journal: Journal,
        boxes: Iterable[Box],
        crier: Crier,
        *,
        now: float = 0.0,
        language: str = ENGLISH,
        has_camera: bool = True,
        record_to: Path | None = None,
    ) -> None:
        self.journal, self.crier, self.now = journal, crier, now
        self.boxes: Mapping[str, Box] = {box.name: box for box in boxes}
        self.referee: Referee[Any] | None = None
        self.next_plan: Plan | None = None
        self.language, self.words = language, Phrases(language)
        self.greet: Callable[[], None] = lambda: None
        self.switch_off: Callable[[], None] | None = None
        self.on_seat: Callable[[Plan, Phrases], None] = lambda plan, words: None
        self.trouble: str | None = None  # the box's own, shown unless the game has one
        self.behind = 0.0  # seconds for which what is being handled has had to wait
        self._has_camera, self._record_to = has_camera, record_to
        self._gestures = Gestures()
        self._scribe: Scribe | None = None
        self._question: _Question | None = None

    @property
    def sight(self) -> Sight | None:
        return self._scribe.sight if self._scribe else None

    @property
    def in_play(self) -> bool:
        return self.referee is not None and self.referee.sitting.begun and not self.referee.over

    @property
    def between_rounds(self) -> bool:
        return self.referee is None or self.referee.between_rounds

    @property
    def game_id(self) -> int | None:
        """The seated game's place in the journal, once it has one."""
        return self._scribe.game if self._scribe else None

    def last_game(self) -> tuple[Plan, SavedGame] | None:
        """The newest game in the journal. One that cannot be read is left as it is, with a warning."""
        try:
            for saved in self.journal.games(newest=1):
                box = self.boxes[saved.header["game"]]
                box.story(saved.header, saved.events)
                photos = {name: self.journal.picture(digest) for name, digest in saved.photos.items()}
                return box.open(
                    saved.header, photos.__getitem__, f"{self.journal.file}, game {saved.id}"
                ), saved
        except (StorageError, ValueError, KeyError, TypeError) as error:
            log.warning("The last game cannot be read, so a new one begins (%s)", error)
        return None

    def open(self, plan: Plan | None = None, *, resume: bool = True) -> None:
        """Offer an unfinished game, or else start `plan`, or else offer the last game once more."""
        last = self.last_game() if resume else None
        self.next_plan = plan
        if last and not self.boxes[last[1].header["game"]].story(last[1].header, last[1].events).over:
            self._seat(*last)
        elif plan:
            self.start(plan)
        else:
            self.next_plan = last[0].again(last[1].events) if last else None
            self._welcome()

    def start(self, plan: Plan) -> None:
        self.crier.hush(self.now)
        self._seat(plan, None)
        self.next_plan = None

    def stop(self) -> None:
        """Clear the table. The journal keeps the game as far as it got."""
        if self._scribe:
            self.next_plan = self.next_plan or self._scribe.plan.again(self._scribe.events)
            self._scribe.close()
        self.referee = self._scribe = None

    def handle(self, happening: Seen[Any] | Button | Switch | Gesture | None, now: float) -> None:
        """`None` only lets time pass."""
        self.now = max(now, self.now)
        if self._question and now >= self._question.until:
            self._question = None
        # Or a slow memory card would turn a press into a hold.
        happened = now - self.behind
        if due := self._gestures.tick(happened):
            self._answer(due)
        if isinstance(happening, Button | Switch):
            happening = self._gestures.edge(happening, happened)
        if isinstance(happening, Gesture):
            self._answer(happening)
        else:
            self._pass_on(happening)

    def command(self, command: Json) -> None:
        """What a paired page asks for. Raises `RefusalError`."""
        match command:
            case {"do": "press" | "hold" as gesture}:
                self._answer(Gesture(gesture))
            case {"do": "window", "closed": bool(closed)}:
                self.handle(Switch(closed), self.now)
            case {"do": "stop"}:
                self.stop()
                self.crier.hush(self.now)
                self._welcome()
            case {"do": "switch-off"} if self.switch_off:
                self._switch_off()
            case _ if self.referee and self._scribe:
                self._scribe.witness(command, self.now)
                self.referee.command(command, self.now)
            case _:
                raise RefusalError("command-not-now")

    def ask(self, line: Line, then: Callable[[], None], yes: Gesture = Gesture.PRESS) -> None:
        """A question of the box's own. Only its `yes` gesture is kept from the game."""
        self._question = _Question(line, yes, then, self.now + ANSWER_SECONDS)
        self.crier.say(line, self.now)

    def withdraw_question(self) -> None:
        self._question = None

    def say(self, key: str, **parts: Line) -> None:
        self.crier.say(self.words.line(key, **parts), self.now)

    def speak(self, language: str) -> None:
        self.language, self.words = language, Phrases(language)
        if self.referee:
            self.referee.sitting.speak(language)

    def state(self) -> dict[str, object]:
        """Everything that anyone may see."""
        state: dict[str, object] = {"format": STATE_FORMAT, "language": self.language}
        if self.referee and self._scribe:
            state |= {"game": self._scribe.plan.header["game"], **self.referee.state()}
        else:
            state |= {"game": None, "phase": "welcome", "question": None, "can_repeat": bool(self.next_plan)}
        state["trouble"] = state.get("trouble") or self.trouble
        if self._question:
            state["question"] = self._question.line.text
        return state | self.crier.as_json(self.now)

    def _seat(self, plan: Plan, saved: SavedGame | None) -> None:
        if self._scribe:
            self._scribe.close()
        scribe = Scribe(self.journal, plan, saved, self._record_to)
        stage = Stage(self.now, self.crier, scribe, self.language, self._has_camera and bool(plan.photos))
        self._scribe, self.referee = scribe, plan.referee(stage, saved.events if saved else None)
        self.on_seat(plan, self.referee.sitting.words)

    def _answer(self, gesture: Gesture) -> None:
        question = self._question
        if question and gesture == question.yes:
            self._question = None
            self.crier.hush(self.now)
            question.then()
            return
        if question and question.yes == Gesture.PRESS:
            # The table has moved on, and its next press is meant for the game.
            self._question = None
        if gesture == Gesture.LONG_HOLD and self.switch_off:
            self.crier.hush(self.now)
            self.ask(self.words.line("ask-switch-off"), self._switch_off)
        elif question and question.yes == Gesture.PRESS and gesture == Gesture.HOLD:
            self.crier.hush(self.now)
        elif self.referee:
            self._pass_on(gesture)
        elif gesture == Gesture.PRESS and self.next_plan:
            self.start(self.next_plan)
        elif gesture in (Gesture.PRESS, Gesture.HOLD):
            self.crier.hush(self.now)
            self.greet()

    def _pass_on(self, happening: Seen[Any] | Gesture | None) -> None:
        if self.referee is None or self._scribe is None:
            return
        self._scribe.witness(happening, self.now)
        self.referee.handle(happening, self.now)
        if self.referee.sitting.done:
            self.stop()
            assert self.next_plan is not None
            self.start(self.next_plan)

    def _welcome(self) -> None:
        self.say("welcome-again" if self.next_plan else "welcome")

    def _switch_off(self) -> None:
        assert self.switch_off is not None
        self.stop()
        self.say("switching-off")
        self.switch_off()
