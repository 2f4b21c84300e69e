import cv2
import numpy as np
import pytest

from pi.devices.camera import open_camera
from pi.devices.config import CameraConfig
from pi.devices.frame import CameraError
from pi.devices.video import VideoFile

FRAMES, STEP = 10, 20


class Clock:
    now = 100.0

    def read(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def film(tmp_path):
    """One second of video. Each frame is STEP lighter than the last."""
    path = tmp_path / "film.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FRAMES, (64, 48))
    for number in range(FRAMES):
        writer.write(np.full((48, 64, 3), STEP * number, np.uint8))
    writer.release()
    return path


@pytest.mark.parametrize(("thinking", "seen"), [(0, list(range(FRAMES))), (0.31, [0, 3, 6, 9])])
def test_a_file_plays_in_real_time_and_a_slow_reader_misses_frames(film, thinking, seen):
    clock, frames = Clock(), []
    with VideoFile(film, clock.read, clock.sleep) as camera:
        while not camera.finished:
            frames.append(camera.frame())
            assert frames[-1].taken_at <= clock.now + 1e-9
            clock.sleep(thinking)
        assert camera.frame() is None
    assert [round(frame.picture.mean() / STEP) for frame in frames] == seen
    assert [frame.taken_at for frame in frames] == pytest.approx([100 + number / FRAMES for number in seen])


def test_a_file_is_opened_by_name(film):
    with open_camera(CameraConfig(name=str(film))) as camera:
        assert camera.frame().picture.shape == (48, 64, 3)


@pytest.mark.parametrize("name", ["film.mp4", "film.avi"])
def test_a_missing_or_damaged_file_gets_one_line(tmp_path, capfd, name):
    path = tmp_path / name
    with (
        pytest.raises(CameraError, match=f"no video file .*{name}"),
        open_camera(CameraConfig(name=str(path))),
    ):
        pass
    path.write_text("not a film")
    with pytest.raises(CameraError, match=f"{name} is damaged"), open_camera(CameraConfig(name=str(path))):
        pass
    assert capfd.readouterr().err == ""
