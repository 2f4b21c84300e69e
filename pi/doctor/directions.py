"""How to reach the page, in words."""

from dataclasses import replace
from urllib.parse import urlsplit

from pi.audio.phrases import Line, Phrases
from pi.devices import hotspot
from pi.devices.hotspot import Hotspot
from pi.host.address import home_ip


def own_ip(own_network: Hotspot | None) -> str | None:
    """A hotspot has no default route, so the usual way to find the address misses it."""
    return home_ip() or (hotspot.IP if own_network and own_network.is_open else None)


def is_hotspot(url: str) -> bool:
    return urlsplit(url).hostname == hotspot.IP


def directions(words: Phrases, url: str, password: str | None) -> Line:
    """With a `password`, how to join the hotspot comes first."""
    address = words.line("device-address", address=words.spelled(urlsplit(url).netloc))
    if password is None:
        return address
    # Captions stay in the log, and on the page after the Pi has joined another network.
    unwritten = replace(words.spelled(password), text="•" * len(password))
    return Line.joined([words.line("device-hotspot", password=unwritten), address])
