"""Each phase and each mishap of Master Fox, as the table hears it."""

import json
import random
from contextlib import suppress
from itertools import combinations_with_replacement

import pytest

from engine.fox import KINDS, Dealt, Game, Setup, score
from pi.audio.phrases import Phrases
from pi.audio.script import is_spoken
from pi.games.fox import calls
from pi.host.archive import Archive
from pi.vision.fox.reading import FoxReading
from pi.vision.reading import Trouble
from pi.words import RefusalError
from pi.words.talk import Audience, Talk
from tests.games.fox.scripted import COW, HEN, MISSION, PIG, PLAYERS, ScriptedTable

HAND = FoxReading(clear=False)


@pytest.fixture
def table(tmp_path):
    with ScriptedTable(tmp_path) as table:
        yield table


@pytest.fixture
def robbery(table):
    """Round 4: Ada has a snake, Ben the cow that she lacks, and Cleo the hammer."""
    table.skip_to(4)
    table.round(Ada=[HEN, PIG, "snake"], Ben=MISSION, Cleo=[COW, "hammer"])
    return table


def test_a_round_is_played_with_the_button_alone(table):
    assert "ten eggs" in table.heard()
    table.press()
    first, second, third = table.state["mission"]
    said = table.heard()
    assert f"Find a {first}, a {second} and a {third}." in said
    assert "Ada, shake the box!" in said
    table.press()
    assert table.heard().endswith("Ada, take off the lid. One! Two! Three! Go!")
    table.press()
    assert table.phase == "search", "a double press is not a STOP"
    table.wait(10)
    table.press()
    assert "Masks up" in table.heard()
    table.lay(2, Ada=[first, second, third], Ben=[first, first], Cleo=[third])
    assert f"Cleo: a {third}. Is that right?" in table.heard()
    assert table.eggs == [0, 0, 0]
    table.press()
    said = table.heard()
    assert said.startswith("Ada: 3 eggs. Cleo: one egg. Ben: no eggs.")
    assert f"Ben: You have a {first} too many. That takes one off." in said
    assert (table.phase, table.eggs) == ("ready", [3, 0, 1])


def test_tricks_are_called_for_in_their_rounds_and_real_cards_come_three_three_two(tmp_path):
    with ScriptedTable(tmp_path, real_cards=True) as table:
        missions = [MISSION, ("goose", "horse", "sheep"), ("fish", "cheese", "sheep"), MISSION]
        calls_for = [
            ("Shuffle all", None),
            ("three new", "foxes"),
            ("last two", "snakes"),
            ("Shuffle all", "hammer"),
        ]
        for mission, (drawing, trick) in zip(missions, calls_for, strict=True):
            assert drawing in table.heard()
            table.lay(2, Ada=())
            table.tell("cards", mission=mission)
            added = table.heard().partition("Find")[0]
            assert trick in added if trick else not added
            table.press()
            table.wait(4)
            table.press()
            table.lay(Ada=mission[:1])
            table.press()


def test_pieces_left_on_a_sheet_are_pointed_out_once(table):
    table.press()
    table.lay(Ben=[HEN])
    table.press()
    assert (table.phase, "still pieces on the sheets" in table.heard()) == ("mission", True)
    table.press()
    assert table.phase == "search"


def test_bags_wait_for_hands_to_leave_and_for_a_slow_child(table):
    table.stop()
    table.view = HAND
    table.lay(30, Ada=MISSION, Ben=[HEN])
    assert (table.phase, "take your hands away" in table.heard()) == ("bags", True)
    table.view = None
    table.wait(3)
    assert table.phase == "bags"
    table.lay(2, Cleo=[PIG, PIG])
    assert "Cleo: two pigs." in table.heard()


def test_a_flickering_reading_is_not_believed(table):
    table.stop()
    for bag in [[HEN], [COW]] * 10:
        table.lay(0.5, Ada=MISSION, Ben=bag, Cleo=[PIG])
    assert table.phase == "bags"


@pytest.mark.parametrize(
    ("hindrance", "call"),
    [(Trouble.COVERED, "Something is covering"), (Trouble.OUT_OF_FRAME, "I cannot find")],
)
def test_a_covered_or_lost_sheet_is_not_blamed_on_its_pieces(table, hindrance, call):
    table.stop()
    table.view = FoxReading(True, {"Ada": MISSION, "Ben": None, "Cleo": (PIG,)}, None, {"Ben": hindrance})
    table.wait(6)
    assert table.heard().startswith(call)
    table.tell("bag", player="Ben", pieces=[HEN])
    table.wait(2)
    assert table.phase == "agree"


def test_unsure_and_overfull_bags_go_back_to_their_owners(table):
    table.stop()
    table.lay(Ada=[*MISSION, HEN, PIG], Ben=None, Cleo=None)
    assert table.heard().startswith("Ben and Cleo, please spread")
    table.lay(Ben=[HEN], Cleo=[PIG])
    assert table.heard().startswith("Ada, a bag holds only four")
    table.lay(Ada=MISSION)
    assert table.phase == "agree"


def test_a_bag_that_stays_unsure_can_be_tapped_in(table):
    table.stop()
    table.lay(Ada=MISSION, Ben=None, Cleo=[PIG])
    table.tell("bag", player="Ben", pieces=[HEN, COW])
    table.wait(2)
    table.press()
    assert table.eggs == [3, 2, 1]


def test_with_no_page_an_unreadable_round_is_searched_again(table):
    table.stop()
    table.lay(2, Ada=MISSION, Ben=None)
    for _ in range(6):
        table.press()
    assert (table.phase, "search again" in table.heard()) == ("bags", False)
    table.wait(10)
    table.press()
    assert "Shall we search again" in table.heard()
    table.press()
    assert (table.phase, table.state["mission"], table.eggs) == ("mission", MISSION, [0, 0, 0])


def test_bags_that_the_table_denies_are_named_again_only_once_they_change(table):
    table.stop()
    table.lay(Ada=MISSION, Ben=[HEN], Cleo=[PIG])
    table.hold()
    table.wait(8)
    assert table.phase == "bags"
    table.lay(Ben=[HEN, COW])
    table.heard()
    table.lay(Cleo=[COW])
    assert table.heard().startswith("Cleo: a cow. Is that right?")
    table.press()
    assert table.eggs == [3, 2, 1]


def test_a_false_stop_and_an_impossible_haul_are_pointed_out(table):
    table.round(Ada=[HEN, HEN], Ben=[HEN, HEN], Cleo=[PIG, COW])
    said = table.heard()
    assert "more of one kind than the box holds" in said
    assert "That stop came too soon" in said
    assert table.eggs == [0, 0, 2]


def test_a_theft_is_seen_and_the_hammer_holds(robbery):
    assert "Cleo, your hammer keeps you safe. Ada, your snake may steal!" in robbery.heard()
    robbery.lay(Ada=[*MISSION, "snake"], Cleo=["hammer"])
    assert (robbery.phase, "Please put that back" in robbery.heard()) == ("theft", True)
    with pytest.raises(RefusalError):
        robbery.tell("steal", thief="Ada", victim="Cleo", piece=COW)
    robbery.lay(Ben=[HEN, PIG], Cleo=[COW, "hammer"])
    assert "Ada steals a cow." in robbery.heard()
    assert robbery.eggs == [3, 2, 1]


def test_a_press_declines_a_theft_unless_it_means_done(robbery):
    robbery.press()
    robbery.wait(2)
    assert robbery.eggs == [2, 3, 1]
    robbery.tell("undo")
    robbery.view = HAND
    robbery.lay(1, Ada=[*MISSION, "snake"], Ben=[HEN, PIG])
    robbery.press()
    robbery.wait(1)
    robbery.view = None
    robbery.wait(2)
    assert robbery.eggs == [3, 2, 1]


def test_a_theft_under_a_hand_that_stays_is_asked_about(robbery):
    robbery.view = HAND
    robbery.press()
    robbery.wait(5)
    assert "I saw no theft" in robbery.heard()
    robbery.press()
    assert robbery.eggs == [2, 3, 1]


def test_a_theft_that_is_taken_back_is_not_seen_again(robbery):
    robbery.lay(Ada=[*MISSION, "snake"], Ben=[HEN, PIG])
    robbery.hold()
    robbery.press()
    robbery.wait(10)
    assert (robbery.phase, robbery.eggs) == ("theft", [0, 0, 0])
    assert "give the stolen piece back" in robbery.heard()
    robbery.lay(Ada=[HEN, PIG, "snake"], Ben=MISSION)
    robbery.lay(Ada=[HEN, HEN, PIG, "snake"], Ben=[PIG, COW])
    assert robbery.eggs == [1, 2, 1]


def test_the_richer_snake_steals_first(table):
    table.skip_to(3)
    table.round(Ada=[HEN, "snake"], Ben=[PIG, "snake"], Cleo=MISSION)
    assert table.state["thief"] == "Ada"
    table.tell("adjust", player="Ben", eggs=1)
    assert "Ben, your snake may steal" in table.heard()
    table.tell("steal", thief="Ben", victim="Cleo", piece=COW)
    with pytest.raises(RefusalError):
        table.tell("spare", thief="Ben")
    table.tell("steal", thief="Ada", victim="Ben", piece=COW)
    assert table.eggs == [2, 2, 2]


@pytest.fixture
def snakes(table):
    """Ada has stolen Ben's pig on the page, and the pieces lie as they did."""
    table.skip_to(3)
    table.round(Ada=[HEN, "snake"], Ben=[PIG, "snake"], Cleo=MISSION)
    table.tell("steal", thief="Ada", victim="Ben", piece=PIG)
    table.wait(10)
    return table


def test_a_tapped_theft_left_lying_is_not_seen_in_reverse_even_after_a_power_cut(snakes):
    assert (snakes.state["thief"], "put that back" in snakes.heard()) == ("Ben", False)
    snakes.host.open()
    snakes.press()
    snakes.wait(10)
    assert snakes.state["thief"] == "Ben"


def test_the_second_snake_may_steal_with_the_first_theft_left_lying(snakes):
    snakes.lay(Ben=[PIG, COW, "snake"], Cleo=[HEN, PIG])
    assert snakes.eggs == [2, 1, 2]


def test_the_second_snake_may_steal_back_once_the_piece_has_been_moved(snakes):
    snakes.lay(Ada=[HEN, PIG, "snake"], Ben=["snake"])
    snakes.lay(Ada=[HEN, "snake"], Ben=[PIG, "snake"])
    assert snakes.eggs == [1, 1, 3]


def test_bags_that_people_correct_against_the_camera_show_no_theft(robbery):
    robbery.tell("bag", player="Ada", pieces=[HEN, "snake"])
    robbery.tell("bag", player="Ben", pieces=[*MISSION, PIG])
    robbery.wait(10)
    assert robbery.phase == "theft"


@pytest.mark.parametrize("camera", [True, False])
def test_tapped_bags_outlast_a_power_cut_and_are_undone_one_at_a_time(tmp_path, camera):
    def tapped():
        return [player for player, bag in table.host.referee.game.tapped.items() if bag]

    with ScriptedTable(tmp_path, camera=camera) as table:
        table.stop()
        table.tell("bag", player="Ada", pieces=[HEN])
        table.tell("bag", player="Ben", pieces=[PIG])
    with ScriptedTable(tmp_path, camera=camera) as table:
        table.press()
        assert (table.phase, table.state["players"][1]["bag"]) == ("bags", (PIG,))
        table.tell("bag", player="Cleo", pieces=[COW])
        table.press()
        assert table.eggs == [1, 1, 1]
        for left in (PLAYERS, PLAYERS[:2]):
            table.tell("undo")
            assert (table.phase, tapped()) == ("bags", left)
        table.hold()
        table.press()
        assert (table.phase, tapped()) == ("mission", [])
        table.tell("undo")
        assert (table.phase, tapped()) == ("bags", PLAYERS[:2])


def test_without_a_camera_bags_are_tapped_in(tmp_path):
    with ScriptedTable(tmp_path, camera=False) as table:
        table.stop()
        for player, bag in {"Ada": MISSION, "Ben": [], "Cleo": [HEN]}.items():
            assert table.phase == "bags"
            table.tell("bag", player=player, pieces=bag)
        table.press()
        assert table.eggs == [3, 0, 1]
        table.tell("undo")
        table.tell("bag", player="Ben", pieces=[PIG])
        table.press()
        assert table.eggs == [3, 1, 1]


def test_a_camera_that_dies_leaves_the_theft_to_the_button(robbery):
    robbery.camera = False
    robbery.wait(7)
    assert robbery.state["blind"]
    robbery.press()
    assert robbery.eggs == [2, 3, 1]


def test_hidden_sheets_are_complained_of_only_when_they_are_needed(table):
    table.press()
    table.press()
    table.view = FoxReading(clear=False, trouble=Trouble.OUT_OF_FRAME)
    table.wait(20)
    assert table.state["trouble"] is None
    table.press()
    table.wait(3)
    assert "cannot find the sheets" in table.state["trouble"]


def test_a_tie_goes_to_the_youngest_and_a_correction_can_change_the_winner(table):
    for _ in range(4):
        table.round(Ada=MISSION, Ben=MISSION)
    assert "Ben, you are the new Master Fox! It is a tie, so the youngest" in table.heard()
    table.tell("bag", player="Ben", pieces=[HEN])
    assert (table.state["winners"], table.eggs) == (["Ada"], [12, 10, 0])
    archive = Archive(table.journal, table.host.games)
    (game,) = json.loads(archive.as_json())["games"]
    assert (game["winners"], game["rounds"][-1]["bags"]["Ben"]) == (["Ada"], [HEN])
    table.press()
    assert table.phase == "over", "a press during the scores only cuts them short"
    table.press()
    assert (table.phase, table.eggs) == ("ready", [0, 0, 0])


def test_undo_leads_back_to_the_start(robbery):
    robbery.tell("spare", thief="Ada")
    phases = []
    while robbery.state["can_undo"]:
        robbery.tell("undo")
        phases.append(robbery.phase)
    assert phases == ["theft", *["bags", "mission", "ready"] * 4]


def test_a_pause_stops_the_referee_from_looking(table):
    table.stop()
    table.tell("pause", on=True)
    table.lay(Ada=MISSION)
    assert table.phase == "bags"
    table.press()
    table.wait(6)
    table.heard()
    table.tell("repeat")
    assert table.state["last_call"] == "Ada: all three."


@pytest.mark.parametrize(
    "command",
    [
        {"do": "bag", "player": "Zed", "pieces": []},
        {"do": "bag", "player": "Ada", "pieces": ["duck"]},
        {"do": "bag", "player": "Ada", "pieces": [HEN] * 5},
        {"do": "cards", "mission": [HEN, HEN, PIG]},
        {"do": "adjust", "player": "Ada", "eggs": -1},
        {"do": "steal", "thief": "Ada", "victim": "Ben", "piece": HEN},
        {"do": "undo"},
        {"do": "pick", "spot": "A1"},
    ],
)
def test_a_bad_command_is_refused_and_changes_nothing(table, command):
    before = table.state
    with pytest.raises(RefusalError):
        table.host.command(command)
    assert table.state == before


@pytest.mark.parametrize(
    ("start_options", "key"),
    [
        ({"players": ["Ada"]}, "fox-start-players"),
        ({"players": ["Ada", " "]}, "fox-start-players"),
        ({"players": ["Ada", "ada"]}, "fox-start-same-name"),
        ({"goal": 12}, "command-invalid"),
        ({"seats": [2, 2]}, "fox-start-same-sheet"),
        ({"seats": [1, 5]}, "fox-start-same-sheet"),
        ({"set": "gone"}, "fox-set-gone"),
    ],
)
def test_bad_start_options_are_refused(table, start_options, key):
    usual = {"players": ["Ada", "Ben"], "set": table.game.choices(None)["sets"][0]["id"]}
    with pytest.raises(RefusalError) as refusal:
        table.game.configure(usual | start_options)
    assert refusal.value.key == key


def test_a_game_goes_on_after_a_kill_behind_any_event(robbery, tmp_path):
    robbery.tell("steal", thief="Ada", victim="Ben", piece=COW)
    config, saved = robbery.host.last_game()
    phases = []
    for cut in range(len(saved.events) - 5, len(saved.events) + 1):
        with ScriptedTable(tmp_path / str(cut)) as table:
            game = table.journal.begin(config.header, config.photos, None)
            table.journal.append(game, 0, saved.events[:cut])
            table.host.open()
            table.press()
            phases.append((table.phase, table.eggs[0]))
    assert phases == [("ready", 0), ("ready", 0), ("mission", 0), ("theft", 0), ("ready", 3), ("ready", 3)]


@pytest.mark.parametrize(("answer", "phase"), [("press", "bags"), ("hold", "mission")])
def test_after_a_kill_in_a_search_the_table_says_whether_it_was_over(tmp_path, answer, phase):
    with ScriptedTable(tmp_path) as table:
        table.stop()
    with ScriptedTable(tmp_path) as table:
        table.press()
        assert "Find a hen, a pig and a cow. Are your bags filled already?" in table.heard()
        getattr(table, answer)()
        assert table.phase == phase


@pytest.mark.parametrize("talk", Talk)
def test_every_bag_is_named_and_explained_from_prepared_clips(talk):
    words = calls.FoxPhrases("en", ["Ada", "Ben"], Audience(talk))
    game = Game.start(Setup(("Ada", "Ben"))).after(Dealt(MISSION))
    lines = []
    for size in range(5):
        for bag in combinations_with_replacement(KINDS, size):
            lines += [
                *calls.bags(words, game, {"Ada": bag}),
                *calls.scores(words, {"Ada": score(bag, MISSION, 3)}),
            ]
    lines.append(words.eggs(18))
    spoken = {clip for line in lines for clip in line.clips if is_spoken(clip)}
    assert spoken - set(Phrases().clips()) == {"Ada|Player one"}


@pytest.mark.parametrize("seed", range(3))
def test_after_any_muddle_the_button_alone_leads_to_a_winner(table, seed):
    rng = random.Random(seed)

    def bag():
        return rng.choices([*MISSION, "snake", "hammer", "fox"], k=rng.randint(0, 5))

    def command():
        who, other = rng.sample(PLAYERS, 2)
        return rng.choice(
            [
                {"do": "undo"},
                {"do": "pause", "on": rng.random() < 0.3},
                {"do": "bag", "player": who, "pieces": bag()},
                {"do": "adjust", "player": who, "eggs": rng.randint(-1, 1)},
                {"do": "steal", "thief": who, "victim": other, "piece": HEN},
            ]
        )

    table.skip_to(4)
    for _ in range(300):
        table.view = HAND if rng.random() < 0.2 else None
        table.lay(rng.choice([0, 0.5, 6]), **{rng.choice(PLAYERS): rng.choice([bag(), bag(), None])})
        with suppress(RefusalError):
            rng.choice([table.press, table.press, table.hold, lambda: table.host.command(command())])()
    table.view = None
    for _ in range(200):
        if table.phase == "over":
            break
        table.press()
        table.lay(Ada=table.state["mission"], Ben=[], Cleo=[])
    assert table.state["winners"]
