import msgspec
import pytest

from tests.engine import skirmish
from wartable.engine import events
from wartable.engine.narration.narrator import narrate
from wartable.engine.picture import Picture
from wartable.engine.retelling import Retelling, muster_of
from wartable.web.scenes import scenes_of

SETUP, HISTORY = skirmish.setup(), skirmish.history()


def scenes(history):
    return list(scenes_of(SETUP, history, narrate(SETUP, history)))


def picture_after(history):
    told = Retelling(SETUP, muster_of(history))
    for event in history:
        told.follow(event)
    return told.picture()


@pytest.mark.parametrize("length", [1, 2, 18, 31, len(HISTORY)])
def test_the_scenes_hold_every_line_and_event_of_a_battle_finished_or_not(length):
    history = HISTORY[:length]

    assert [line for scene in scenes(history) for line in scene.lines] == narrate(SETUP, history)
    assert scenes(history)[-1].last_event == length - 1


def test_the_changes_add_up_to_each_scenes_picture():
    fields, units = {}, {}
    for scene in scenes(HISTORY):
        fields |= scene.changed
        units = {unit.id: unit for unit in (*units.values(), *scene.units) if unit.id not in scene.gone}

        assert Picture(units=tuple(units.values()), **fields) == picture_after(HISTORY[: scene.last_event + 1])


def test_a_volley_is_one_scene_that_carries_only_what_it_changes():
    volley = next(scene for scene in scenes(HISTORY) if scene.drawn and isinstance(scene.drawn[0], events.WeaponUsed))

    assert [event.model for event in volley.drawn if isinstance(event, events.Slain)] == [5, 6]
    assert (volley.changed, [unit.id for unit in volley.units]) == ({}, [skirmish.RAIDERS])
    assert b"Rolled" not in msgspec.json.encode(volley.drawn)
