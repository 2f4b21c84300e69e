"""The Pi as gardener, on a phone in Chromium, against the real host."""

from playwright.sync_api import expect

import pi.words
from tests.web.test_family_night import expect_headline, paired_phone, tap, unfold


def sneak(home, **places):
    """A timed round: the Pi needs no window."""
    while home.state["phase"] == "ready":
        home.push()
    home.wait(1, hands=True)
    home.places.update(places)
    home.wait(5)


def test_a_child_starts_a_game_alone_finds_the_pick_and_reads_the_hunches(home, browse):
    page = paired_phone(browse, home, "/new")
    page.get_by_label("alone or together").check()
    page.get_by_label("Sharp").check()
    tap(page, "Remove player 3")
    tap(page, "Remove player 2")
    page.get_by_label("Name of player 1").fill("Mia")
    expect(page.get_by_label("Finish line")).to_have_value("18")
    unfold(page, "Name the hiding spots")
    tap(page, "Spot A2, yellow")
    page.get_by_label("Your name for spot A2").fill("the <b> pumpkin")
    tap(page, "Start the game")
    page.wait_for_url("**/play")
    home.wait(2)
    expect_headline(page, "The Pi is the gardener")
    expect(page.locator(".lane[data-colour=blue] .badge")).to_have_text(["Head start: 1"])
    expect(page.locator("#window")).to_be_hidden()

    # A2 is the back row's only yellow spot, so nibbling gives it away.
    sneak(home, blue="A2")
    expect_headline(page, "Lift the Pi’s pick!")
    expect(page.locator("#lookout .chosen")).to_have_text("A2")
    expect(page.locator("#lookout .chosen")).to_be_in_viewport()
    directions = ["the <b> pumpkin", "Yellow spot", "Back row", "Number 2 from the left"]
    expect(page.locator("#lookout-words b")).to_have_text(directions)
    expect(page.locator("#picking")).to_be_hidden()
    tap(page, "We have lifted A2")
    expect(page.locator(".lane[data-colour=blue] .badge")).to_have_text(["Found at A2"])
    for _ in range(4):
        expect(page.locator("#hunches")).to_be_hidden()
        home.places.update(blue=None)
        home.wait(2)
        sneak(home, blue="A2")
        home.tell("pick", spot=home.state["robot_pick"])

    unfold(page, "What the Pi was thinking")
    thought = "I picked the <b> pumpkin (A2). I heard Mia nibbling."
    expect(page.locator(".hunch")).to_contain_text(thought)
    expect(page.locator("#route-map [data-place=A2]")).to_have_attribute("data-chance", "100%")
    expect(page.locator("#route-map .pieces [data-colour=blue]")).to_be_visible()
    tap(page, "Next")
    expect(page.locator("#round")).to_have_text("Round 2 of 5")

    page.goto(f"/games/{home.host.game_id}")
    expect(page.locator(".hunch")).to_contain_text(thought)
    page.goto("/new")
    expect(page.get_by_label("Sharp")).to_be_checked()
    expect(page.locator(".seat")).to_have_count(1)
    expect(page.locator("#given-names")).to_have_text("the <b> pumpkin (A2)")


def test_on_a_television_the_hunches_go_by_until_someone_taps_them(home, browse):
    home.start(mode="team", robot="sharp", players=[{"colour": "blue"}])
    while not home.state["robot_shift"]:
        home.places.update(blue=None)
        home.wait(2)
        sneak(home, blue="A2")
        home.tell("pick", spot=home.state["robot_pick"])
    page = browse(home.app, "/api/state")
    page.emulate_media(reduced_motion="no-preference")
    page.clock.install()
    page.goto("/")
    expect(page.locator("#round")).to_have_text("Round 1 of 5")
    page.clock.fast_forward(7000)
    expect(page.locator("#round")).to_have_text("Round 2 of 5")
    page.locator("#round").click()
    page.clock.fast_forward(7000)
    assert page.locator("#round").inner_text() == "Round 2 of 5"


def test_a_team_shares_a_marker_and_cannot_tap_in_what_would_be_refused(home, browse, monkeypatch):
    players = [{"colour": "blue"}, {"colour": "pink", "name": "Zoë"}]
    home.start(board=None, mode="team", players=players, variants=["high-five"], finish_line=3)
    sneak(home)
    page = paired_phone(browse, home, "/play")
    expect(page.locator("#lanes .name")).to_have_text(["Pi", "Raccoons"])
    expect(page.locator("#team .name")).to_have_text(["Blue", "Zoë"])
    assert "green" not in home.state["last_call"] + page.locator("#lookout").inner_text().lower()
    blue = page.get_by_role("group", name="Blue")
    blue.get_by_role("button", name="High five").tap()
    expect(page.locator("#send-pick")).to_be_disabled()
    blue.get_by_role("button", name="Caught").tap()
    blue.get_by_role("button", name="On the path").tap()
    page.get_by_role("group", name="Zoë").get_by_role("button", name="Nibbled").tap()
    tap(page, "Score the round")
    expect_headline(page, "Blue and Zoë win together!")

    monkeypatch.setitem(pi.words.catalogue("de").page, "colour-blue", "Blau")
    with page.expect_event("load"):
        home.controls.change_settings({"language": "de"})
    page.goto("/games")
    expect(page.locator("#wins b")).to_have_text(["Blau", "Zoë", "Pi"])
    expect(page.locator("#games")).not_to_contain_text("Blue")


def test_the_box_says_when_a_phone_is_paired(home):
    home.app.test_client().post("/api/pair", json={})
    home.wait(1)
    assert "wants to control" in home.state["last_call"]
    home.push()
    assert home.state["last_call"] == "The phone is paired."
    home.paired_client()
    home.wait(1)
    assert home.state["last_call"] == "The phone is paired."


def test_no_raccoon_may_take_the_pis_name(home):
    start_options = {"board": None, "mode": "team", "players": [{"colour": "blue", "name": "Pi"}]}
    refused = home.paired_client().post("/api/start", json=start_options)
    assert refused.json == {"error": pi.words.catalogue("en").page["start-same-name"]}


def test_after_a_camera_game_on_a_board_not_from_the_library_the_form_offers_the_camera(home):
    game = home.host.games["garden-heist"]
    config = game.configure({"board": home.board, "mode": "team", "players": [{"colour": "blue"}]})
    home.runner.run(
        lambda host: host.start(game.open({**config.header, "board": None}, config.photos.get, "a test"))
    )
    home.wait(2)
    sneak(home, blue="A1")
    assert home.controls.choices()["garden-heist"]["last"]["board"] == home.board
