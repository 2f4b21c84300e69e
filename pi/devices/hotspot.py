"""A Wi-Fi network of the Pi's own, through NetworkManager, for where it knows no other."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import Self

from pi.devices import config
from pi.devices.system import CommandError, run

# These three are as in install/hotspot.nmconnection.
PROFILE = "garden-heist-hotspot"
NAME = "Garden Heist"
IP = "10.42.0.1"

LOOK_SECONDS = 5.0
CABLE_SECONDS = 15.0  # for a network cable to get its address
JOIN_SECONDS = 60.0  # for a known Wi-Fi to be joined
# After a power cut the Pi is up before the router, so a hotspot that nobody uses makes way now and then.
UNUSED_SECONDS = 300.0
OPENING_SECONDS = 30
CLOSE_SECONDS = 2.0  # a command that takes longer is left to its own time-out


def stored_password() -> str | None:
    """The one that the installer made for this Pi, if there is one and this user may read it."""
    with contextlib.suppress(OSError, ValueError):
        return (config.FOLDER / "hotspot-password").read_text("ascii").strip() or None
    return None


def devices() -> list[tuple[str, str, str, str]]:
    """The name, type, state and profile of each Wi-Fi and Ethernet device."""
    rows = (line.split(":", 3) for line in _nmcli("DEVICE,TYPE,STATE,CONNECTION", "device", "status"))
    return [(row[0], row[1], row[2], row[3]) for row in rows if row[1:2] in (["wifi"], ["ethernet"])]


class Hotspot:
    """Opens the installer's profile whenever the Pi has been without a network for a while."""

    def __init__(self, password: str, clock: Callable[[], float] = time.monotonic) -> None:
        self.password = password
        self.is_open = False
        self.problem: str | None = None
        self._clock = clock
        self._content_at = clock()  # when there last was a network, or a phone on the hotspot
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_tending, name="hotspot", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """The hotspot stays as it is, so that phones keep their network while the referee restarts."""
        self._closing.set()
        self._thread.join(CLOSE_SECONDS)

    def tend(self) -> None:
        """Look once, and act if it is time. May block for half a minute."""
        try:
            self._tend()
        except CommandError as error:
            self.problem, self._content_at = str(error), self._clock()

    def _keep_tending(self) -> None:
        while not self._closing.is_set():
            self.tend()
            self._closing.wait(LOOK_SECONDS)

    def _tend(self) -> None:
        connected = {profile: name for name, _, state, profile in devices() if state.startswith("connected")}
        self.is_open = PROFILE in connected
        waited = self._clock() - self._content_at
        if _has_guests(connected[PROFILE]) if self.is_open else connected:
            self.problem, self._content_at = None, self._clock()
        elif self.is_open:
            if waited >= UNUSED_SECONDS and (len(connected) > 1 or _knows_a_wifi()):
                self._turn("down")
        elif waited >= (JOIN_SECONDS if _knows_a_wifi() else CABLE_SECONDS):
            self._turn("up")

    def _turn(self, way: str) -> None:
        command = ("nmcli", "--wait", str(OPENING_SECONDS), "connection", way, "id", PROFILE)
        run(*command, seconds=2 * OPENING_SECONDS)
        self.is_open, self.problem, self._content_at = way == "up", None, self._clock()


def _nmcli(fields: str, *command: str) -> list[str]:
    return run("nmcli", "--terse", "--escape", "no", "--fields", fields, *command).splitlines()


def _knows_a_wifi() -> bool:
    profiles = (line.partition(":") for line in _nmcli("TYPE,NAME", "connection", "show"))
    return any(kind == "802-11-wireless" and name != PROFILE for kind, _, name in profiles)


def _has_guests(device: str) -> bool:
    return "Station" in run("iw", "dev", device, "station", "dump")
