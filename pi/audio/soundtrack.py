"""A game as it would have been heard, in a file."""

import wave
from collections.abc import Sequence
from functools import cache
from typing import BinaryIO, NamedTuple

import numpy as np

from pi.audio.chant import LONGEST, SHORTEST, Chant
from pi.audio.clips import RATE, Samples, length, silence
from pi.audio.espeak import VoiceError
from pi.audio.speech import Sounds
from pi.audio.voice import Voice

LONGEST_HOURS = 6  # about a gigabyte
TAIL_SECONDS = 0.1


class Stretch(NamedTuple):
    """`clips` that sounded from `at` for `seconds`, or a `chant` of that full length."""

    at: float
    seconds: float
    clips: Sequence[str]
    chant: float | None = None


class Soundtrack:
    """Stands in for the speaker where there is time to wait for the voice, so every length is exact."""

    def __init__(self, voice: Voice, language: str) -> None:
        self._voice, self._language, self._sounds = voice, language, Sounds(voice)
        self._fetch = cache(lambda clip: len(self._sounds.of([clip], language)))

    def seconds(self, clips: Sequence[str]) -> float:
        for clip in clips:
            self._fetch(clip)
        return self._sounds.seconds(clips, self._language)

    def write(self, file: BinaryIO, stretches: Sequence[Stretch], end: float) -> None:
        """A 16-bit mono WAV file that starts at time 0, and lasts to `end` at least."""
        try:
            chant = Chant.spoken(self._voice, self._language)
        except VoiceError:  # the voice's `problem` has the cause
            chant = Chant.beeped()
        end = max([0, end, *(stretch.at + stretch.seconds + TAIL_SECONDS for stretch in stretches[-1:])])
        with wave.open(file, "wb") as wav:
            wav.setparams((1, 2, RATE, length(end), "NONE", ""))
            for stretch in stretches:
                _pad(wav, stretch.at)
                sound = self._sound(stretch, chant)[: length(stretch.seconds)]
                wav.writeframesraw(sound[max(0, wav.tell() - length(stretch.at)) :].tobytes())
            _pad(wav, end)

    def _sound(self, stretch: Stretch, chant: Chant) -> Samples:
        if stretch.chant is None:
            return self._sounds.of(stretch.clips, self._language)
        return chant.lasting(float(np.clip(stretch.chant, SHORTEST, LONGEST)))


def _pad(wav: wave.Wave_write, until: float) -> None:
    second = silence(1)
    while (missing := length(until) - wav.tell()) > 0:
        wav.writeframesraw(second[:missing].tobytes())
