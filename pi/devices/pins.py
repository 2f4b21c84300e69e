"""The Pi's header."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pi.errors import RefereeError
from pi.words import Message

DEVICES = Path("/dev")
# The header's chip on a Pi 5, a Pi 4 and a Zero 2 W. Its number changes between kernels.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class PinError(RefereeError):
    """The button, the switch or a light cannot be used."""


@contextmanager
def claiming(pin: int, part: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # lgpio's errors come through gpiozero unwrapped
        cause = " ".join(str(error).split())
        raise PinError(
            Message("problem-pin-taken", pin=pin, part=Message(f"doctor-part-{part}"), cause=cause)
        ) from error


def header_pins() -> Any:
    """A pin factory, to be closed. Left to itself, gpiozero falls back to some that fail on a Pi 5."""
    try:
        lgpio = importlib.import_module("lgpio")
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise PinError(Message("problem-no-lgpio")) from error
    except OSError as error:  # importing lgpio makes a pipe in the working directory
        raise PinError(Message("problem-lgpio-failed", cause=error)) from error
    for path in sorted(DEVICES.glob("gpiochip*")):
        chip = int(path.name.removeprefix("gpiochip"))
        if _label(lgpio, chip) in HEADER_LABELS:
            return LGPIOFactory(chip=chip)
    raise PinError(Message("problem-no-pins"))


def _label(lgpio: Any, chip: int) -> str | None:
    try:
        handle = lgpio.gpiochip_open(chip)
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
    except lgpio.error:
        return None
    return str(label)
