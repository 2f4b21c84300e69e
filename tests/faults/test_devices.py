"""Devices fail in the middle of an evening. The game goes on, and the table is told."""

import sys
import threading
import time

import pytest
from gpiozero import DigitalInputDevice

from pi.audio.espeak import Espeak
from pi.devices import watchdog
from tests.audio.waiting import wait_until
from tests.devices import mock_picamera2
from tests.faults.pi import HDMI, JACK, USB

NO_PICTURES = "no pictures"


def lose_sight_and_play_on(box):
    box.expects_frames = False
    box.until(lambda: box.heard(NO_PICTURES))
    box.wait(0.5)
    assert NO_PICTURES in box.state["trouble"]
    assert box.lit == {"trouble"}
    assert box.play_round() > 0


def regain_sight(box):
    box.expects_frames = True
    box.until(lambda: box.heard("I can see again"))
    assert (box.state["trouble"], box.state["blind"]) == (None, False)


def test_the_camera_vanishes_and_comes_back(computer, box):
    box.start(camera=True)
    computer.camera.attached = []
    computer.camera.instances[-1].ribbon_loose = True
    lose_sight_and_play_on(box)
    del computer.camera.attached
    regain_sight(box)


def test_the_camera_hangs_in_the_kernel_and_comes_back(computer, box, monkeypatch):
    def hang(camera, **options):
        freed.wait()
        return mock_picamera2.Picamera2.capture_request(camera, **options)

    freed = threading.Event()
    box.callback(freed.set)
    box.start(camera=True)
    computer.camera.capture_request = hang
    monkeypatch.setattr(watchdog, "BUSY_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(watchdog, "HANG_SECONDS", 0.1)
    lose_sight_and_play_on(box)
    wait_until(lambda: box.hardware.camera_problem)
    freed.set()
    regain_sight(box)


def test_a_camera_that_is_absent_at_the_start_is_missed_aloud_and_then_taken_up(computer, switch_on):
    computer.camera.attached = []
    box = switch_on()
    box.until(lambda: box.heard(NO_PICTURES))
    assert NO_PICTURES in box.state["trouble"]
    del computer.camera.attached
    box.until(lambda: box.state["trouble"] is None and box.live.picture() is not None)


def test_the_speaker_is_unplugged_and_plugged_in_again(computer, box):
    box.start()
    computer.cards.plug(HDMI)
    box.until(lambda: box.state["trouble"])
    assert "no speaker" in box.state["trouble"]
    assert box.play_round() > 0
    computer.cards.loud_blocks[USB] = 0
    computer.cards.plug(HDMI, USB)
    box.until(lambda: box.state["trouble"] is None and computer.cards.loud_blocks[USB])
    assert computer.cards.loud_blocks[HDMI] == 0


def test_a_speaker_that_comes_late_gets_the_address_that_it_missed(computer, switch_on):
    computer.cards.plug()
    computer.cards._initialize()
    box = switch_on()
    box.until(lambda: box.state["trouble"])
    assert box.heard("192.168.1.20:8000") == 1
    computer.cards.plug(USB)
    box.until(lambda: box.heard("192.168.1.20:8000") == 2 and computer.cards.loud_blocks[USB])


@pytest.mark.parametrize("built_in", [(HDMI,), (HDMI, JACK)])
def test_a_built_in_card_makes_do_until_a_speaker_is_plugged_in(computer, switch_on, built_in):
    computer.cards.plug(*built_in)
    computer.cards._initialize()
    speaker = switch_on().hardware.speaker
    assert built_in[-1].startswith(speaker.card_name)
    computer.cards.plug(*built_in, USB)
    wait_until(lambda: USB.startswith(speaker.card_name))


def test_a_named_card_is_waited_for_and_its_extra_latency_counts(computer, switch_on):
    speaker = switch_on({"speaker": {"card": "Headphones", "extra_latency_ms": 400}}).hardware.speaker
    assert "USB Audio" in speaker.problem
    assert speaker.delay == pytest.approx(0.4)
    computer.cards.plug(USB, JACK)
    wait_until(lambda: speaker.problem is None and JACK.startswith(str(speaker.card_name)))


def test_synthesis_hangs(computer, switch_on):
    hanging = [sys.executable, "-S", "-c", "import time; time.sleep(60)"]
    box = switch_on(engine=Espeak(computer.folder, hanging, patience=0.1))
    box.start()
    assert box.play_round() > 0
    box.live.announcer.prepare(["Zoë"])
    box.until(lambda: box.heard("my voice is not working"))
    assert "my voice" in box.state["trouble"]


def test_a_callback_raises(box, caplog):
    box.host.greet = lambda: 1 / 0
    box.push()
    box.start()
    assert box.play_round() > 0
    assert "ZeroDivisionError" in caplog.text


def test_a_light_that_raises_is_logged_once_and_costs_nothing(box, caplog):
    box.hardware.wiring.lights.show = lambda lit: 1 / 0
    box.start()
    assert box.play_round() > 0
    assert len([record for record in caplog.records if "housekeeping" in record.message]) == 1
    del box.hardware.wiring.lights.show


def test_a_busy_button_is_missed_aloud_and_taken_up_when_it_is_free(computer, switch_on):
    with DigitalInputDevice(17, pin_factory=computer.pins):
        box = switch_on()
        box.until(lambda: box.heard("cannot use my button"))
        box.wait(0.5)
        assert box.lit == {"trouble"}
    box.until(lambda: box.state["trouble"] is None)
    box.start()
    assert box.play_round() > 0


def test_a_supply_that_keeps_sagging_is_one_trouble(computer, box):
    for alarm in "1010":
        computer.alarm.write_text(alarm)
        box.wait(5)
    assert box.heard("power is too weak") == 1
    box.wait(120)
    assert box.state["trouble"] is None


def test_the_wall_clock_jumps_during_the_chant(box, monkeypatch):
    box.start()
    box.until(lambda: box.push() or box.state["phase"] == "chant")
    for jump in (1e8, -1e9):
        monkeypatch.setattr(time, "time", lambda jump=jump: 1.8e9 + jump)
        box.wait(1)
        assert box.state["phase"] == "chant"
    box.wait(1.5)
    assert box.state["phase"] == "pick"
    assert all(0 <= call["age"] < 60 for call in box.state["calls"])


def test_the_camera_follows_new_light_once_the_round_is_over(computer, box):
    box.start(camera=True)
    camera = computer.camera.instances[-1]
    box.until(lambda: box.push() or box.state["phase"] == "chant")
    box.until(lambda: not camera.balancing)
    locked, camera.lamp = camera.gains, (1.15, 0.75)
    for _ in range(40):
        box.wait(0.5)
    assert (box.state["phase"] in ("freeze", "pick"), camera.gains) == (True, locked)
    box.live.do(lambda host: host.command({"do": "result"}))
    wait_until(lambda: camera.gains[1] > 1.25 and not camera.balancing)
