import msgspec

from tests.engine import skirmish
from wartable.engine.positions import frames

FRAMES = msgspec.json.decode(msgspec.json.encode(list(frames(skirmish.setup(), skirmish.history()))))


def test_there_is_a_frame_after_deployment_and_after_every_phase_even_an_empty_one():
    assert [(frame["round"], frame["player"], frame["phase"]) for frame in FRAMES] == [
        (0, 0, "deployment"),
        (1, 0, "movement"),
        (1, 0, "shooting"),
        (1, 0, "assault"),
        (1, 0, "end"),
        (1, 1, "shooting"),
        (2, 0, "assault"),
    ]


def test_a_round_base_has_a_radius_and_no_outline():
    upstairs = {"id": 3, "unit": 1, "player": 0, "x": 50, "y": 10, "z": 3, "radius": 0.63, "wounds": 1}

    assert FRAMES[0]["table"] == [72, 48]
    assert FRAMES[0]["models"][3] == upstairs


def test_other_footprints_have_an_outline_that_turns_with_them():
    oval, hull = FRAMES[0]["models"][4], FRAMES[0]["models"][8]

    assert "radius" not in oval
    assert "radius" not in hull
    assert sorted(hull["outline"]) == [[48.5, 38], [48.5, 42], [51.5, 38], [51.5, 42]]
    assert max(y for _, y in oval["outline"]) == 11.5
    assert all(length == round(length, 3) for corner in oval["outline"] for length in corner)


def test_the_slain_leave_the_table_and_stay_listed():
    assert [frame["slain"] for frame in FRAMES] == [[], [], *[[5, 6]] * 4, [5, 6, 7]]
    assert [model["id"] for model in FRAMES[-1]["models"]] == [0, 1, 2, 3, 4, 8]
