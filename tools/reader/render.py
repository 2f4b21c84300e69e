"""Renders the tables that the reader's networks are fitted to, one file for each seed.

python -m tools.reader.render FOLDER
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np

from tools.reader.examples import examples

# Tests and benchmarks use smaller seeds, so their tables are unseen.
FIRST_SEED = 100_000


def _render(folder: Path, seed: int) -> None:
    cv2.setNumThreads(1)
    file = folder / f"{seed}.npz"
    if not file.exists() and (table := examples(seed)):
        unfinished = file.with_suffix(".part")
        with unfinished.open("wb") as stream:
            np.savez(stream, **table)
        unfinished.rename(file)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--tables", default=600, show_default=True, help="Each takes a few seconds, and 5 MB.")
@click.option("--jobs", default=2, show_default=True)
def main(folder: Path, tables: int, jobs: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(jobs) as pool:
        list(pool.map(partial(_render, folder), range(FIRST_SEED, FIRST_SEED + tables)))


if __name__ == "__main__":
    main()
