"""The queue of calls. Every word takes a second here."""

import pytest

from pi.audio.phrases import Line
from pi.audio.timing import BREATH_SECONDS
from pi.referee.calls import CallLog, Urgency
from pi.referee.context import Context, Services
from pi.referee.pace import TALK_SHARE
from pi.referee.phase import ANSWER_SECONDS, Phase
from pi.referee.state import PublicState
from pi.words.talk import Talk


class Table:
    def __init__(self, talk=Talk.USUAL):
        self.now, self.outcomes, self.played = 0.0, [], []
        self.log = CallLog(self, len, self.outcomes.append)
        self.log.audience.talk = talk

    def say(self, clips):
        self.played.append(" ".join(clips))

    def chant(self, seconds):
        self.played.append("CHANT")

    def hush(self):
        self.played.append("HUSH")

    def call(self, words, urgency=Urgency.NEWS):
        self.log.say(Line(words, tuple(words.split()), words), self.now, urgency)

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.now = round(self.now + 0.05, 2)
            self.log.tick(self.now)

    def enter(self, phase):
        self.log.move_on(phase, self.now)

    def shares(self, words):
        return [round(each.heard, 2) for each in self.outcomes if each.speech.line.text == words]


@pytest.fixture
def table():
    return Table()


def test_the_speaker_gets_a_call_only_when_the_one_before_has_been_heard(table):
    table.call("one two")
    table.call("three")
    assert table.log.quiet_at == 3 + BREATH_SECONDS
    table.wait(2)
    assert table.played == ["one two"]
    table.wait(2)
    assert table.played == ["one two", "three"]
    assert [(each.at, each.heard) for each in table.outcomes] == [(0, 1), (2 + BREATH_SECONDS, 1)]


def test_a_ruling_cuts_into_long_news_which_is_then_said_again(table):
    table.call("a b c d")
    table.call("more")
    table.wait(1)
    table.call("caught", Urgency.RULING)
    table.wait(10)
    assert table.played == ["a b c d", "HUSH", "caught", "a b c d", "more"]
    assert table.shares("a b c d") == [0.25, 1]


def test_a_ruling_waits_for_earlier_rulings_and_for_news_that_is_nearly_over(table):
    table.call("freeze")
    table.call("sorry")
    table.call("foul", Urgency.RULING)
    table.wait(0.2)
    table.call("empty", Urgency.RULING)
    table.wait(10)
    assert table.played == ["freeze", "foul", "empty", "sorry"]


def test_what_was_meant_for_the_last_phase_is_dropped(table):
    table.call("hands off now", Urgency.REQUEST)
    table.call("news")
    table.call("your pick", Urgency.CUE)
    table.wait(1)
    table.call("welcome", Urgency.REQUEST)
    table.enter("next")
    table.wait(10)
    assert table.played == ["hands off now", "HUSH", "news", "welcome"]
    assert table.shares("your pick") == [0]


def test_the_chant_ends_everything_and_nothing_cuts_into_it(table):
    table.call("a b", Urgency.RULING)
    table.call("c", Urgency.RULING)
    table.wait(1)
    table.log.chant(Line("chant", ()), 3, table.now)
    table.wait(1)
    table.call("d", Urgency.RULING)
    table.wait(5)
    assert table.played == ["a b", "CHANT", "d"]
    assert [each.heard for each in table.outcomes] == [0.5, 0, 1, 1]


def test_what_will_not_fit_before_a_quick_table_moves_on_waits_until_it_lingers(table):
    for stay in (3, 3, 10):
        table.enter("ready")
        table.call("a b c d", Urgency.RULE)
        table.call("an aside too long", Urgency.ASIDE)
        table.call("hint", Urgency.ASIDE)
        table.wait(stay)
        table.enter("chant")
        table.wait(30)
    assert table.shares("a b c d") == [0.75, 0, 1]
    assert table.shares("an aside too long") == [0, 0, 0]
    assert table.shares("hint") == [0, 1, 1]


@pytest.mark.parametrize(("talk", "share"), [(Talk.BRIEF, 0), (Talk.USUAL, TALK_SHARE), (Talk.CHATTY, 0.5)])
def test_asides_take_only_their_share_of_the_time(talk, share):
    table = Table(talk)
    for _ in range(100):
        table.call("a b", Urgency.ASIDE)
        table.wait(4)
    assert 2 * len(table.played) / table.now == pytest.approx(share, abs=0.03)


def test_the_caption_grows_with_a_breath_and_starts_afresh_with_the_next(table):
    def caption():
        return PublicState("en", None, "", tuple(table.log.calls), {}).as_json(table.now)["last_call"]

    table.call("one")
    table.call("two")
    assert caption() == "one"
    table.wait(3)
    assert caption() == "one two"
    table.call("three")
    table.log.hush(table.now)
    assert caption() == "three"


class Waiting:
    def __init__(self, table):
        self.table, self.phase = table, Phase(Context(Services(call_log=table.log), {}))

    def until(self, happened):
        while not happened():
            self.table.wait(0.05)
            self.phase.context.now = self.table.now
        return self.table.now


def test_the_time_to_answer_starts_when_the_question_has_been_heard(table):
    waiting = Waiting(table)
    table.call("a b c d e")
    waiting.phase.ask(Line("", ("were", "you", "found")))
    assert waiting.until(waiting.phase.unanswered) == 8 + BREATH_SECONDS + ANSWER_SECONDS
    table.log.repeat(table.now)
    assert not waiting.phase.unanswered()


def test_a_reminder_waits_for_silence_and_does_not_repeat_what_was_just_said(table):
    def reminded_at(waiting, key):
        before = len(table.played)
        return waiting.until(lambda: waiting.phase.prompt(key, (1,)) or len(table.played) > before)

    table.call("a b c d e")
    assert 5 < reminded_at(Waiting(table), "reopen") < 6.1
    assert reminded_at(Waiting(table), "reopen") > 14
