"""Serving the app in the background."""

import copy
import logging
import socket
import threading
from typing import Any, Self

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from werkzeug.exceptions import HTTPException

from web.bodies import allowance
from web.polling import MOST_HELD

WORKER_THREADS = MOST_HELD + 8
# A browser keeps up to six connections, and a phone that falls asleep closes none of them.
MAX_CONNECTIONS = 250
IDLE_SECONDS = 20
MAX_HEADER_BYTES = 32 * 1024
# waitress stores a whole body before the app sees it, and refuses in plain text. Just over a route's own
# limit, the app answers in JSON; far over it, waitress hangs up without reading on.
SLACK_BYTES = 60 * 1024


def _channel_for(app: Flask) -> type[HTTPChannel]:
    """waitress has one limit for all bodies. This gives each request that of its route."""

    class Parser(HTTPRequestParser):
        path: str

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is None:
                return
            try:
                endpoint, _ = app.url_map.bind("").match(self.path, "POST")
            except HTTPException:
                endpoint = None
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = allowance(app, endpoint).max_bytes + SLACK_BYTES

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel


class Server:
    """Runs `app` on waitress, in a thread, for the length of a `with` block.

        with Server(app, "0.0.0.0", 8000) as server:
            print("Listening on port", server.port)

    Port 0 picks a free port. The constructor raises OSError if the address cannot be had.
    """

    def __init__(self, app: Flask, host: str, port: int) -> None:
        self._app = app
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self._listener = socket.create_server((host, port), family=family)
        self.port: int = self._listener.getsockname()[1]
        self._channels: dict[int, Any] = {}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="web", daemon=True)

    def __enter__(self) -> Self:
        self._app.extensions["long_poll"].set_holding(True)
        # A short queue is normal when many pages poll at once, and no reason to write on the terminal.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        waitress = create_server(
            self._app,
            map=self._channels,
            sockets=[self._listener],
            threads=WORKER_THREADS,
            connection_limit=MAX_CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=IDLE_SECONDS // 2,
            max_request_header_size=MAX_HEADER_BYTES,
        )
        assert isinstance(waitress, BaseWSGIServer)  # One socket gives one plain server.
        waitress.channel_class = _channel_for(self._app)
        self._waitress = waitress
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._app.extensions["long_poll"].set_holding(False)
        self._waitress.pull_trigger()
        self._thread.join()
        self._waitress.task_dispatcher.shutdown()
        wasyncore.close_all(self._channels)

    def _serve(self) -> None:
        # waitress's own run() ends only on KeyboardInterrupt, which no background thread gets.
        while not self._stopping.is_set():
            wasyncore.loop(timeout=1, map=self._channels, count=1)
