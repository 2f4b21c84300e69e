"""A round of each game, called by the real referee in each language."""

import re

import pytest

from pi.audio.clips import length
from pi.audio.phrases import Phrases
from pi.audio.script import OR_ELSE, is_spoken
from pi.audio.voice import Voice
from pi.words import ENGLISH
from tests.games.fox.scripted import COW, HEN, PIG, ScriptedTable
from tests.web.scripted import ScriptedPi
from tests.words.files import TRANSLATIONS

HEIST = {
    "en": ["Ben, Zoë, nibble away!", "Ben, Zoë, you are caught!", "Mia: 2 tokens."],
    "de": ["Ben, Zoë, jetzt wird geknabbert!", "Ben, Zoë, erwischt!", "Mia: 2 Chips."],
    "fr": ["Ben, Zoë, on grignote !", "Ben, Zoë, la main dans le sac !", "Mia : 2 jetons."],
}
FOX = {
    "en": ["Find a hen, a pig and a cow.", "You have a hen too many.", "Ada: 3 eggs."],
    "de": ["Sucht ein Huhn, ein Schwein und eine Kuh.", "Du hast ein Huhn zu viel.", "Ada: 3 Eier."],
    "fr": ["Trouvez une poule, un cochon et une vache.", "Tu as une poule en trop.", "Ada : 3 œufs."],
}


def heist_round(folder, language):
    with ScriptedPi(folder) as pi:
        pi.controls.change_settings({"language": language})
        pi.host.call_log.calls.clear()
        pi.start()
        pi.round("A2", blue="A2", pink="A2")
        pi.wait(8)
        return [call.line for call in pi.host.call_log.calls if call.kind == "speech"]


def fox_round(folder, language):
    with ScriptedTable(folder) as table:
        table.host.set_language(language)
        table.call_log.lines.clear()
        table.round(Ada=[HEN, PIG, COW], Ben=[HEN, HEN, "fish"])
        return table.call_log.lines


ROUNDS = pytest.mark.parametrize("play", [heist_round, fox_round])


def clips_of(lines):
    """Without the players' names, which are the same in every language."""
    return {clip for line in lines for clip in line.clips if is_spoken(clip) and OR_ELSE not in clip}


@pytest.mark.parametrize(("play", "heard"), [(heist_round, HEIST), (fox_round, FOX)], ids=["heist", "fox"])
@pytest.mark.parametrize("language", HEIST)
def test_a_round_is_called_in_whole_sentences(tmp_path, play, heard, language):
    captions = re.sub(r"\s", " ", " ".join(line.text for line in play(tmp_path, language)))
    assert [sentence for sentence in heard[language] if sentence not in captions] == []


@ROUNDS
@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_round_needs_only_prepared_clips_and_none_in_english(tmp_path, play, language):
    clips = clips_of(play(tmp_path, language))
    assert len(clips) > 5
    assert clips <= set(Phrases(language).clips())
    assert clips.isdisjoint(Phrases(ENGLISH).clips())


@ROUNDS
@pytest.mark.parametrize("language", TRANSLATIONS)
def test_the_engine_can_speak_a_round(tmp_path, play, language):
    voice = Voice(tmp_path / "cache")
    shortest = min(len(voice.clip(clip, language)) for clip in clips_of(play(tmp_path, language)))
    assert shortest > length(0.05)
