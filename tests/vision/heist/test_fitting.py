"""The half of the fitting tool that needs no PyTorch."""

import numpy as np

from pi.vision.heist.networks import LEVELS
from tools.reader.batches import Canvases, Windows
from tools.reader.examples import BURNT_BIT, examples
from tools.reader.render import FIRST_SEED


def test_a_seed_gives_the_same_examples_whose_labels_lie_on_the_pieces(tmp_path):
    table, again = examples(FIRST_SEED), examples(FIRST_SEED)
    assert all(np.array_equal(table[key], again[key]) for key in table)
    for number, paint in enumerate(table["paints"], 1):
        pixels = table["windows"][table["windows"][..., 3] % BURNT_BIT == number][:, :3]
        seen = LEVELS[np.median(pixels, axis=0).astype(int)]
        assert np.ptp(LEVELS[table["paints"].astype(int)] - seen, axis=1).argmin() == number - 1, paint

    np.savez(file := tmp_path / "table.npz", **table)
    for source in (Windows, Canvases):
        first, second = (source([file], seed=1) for _ in range(2))
        for _ in range(40):
            assert all(map(np.array_equal, first.example(), second.example()))
