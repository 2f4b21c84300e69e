"""A USB webcam, through OpenCV."""

import contextlib
import os
import struct
import sys
import threading
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from pi.devices.balance import WhiteBalance
from pi.devices.frame import CameraError, Frame
from pi.devices.watchdog import Frames
from pi.words import Message

# In this order: most webcams give this size at speed only when compressed.
SETTINGS = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    cv2.CAP_PROP_FRAME_WIDTH: 1280,
    cv2.CAP_PROP_FRAME_HEIGHT: 720,
    cv2.CAP_PROP_FPS: 15,
    cv2.CAP_PROP_BUFFERSIZE: 2,
}
SETTLING_FRAMES = 30  # dropped while exposure and focus find the room
EXPOSURE_SECONDS = 1 / 15  # at most
TRANSFER_SECONDS = 0.1  # a guess, for drivers that do not stamp their frames
LONGEST_TRANSFER_SECONDS = 1.0  # a stamp older than this is on some other clock
SILENT = 0  # or OpenCV complains at every try while a webcam is unplugged
# Left to choose, OpenCV tries FFmpeg on a path, which takes none of the settings.
BACKEND = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
BY_ID = Path("/dev/v4l/by-id")

# From linux/videodev2.h and v4l2-controls.h. OpenCV has no property for either control.
VIDIOC_S_CTRL = 0xC008561C
POWER_LINE_FREQUENCY, POWER_LINE_CHOICES = 0x00980918, {50: 1, 60: 2}
EXPOSURE_AUTO_PRIORITY = 0x009A0903  # while it is on, a dim room slows the frames and smears the hands


def first_webcam() -> str | None:
    """By a path that holds when it is plugged in again. Its other indexes give no pictures."""
    return min(map(str, BY_ID.glob("usb-*-video-index0")), default=None)


def webcam_frames(device: int | str, mains_hertz: int, idle: threading.Event) -> Frames:
    """White balance may change only while `idle` is set."""
    cv2.setLogLevel(SILENT)
    capture = cv2.VideoCapture(device, BACKEND)
    try:
        if not capture.isOpened():
            raise CameraError(Message("problem-webcam-shut", device=device))
        for setting, value in SETTINGS.items():
            capture.set(setting, value)
        _set_control(device, POWER_LINE_FREQUENCY, POWER_LINE_CHOICES[mains_hertz])
        _set_control(device, EXPOSURE_AUTO_PRIORITY, 0)
        focusing = capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        release = partial(_release_colour, capture)
        balance = WhiteBalance(partial(_hold_colour, capture), release, idle) if release() else None
        working = all(capture.grab() for _ in range(SETTLING_FRAMES))
        if focusing:
            _hold_focus(capture)
        while working:
            working, picture = capture.read()
            if working:
                frame = Frame(np.asarray(picture, np.uint8), _sent_at(capture) - EXPOSURE_SECONDS)
                if balance:
                    balance.note(frame.picture)
                yield frame
        raise CameraError(Message("problem-webcam-silent", device=device))
    finally:
        # A webcam keeps its controls for the next program.
        _release_colour(capture)
        capture.release()


def _hold_focus(capture: cv2.VideoCapture) -> None:
    """Or it would hunt after every hand."""
    found = capture.get(cv2.CAP_PROP_FOCUS)
    capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
    if found >= 0:
        capture.set(cv2.CAP_PROP_FOCUS, found)


def _hold_colour(capture: cv2.VideoCapture) -> None:
    """The temperature can be set only once the automatic is off, and would else be the one last set."""
    found = capture.get(cv2.CAP_PROP_WB_TEMPERATURE)
    capture.set(cv2.CAP_PROP_AUTO_WB, 0)
    if found > 0:
        capture.set(cv2.CAP_PROP_WB_TEMPERATURE, found)


def _release_colour(capture: cv2.VideoCapture) -> bool:
    """False if the webcam has no such control."""
    return capture.set(cv2.CAP_PROP_AUTO_WB, 1)


def _set_control(device: int | str, control: int, value: int) -> None:
    """A webcam that lacks the control is used as it is."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            handle = os.open(f"/dev/video{device}" if isinstance(device, int) else device, os.O_RDWR)
            try:
                fcntl.ioctl(handle, VIDIOC_S_CTRL, struct.pack("Ii", control, value))
            finally:
                os.close(handle)


def _sent_at(capture: cv2.VideoCapture) -> float:
    """Video4Linux stamps each frame on the monotonic clock."""
    now, stamp = time.monotonic(), capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
    return stamp if 0 <= now - stamp < LONGEST_TRANSFER_SECONDS else now - TRANSFER_SECONDS
