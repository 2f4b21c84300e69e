from playwright.sync_api import expect

from tests.web.fakes import eventually


def button(page, name):
    return page.get_by_role("button", name=name)


def expect_hint(page, words):
    expect(page.locator("#hint")).to_contain_text(words)


def test_a_newcomer_on_a_phone_follows_the_hints_through_a_round(visit, tally, demo_controls):
    page = visit("/table", size=(390, 844), has_touch=True)
    expect_hint(page, "Close the window")
    button(page, "Close the window").tap()
    tally.show(phase="chant")
    for name, spot in (("Orange", "A1"), ("Yellow", "A3"), ("Pink", "C2")):
        expect_hint(page, f"Move {name}")
        expect(page.locator(".place.legal")).to_have_text(["A1", "A2", "A3", "A4", "A5"])
        button(page, f"Spot {spot}").tap()
    expect_hint(page, "Open the window")
    button(page, "Open the window").tap()

    demo_controls.raccoons["yellow"]["home"] = "A3"
    tally.show(phase="pick")
    expect_hint(page, "lift it")
    button(page, "Spot A3").tap()
    button(page, "Lift it").tap()
    demo_controls.raccoons["yellow"]["home"] = None
    tally.show(phase="ready", round=2, last_round={"fouls": ["pink"], "caught": ["yellow"], "trash_can": []})
    expect_hint(page, "Stand A3 up again. Take Yellow and Pink off the board.")
    assert demo_controls.done == [
        ("window", True),
        ("move", "orange", "A1"),
        ("move", "yellow", "A3"),
        ("move", "pink", "C2"),
        ("window", False),
        ("spot", "A3", "lifted"),
    ]

    button(page, "Do it for me").tap()
    expect_hint(page, "Close the window for the next round")
    assert demo_controls.raccoons["orange"]["place"] == "A1"


def test_a_raccoon_is_dragged_to_a_place_and_off_the_board(visit, demo_controls):
    page = visit("/table")
    pink = page.locator(".handle[data-colour=pink]")
    pink.drag_to(button(page, "Spot B2"))
    expect(button(page, "Pink raccoon, behind B2")).to_be_visible()
    pink.drag_to(page.locator("h1"))
    expect(button(page, "Pink raccoon, off the board")).to_be_visible()
    button(page, "Blue raccoon").drag_to(page.locator(".place.path"))
    eventually(
        lambda: demo_controls.done, [("move", "pink", "B2"), ("move", "pink", None), ("move", "blue", "path")]
    )


def test_a_tap_on_a_raccoon_at_a_glowing_place_joins_it(visit, tally, demo_controls):
    demo_controls.move("pink", "A2")
    tally.show(phase="chant")
    page = visit("/table")
    expect_hint(page, "Quick, move Orange")
    page.locator(".handle[data-colour=pink]").click()
    eventually(lambda: demo_controls.raccoons["orange"]["place"], "A2")


def test_the_keyboard_moves_a_raccoon_and_knocks_a_spot(visit, demo_controls):
    page = visit("/table")
    button(page, "Pink raccoon").press("Enter")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    eventually(lambda: demo_controls.done, [("move", "pink", "A2")])
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(button(page, "Spot A2, yellow, crooked")).to_be_focused()


def test_the_push_button_tells_a_press_from_a_hold(visit, tally, demo_controls):
    tally.show(question="Go on with the last game?")
    page = visit("/table")
    expect_hint(page, "Go on with the last game?")
    button(page, "Press the button").hover()
    page.mouse.down()
    eventually(lambda: demo_controls.done, [("hold",)])
    page.mouse.up()
    button(page, "Watch it play itself").click()
    expect(button(page, "Stop and take over")).to_be_visible()
    button(page, "Press the button").press("Enter")
    eventually(lambda: demo_controls.done, [("hold",), ("autoplay", True), ("press",)])


def test_the_picture_the_reading_and_a_refusal_are_shown(visit, demo_controls):
    def refuse(closed):
        raise ValueError("The window is stuck.")

    demo_controls.set_window = refuse
    page = visit("/table")
    demo_controls.grey = 200
    demo_controls.seen = {"clear": True, "raccoons": {"blue": "?", "pink": "B2"}, "lifted": [], "crooked": []}
    eventually(lambda: page.evaluate("picture.getContext('2d').getImageData(5, 5, 1, 1).data[0]"), 200)
    expect(page.locator("#seen dt:text-is('Pink') + dd")).to_have_text("behind B2")
    expect(page.locator("#seen dt:text-is('Blue') + dd")).to_have_text("not sure")
    button(page, "Close the window").click()
    expect(page.get_by_role("alert")).to_have_text("The window is stuck.")


def test_a_strayed_raccoon_is_shown_where_it_belongs(visit, demo_controls):
    demo_controls.move("pink", "B1")
    demo_controls.raccoons["pink"]["home"] = "A2"
    page = visit("/table")
    expect_hint(page, "Pink has strayed")
    expect(page.locator(".place.legal")).to_have_text(["A2"])
    button(page, "Do it for me").click()
    expect(button(page, "Pink raccoon, behind A2")).to_be_visible()


def test_the_gardener_can_pick_while_a_fouled_raccoon_is_still_on_the_board(visit, tally, demo_controls):
    demo_controls.move("orange", "A2")
    demo_controls.move("pink", "B3")
    demo_controls.raccoons["orange"]["home"] = "A2"
    tally.show(phase="pick", fouls={"pink": "too-far"})
    page = visit("/table")
    expect_hint(page, "Take Pink off")
    box = page.locator(".handle[data-colour=orange]").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 3)
    button(page, "Lift it").click()
    page.locator(".handle[data-colour=pink]").drag_to(page.locator("h1"))
    eventually(lambda: demo_controls.done[2:], [("spot", "A2", "lifted"), ("move", "pink", None)])
