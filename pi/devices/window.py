"""The gardener's button and the switch on the window."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Self

from gpiozero import DigitalInputDevice
from gpiozero.pins.mock import MockFactory

from pi.devices.pins import claiming

BUTTON_PIN = 17  # GPIO numbers, clear of those that I2S amplifiers use
SWITCH_PIN = 27
BOUNCE_SECONDS = 0.02  # lgpio reports an edge once the level has held this long

log = logging.getLogger(__name__)


class Window:
    """A push button and an optional window switch, each wired between its pin and ground.

        with Window(on_button=print, on_window=print, pin_factory=header_pins()):
            signal.pause()

    `on_button` gets True for down and False for up, `on_window` True for closed and False for open.
    Both run on lgpio's one thread and should only queue the news. The state at start fires nothing.
    The contact of an `inverted` switch is made while the window is open.
    """

    def __init__(
        self,
        on_button: Callable[[bool], None],
        on_window: Callable[[bool], None],
        *,
        pin_factory: Any,
        button_pin: int = BUTTON_PIN,
        switch_pin: int | None = SWITCH_PIN,
        inverted: bool = False,
    ) -> None:
        self._on_button, self._on_window = on_button, on_window
        self._button_pin, self._switch_pin, self._inverted = button_pin, switch_pin, inverted
        self._pin_factory = pin_factory
        self._button: Any = None
        self._switch: Any = None

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            self._button = opened.enter_context(self._contact("button", self._button_pin, self._on_button))
            if self._switch_pin is not None:
                switch = self._contact(
                    "switch", self._switch_pin, lambda made: self._on_window(made != self._inverted)
                )
                self._switch = opened.enter_context(switch)
            self._opened = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._button = self._switch = None
        self._opened.close()

    @property
    def pressed(self) -> bool:
        return self._button is not None and bool(self._button.is_active)

    @property
    def closed(self) -> bool:
        """Whether the window is shut now. Never, if it has no switch."""
        return self._switch is not None and bool(self._switch.is_active) != self._inverted

    def _contact(self, name: str, pin: int, callback: Callable[[bool], None]) -> Any:
        def report(made: bool) -> None:
            try:
                callback(made)
            except Exception:  # it would end lgpio's thread, and with it every later edge
                log.exception("An edge of the %s was lost", name)

        with claiming(pin, name):
            contact = DigitalInputDevice(
                pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=self._pin_factory
            )
        contact.when_activated = lambda: report(True)
        contact.when_deactivated = lambda: report(False)
        return contact


class MockWindow(Window):
    """The same inputs on gpiozero's mock pins. Callbacks run in the caller's thread."""

    def __init__(self, on_button: Callable[[bool], None], on_window: Callable[[bool], None]) -> None:
        super().__init__(on_button, on_window, pin_factory=MockFactory())

    def push(self, down: bool) -> None:
        self._ground(BUTTON_PIN, down)

    def shut(self, closed: bool) -> None:
        self._ground(SWITCH_PIN, closed)

    def _ground(self, number: int, grounded: bool) -> None:
        pin = self._pin_factory.pin(number)
        if grounded:
            pin.drive_low()
        else:
            pin.drive_high()
