"""The routes that teach a board, and their page in Chromium at a phone's size."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.games.heist.teaching.parent import LINES, Parent, taught, with_a_hand
from tests.web.fakes import AlwaysPaired, FakeTally, english
from web.app import create_app
from web.teaching import teaching_blueprint


@pytest.fixture
def parent(tmp_path):
    return Parent(tmp_path / "boards")


def app_for(parent, pairing):
    return create_app(
        FakeTally(),
        words=english,
        pairing=pairing,
        blueprints=[teaching_blueprint("garden-heist", parent.teaching)],
    )


def test_no_route_answers_a_device_that_is_not_paired(parent):
    app = app_for(parent, None)
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("garden-heist.")]
    assert len(rules) == 8
    for rule in rules:
        path = rule.rule.replace("<step>", "bare").replace("<entry_id>", "x")
        kind = "application/zip" if path.endswith("boards") else "application/json"
        method = "POST" if "POST" in rule.methods else "GET"
        assert app.test_client().open(path, method=method, content_type=kind).status_code == 401


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"do": "dance"},
        {"do": "join", "a": 0, "b": "1", "joined": True},
        {"do": "join", "a": 0, "b": 0, "joined": True},
        {"do": "join", "a": 0, "b": 99, "joined": True},
        {"do": "add-spot", "x": float("nan"), "y": 10**400},
        {"do": "photo", "step": "paths", "anyway": True},
        {"do": "back", "step": "paths"},
        {"do": "reopen", "board": "../x"},
    ],
)
def test_a_bad_command_is_explained_and_changes_nothing(parent, body):
    parent.ask("reopen", board=parent.library.save("Ours", taught(), LINES))
    before = parent.teaching.state()
    answer = app_for(parent, AlwaysPaired()).test_client().post("/api/teach", json=body)
    assert (answer.status_code, bool(answer.json["error"]), parent.teaching.state()) == (400, True, before)


def test_an_upload_has_its_own_limit(parent):
    client = app_for(parent, AlwaysPaired()).test_client()
    for size, status in ((parent.teaching.largest_file + 1, 413), (100_000, 400)):
        answer = client.post("/api/teach/boards", data=bytes(size), content_type="application/zip")
        assert answer.status_code == status


@pytest.fixture
def page(browse, parent):
    # A proposal takes seconds of processor time, and far longer on a busy machine.
    expect.set_options(timeout=90_000)
    page = browse(app_for(parent, AlwaysPaired()), "/api/state", (390, 760), has_touch=True, is_mobile=True)
    page.set_default_timeout(30_000)
    return page


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).tap()


def sees(page, text):
    """With SCREENSHOTS set to a folder, each screen is also saved there."""
    expect(page.get_by_text(text).locator("visible=true")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    if folder := os.environ.get("SCREENSHOTS"):
        page.wait_for_timeout(900)
        page.screenshot(path=Path(folder) / f"{len([*Path(folder).iterdir()]):02}.png")


def middle(page, name):
    box = page.get_by_role("button", name=name).locator(".grip").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, name, right, down):
    """With a finger, which Playwright itself can only tap with."""
    (x, y), session = middle(page, name), page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.6), ("touchMove", 1)):
        finger = {"x": x + share * right, "y": y + share * down}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    expect(page.locator("#loupe")).to_be_visible()
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def take_the_photos(page, parent):
    tap(page, "Teach a new board")
    sees(page, "Framing, light and focus look good.")
    page.wait_for_function("() => document.getElementById('live').naturalWidth > 0")
    tap(page, "Next")
    sees(page, "Photo 1")
    tap(page, "Take the photo")
    sees(page, "Photo 2")
    parent.showing = with_a_hand()
    tap(page, "Take the photo")
    sees(page, "A hand or something else")
    parent.showing = parent.calibration.ready
    tap(page, "Take the photo")
    expect(page.get_by_text("Photo 3")).to_be_visible()
    tap(page, "Back")
    sees(page, "Keep this photo")
    tap(page, "Keep this photo")
    parent.showing = parent.calibration.raccoons
    sees(page, "Photo 3")
    tap(page, "Take the photo")


def test_a_parent_teaches_a_board_by_touch(page, parent):
    page.goto("/teach")
    sees(page, "knows no board yet")
    take_the_photos(page, parent)

    sees(page, "Check the corners")
    drag(page, "Path", 0, 70)
    sees(page, "The square belongs on the path")
    drag(page, "Path", 0, -70)
    tap(page, "Looks right")

    sees(page, f"Spots: 14. Yellow: {len(parent.board.yellow)}.")
    yellow = max(parent.board.yellow)
    hole = middle(page, f"Yellow spot {yellow}")
    page.touchscreen.tap(*hole)
    tap(page, "Remove")
    sees(page, "13 hiding spots are marked")
    page.touchscreen.tap(*hole)
    tap(page, "Yellow")
    tap(page, "Bench")
    sees(page, "Benches: 1.")
    tap(page, "Bench")
    tap(page, "Looks right")

    sees(page, "Check the raccoons")
    expect(page.get_by_label("Pink is behind").locator(":checked")).to_have_text(
        parent.calibration.behind["pink"]
    )
    tap(page, "Looks right")

    sees(page, f"Stone paths: {len(parent.board.links)}.")
    page.get_by_label("I have compared").tap()
    tap(page, "Stone path from B2 to C2", "checkbox")
    tap(page, "Next")
    sees(page, "tick the box")
    page.get_by_label("I have compared").tap()
    tap(page, "Next")

    sees(page, "chosen by simulation")
    page.get_by_label("3 players").fill("")
    tap(page, "Save the board")
    sees(page, "finish line for 3 players must be")
    page.get_by_label("3 players").fill("7")
    page.get_by_label("Name of the board").fill("<b>Ours</b>")
    tap(page, "Save the board")
    sees(page, "<b>Ours</b>")

    (saved,) = parent.library.entries()
    board = saved.taps.board
    assert (board.spots, board.yellow, board.benches) == (parent.board.spots, parent.board.yellow, set())
    assert (board.links, saved.finish_lines[3]) == (parent.board.links - {frozenset(("B2", "C2"))}, 7)


def test_boards_are_renamed_exported_deleted_and_imported(page, parent, tmp_path):
    parent.library.save("Ours", taught(), LINES)
    page.goto("/teach")
    tap(page, "Rename")
    page.get_by_role("textbox", name="A new name for Ours").fill("Omas Gärtchen")
    sees(page, "A new name")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Omas Gärtchen")).to_be_visible()
    with page.expect_download() as download:
        tap(page, "Export", "link")
    download.value.save_as(tmp_path / "exported.zip")
    tap(page, "Delete")
    sees(page, "Delete Omas Gärtchen?")
    page.get_by_role("dialog").get_by_role("button", name="Delete").tap()
    expect(page.get_by_text("knows no board yet")).to_be_visible()
    page.set_input_files("#file", Path(__file__))
    sees(page, "That is not a board file")
    page.set_input_files("#file", tmp_path / "exported.zip")
    sees(page, "The board was imported.")
    assert [(board.name, board.taps) for board in parent.library.entries()] == [
        ("Omas Gärtchen", taught().taps)
    ]


def test_the_keyboard_moves_marks_and_joins_spots_and_a_reload_loses_nothing(page, parent):
    parent.go_to("spots")
    before = parent.spot("A1")["at"]
    page.set_viewport_size({"width": 1024, "height": 700})
    page.goto("/teach")
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        page.get_by_role("button", name="spot A1").press("ArrowRight")
    assert parent.spot("A1")["at"] == pytest.approx((before[0] + 2.4, before[1]), abs=0.3)
    expect(page.get_by_role("button", name="spot A1")).to_be_focused()
    parent.go_to("paths")
    page.reload()
    page.get_by_role("button", name="Join A1").press("Enter")
    page.get_by_role("button", name="Join C1").press("Enter")
    sees(page, f"Stone paths: {len(parent.board.links) + 1}.")
    page.reload()
    expect(page.get_by_role("checkbox", name="from A1 to C1")).to_be_checked()
