"""Run board tracking and hand detection on a video of any flat board, and check them against labelled frames.

    python benchmarks/footage.py VIDEO --corners X,Y,X,Y,X,Y,X,Y --hand 35,40 --clear 60 --shadow 10

Frames count from 0. The reference frame and the one before it show the board with no hand over it.
"""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click
import cv2

from pi.vision.arrays import Picture
from pi.vision.heist.board import Aligner
from pi.vision.heist.canvas import Canvas
from pi.vision.heist.cover import CoverFinder, cells_of
from pi.vision.reading import CalibrationError, Trouble

LONGEST_DELAY_SECONDS = 0.5
# So much of the board's rim may leave the picture.
INSET_PX = 20


def frames(video: Path) -> Iterator[Picture]:
    capture = cv2.VideoCapture(str(video))
    try:
        while (grabbed := capture.read())[0]:
            yield grabbed[1]
    finally:
        capture.release()


def numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",") if number.strip()]


def learn(video: Path, corners: list[int], reference: int) -> Aligner:
    pictures = list(islice(frames(video), reference - 1, reference + 1))
    if len(pictures) < 2 or len(corners) != 8:
        raise click.ClickException("Give a video that has the reference frame, and four corners.")
    try:
        board = Aligner(Canvas(list(zip(corners[::2], corners[1::2], strict=True))), pictures[0])
    except CalibrationError as error:
        raise click.ClickException(str(error)) from error
    frame = board.look(pictures[1])
    if isinstance(frame, Trouble):
        raise click.ClickException(f"The reference frame cannot be read: {frame}.")
    board.adopt(frame, board.canvas.board_mask(INSET_PX))
    return board


@click.command(help=__doc__)
@click.argument("video", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--corners", type=numbers, required=True, help="The board's corners, in order round it.")
@click.option("--reference", type=click.IntRange(min=1), default=1, help="The frame to learn the board from.")
@click.option("--hand", type=numbers, default="", help="Frames with a hand over the board.")
@click.option("--clear", type=numbers, default="", help="Frames with none.")
@click.option("--shadow", type=numbers, default="", help="Frames with a shadow, which may delay a reading.")
def main(
    video: Path, corners: list[int], reference: int, hand: list[int], clear: list[int], shadow: list[int]
) -> None:
    board = learn(video, corners, reference)
    finder, area, states = CoverFinder(board), cells_of(board.canvas.board_mask()), []
    for number, picture in enumerate(frames(video)):
        frame = board.look(picture)
        if isinstance(frame, Trouble):
            states.append(frame.value)
        else:
            states.append("hand" if finder.find(frame).hand_in(area) else "clear")
        click.echo(f"{number} {states[-1]}")
    patience = int(LONGEST_DELAY_SECONDS * cv2.VideoCapture(str(video)).get(cv2.CAP_PROP_FPS))
    checks = {
        "hands noticed": (hand, [n for n in hand if states[n : n + 1] != ["hand"]]),
        "clear frames read": (clear, [n for n in clear if states[n : n + 1] != ["clear"]]),
        "shadows read in time": (shadow, [n for n in shadow if "clear" not in states[n : n + patience + 1]]),
    }
    for name, (labelled, missed) in checks.items():
        click.echo(
            f"{name}: {len(labelled) - len(missed)}/{len(labelled)}" + (f", not {missed}" if missed else "")
        )
    if any(missed for _, missed in checks.values()):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
