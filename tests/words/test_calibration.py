"""Vision objects to a lesson in English, and a page has to do so from the catalogue."""

from dataclasses import replace

import numpy as np
import pytest

from pi.games.heist.teaching.faults import in_reading
from pi.vision.heist.calibration import LessonError
from pi.vision.heist.reader import Reader
from tests.vision.heist.stills import lesson_of

LESSON = lesson_of("lamp")
BLANK = np.full_like(LESSON.bare, 128)


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"behind": {**LESSON.behind, "pink": "C2"}}, "teach-fault-no-pink"),
        ({"bare": BLANK}, "teach-fault-unclear"),
        ({"ready": BLANK}, "teach-fault-unclear"),
        ({"holes": {}}, "teach-unreadable"),
    ],
)
def test_an_objection_finds_its_words(changes, key):
    lesson = replace(LESSON, **changes)
    with pytest.raises(LessonError) as objection:
        Reader(lesson)
    assert in_reading(objection.value, lesson).key == key
