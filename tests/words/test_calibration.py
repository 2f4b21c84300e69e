"""Vision objects to a calibration in English, and a page has to do so from the catalogue."""

from dataclasses import replace

import numpy as np
import pytest

from pi.games.heist.teaching.faults import in_reading
from pi.vision.heist.reader import HeistReader
from pi.vision.reading import CalibrationError
from tests.vision.heist.stills import calibration_of

CALIBRATION = calibration_of("lamp")
BLANK = np.full_like(CALIBRATION.bare, 128)


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"behind": {**CALIBRATION.behind, "pink": "C2"}}, "teach-fault-no-pink"),
        ({"bare": BLANK}, "teach-fault-unclear"),
        ({"ready": BLANK}, "teach-fault-unclear"),
        ({"holes": {}}, "teach-unreadable"),
    ],
)
def test_an_objection_finds_its_words(changes, key):
    calibration = replace(CALIBRATION, **changes)
    with pytest.raises(CalibrationError) as objection:
        HeistReader(calibration)
    assert in_reading(objection.value, calibration).key == key
