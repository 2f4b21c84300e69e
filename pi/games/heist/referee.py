"""The referee of Garden Heist."""

from collections.abc import Callable, Sequence

from engine import Event, Game
from engine.heist.routes import shifts
from pi.audio.phrases import Line
from pi.games.heist import corrections
from pi.games.heist.context import Phase, Sitting
from pi.games.heist.cover import Cover
from pi.games.heist.options import Terms
from pi.games.heist.phases import start
from pi.games.heist.phases.chant import Chant
from pi.games.heist.state import board_json, links_json, public_json, shift_json
from pi.referee.context import Stage
from pi.referee.inputs import Gesture, Json, Seen
from pi.referee.phase import AskResume
from pi.referee.referee import Referee
from pi.vision.heist.reading import Reading


class HeistReferee(Referee[Sitting]):
    """For a new game, or one that was cut off after the `earlier` events."""

    def __init__(
        self,
        terms: Terms,
        stage: Stage,
        earlier: Sequence[Event] | None = None,
        keep_path: Callable[[str, str], None] = lambda a, b: None,
    ) -> None:
        sitting = Sitting(terms, stage, earlier or (), keep_path)
        self._cover = Cover(sitting)
        self._told: tuple[int, Json | None] = 0, None
        super().__init__(start.Check(sitting) if earlier is None else AskResume(sitting, start.go_on))

    @property
    def game(self) -> Game:
        """With its secrets: not for the page or the voice."""
        return self.sitting.game

    @property
    def over(self) -> bool:
        return bool(self.game.winners)

    @property
    def has_secrets(self) -> bool:
        return (self.sitting.begun or isinstance(self.phase, AskResume)) and not self.over

    @property
    def between_rounds(self) -> bool:
        # Behind a shut window the table may be playing a round, chant or no chant.
        return super().between_rounds and (self.over or not self.sitting.window_closed)

    def secrets(self) -> Json:
        game, watch = self.game, self.sitting.watch
        raccoons = [
            {
                "colour": player,
                "name": self.sitting.names.get(player),
                "piece": game.piece(player),
                "place": game.places.get(player),
                "sure": player not in game.doubts,
                "seen": watch.last_place(game.piece(player)),
                "moves": [] if game.awaiting_pick else list(game.legal_moves(player)),
            }
            for player in game.raccoons
        ]
        board = game.setup.board
        return {"raccoons": raccoons, "board": {**board_json(board), "links": links_json(board)}}

    def _complaint(self) -> Line | None:
        return super()._complaint() or self._cover.complaint

    def _public(self) -> Json:
        sitting, phase = self.sitting, self.phase
        countdown = None
        if isinstance(phase, Chant) and not self.paused:
            remaining = round(max(0.0, phase.ends_at - sitting.now), 3)
            countdown = {"seconds": sitting.chant_seconds, "remaining": remaining}
        return {
            **public_json(sitting.view, sitting.names),
            "countdown": countdown,
            "robot": sitting.terms.robot,
            "robot_pick": sitting.robot_pick,
            "robot_shift": self._robot_shift(),
            "spot_names": dict(sitting.terms.spot_names),
            "ten_spots": sitting.terms.ten_spots,
            "window_closed": sitting.window_closed,
            "can_undo": sitting.history.can_undo,
            "can_overrule": corrections.open_to_appeal(sitting),
        }

    def _robot_shift(self) -> Json | None:
        """The shift just ended, with what the robot suspected, until the next chant has been judged."""
        sitting, game = self.sitting, self.game
        if not sitting.terms.robot or game.awaiting_pick or not (game.rounds and game.rounds[-1].ended_shift):
            return None
        if self._told[0] != len(sitting.events):
            last = shifts(sitting.terms.setup, sitting.events)[-1]
            self._told = len(sitting.events), shift_json(last, sitting.terms)
        return self._told[1]

    def _note(self, seen: Seen[Reading]) -> None:
        sitting = self.sitting
        sitting.watch.note(seen, sitting.now)
        sitting.lifts.note(seen)
        picked = sitting.lifts.begun or not self.game.awaiting_pick
        if sitting.trail and picked and sitting.shut_at is None and self.phase.shown_as in ("pick", "ready"):
            sitting.trail.note(seen.reading)
        # Nothing is said over the chant, or between it and the verdict.
        self._cover.check(may_speak=self.phase.shown_as in ("starting", "ready", "pick") and not self.paused)

    def _answer(self, gesture: Gesture) -> None:
        sitting = self.sitting
        if gesture == Gesture.CLOSE:
            sitting.window_closed, sitting.shut_at = True, sitting.now
            sitting.note_start()
        elif gesture == Gesture.OPEN:
            sitting.window_closed = False
        super()._answer(gesture)
        if gesture == Gesture.OPEN or self.paused:
            sitting.shut_at = None

    def _correct(self, command: Json) -> Phase | None:
        phase = corrections.carry_out(command, self.phase)
        self.sitting.trail = None
        return phase
