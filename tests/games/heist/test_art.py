import numpy as np
import pytest

from pi.games.heist.art.garden import Garden


@pytest.mark.parametrize("seed", range(5))
def test_a_garden_is_printed_within_its_board_and_every_spot_has_a_way_forward(seed):
    garden = Garden.grow(seed)
    points = np.array([point for shape in garden.print() for point in shape.outline])
    assert (np.abs(points) <= np.array(garden.size) / 2 + 1e-6).all()
    assert len(garden.holes) == len(set(garden.standees().values())) == 14
    assert {a for a, b in garden.links if a[0] < b[0]} == {spot for spot in garden.holes if spot[0] != "D"}


def test_editions_differ():
    gardens = [Garden.grow(seed) for seed in range(8)]
    assert len({garden.size for garden in gardens}) == 8
    assert len({garden.links for garden in gardens}) > 3
    assert len({garden.yellow for garden in gardens}) > 3
