"""What a box does for itself when nothing is wrong."""

import socket
import tempfile

import pytest

from pi.devices.hotspot import Hotspot
from pi.devices.lights import lit_by
from tests.devices.test_window import GroundedPin

POWER_OFF = "systemctl --no-ask-password --no-wall poweroff"


def test_the_address_is_spoken_at_the_start_on_a_press_and_when_it_changes(box):
    box.wait(5)
    assert box.heard("192.168.1.20:8000") == 1
    spoken = [clip for clip in box.host.crier.lines[-1].clips if clip.isalpha()]
    assert spoken[:4] == ["one", "nine", "two", "dot"]
    box.push()
    assert box.heard("192.168.1.20:8000") == 2
    for box.url in (None, "http://192.168.1.20:8000/", "http://192.168.1.7:8000/"):
        box.wait(2)
    assert (box.heard("192.168.1.20"), box.heard("192.168.1.7")) == (2, 1)


def test_news_waits_until_the_round_is_over(box):
    box.start()
    box.until(lambda: box.push() or box.state["phase"] == "chant")
    box.url = "http://192.168.1.7:8000/"
    box.wait(6)
    assert not box.heard("192.168.1.7")
    box.live.do(lambda host: host.command({"do": "result"}))
    box.until(lambda: box.heard("192.168.1.7"))


def test_on_the_hotspot_the_password_is_spoken_but_never_written(box):
    box.hardware.hotspot, box.url = Hotspot("4071"), "http://10.42.0.1:8000/"
    box.wait(1)
    line = box.host.crier.lines[-1]
    assert [clip for clip in line.clips if clip.isalpha()][:4] == ["four", "zero", "seven", "one"]
    assert "Garden Heist" in line.text
    assert "10.42.0.1:8000" in line.text
    assert "4071" not in str([call["text"] for call in box.state["calls"]])


def test_with_no_network_a_press_says_so_and_the_complaint_ends_with_a_game(box):
    box.url = None
    box.push()
    assert box.heard("no network yet")
    box.until(lambda: box.heard("no phone can reach me"))
    box.start()
    box.play_round()
    box.until(lambda: box.state["trouble"] is None)


def test_the_lights_follow_the_round(computer, box):
    box.start()
    assert box.lit == set()
    computer.pins.pin(27).drive_low()
    box.wait(3)
    assert box.lit == {"closed"}
    computer.pins.pin(27).drive_high()
    box.wait(1)
    assert box.lit == {"freeze"}
    assert lit_by({**box.state, "paused": True}) == set()


def test_a_window_that_is_closed_at_boot_starts_no_chant_and_is_mentioned(computer, switch_on):
    computer.pins.pin_class = GroundedPin
    computer.pins.pin(27)
    computer.pins.pin_class = GroundedPin.__base__
    box = switch_on()
    box.start()
    box.until(lambda: box.heard("Please open it"))
    assert box.state["phase"] == "ready"
    computer.pins.pin(27).drive_high()
    box.until(lambda: box.state["trouble"] is None)
    computer.pins.pin(27).drive_low()
    box.until(lambda: box.state["phase"] == "chant")


def test_a_bouncing_button_is_one_press(computer, box):
    box.url = None
    for _ in range(5):
        box.push(0)
    assert box.heard("no network yet") == 1


def test_a_press_that_is_let_go_while_the_loop_stalls_is_no_hold(computer, box):
    def stall(host):
        computer.now += 0.1
        computer.pins.pin(17).drive_high()
        computer.now += 2

    box.start()
    box.wait(30)
    computer.pins.pin(17).drive_low()
    box.live.do(stall)
    box.wait(0.5)
    assert box.state["phase"] == "chant"


def test_a_long_hold_and_a_press_switch_off_after_the_last_words(computer, box):
    computer.programs.add("systemctl")
    box.push(6.5)
    box.wait(5)
    assert (box.heard("Shall I switch off"), computer.programs.calls()) == (1, [])
    box.push()
    assert (box.heard("Good night"), computer.programs.calls()) == (1, [])
    box.wait(30)
    assert computer.programs.calls() == [POWER_OFF]


def test_a_refused_power_off_is_owned_up_to(computer, box):
    computer.programs.answer("systemctl", {})
    box.live.do(lambda host: host.command({"do": "switch-off"}))
    box.until(lambda: box.heard("could not switch myself off"))


def test_systemd_hears_that_the_referee_is_alive(box, monkeypatch):
    # A socket's path has to be short.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(f"{folder}/notify")
        manager.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        box.wait(0.5)
        assert manager.recv(99).split() == [b"READY=1", b"WATCHDOG=1"]
        monkeypatch.setattr(box.live, "look", lambda at: 1 / 0)
        box.wait(5)
        with pytest.raises(BlockingIOError):
            manager.recv(99)
