"""Where a parent teaches boards and looks after them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import ClassVar

from engine import PIECES
from engine.heist.setup import finish_line_for
from pi.games.heist.formats import TaughtBoard
from pi.games.heist.library import FARTHEST_FINISH, PLAYER_COUNTS, BoardLibrary
from pi.games.heist.teaching.checks import advice
from pi.games.heist.teaching.draft import Draft
from pi.games.heist.teaching.propose import Photos
from pi.games.heist.teaching.top_view import SIDE, TopView, point
from pi.games.heist.teaching.wizard import PHOTO_STEPS, Step, Wizard, check_playable
from pi.referee.inputs import Json
from pi.storage.bundle import LONGEST_NAME
from pi.storage.files import StorageError, encode_jpeg
from pi.teaching import Command, Teaching
from pi.vision.arrays import Point
from pi.words import RefusalError

# Top views are shown this much larger than they are measured, for a phone's fine screen.
_TOP_VIEW_ZOOM = 2
# Beyond any photo's size, and within what arithmetic on pixels can hold.
_FARTHEST_PX = 100_000
# A parent who is setting up the table is not looking at the phone.
_SPOKEN = {
    Step.AIM: "teach-say-aim",
    Step.BARE: "teach-say-bare",
    Step.READY: "teach-say-ready",
    Step.RACCOONS: "teach-say-raccoons",
    Step.CORNERS: "teach-say-check",
}


class Reopen(Command):
    """Go through a saved board's stone paths and finish lines again."""

    board: str

    def apply(self, teaching: "HeistTeaching") -> None:
        library = teaching.library
        try:
            teaching.wizard = Wizard.reopening(library.entry(self.board), library.taught(self.board))
        except StorageError as error:
            raise RefusalError("shelf-damaged", cause=str(error)) from error


class TakePhoto(Command):
    """With `anyway`, it is kept whatever seems wrong with it."""

    step: str
    anyway: bool

    def apply(self, teaching: "HeistTeaching") -> None:
        if self.step not in PHOTO_STEPS:
            raise RefusalError(teaching.stale)
        teaching.at(self.step).take(teaching.live().copy(), self.anyway)
        teaching.announce()


class Forward(Command):
    """The stone paths are left only once they are `confirmed`."""

    step: str
    confirmed: bool

    def apply(self, teaching: "HeistTeaching") -> None:
        teaching.at(self.step).forward(self.confirmed)
        teaching.announce()


class _Position(Command):
    """In pixels of the photo for the corners and the path, and of the top view for spots."""

    x: float
    y: float

    @property
    def at(self) -> Point:
        if not (abs(self.x) < _FARTHEST_PX and abs(self.y) < _FARTHEST_PX):
            raise RefusalError("error-field", name="x, y")
        return self.x, self.y


class MoveCorner(_Position):
    corner: int

    def apply(self, teaching: "HeistTeaching") -> None:
        wizard = teaching.at(Step.CORNERS)
        wizard.draft.move_corner(self.corner, wizard.in_photo(self.at))


class MovePath(_Position):
    def apply(self, teaching: "HeistTeaching") -> None:
        wizard = teaching.at(Step.CORNERS)
        wizard.draft.move_path(wizard.in_photo(self.at))


class AddSpot(_Position):
    def apply(self, teaching: "HeistTeaching") -> None:
        teaching.at(Step.SPOTS).draft.add_spot(self.at)


class MoveSpot(_Position):
    spot: int

    def apply(self, teaching: "HeistTeaching") -> None:
        teaching.at(Step.SPOTS).draft.move_spot(self.spot, self.at)


class MarkSpot(Command):
    spot: int
    yellow: bool
    bench: bool

    def apply(self, teaching: "HeistTeaching") -> None:
        teaching.at(Step.SPOTS).draft.mark_spot(self.spot, self.yellow, self.bench)


class RemoveSpot(Command):
    spot: int

    def apply(self, teaching: "HeistTeaching") -> None:
        teaching.at(Step.SPOTS).draft.remove_spot(self.spot)


class PlaceRaccoon(Command):
    piece: str
    spot: int

    def apply(self, teaching: "HeistTeaching") -> None:
        teaching.at(Step.PIECES).draft.place(self.piece, self.spot)


class Join(Command):
    a: int
    b: int
    joined: bool

    def apply(self, teaching: "HeistTeaching") -> None:
        teaching.at(Step.PATHS).draft.join(self.a, self.b, self.joined)


class Save(Command):
    name: str
    finish_lines: dict[str, object]

    def apply(self, teaching: "HeistTeaching") -> None:
        wizard, sent = teaching.at(Step.FINISH), self.finish_lines.items()
        # Whatever is no whole number is left out, for the library to name as missing.
        lines = {int(n): line for n, line in sent if re.fullmatch("[0-9]", n) and type(line) is int}
        board, old = wizard.draft.board, wizard.reopened
        if old:
            # Its photos are not encoded again, which would cost detail each time.
            kept = teaching.library.taught(old.id)
            links = sorted(tuple(sorted(link)) for link in board.links)
            taught = TaughtBoard(kept.taps.model_copy(update={"links": links}), kept.photos, self.name)
        else:
            taught = TaughtBoard.of(board, wizard.draft.calibration(Photos(*wizard.photos)), self.name)
        teaching.library.save(self.name, taught, lines, replacing=old.id if old else None)
        teaching.wizard = None
        teaching.say("teach-say-saved")


class HeistTeaching(Teaching[Wizard, BoardLibrary]):
    path, kind, stale = "/teach", "board", "teach-stale"
    commands: ClassVar = {
        "reopen": Reopen,
        "photo": TakePhoto,
        "forward": Forward,
        "move-corner": MoveCorner,
        "move-path": MovePath,
        "add-spot": AddSpot,
        "move-spot": MoveSpot,
        "mark-spot": MarkSpot,
        "remove-spot": RemoveSpot,
        "place-raccoon": PlaceRaccoon,
        "join": Join,
        "save": Save,
    }

    def described(self) -> Json:
        return {
            "boards": [
                {"id": b.id, "name": b.name, "spots": len(b.taps.spots), "paths": len(b.taps.board.links)}
                for b in self.library.entries()
            ],
            "limits": {"name": LONGEST_NAME, "finish": FARTHEST_FINISH, "file": self.largest_file},
            "walk": _walk(self.wizard) if self.wizard else None,
        }

    def views(self) -> Mapping[str, Callable[..., bytes | Json]]:
        return {"advice": self.advice, "<step>.jpg": self.step_jpeg}

    def advice(self) -> Json:
        """Catalogue keys for what to mend in the live picture."""
        picture = self.picture()
        return {"advice": ["teach-no-camera"] if picture is None else advice(picture)}

    def step_jpeg(self, step: str) -> bytes:
        """The picture that a step shows: a photo, or for spots, raccoons and paths a top view of one."""
        with self._lock:
            wizard = self.at(step)
            if wizard.step in PHOTO_STEPS[: len(wizard.photos)]:
                return encode_jpeg(wizard.photos[PHOTO_STEPS.index(wizard.step)])
            top_view = TopView(wizard.draft.corners, zoom=_TOP_VIEW_ZOOM)
            photo = wizard.photos[2 if wizard.step is Step.PIECES else 0]
            return encode_jpeg(photo if wizard.step is Step.CORNERS else top_view.draw(photo))

    def begin(self) -> None:
        self.wizard = Wizard()
        self.announce()

    def announce(self) -> None:
        if self.wizard and self.wizard.step in _SPOKEN:
            self.say(_SPOKEN[self.wizard.step])

    def delete(self, entry_id: str) -> None:
        super().delete(entry_id)
        if self.wizard and self.wizard.reopened and self.wizard.reopened.id == entry_id:
            self.wizard = None

    def check(self, taught: TaughtBoard) -> None:
        check_playable(taught)


def _walk(wizard: Wizard) -> Json:
    old = wizard.reopened
    suggested = {players: finish_line_for(players) for players in PLAYER_COUNTS}
    drafted = wizard.step not in (Step.AIM, *PHOTO_STEPS)
    return {
        "step": wizard.step,
        "steps": wizard.steps,
        "has_photo": wizard.step in PHOTO_STEPS[: len(wizard.photos)],
        "photo_size": wizard.photos[0].shape[1::-1] if wizard.photos else None,
        "plan_side": SIDE,
        "objected": wizard.objected,
        "recognised": wizard.recognised,
        "found_nothing": wizard.found_nothing,
        "faults": [asdict(fault) for fault in wizard.faults()],
        "sketch": _drawn(wizard.draft) if drafted else None,
        "name": old.name if old else None,
        "finish_lines": old.finish_lines if old else suggested,
        "suggested_lines": suggested,
    }


def _drawn(draft: Draft) -> Json:
    places = draft.on_top_view() if draft.outlines_a_board else {}
    names = {number: spot.name for number, spot in draft.spots.items()}
    pairs = [sorted(pair, key=names.__getitem__) for pair in draft.pairs()] if places else []
    return {
        "corners": draft.corners,
        "path": draft.path,
        "spots": [
            asdict(draft.spots[number]) | {"id": number, "at": point(places[number])}
            for number in sorted(places, key=names.__getitem__)
        ],
        "pairs": [
            {"a": a, "b": b, "joined": {a, b} in draft.links, "doubtful": {a, b} in draft.doubtful}
            for a, b in sorted(pairs, key=lambda pair: [names[number] for number in pair])
        ],
        "behind": {piece: draft.behind.get(piece) for piece in PIECES},
    }
