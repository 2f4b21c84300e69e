from playwright.sync_api import expect

from tests.web.fakes import player

BUSY_GAME = {
    "phase": "pick",
    "players": [
        player("blue", 4, 2, piece=None),
        player("orange", 12, 1),
        player("yellow", 0, 6),
        player("pink", 7),
        player("grey", 6, 3, piece="blue"),
    ],
    "fouls": {"pink": "jumped"},
    "gnawing": ["yellow", "grey"],
    "high_five": ["yellow", "grey"],
}


def lane(page, colour):
    return page.locator(f".lane[data-colour={colour}]")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2


def test_the_tally_follows_a_game_to_its_winners(visit, tally):
    page = visit("/")
    expect(page.locator("#headline")).to_have_text("Blue is the gardener")

    tally.show(**BUSY_GAME)
    expect(lane(page, "grey").locator(".badge")).to_have_text(["Nibble!", "High five!"])
    expect(lane(page, "pink").locator(".badge")).to_have_text(["Oops, jumped"])
    expect(lane(page, "blue").locator(".badge")).to_have_text(["Gardener"])
    expect(lane(page, "yellow").locator(".tokens .art-token")).to_have_count(6)
    expect(lane(page, "pink").locator(".standing")).to_contain_text("Pink. Score: 7")
    pink = lane(page, "pink")
    assert abs(middle(pink.locator(".marker")) - middle(pink.locator(".stone").nth(7))) < 1

    tally.show(gnawing=[], high_five=[])
    expect(lane(page, "grey").locator(".badge")).to_have_text(["Blue’s piece"])

    tally.show(phase="over", winners=["orange", "pink"], players=[player("orange", 15), player("pink", 15)])
    expect(page.locator("#headline")).to_have_text("Orange and Pink win together!")
    assert abs(middle(pink.locator(".marker")) - middle(pink.locator(".stone.goal"))) < 1
    assert page.evaluate("document.getAnimations().length") == 0
    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate("document.getAnimations().length") > 0


def test_calls_questions_and_trouble_are_shown_as_text(visit, tally):
    markup = "<img src=x><b>Ada</b>"
    tally.show(last_call=markup, question=markup, trouble=markup, players=[player("blue", name=markup)])
    page = visit("/")
    expect(page.get_by_role("alert")).to_have_text([markup, markup])
    expect(page.locator(".plate .name")).to_have_text(markup)
    expect(page.locator("#headline")).to_have_text(f"{markup} is the gardener")
    tally.show(question=None, trouble=None)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator("#caption")).to_have_text(markup)


def test_the_page_counts_down_alone_says_when_it_is_cut_off_and_catches_up(visit, tally):
    tally.show(phase="chant", countdown={"seconds": 3.0, "remaining": 1.2})
    page = visit("/")
    page.context.set_offline(True)
    expect(page.locator("#unreachable")).to_be_visible()
    expect(page.get_by_role("timer")).to_have_text("0")

    tally.show(phase="pick", countdown=None)
    page.context.set_offline(False)
    expect(page.locator("#headline")).to_have_text("Blue, pick a spot!")
    expect(page.locator("#unreachable")).to_be_hidden()
    expect(page.get_by_role("timer")).to_be_hidden()


def test_five_players_fit_a_television_and_nothing_is_wider_than_a_phone(visit, tally):
    tally.show(**BUSY_GAME, question="Was it B2?")
    page = visit("/", size=(1920, 1080))
    assert page.evaluate("document.documentElement.scrollHeight") == 1080
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Play at the virtual table").click()
    page.locator(".piece").first.wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_tally_asks_for_nothing_but_the_public_state(visit):
    page = visit("/")
    loaded = page.evaluate("performance.getEntriesByType('resource').map((e) => new URL(e.name).pathname)")
    assert {path for path in loaded if not path.startswith("/static/")} == {"/api/state", "/api/address"}


def test_a_trouble_is_shown_once_and_can_be_put_away_until_there_is_another(visit, tally):
    tally.show(trouble="No speaker.", last_call="No speaker.")
    page = visit("/")
    expect(page.get_by_text("No speaker.").filter(visible=True)).to_have_count(1)
    tally.show(last_call="Freeze!")
    page.get_by_role("button", name="Hide this message").click()
    expect(page.locator("#trouble")).to_be_hidden()
    tally.show(trouble="No speaker. Too dark.")
    expect(page.locator("#trouble")).to_be_visible()
