"""Examinations that need none of the referee's devices: the voice, power, network and the family's folder."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
from pathlib import Path

from filelock import FileLock, Timeout

from pi.audio.espeak import Espeak, VoiceError
from pi.devices import hotspot, system
from pi.devices.system import CommandError
from pi.doctor.directions import is_hotspot
from pi.doctor.finding import Finding, absent, check, fault, fine
from pi.storage.files import reason
from pi.storage.journal import count_damaged
from pi.words import ENGLISH

# Two hangs of this length are over before the page stops waiting.
VOICE_SECONDS = 8.0
# Bits of `vcgencmd get_throttled`. Each stands 16 places higher for "at some time since boot".
SINCE_BOOT = 16
LOW_VOLTAGE, SLOWED = 0b0001, 0b1110
HOTSPOT_PERMISSIONS = ("network-control", "wifi.share.protected")

JOURNAL = "journal.sqlite"
MEGABYTE = 1_000_000
FULL_BYTES = 20 * MEGABYTE  # enough to teach a board and play an evening


def examine_voice() -> Finding:
    """An empty cache makes the engine work."""
    try:
        with tempfile.TemporaryDirectory() as cache:
            Espeak(Path(cache), patience=VOICE_SECONDS).clip("Who sneaks by?", ENGLISH)
    except (VoiceError, OSError) as error:
        return fault("voice-failed", cause=error)
    return fine("voice")


def examine_power(model: str | None) -> Finding:
    if model is None:
        return absent("no-pi")
    try:
        flags = int(system.run("vcgencmd", "get_throttled").partition("=")[2], 16)
    except (CommandError, ValueError) as error:
        return fault("power-low") if system.voltage_is_low() else check("power-unknown", cause=error)
    flags |= flags >> SINCE_BOOT
    if flags & LOW_VOLTAGE or system.voltage_is_low():
        return fault("power-low")
    if flags & SLOWED:
        return fault("power-hot")
    with contextlib.suppress(CommandError):
        if system.may_power_off():
            return fine("power", model=model)
    return fault("power-not-allowed")


def examine_network(url: str | None, *, wants_hotspot: bool) -> Finding:
    if url and is_hotspot(url):
        return fine("network-hotspot", name=hotspot.NAME, url=url)
    if wants_hotspot and (hindrance := _hindrance_to_hotspot()):
        return hindrance
    return fine("network", url=url) if url else fault("network-none")


def _hindrance_to_hotspot() -> Finding | None:
    try:
        radios = [state for _, kind, state, _ in hotspot.devices() if kind == "wifi"]
        granted = system.run("nmcli", "--terse", "general", "permissions").splitlines()
    except CommandError as error:
        return fault("network-manager", cause=error)
    if all(state in ("unavailable", "unmanaged") for state in radios):
        return fault("network-no-radio")
    needed = {f"org.freedesktop.NetworkManager.{permission}:yes" for permission in HOTSPOT_PERMISSIONS}
    if hotspot.stored_password() is None or not needed.issubset(granted):
        return fault("network-not-allowed")
    return None


def free_bytes(data: Path) -> int:
    return shutil.disk_usage(_nearest_folder(data)).free


def is_full(data: Path) -> bool:
    return free_bytes(data) < FULL_BYTES


def is_in_use(data: Path) -> bool:
    """Whether a referee is running on this folder."""
    lock = (data / JOURNAL).with_suffix(".lock")
    try:
        if lock.exists():
            with FileLock(lock, timeout=0):
                pass
    except OSError as error:
        return isinstance(error, Timeout)
    return False


def examine_storage(data: Path) -> Finding:
    try:
        if is_full(data):
            return fault("storage-full", folder=data)
        with tempfile.TemporaryFile(dir=_nearest_folder(data), buffering=0) as trial:
            trial.write(b"trial")
            os.fsync(trial.fileno())
    except OSError as error:
        return fault("storage-unwritable", folder=data, cause=reason(error))
    try:
        if (data / JOURNAL).exists() and (games := count_damaged(data / JOURNAL)):
            return check("storage-damaged-games", games=games)
    except (sqlite3.Error, UnicodeDecodeError) as damage:
        return fault("storage-damaged", cause=damage)
    if aside := min(data.glob("*.damaged-*"), default=None):
        return check("storage-aside", file=aside)
    return fine("storage", folder=data, megabytes=free_bytes(data) // MEGABYTE)


def _nearest_folder(data: Path) -> Path:
    """The data folder is made only when a referee first runs."""
    return next(folder for folder in (data, *data.absolute().parents) if folder.exists())
