"""Where a phone on the home network finds the pages."""

import io
import ipaddress
import socket
from collections.abc import Callable

import segno

# Reserved for examples, so the only route to it is the default one.
_FAR_AWAY = ("192.0.2.1", 9)
QR_BORDER_MODULES = 3


def home_ip() -> str | None:
    """This machine's address on its default route, if it has one."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # Connecting a datagram socket only looks up the route. Nothing is sent.
            probe.connect(_FAR_AWAY)
            found = ipaddress.ip_address(probe.getsockname()[0])
    except OSError:
        return None
    return None if found.is_loopback or found.is_unspecified else str(found)


class HomeAddress:
    """The page's `Address`, for a server that listens on `host`. `port` may be set once it is known.

    It is looked up each time, because Wi-Fi may come up after the referee, or hand out another address.
    """

    def __init__(self, host: str, port: int, find: Callable[[], str | None] = home_ip) -> None:
        self.host, self.port, self._find = host, port, find

    def url(self) -> str | None:
        """None if no other device can reach the pages."""
        host = self._find() if self.host in ("", "0.0.0.0", "::") else self.host
        if host is None or host in ("localhost", "::1") or host.startswith("127."):
            return None
        name = f"[{host}]" if ":" in host else host
        return f"http://{name}/" if self.port == 80 else f"http://{name}:{self.port}/"

    def qr_svg(self) -> bytes | None:
        if (url := self.url()) is None:
            return None
        file = io.BytesIO()
        segno.make_qr(url).save(file, kind="svg", border=QR_BORDER_MODULES, light="#fff", omitsize=True)
        return file.getvalue()

    def qr_text(self) -> str | None:
        """For a terminal."""
        if (url := self.url()) is None:
            return None
        text = io.StringIO()
        segno.make_qr(url).terminal(text, border=QR_BORDER_MODULES, compact=True)
        return text.getvalue()
