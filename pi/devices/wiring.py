"""Everything on the header, as the configuration has it."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from typing import Any, Self

from gpiozero import LED

from pi.devices.config import NONE, Config
from pi.devices.pins import PinError, claiming, header_pins
from pi.devices.window import Window


class Lights:
    """LEDs by name, each wired from its pin through a resistor to ground.

    with Lights({"freeze": 23}, pin_factory) as lights:
        lights.show({"freeze"})
    """

    def __init__(self, pins: Mapping[str, int], pin_factory: Any) -> None:
        self._pins, self._pin_factory = pins, pin_factory
        self._leds: dict[str, Any] = {}

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            for name, pin in self._pins.items():
                with claiming(pin, "lights"):
                    self._leds[name] = opened.enter_context(LED(pin, pin_factory=self._pin_factory))
            self._opened = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.show(())
        self._opened.close()

    def show(self, lit: Collection[str]) -> None:
        for name, led in self._leds.items():
            led.value = name in lit


class Wiring:
    """Entering never fails. What cannot be had is None, and in `problems`, until `connect` gets it.

    The contacts and the lights are apart, so that a light on a busy pin does not cost the button.
    `made` counts how often the "button" was pressed and the "window" closed.
    """

    def __init__(
        self,
        config: Config,
        on_button: Callable[[bool], None],
        on_window: Callable[[bool], None],
        pin_factory: Any = None,
    ) -> None:
        self.window: Window | None = None
        self.lights: Lights | None = None
        self.problems: dict[str, str] = {}
        self.made = Counter[str]()
        self._trying: str | None = None
        self._config, self._pin_factory = config, pin_factory
        self._on_button, self._on_window = (
            self._counted("button", on_button),
            self._counted("window", on_window),
        )
        self._opened = ExitStack()

    def __enter__(self) -> Self:
        self.connect()
        return self

    def __exit__(self, *_: object) -> None:
        self.window = self.lights = None
        self._opened.close()

    def connect(self) -> None:
        problems = {}
        try:
            self.window = self.window or self._opened.enter_context(self._new_window())
        except PinError as error:
            problems["button"] = str(error)
        try:
            self.lights = self.lights or self._opened.enter_context(
                Lights(self._config.lights.pins, self._pins())
            )
        except PinError as error:
            problems["lights"] = str(error)
        self.problems = problems

    def show(self, lit: Collection[str]) -> None:
        if self.lights:
            self.lights.show([self._trying] if self._trying else lit)

    def try_light(self, light: str | None) -> None:
        """Light only this one, whatever `show` is given, until None ends the trial."""
        self._trying = light
        self.show(())

    def _pins(self) -> Any:
        if self._pin_factory is None:
            self._pin_factory = header_pins()
            self._opened.callback(self._pin_factory.close)
        return self._pin_factory

    def _new_window(self) -> Window:
        switch = self._config.switch
        return Window(
            self._on_button,
            self._on_window,
            pin_factory=self._pins(),
            button_pin=self._config.button.pin,
            switch_pin=None if switch.pin == NONE else switch.pin,
            inverted=switch.inverted,
        )

    def _counted(self, contact: str, callback: Callable[[bool], None]) -> Callable[[bool], None]:
        def report(made: bool) -> None:
            self.made[contact] += made
            callback(made)

        return report
