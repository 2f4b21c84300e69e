"""How soon open pages see a change, and whether the chant keeps time meanwhile.

    python benchmarks/pages.py [--pages 30] [--changes 12] [--no-paint]

A whole referee runs in this process, reading the virtual table. Each page is a tab of real Chromium with
connections of its own, as a phone has. The speaker is a stand-in that is read in real time.
Drawing thirty pages can swamp one computer, unlike thirty phones. --no-paint only updates their text.
"""

import shutil
import tempfile
import threading
import time
from contextlib import ExitStack
from operator import methodcaller
from pathlib import Path
from random import Random

import click
import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from pi.audio.clips import RATE
from pi.audio.speaker import MockSpeaker
from pi.cli.app import App
from pi.games.heist.sim.demo import teach_table
from pi.games.heist.sim.table import HeistTable
from pi.host.address import HomeAddress
from pi.sim.demo import TableCamera
from pi.storage.journal import Journal

LOOPBACK = "127.0.0.1"
CHANT_SECONDS = 3.0
CHANTS = 5
BLOCK = RATE // 100
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
# Notes when the answer with each of pink's scores reached the browser, and when it was in the page's text.
WATCH = """() => {
  window.seen = {};
  new MutationObserver(() => {
    const scores = document.body.textContent.matchAll(/Pink: (\\d+) points/g);
    const answer = performance.getEntriesByType("resource").findLast(({name}) => name.includes("/api/state"));
    const times = [performance.timeOrigin + answer?.responseStart, Date.now()];
    for (const [, score] of scores) window.seen[score] ??= times;
  }).observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


class Ear(threading.Thread):
    """Takes the speaker's sound as a card would, and notes when it was last heard."""

    def __init__(self, speaker: MockSpeaker) -> None:
        super().__init__()
        self.heard_at = 0.0
        self.stopping = threading.Event()
        self._speaker = speaker

    def run(self) -> None:
        due = time.monotonic()
        while not self.stopping.wait(max(0.0, due - time.monotonic())):
            sounding = np.flatnonzero(self._speaker.pull(BLOCK))
            if sounding.size:
                self.heard_at = due + sounding[-1] / RATE
            due += BLOCK / RATE


def open_page(browser: Browser, port: int, paint: bool) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 780}, reduced_motion="reduce")
    page.goto(f"http://{LOOPBACK}:{port}/")
    page.evaluate(WATCH)
    if not paint:
        page.evaluate("document.documentElement.style.display = 'none'")
    return page


def delays_ms(app: App, pages: list[Page], changes: int) -> list[list[float]]:
    dice, made_at = Random(0), dict[str, float]()
    for score in range(2, changes + 2):
        command = {"do": "adjust", "player": "pink", "score": 1 if made_at else 2}
        made_at[str(score)] = time.time() * 1000
        app.runner.run(methodcaller("command", command))
        time.sleep(dice.uniform(1.0, 1.4))
    seen = [page.evaluate("window.seen") for page in pages]
    never = (np.inf, np.inf)
    return [[t - at for t in times.get(score, never)] for times in seen for score, at in made_at.items()]


def chant_error_ms(app: App, ear: Ear) -> float:
    """The window starts this chant, so that no call follows it at once."""

    def window(closed: bool) -> None:
        app.runner.run(lambda host: host.command({"do": "window", "closed": closed}))

    closed_at = time.monotonic()
    window(closed=True)
    time.sleep(CHANT_SECONDS + 0.5)
    error = ear.heard_at - closed_at - CHANT_SECONDS
    app.runner.run(lambda host: host.command({"do": "undo"}))
    window(closed=False)
    time.sleep(1)
    return error * 1000


@click.command()
@click.option("--pages", default=30, show_default=True)
@click.option("--changes", default=12, show_default=True)
@click.option("--paint/--no-paint", default=True, help="Whether the pages are also drawn.")
def main(pages: int, changes: int, paint: bool) -> None:
    table = HeistTable()
    with ExitStack() as running:
        data = Path(running.enter_context(tempfile.TemporaryDirectory()))
        speaker = running.enter_context(MockSpeaker())
        journal = running.enter_context(Journal(data / "journal.sqlite"))
        camera = TableCamera(table)
        app = App(running, data, journal, camera, speaker)
        app.host.open(teach_table(table, ["blue", "pink", "orange"], changes + 3, CHANT_SECONDS))
        port, ear = app.serve(HomeAddress(LOOPBACK, 0)), Ear(speaker)
        ear.start()
        running.callback(ear.join)
        running.callback(ear.stopping.set)
        chromium = running.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        opened = [open_page(browser, port, paint) for _ in range(pages)]
        time.sleep(5)
        delays = delays_ms(app, opened, changes)
        errors = [round(chant_error_ms(app, ear)) for _ in range(CHANTS)]
    arrived, seen = np.percentile(delays, [0, 50, 95, 100], axis=0, method="higher").round().T
    click.echo(f"A change arrived after (least, median, 95th percentile, worst): {arrived} ms")
    click.echo(f"It was in the page's text after: {seen} ms")
    click.echo(f"Chants ended this long after the set time: {errors} ms")


if __name__ == "__main__":
    main()
