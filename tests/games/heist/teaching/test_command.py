import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from pi.cli import main
from pi.games.heist.formats import HeistTaps
from pi.games.heist.teaching.propose import Photos
from tests.games.heist.teaching.parent import BOUGHT, PRINTED, edition


def proposed(folder, *options):
    return CliRunner().invoke(main, ["propose", str(folder), *options], catch_exceptions=False)


def photographed(folder, calibration):
    for name in Photos._fields:
        cv2.imwrite(str(folder / f"{name}.jpg"), getattr(calibration, name))
    return folder


@pytest.mark.parametrize("seed", [BOUGHT, PRINTED])
def test_the_setup_has_the_spots_with_a_stand(tmp_path, seed):
    board, calibration = edition(seed, ten_spots=True)
    taps = HeistTaps.model_validate(
        json.loads(proposed(photographed(tmp_path, calibration), "--json").stdout)
    )
    assert (taps.board, taps.raccoons.behind) == (board, calibration.behind)
    assert taps.photos == ["bare.jpg", "ready.jpg", "raccoons.jpg"]
    assert np.allclose(taps.corners, calibration.corners, atol=8)


def test_the_layout_is_also_put_in_words(tmp_path):
    calibration = edition(BOUGHT, ten_spots=True)[1]
    words = proposed(photographed(tmp_path, calibration)).stdout
    assert "Empty holes: A5, B4, C3, D2" in words
    assert f"pink behind {calibration.behind['pink']}" in words


def test_photos_are_found_as_cameras_name_them(tmp_path):
    photographed(tmp_path, edition(BOUGHT, ten_spots=True)[1])
    (tmp_path / "bare.jpg").rename(tmp_path / "bare.JPG")
    (tmp_path / "ready.jpg").rename(tmp_path / "Ready.jpeg")
    taps = HeistTaps.model_validate(json.loads(proposed(tmp_path, "--json").stdout))
    assert taps.photos == ["bare.JPG", "Ready.jpeg", "raccoons.jpg"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "ready.jpg: no such file"),
        (lambda file: file.write_text("not a photo"), "ready.jpg: "),
        (lambda file: file.rename(file.with_suffix(".HEIC")).write_bytes(b"\0\0\0\x18ftypheic"), "as JPEG"),
        (lambda file: cv2.imwrite(str(file), np.zeros((9, 9, 3))), "ready.jpg: it is not the size"),
        (lambda file: file.write_bytes(file.with_stem("bare").read_bytes()), "filled in ready.jpg"),
    ],
)
def test_a_bad_photo_is_named(tmp_path, spoil, cause):
    spoil(photographed(tmp_path, edition()[1]) / "ready.jpg")
    result = proposed(tmp_path, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
