"""Requests for the state that are held until it changes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from pi.host.host import ANSWER_SECONDS
from tests.web.fakes import english, eventually
from tests.web.scripted import ScriptedPi
from web import polling
from web.app import create_app


@pytest.fixture
def app(tally, monkeypatch):
    # Only a change, or the end of the test, can then end a wait.
    monkeypatch.setattr(polling, "HOLD_SECONDS", 600)
    return create_app(tally, words=english)


@pytest.fixture
def watch(app):
    """Starts so many requests that know the present state, and waits until they are held."""

    def watch(count):
        asked = [pages.submit(ask, app, ask(app).headers["Edition"]) for _ in range(count)]
        eventually(lambda: len(app.extensions["long_poll"]._changed._waiters), count)
        return asked

    with ThreadPoolExecutor(polling.MOST_HELD) as pages:
        yield watch
        app.extensions["long_poll"].set_holding(False)


def ask(app, seen=""):
    return app.test_client().get("/api/state", query_string={"seen": seen})


def test_every_held_page_gets_the_change(watch, tally):
    asked = watch(5)
    tally.show(round=2)
    assert [answer.result(30).json["round"] for answer in asked] == [2] * 5


def test_a_page_that_is_behind_or_one_too_many_is_answered_at_once(app, watch):
    assert ask(app, "outdated").json["round"] == 1
    asked = watch(polling.MOST_HELD)
    assert ask(app, ask(app).headers["Edition"]).json["round"] == 1
    assert not any(answer.done() for answer in asked)


def test_stopping_lets_every_page_go(app, watch):
    asked = watch(5)
    app.extensions["long_poll"].set_holding(False)
    assert [answer.result(30).status_code for answer in asked] == [200] * 5


def test_without_a_change_the_same_state_comes_after_a_while(app, monkeypatch):
    monkeypatch.setattr(polling, "HOLD_SECONDS", 0.05)
    edition = ask(app).headers["Edition"]
    assert ask(app, edition).headers["Edition"] == edition


def test_time_alone_makes_no_version_even_in_a_chant(pi):
    pi.start()
    pi.tell("window", closed=True)
    version, before = pi.runner.snapshot()
    pi.wait(2)
    assert pi.runner.snapshot()[0] == version
    assert pi.state["countdown"]["remaining"] == pytest.approx(before["countdown"]["remaining"] - 2)
    assert pi.state["calls"][-1]["age"] == pytest.approx(before["calls"][-1]["age"] + 2)


@pytest.mark.parametrize(
    ("change", "key"),
    [
        (lambda pi: pi.pairing.request("", "phone"), "question"),
        (lambda pi: pi.runner.post(lambda host: host.set_trouble("No speaker.")), "trouble"),
        (lambda pi: pi.controls.change_settings({"language": "de"}), "language"),
    ],
)
def test_a_change_from_outside_the_loop_wakes_a_page(pi, monkeypatch, change, key):
    monkeypatch.setattr(polling, "HOLD_SECONDS", 20)
    before, long_poll = ask(pi.app), pi.app.extensions["long_poll"]
    with ThreadPoolExecutor() as pages:
        answer = pages.submit(ask, pi.app, before.headers["Edition"])
        eventually(lambda: len(long_poll._changed._waiters), 1)
        change(pi)
        assert answer.result(10).json[key] != before.json[key]


def test_a_question_that_runs_out_in_silence_is_published(pi):
    pi.pairing.request("", "phone")
    pi.wait(10)
    published = len(pi.published)
    pi.now += ANSWER_SECONDS
    eventually(lambda: len(pi.published), published + 1)
    assert pi.state["question"] is None


def test_a_restart_repeats_no_version(tmp_path):
    with ScriptedPi(tmp_path / "first") as first, ScriptedPi(tmp_path / "second") as second:
        assert first.runner.snapshot()[0] != second.runner.snapshot()[0]
