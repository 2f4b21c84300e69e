"""What `play` and `demo` share: the host with its voice and its page, and the terminal."""

import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click
import cv2
from flask import Blueprint

from pi.audio.announcer import Announcer
from pi.audio.speaker import Output
from pi.audio.voice import Voice
from pi.cli import boxes, options
from pi.cli.voice import own_voices
from pi.devices.camera import Camera
from pi.errors import RefereeError
from pi.host import allocator
from pi.host.address import HomeAddress
from pi.host.controls import Hideout, Remote
from pi.host.doorbell import pairing_for
from pi.host.host import Host
from pi.host.runner import LiveHost
from pi.referee.calls import Crier
from pi.storage.files import reason
from pi.storage.journal import Journal
from pi.storage.settings import SettingsFile
from pi.words import catalogue
from web.app import create_app
from web.protocols import Playground
from web.server import Server

POLL_SECONDS = 0.1


class Station:
    """Everything that it opens is closed with `running`. `data` is the folder for what is kept."""

    def __init__(
        self,
        running: ExitStack,
        data: Path,
        journal: Journal,
        camera: Camera | None,
        speaker: Output | None,
        record_to: Path | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        # A service manager's stop is as orderly as Ctrl-C.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # The other cores are for the camera, the voice and the page.
        cv2.setNumThreads(1)
        allocator.share_one_arena()
        self._running = running
        settings = SettingsFile(data / "settings.json")
        announcer = running.enter_context(Announcer(Voice(options.voice_cache(), own_voices(data)), speaker))
        shelves = boxes.shelf(data), boxes.set_shelf(data)
        self.host = Host(
            journal,
            boxes.boxes(*shelves).values(),
            Crier(announcer),
            now=clock(),
            language=settings.current.language,
            has_camera=camera is not None,
            record_to=record_to,
        )
        self.live = LiveHost(self.host, camera, announcer, clock)
        self.address: HomeAddress | None = None
        self.blueprints: list[Blueprint] = boxes.classrooms(self.live, *shelves)
        self._remote = Remote(self.live, settings)
        self._door = pairing_for(
            self.live, data / "devices.json", lambda code: click.echo(f"Pairing code: {code}")
        )

    def serve(self, address: str, port: int, playground: Playground | None = None) -> int:
        """Start the referee, and the page with any `blueprints`. Returns the page's port."""
        self.address = HomeAddress(address, port)
        app = create_app(
            self.live,
            words=lambda: catalogue(self.host.language).page,
            door=self._door,
            controls=self._remote,
            hideout=Hideout(self.live),
            playground=playground,
            address=self.address,
            blueprints=self.blueprints,
        )
        try:
            server = Server(app, address, port)
        except OSError as error:
            cause = reason(error).split(" (")[0]
            raise RefereeError(
                f"cannot serve the page on {address}:{port}: {cause}; try another --port"
            ) from error
        self._running.enter_context(self.live)
        self.address.port = self._running.enter_context(server).port
        return self.address.port

    def follow(
        self, ended: Callable[[], bool] = lambda: False, each: Callable[[], None] = lambda: None
    ) -> None:
        """Print each call until Ctrl-C, or until `ended`. `each` is called ten times a second."""
        if self.address and (code := self.address.qr_text()):
            click.echo(f"{code}{self.address.url()}")
        printed = 0
        try:
            while True:
                last_look = ended()
                each()
                for call in self.live.calls:
                    if call.id > printed and call.line.text:
                        click.echo(f"  {call.line.text}")
                    printed = max(printed, call.id)
                if last_look:
                    return
                time.sleep(POLL_SECONDS)
        except KeyboardInterrupt:
            click.echo("Stopped.")
