import pytest

from tests.engine import skirmish
from tests.engine.skirmish import CHAMPION, FIRST_SQUAD, RAIDERS, TANK
from wartable.bots.bot import play_out
from wartable.bots.registry import bots_for
from wartable.engine import events
from wartable.engine.events import Deployed, Joined, Parted, TerrainAdded, TerrainRemoved, Withdrawn
from wartable.engine.narration.narrator import narrate
from wartable.engine.picture import PicturedMarker, PicturedModel
from wartable.engine.retelling import Retelling, muster_of
from wartable.errors import BadInputError
from wartable.rulesets.armies import starter_armies
from wartable.rulesets.registry import new_game, set_up
from wartable.table.measure import Position, rectangle
from wartable.table.terrain import Kind, Terrain


def picture_after(kind):
    """The picture just after the first event of a kind."""
    history = skirmish.history()
    told = Retelling(skirmish.setup(), muster_of(history))
    for event in history:
        told.follow(event)
        if isinstance(event, kind):
            break
    return told.picture()


def test_mustered_units_are_pictured_off_the_table():
    picture = picture_after(events.Mustered)

    assert [(unit.player, unit.models) for unit in picture.units] == [(0, ())] * 3 + [(1, ())] * 2
    assert (picture.round, picture.vp, picture.markers) == (0, (0, 0), ())


def test_a_model_stands_at_the_end_of_its_path():
    assert picture_after(events.Moved).units[FIRST_SQUAD].models[0] == PicturedModel(0, Position(30, 16, 0, 90), 1)


def test_zones_belong_to_those_who_claim_them():
    zones = picture_after(events.ZoneClaimed).overlays

    assert [(zone.label, zone.player) for zone in zones] == [("south", 0), ("north", None)]


def test_the_end_of_a_turn_shows_casualties_statuses_holders_and_the_score():
    picture = picture_after(events.Scored)

    assert (picture.round, picture.player, picture.phase, picture.vp) == (1, 0, "end", (2, 0))
    assert [model.id for model in picture.units[RAIDERS].models] == [7]
    assert (picture.statuses, picture.units[RAIDERS].statuses) == (("Darkness",), ("Pinned",))
    assert picture.markers == (PicturedMarker(0, (32, 18), 0), PicturedMarker(1, (50, 30)))


def test_a_status_that_ends_is_no_longer_shown():
    assert picture_after(events.Restarted).units[RAIDERS].statuses == ()


def test_destroyed_units_and_removed_markers_are_gone_and_abandoned_events_never_happened():
    picture = picture_after(events.Ended)
    units = {unit.id: unit for unit in picture.units}

    assert RAIDERS not in units
    assert [marker.id for marker in picture.markers] == [0]
    assert [model.wounds for model in units[CHAMPION].models + units[TANK].models] == [2, 4]


def test_events_must_begin_with_the_muster():
    with pytest.raises(BadInputError, match="muster"):
        muster_of(skirmish.history()[1:])


def test_a_real_battle_is_retold_as_the_engine_left_it_and_every_die_is_in_its_report():
    setup = set_up(list(starter_armies().values())[:2], seed=1, played_by=("greedy", "greedy"))
    game = new_game(setup)
    play_out(game, bots_for(setup))
    told = Retelling(setup, muster_of(game.events))

    for event in game.events:
        told.follow(event)

    retold, seen = told.picture(), game.view(None).picture()
    assert (retold.round, retold.vp, retold.units, retold.statuses) == (seen.round, seen.vp, seen.units, seen.statuses)
    rolls = {index for index, event in enumerate(game.events) if isinstance(event, events.Rolled | events.Tested)}
    assert rolls <= {index for line in narrate(setup, game.events) for index in line.events}


def after(*events):
    """The picture once the armies have deployed and some more has happened."""
    told = Retelling(skirmish.setup(), skirmish.muster())
    for event in [*(each for each in skirmish.history()[:20] if isinstance(each, Deployed)), *events]:
        told.follow(event)
    picture = told.picture()
    return picture, {unit.id: unit for unit in picture.units}


def test_a_model_that_has_joined_a_unit_is_pictured_with_it_until_it_leaves():
    _, together = after(Joined(CHAMPION, FIRST_SQUAD))
    _, apart = after(Joined(CHAMPION, FIRST_SQUAD), Parted(CHAMPION, FIRST_SQUAD))

    assert (len(together[FIRST_SQUAD].models), together[CHAMPION].joined) == (4, FIRST_SQUAD)
    assert (len(apart[FIRST_SQUAD].models), apart[CHAMPION].joined) == (3, None)


def test_passengers_are_off_the_table_and_name_their_carrier():
    _, units = after(Withdrawn(RAIDERS, model=8))

    assert (units[RAIDERS].models, units[RAIDERS].aboard) == ((), TANK)


def test_added_terrain_is_pictured_while_it_lasts():
    wreck = Terrain(Kind.DEBRIS, rectangle(1, 1, 3, 3))

    assert after(TerrainAdded(0, wreck))[0].terrain == (wreck,)
    assert after(TerrainAdded(0, wreck), TerrainRemoved(0))[0].terrain == ()
