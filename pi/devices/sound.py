"""The speaker of a Pi that nobody restarts: it may be plugged in at any time."""

import contextlib
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from pi.audio import speaker
from pi.audio.clips import Samples
from pi.audio.speaker import Card, Output, PortAudio, SpeakerError
from pi.words import Message

CARDS_FILE = Path("/proc/asound/cards")
# With no card named, the first of these that is there. ALSA's default on a Pi is often a silent HDMI port.
LIKELY_CARDS = ("usb", "max98357", "hifiberry")
JACK = "headphones"  # a Pi 4's, which is likelier to have a speaker on it than its HDMI ports
# Looking for a card restarts PortAudio, which is slow. Unless the kernel lists a new one, it is done seldom.
WATCHES_BETWEEN_TRIES = 5


class KitSpeaker(Output):
    """A sound card, kept open and fed silence, because an idle one swallows the first word.

    `card` is any part of its name. With none, a built-in one makes do until a speaker is plugged in.
    `extra_latency` is in seconds. Entering raises SpeakerError only without PortAudio, or if the card is
    `required` and absent. Otherwise `problem` says what is wrong until it is mended.
    """

    def __init__(
        self,
        card: str | None = None,
        extra_latency: float = 0.0,
        *,
        required: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(clock)
        self.card_name: str | None = None
        self._wanted, self._extra_latency, self._required = card, extra_latency, required
        self._fed, self._closing = threading.Event(), threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="speaker", daemon=True)

    def __enter__(self) -> Self:
        self._audio = PortAudio()
        self._listed = _listed_cards()
        try:
            self._open()
        except SpeakerError as error:
            if self._required:
                raise
            self.problem = str(error)
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._watcher.join(2 * speaker.WATCH_SECONDS)

    @property
    def delay(self) -> float:
        return super().delay + self._extra_latency

    def _open(self) -> None:
        card = _choose(self._audio.cards(), self._wanted)
        name = card.name.partition(" (hw:")[0]
        if self._wanted or any(likely in name.lower() for likely in LIKELY_CARDS):
            # Staying with this card keeps an unplugged speaker from being swapped for a silent HDMI port.
            self._wanted = name
        self._audio.open(card, self._feed)
        self.problem, self.card_name = None, name

    def _feed(self, count: int, latency: float) -> Samples:
        self._fed.set()
        return self.pull(count, latency)

    def _watch(self) -> None:
        listed, silent = self._listed, 0
        while not self._closing.wait(speaker.WATCH_SECONDS):
            # A new card is given one watch to get its permissions.
            before, listed = listed, _listed_cards()
            changed = listed == before != self._listed
            silent = 0 if self._fed.is_set() else silent + 1
            self._fed.clear()
            if silent % WATCHES_BETWEEN_TRIES == 1 or (changed and (silent or not self._wanted)):
                self._reopen()
        self._audio.close()

    def _reopen(self) -> None:
        self.problem = self.problem or Message("problem-speaker-stopped")
        self.cut()
        self._listed = _listed_cards()
        try:
            self._audio.restart()
            self._open()
        except SpeakerError as error:
            self.problem = str(error)


def _choose(cards: Sequence[Card], wanted: str | None) -> Card:
    if not cards:
        raise SpeakerError(Message("problem-no-speaker"))
    for part in (wanted.lower(),) if wanted else (*LIKELY_CARDS, JACK):
        if matches := [card for card in cards if part in card.name.lower()]:
            return min(matches, key=lambda card: card.name.lower() != part)
    if wanted:
        names = ", ".join(repr(card.name) for card in cards)
        raise SpeakerError(Message("problem-no-such-card", card=repr(wanted), cards=names))
    return next((card for card in cards if card.is_default), cards[0])


def _listed_cards() -> str:
    with contextlib.suppress(OSError):
        return CARDS_FILE.read_text("utf-8", "replace")
    return ""
