"""Hasty fingers on one phone and on two, in Chromium. `SCREENSHOTS=FOLDER` keeps a picture of each result."""

import os

import pytest
from playwright.sync_api import expect

from tests.any_order.household import Household
from tests.web.fakes import eventually
from tests.web.phone import catch_up
from tests.web.scripted import SEATS

WIDTHS = (320, 390)
MISSION = ["hen", "pig", "cow"]
# Each click is stamped 200 ms after the one before, or 5 s after a `rest`, however slow this machine is.
FINGER = """{
  let now = 0;
  window.rest = () => (now += 5000);
  performance.now = () => now;
  const stamp = (click) => Object.defineProperty(click, "timeStamp", { value: (now += 200) });
  addEventListener("click", stamp, true);
}"""


class Phone:
    def __init__(self, browse, pi, path):
        self.pi = pi
        self.page = browse(pi.app, path, size=(WIDTHS[0], 640), script=FINGER, hasty=True, has_touch=True)

    def button(self, name, group=None):
        within = self.page.get_by_role("group", name=group) if group else self.page
        return within.get_by_role("button", name=name, exact=True).filter(visible=True).last

    def catch_up(self):
        catch_up(self.page, self.pi)

    def tap(self, *names, group=None):
        for name in names:
            self.catch_up()
            self.page.evaluate("rest()")
            self.button(name, group).tap()

    def send(self, name):
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            self.tap(name)
        self.catch_up()

    def double_tap(self, name, shown=lambda: None):
        """The second tap lands on the same place of the screen that the first has brought about."""
        self.button(name).scroll_into_view_if_needed()
        self.page.evaluate("addEventListener('click', (click) => (window.place = [click.x, click.y]), true)")
        self.send(name)
        shown()
        posts = []
        self.page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.post_data))
        self.page.touchscreen.tap(*self.page.evaluate("place"))
        self.page.evaluate("fetch('/api/state')")
        assert posts == []

    def unfold(self, title):
        self.page.evaluate("rest()")
        self.page.locator("summary", has_text=title).tap()

    def fits(self, name):
        for width in reversed(WIDTHS):
            self.page.set_viewport_size({"width": width, "height": 640})
            assert self.page.evaluate("document.documentElement.scrollWidth") == width
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=f"{folder}/{name}-{width}.png", full_page=True)


@pytest.fixture
def pi():
    pi = Household()
    yield pi
    pi.close()


def tell(pi, do, **facts):
    assert pi.post("/api/command", {"do": do, **facts}).status_code == 204


def start_heist(pi, **options):
    pi.post("/api/start", {"board": None, "players": SEATS, "chant_seconds": 2} | options)
    pi.wait(1)


def chant(pi):
    tell(pi, "window", closed=True)
    pi.wait(2.2)
    tell(pi, "window", closed=False)
    pi.wait(0.4)


def test_a_fouled_raccoon_keeps_its_high_five_for_when_the_foul_is_overruled(browse, pi):
    start_heist(pi, variants=["high-five"])
    chant(pi)
    phone = Phone(browse, pi, "/play")
    for name in ("Ben", "Zoë"):
        phone.tap("High five", group=name)
    tell(pi, "foul", player="blue")
    expect(phone.button("High five", "Ben")).to_be_disabled()
    phone.fits("fouled")
    phone.double_tap("Score the round")
    assert pi.host.referee.game.tokens == {"yellow": 0, "blue": 0, "pink": 0}
    tell(pi, "adjust", player="yellow", tokens=1)
    phone.double_tap("No foul")
    assert pi.host.referee.game.tokens == {"yellow": 1, "blue": 1, "pink": 1}
    phone.fits("overruled")
    phone.double_tap("Undo")
    assert pi.host.referee.game.tokens == {"yellow": 1, "blue": 0, "pink": 0}
    phone.send("Undo")
    phone.send("Undo")
    expect(phone.button("High five", "Zoë")).to_have_attribute("aria-pressed", "true")


def test_two_phones_that_undo_at_once_undo_once_and_a_stepper_counts_every_tap(browse, pi):
    start_heist(pi)
    one, other = Phone(browse, pi, "/play"), Phone(browse, pi, "/play")
    one.unfold("Adjust scores")
    for _ in range(3):
        one.button("One point more for Ben").tap()
    eventually(lambda: pi.host.referee.game.scores["blue"], 3)
    other.catch_up()
    one.send("Undo")
    other.catch_up()
    with other.page.expect_response("**/api/command") as answer:
        other.button("Undo").tap()
    assert (answer.value.status, pi.host.referee.game.scores["blue"]) == (200, 2)
    expect(other.page.locator("#notice")).to_be_hidden()
    other.send("Undo")
    assert pi.host.referee.game.scores["blue"] == 1


def test_bags_and_thefts_outlast_double_taps_a_change_of_player_and_undo(browse, pi):
    pi.post("/api/start", {"game": "master-fox", "players": ["Ada", "Ben"]})
    for _ in range(2):
        tell(pi, "cards", mission=MISSION)
        for name in ("Ada", "Ben"):
            tell(pi, "bag", player=name, pieces=[])
        pi.wait(20)
        tell(pi, "press")
    tell(pi, "cards", mission=MISSION)
    for _ in range(2):
        pi.wait(20)
        tell(pi, "press")
    phone = Phone(browse, pi, "/play")
    phone.tap("Hen", "Snake", "Ben", "Pig", "Snake", "Ada")
    phone.fits("drafts")
    phone.double_tap("That is the bag of Ada")
    assert pi.host.referee.game.tapped == {"Ada": ("hen", "snake")}
    phone.send("That is the bag of Ben")
    phone.send("Undo")
    assert pi.host.referee.game.tapped == {"Ada": ("hen", "snake")}
    phone.fits("bag-undone")
    tell(pi, "bag", player="Ben", pieces=["pig", "snake"])
    pi.wait(20)
    tell(pi, "press")
    phone.double_tap("Steal from Ben: Pig")
    assert pi.host.referee.game.thief == "Ben"
    phone.fits("second-snake")
    phone.send("Undo")
    phone.double_tap(phone.page.locator("#spare").inner_text())
    assert pi.host.referee.game.thief == "Ben"


def test_a_double_tap_skips_no_step_of_teaching_and_a_game_in_play_is_named(browse, pi):
    phone = Phone(browse, pi, "/teach")
    title = phone.page.locator("#step-title")
    phone.double_tap("Teach a new board", lambda: expect(title).to_be_visible())
    aim = title.inner_text()
    phone.double_tap("Next", lambda: expect(title).not_to_have_text(aim))
    assert pi.teaching["garden-heist"].wizard.step == "bare"
    start_heist(pi)
    chant(pi)
    expect(phone.page.locator("#obstacle")).to_contain_text("A game is being played")
    assert pi.host.in_play
    phone.fits("teach-in-play")


def test_an_unfinished_game_is_resumed_from_the_past_games(browse, pi):
    for points in (1, 2):
        start_heist(pi)
        tell(pi, "adjust", player="blue", score=points)
    phone = Phone(browse, pi, "/games")
    phone.button("Go on").wait_for()
    phone.fits("past-games")
    phone.tap("Go on")
    expect(phone.page.locator("#confirm")).to_contain_text("Another game is under way")
    phone.page.evaluate("rest()")
    phone.page.locator("#confirm-yes").tap()
    phone.page.wait_for_url("**/play")
    expect(phone.page.locator(".lane .score")).to_have_text(["0", "1", "0"])
