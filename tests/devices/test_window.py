import sys
from types import SimpleNamespace

import pytest
from gpiozero import DigitalInputDevice
from gpiozero.pins.mock import MockFactory, MockPin

from pi.devices import pins as pins_module
from pi.devices.pins import PinError, header_pins
from pi.devices.window import BUTTON_PIN, SWITCH_PIN, MockWindow, Window


class GroundedPin(MockPin):
    """Its contact is already made when the pull-up comes on."""

    def _set_pull(self, value):
        super()._set_pull(value)
        self.drive_low()


def test_each_edge_is_reported_once():
    button, switch = [], []
    with MockWindow(button.append, switch.append) as window:
        for level in (False, True, True, False):
            window.push(level)
        window.shut(True)
        assert window.closed
        window.shut(False)
        assert not window.closed
    assert button == switch == [True, False]


def test_a_window_that_is_shut_at_start_fires_nothing_until_it_opens():
    edges, pins = [], MockFactory(pin_class=GroundedPin)
    with Window(edges.append, edges.append, pin_factory=pins) as window:
        assert (window.closed, edges) == (True, [])
        pins.pin(SWITCH_PIN).drive_high()
        assert edges == [False]


def test_an_inverted_switch_is_closed_while_its_contact_is_broken():
    edges, pins = [], MockFactory()
    with Window(print, edges.append, pin_factory=pins, inverted=True) as window:
        assert window.closed
        pins.pin(SWITCH_PIN).drive_low()
        assert (window.closed, edges) == (False, [False])


def test_a_callback_that_raises_is_logged_and_later_edges_arrive(caplog):
    edges = []

    def clumsy(down):
        edges.append(down)
        raise KeyError("oops")

    with MockWindow(clumsy, clumsy) as window:
        window.push(True)
        window.push(False)
    assert edges == [True, False]
    assert "oops" in caplog.text


def test_the_switch_is_optional_and_the_button_is_debounced():
    pins = MockFactory()
    with Window(print, print, switch_pin=None, pin_factory=pins) as window:
        assert not window.closed
        (pin,) = pins.pins.values()
        assert (pin.pull, pin.bounce) == ("up", 0.02)


@pytest.mark.parametrize("pin", [SWITCH_PIN, 99])
def test_a_busy_or_unknown_pin_is_named_and_the_button_is_let_go(pin):
    pins = MockFactory()
    with DigitalInputDevice(SWITCH_PIN, pin_factory=pins):
        with pytest.raises(PinError, match=f"Window switch: GPIO {pin} cannot be used"):
            Window(print, print, switch_pin=pin, pin_factory=pins).__enter__()
        with DigitalInputDevice(BUTTON_PIN, pin_factory=pins) as button:
            assert not button.closed


def test_without_lgpio_the_error_has_a_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(PinError, match="python3-lgpio"):
        header_pins()


def test_the_chip_is_found_by_its_label(tmp_path, monkeypatch):
    labels, opened = {0: "gpio-brcmstb", 15: "pinctrl-rp1"}, []
    lgpio = SimpleNamespace(
        error=OSError,
        gpiochip_open=lambda chip: chip,
        gpiochip_close=lambda handle: 0,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )
    backend = SimpleNamespace(LGPIOFactory=lambda chip: opened.append(chip) or MockFactory())
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", backend)
    monkeypatch.setattr(pins_module, "DEVICES", tmp_path)
    (tmp_path / "gpiochip0").touch()
    with pytest.raises(PinError, match="gpio group"):
        header_pins()
    (tmp_path / "gpiochip15").touch()
    header_pins()
    assert opened == [15]
