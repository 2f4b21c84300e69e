"""What a Pi does for itself when nothing is wrong."""

import socket
import tempfile

import pytest

from pi.devices.hotspot import Hotspot
from tests.devices.test_window import GroundedPin

POWER_OFF = "systemctl --no-ask-password --no-wall poweroff"


def test_the_address_is_spoken_at_the_start_on_a_press_and_when_it_changes(pi):
    pi.wait(5)
    assert pi.heard("192.168.1.20:8000") == 1
    spoken = [clip for clip in pi.host.call_log.lines[-1].clips if clip.isalpha()]
    assert spoken[:4] == ["one", "nine", "two", "dot"]
    pi.push()
    assert pi.heard("192.168.1.20:8000") == 2
    for pi.url in (None, "http://192.168.1.20:8000/", "http://192.168.1.7:8000/"):
        pi.wait(2)
    assert (pi.heard("192.168.1.20"), pi.heard("192.168.1.7")) == (2, 1)


def test_a_new_address_waits_until_the_round_is_over(pi):
    pi.start()
    pi.until(lambda: pi.push() or pi.state["phase"] == "chant")
    pi.url = "http://192.168.1.7:8000/"
    pi.wait(6)
    assert not pi.heard("192.168.1.7")
    pi.runner.run(lambda host: host.command({"do": "result"}))
    pi.until(lambda: pi.heard("192.168.1.7"))


def test_on_the_hotspot_the_password_is_spoken_but_never_written(pi):
    pi.hardware.hotspot, pi.url = Hotspot("4071"), "http://10.42.0.1:8000/"
    pi.wait(1)
    line = pi.host.call_log.lines[-1]
    assert [clip for clip in line.clips if clip.isalpha()][:4] == ["four", "zero", "seven", "one"]
    assert "Garden Heist" in line.text
    assert "10.42.0.1:8000" in line.text
    assert "4071" not in str([call["text"] for call in pi.state["calls"]])


def test_with_no_network_a_press_says_so_and_the_complaint_ends_with_a_game(pi):
    pi.url = None
    pi.push()
    assert pi.heard("no network yet")
    pi.until(lambda: pi.heard("no phone can reach me"))
    pi.start()
    pi.play_round()
    pi.until(lambda: pi.state["trouble"] is None)


def test_the_lights_follow_the_round(computer, pi):
    pi.start()
    assert pi.lit == set()
    computer.pins.pin(27).drive_low()
    pi.wait(3)
    assert pi.lit == {"closed"}
    computer.pins.pin(27).drive_high()
    pi.wait(1)
    assert pi.lit == {"freeze"}
    pi.runner.run(lambda host: host.command({"do": "pause", "on": True}))
    pi.wait(0.5)
    assert pi.lit == set()


def test_a_window_that_is_closed_at_boot_starts_no_chant_and_is_mentioned(computer, switch_on):
    computer.pins.pin_class = GroundedPin
    computer.pins.pin(27)
    computer.pins.pin_class = GroundedPin.__base__
    pi = switch_on()
    pi.start()
    pi.until(lambda: pi.heard("Please open it"))
    assert pi.state["phase"] == "ready"
    computer.pins.pin(27).drive_high()
    pi.until(lambda: pi.state["trouble"] is None)
    computer.pins.pin(27).drive_low()
    pi.until(lambda: pi.state["phase"] == "chant")


def test_a_bouncing_button_is_one_press(computer, pi):
    pi.url = None
    for _ in range(5):
        pi.push(0)
    assert pi.heard("no network yet") == 1


def test_a_press_that_is_let_go_while_the_loop_stalls_is_no_hold(computer, pi):
    def stall(host):
        computer.now += 0.1
        computer.pins.pin(17).drive_high()
        computer.now += 2

    pi.start()
    pi.wait(30)
    computer.pins.pin(17).drive_low()
    pi.runner.run(stall)
    pi.wait(0.5)
    assert pi.state["phase"] == "chant"


def test_a_long_hold_and_a_press_switch_off_after_the_last_words(computer, pi):
    computer.programs.add("systemctl")
    pi.push(6.5)
    pi.wait(5)
    assert (pi.heard("Shall I switch off"), computer.programs.calls()) == (1, [])
    pi.push()
    assert (pi.heard("Good night"), computer.programs.calls()) == (1, [])
    pi.wait(30)
    assert computer.programs.calls() == [POWER_OFF]


def test_a_refused_power_off_is_owned_up_to(computer, pi):
    computer.programs.answer("systemctl", {})
    pi.runner.run(lambda host: host.command({"do": "switch-off"}))
    pi.until(lambda: pi.heard("could not switch myself off"))


def test_systemd_hears_that_the_referee_is_alive(pi, monkeypatch):
    # A socket's path has to be short.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(f"{folder}/notify")
        manager.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        pi.wait(0.5)
        assert manager.recv(99).split() == [b"READY=1", b"WATCHDOG=1"]
        monkeypatch.setattr(pi.runner, "read", lambda at: 1 / 0)
        pi.wait(5)
        with pytest.raises(BlockingIOError):
            manager.recv(99)
