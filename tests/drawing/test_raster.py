import numpy as np
import pytest

from pi.drawing.raster import rasterise
from pi.drawing.shapes import oval, rect


def test_shapes_are_drawn_to_scale_with_y_up_and_holes_cut():
    sheet = rasterise([rect((255, 0, 0), 0, 10, 40, 20), oval(None, 10, 10, 5)], (60, 60), 4)
    assert sheet[80, 80].tolist() == [0, 0, 255, 255]
    assert sheet[80, 160, 3] == sheet[160, 80, 3] == 0
    assert sheet[..., 3].sum() / 255 / 4**2 == pytest.approx(800 - np.pi * 25, rel=0.02)
