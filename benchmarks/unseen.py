"""Read untidy virtual tables of any art, which the reader was not fitted to, and count what is right.

python benchmarks/unseen.py --seeds 1000:1100
python benchmarks/unseen.py --seeds 1000:1030 --elevation 35
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import click
import cv2

from pi.games.heist.sim.table import HeistTable
from pi.sim.room import CameraPose, Room
from pi.vision.heist.reader import HeistReader
from pi.vision.heist.reading import PATH, HeistReading
from pi.vision.reading import UNSURE, CalibrationError

ROUNDS = 4
ROUND_SECONDS = 45


def moments(table: HeistTable, rng: random.Random) -> Iterator[float]:
    """In each round: a hand in mid-move, the raccoons in their places, and the pick."""
    spots = table.board.spots
    table.litter(rng, ROUND_SECONDS)
    for number in range(ROUNDS):
        t = 1 + number * ROUND_SECONDS
        for piece in table.places:
            table.move(piece, rng.choice((*spots, PATH, None, None)), t, fallen=rng.random() < 0.05)
        yield t + 1.05
        yield (t := table.knock(rng.choice(spots), table.busy_until) + 0.5)
        pick = rng.choice(spots)
        yield (t := table.lift(pick, t, how=rng.choice(("away", "flat"))) + 0.5)
        table.stand(pick, t)


def compare(read: HeistReading, true: HeistReading) -> Counter[str]:
    count = Counter({"false lifts": len(set(read.lifted) - set(true.lifted))})
    if not true.clear:
        return count + Counter({"hands": 1, "hands noticed": not read.clear})
    for piece, place in true.raccoons.items():
        seen = read.raccoons.get(piece, UNSURE)
        count.update(["raccoons", "unsure" if seen == UNSURE else "right" if seen == place else "wrong"])
    count["lifts"], count["lifts found"] = len(true.lifted), len(set(read.lifted) & set(true.lifted))
    count["crooked"], count["crooked found"] = len(true.crooked), len(set(read.crooked) & set(true.crooked))
    count["false crooked"] = len(set(read.crooked) - set(true.crooked))
    count["clear frames"], count["not read"] = 1, not read.clear
    return count


def measure(seed: int, elevation: float | None) -> Counter[str]:
    rng, room = random.Random(f"unseen {seed}"), Room.harsh(seed)
    if elevation:
        room = replace(room, camera=replace(CameraPose.propped(rng), elevation=elevation))
    table = HeistTable(seed, room, any_art=True, benches=rng.random() < 0.2, next_day=rng.random() < 0.2)
    try:
        reader = HeistReader(table.calibration())
        reader.set_baseline(table.picture(0))
    except CalibrationError:
        return Counter(["tables refused"])
    count = Counter(["tables"])
    for t in moments(table, rng):
        count += compare(reader.read(table.picture(t)), table.truth(t))
    return count


@click.command(help=__doc__)
@click.option("--seeds", default="1000:1100", show_default=True, metavar="FIRST:END")
@click.option("--elevation", type=click.FloatRange(10, 90), help="Prop every camera this many degrees up.")
@click.option("--verbose", is_flag=True, help="Print each table's counts.")
def main(seeds: str, elevation: float | None, verbose: bool) -> None:
    cv2.setNumThreads(1)
    total = Counter[str]()
    for seed in range(*map(int, seeds.split(":"))):
        total += (count := measure(seed, elevation))
        if verbose:
            click.echo(f"{seed}: {dict(count)}")
    for name, number in sorted(total.items()):
        click.echo(f"{name}: {number}")


if __name__ == "__main__":
    main()
