"""White balance, on stand-ins for both kinds of camera."""

import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from pi.devices import webcam
from pi.devices.picamera import picamera_frames
from tests.devices import mock_picamera2
from tests.devices.mock_picamera2 import BLUE, GREEN, RED

TRUE_COLOUR = pytest.approx((BLUE, GREEN, RED), rel=0.04)
DAYLIGHT, LAMPLIGHT = (1.0, 1.0), (1.15, 0.75)


class Webcam:
    """As OpenCV shows a UVC camera: with the automatic off, the temperature that was last set holds."""

    has_controls, tells_temperature = True, True

    def __init__(self):
        self.lamp, self.balancing, self.sleeve = DAYLIGHT, False, 0
        self.found, self.manual = 5000.0, 3000.0

    def isOpened(self):  # noqa: N802
        return True

    def set(self, setting, value):
        if setting == cv2.CAP_PROP_AUTO_WB and self.has_controls:
            self.balancing = bool(value)
        elif setting == cv2.CAP_PROP_WB_TEMPERATURE and self.has_controls and not self.balancing:
            self.manual = value
        else:
            return False
        return True

    def get(self, setting):
        if setting != cv2.CAP_PROP_WB_TEMPERATURE or not self.has_controls:
            return -1
        return self.found if self.balancing and self.tells_temperature else self.manual

    def grab(self):
        self.found += 0.1 * (5000 * self.lamp[1] - self.found) * self.balancing
        return True

    def read(self):
        self.grab()
        kelvin = self.found if self.balancing or not self.has_controls else self.manual
        picture = np.full((48, 64, 3), (BLUE * self.lamp[1] * 5000 / kelvin, GREEN, RED)).round()
        picture[:, : self.sleeve] = (200, 60, 40)
        return True, picture

    def release(self):
        self.lamp = None


@pytest.fixture
def connect(monkeypatch, tmp_path):
    def connect(kind, **traits):
        idle = threading.Event()
        idle.set()
        if kind == "pi":
            stand_in = type("Picamera2", (mock_picamera2.Picamera2,), {"instances": [], **traits})
            monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=stand_in))
            frames = picamera_frames(50, idle)
        else:
            device = type("Webcam", (Webcam,), traits)()
            monkeypatch.setattr(cv2, "VideoCapture", lambda *_: device)
            frames = webcam.webcam_frames(str(tmp_path / "video"), 50, idle)
        next(frames)

        def colour_after(count):
            return [tuple(next(frames).picture[0, -1].tolist()) for _ in range(count)][-1]

        device = stand_in.instances[0] if kind == "pi" else device
        return SimpleNamespace(device=device, idle=idle, frames=frames, colour_after=colour_after)

    return connect


@pytest.fixture(params=["pi", "webcam"])
def camera(request, connect):
    camera = connect(request.param)
    with closing(camera.frames):
        camera.colour_after(40)
        yield camera


def test_it_settles_and_is_then_locked(camera):
    assert not camera.device.balancing
    assert camera.colour_after(1) == TRUE_COLOUR


def test_new_light_is_followed_only_between_rounds(camera):
    camera.idle.clear()
    camera.device.lamp = LAMPLIGHT
    tinted = camera.colour_after(1)
    assert camera.colour_after(100) == tinted != TRUE_COLOUR
    camera.idle.set()
    assert camera.colour_after(130) == TRUE_COLOUR
    assert not camera.device.balancing


def test_a_round_that_starts_cuts_the_settling_short_until_it_is_over(camera):
    camera.device.lamp = LAMPLIGHT
    camera.colour_after(18)
    assert camera.device.balancing
    camera.idle.clear()
    halfway = camera.colour_after(1)
    assert camera.colour_after(50) == halfway != TRUE_COLOUR
    camera.idle.set()
    assert camera.colour_after(130) == TRUE_COLOUR


def test_a_flash_of_light_changes_nothing(camera):
    camera.device.lamp = LAMPLIGHT
    camera.colour_after(10)
    camera.device.lamp = DAYLIGHT
    assert not any(camera.colour_after(1) and camera.device.balancing for _ in range(30))


def test_a_sleeve_is_no_change_of_light(connect):
    camera = connect("webcam")
    camera.colour_after(40)
    camera.device.sleeve = 25
    assert not any(camera.colour_after(1) and camera.device.balancing for _ in range(60))


@pytest.mark.parametrize(("kind", "traits"), [("pi", {"mono": True}), ("webcam", {"has_controls": False})])
def test_a_camera_without_the_controls_goes_on(connect, kind, traits):
    camera = connect(kind, **traits)
    camera.colour_after(40)
    camera.device.lamp = LAMPLIGHT
    assert camera.colour_after(60)[0] == BLUE * LAMPLIGHT[1]


def test_a_webcam_that_jumps_to_a_tint_when_locked_is_left_automatic(connect):
    camera = connect("webcam", tells_temperature=False)
    camera.colour_after(40)
    assert all(camera.colour_after(1) == TRUE_COLOUR for _ in range(100))


def test_a_webcam_is_handed_back_automatic(connect):
    camera = connect("webcam")
    camera.colour_after(40)
    camera.frames.close()
    assert camera.device.balancing
