"""Compare what teaching proposes from the three set-up photos with the true taps.

    python benchmarks/propose.py RECORDING... --seeds 100:160 --harsh

A recording's taps are the truth. Each seed renders another edition of the board in another room.
With --harsh, it has any art and holes, and the room has deep shadows, reflections and a cheap camera.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import click

from engine import Board
from pi.games.heist.formats import HeistHeader, TaughtBoard
from pi.games.heist.sim.table import HeistTable
from pi.games.heist.teaching.propose import Photos, Proposal, propose
from pi.sim.room import Room
from pi.storage.files import StorageError, validate
from pi.storage.recording import Recording
from pi.vision.heist.calibration import HeistCalibration

# Shares of the board's mean side. The true taps are themselves up to 3 pixels off.
NEAR, ON_THE_PATH = 0.02, 0.05
FAULTLESS = "boards with no correction"
TARGETS = {"corners": 1.0, "spots with colour": 0.95, "stone paths": 0.95, FAULTLESS: 0.7}


def tables(
    recordings: tuple[Path, ...], seeds: range, harsh: bool
) -> Iterator[tuple[str, Board, HeistCalibration]]:
    for recording in recordings:
        try:
            opened = Recording.open(recording, board_only=True)
            taps = validate(HeistHeader, opened.header, opened.file).setup
            yield (
                recording.name,
                taps.board,
                TaughtBoard.read(taps, opened.read, str(opened.file)).calibration(),
            )
        except StorageError as error:
            click.echo(f"Skipped {error}")
    for seed in seeds:
        room = Room.harsh(seed) if harsh else Room.random(seed)
        table = HeistTable(seed, room, any_art=harsh, benches=seed % 3 == 1, ten_spots=seed % 5 == 2)
        yield f"seed {seed}", table.board, table.calibration()


def marks(proposal: Proposal, board: Board, truth: HeistCalibration) -> dict[str, dict[str, bool]]:
    """For each kind of thing, whether each one is right. Something invented counts as one more, and wrong."""
    side = sum(map(math.dist, truth.corners, (*truth.corners[1:], truth.corners[0]))) / 4
    standing = proposal.holes.keys() - proposal.empty
    found = {
        s for s in standing & set(board.spots) if math.dist(proposal.holes[s], truth.holes[s]) < NEAR * side
    }
    links = {frozenset(link) for link in proposal.links if standing.issuperset(link)}
    sideways = {frozenset(pair) for row in board.rows for pair in combinations(row, 2) if adjacent(*pair)}

    def paths(pairs: set[frozenset[str]]) -> dict[str, bool]:
        return {"-".join(sorted(p)): p <= found and (p in links) == (p in board.links) for p in pairs}

    return {
        "corners": {
            str(number): math.dist(*pair) < NEAR * side
            for number, pair in enumerate(zip(proposal.corners, truth.corners, strict=True))
        },
        "path": {"path": math.dist(proposal.path, truth.path) < ON_THE_PATH * side},
        "spots with colour": {
            spot: spot in found and (spot in proposal.yellow) == (spot in board.yellow)
            for spot in standing | set(board.spots)
        },
        "stone paths": paths(sideways | links | board.links),
        "of those, missing sideways": paths(sideways - board.links),
        "benches": {s: s in proposal.benches & board.benches for s in proposal.benches | board.benches},
        "raccoons": {piece: proposal.behind.get(piece) == spot for piece, spot in truth.behind.items()},
    }


def adjacent(left: str, right: str) -> bool:
    return int(right[1:]) - int(left[1:]) == 1


@click.command(help=__doc__)
@click.argument("recordings", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--seeds", default="0:0", metavar="FIRST:END", help="Virtual tables to add.")
@click.option("--harsh", is_flag=True, help="Give the virtual tables any art, and harsh rooms.")
def main(recordings: tuple[Path, ...], seeds: str, harsh: bool) -> None:
    right, total, seconds = Counter[str](), Counter[str](), []
    first, _, end = seeds.partition(":")
    if not (first.isdigit() and end.isdigit()):
        raise click.BadParameter("give two numbers, like 100:160", param_hint="--seeds")
    for name, board, truth in tables(recordings, range(int(first), int(end)), harsh):
        start = time.process_time()
        proposal = propose(Photos(truth.bare, truth.ready, truth.raccoons))
        seconds.append(time.process_time() - start)
        marked = marks(proposal, board, truth)
        total[FAULTLESS] += 1
        right[FAULTLESS] += all(all(things.values()) for things in marked.values())
        for kind, things in marked.items():
            right[kind] += sum(things.values())
            total[kind] += len(things)
            if wrong := sorted(thing for thing, good in things.items() if not good):
                click.echo(f"{name}: wrong {kind}: {', '.join(wrong)}")
    if not seconds:
        raise click.UsageError("Give a Garden Heist recording, or --seeds.")
    for kind, count in total.items():
        click.echo(f"{kind:28}{right[kind]:5} of {count}")
    click.echo(f"{len(seconds)} tables, at most {max(seconds):.1f} s of processor time each")
    if missed := [kind for kind, share in TARGETS.items() if right[kind] < share * total[kind]]:
        raise click.ClickException(f"Below the target: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
