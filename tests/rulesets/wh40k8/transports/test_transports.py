import pytest
import shapely

from tests.rulesets.wh40k8.movement.stagecraft import at, move, refusals, rhino, to
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.events import Deployed, Slain
from wartable.rulesets.wh40k8.casualties import remove, slay
from wartable.rulesets.wh40k8.movement.deployment import deploy
from wartable.rulesets.wh40k8.movement.phase import why_not_move
from wartable.rulesets.wh40k8.movement.prospects import may_board
from wartable.rulesets.wh40k8.terms import Act, Phase

LAND_RAIDER = "10: [INFANTRY + not PRIMARIS]; [TERMINATOR] takes 2"


def aboard(scene, riders=1, enemies=1, place=(20, 20)):
    ride, ours, theirs = scene.muster([rhino(), squad(riders)], [squad(enemies)])
    scene.place(ride, place)
    scene.battle.withdraw(ours.unit, rule="Embark", inside=ride.models[0])
    scene.line_up(theirs, 50)
    return ride, ours, theirs


def on_foot(scene, x, *rules):
    ride, ours = scene.muster([rhino("10", *rules), squad(2)], [])
    scene.place(ride, (20, 20))
    scene.place(ours, (x, 20), (x + 1.5, 20))
    return ride, ours


@pytest.mark.rule("wh40k8.transport.embark")
@pytest.mark.parametrize(
    ("count", "keywords", "fits"),
    [
        (10, ["INFANTRY"], True),
        (11, ["INFANTRY"], False),
        (5, ["INFANTRY", "TERMINATOR"], True),
        (6, ["INFANTRY", "TERMINATOR"], False),
        (1, ["INFANTRY", "PRIMARIS"], False),
        (1, ["BIKER"], False),
    ],
)
def test_a_transport_carries_so_many_models_of_its_keywords(scene, count, keywords, fits):
    ride, ours = scene.muster([rhino(LAND_RAIDER), squad(count, keywords=keywords)], [])

    assert may_board(scene.battle, ours.unit, ride.unit) == fits


@pytest.mark.rule("wh40k8.transport.embark")
def test_several_units_start_aboard_until_there_is_no_room(scene):
    ride, *squads = scene.muster([rhino(), squad(6), squad(5), squad(4)], [])

    scene.run(deploy(scene.battle, ride.unit, scene.battle.zone_of(0).outline))

    assert [each.unit.inside for each in squads] == [0, None, 0]


@pytest.mark.rule("wh40k8.transport.embark")
@pytest.mark.parametrize(("x", "rules", "embarks"), [(29.9, [], True), (30.1, [], False), (24, ["Immobile"], False)])
def test_a_unit_embarks_if_every_model_can_end_within_three_inches(scene, x, rules, embarks):
    _, ours = on_foot(scene, x, *rules)

    move(scene, ours, "Embark on Rhino" if embarks else None)

    assert ("Embark on Rhino" in scene.offered("Moving")) == embarks
    assert scene.battle.on_table(ours.unit) != embarks


@pytest.mark.rule("wh40k8.transport.embark", "wh40k8.transport.disembark")
def test_a_unit_may_embark_after_advancing_and_cannot_get_out_in_that_turn(scene):
    ride, ours = on_foot(scene, 33)

    move(scene.dice(advance=[6]).answer("Advance", to(22, 20)).answer("Embark", "Embark on"), ours, "Advance")

    assert ours.unit.inside == ride.models[0]
    assert not scene.battle.on_table(ours.unit)
    assert "embarked in this turn" in why_not_move(scene.battle, ours.unit).reason


@pytest.mark.rule("wh40k8.transport.disembark")
def test_passengers_are_set_up_within_three_inches_and_then_move_but_cannot_embark(scene):
    _, ours, _ = aboard(scene)
    found = []
    scene.answer("Disembark", "Disembark")
    scene.answer(
        "Disembark", lambda it: found.extend(refusals(it, at(ours, (x, 20))) for x in (25.5, 25.6)) or it.suggest()
    )

    move(scene, ours)
    assert [bool(each) for each in found] == [False, True]
    assert ours.positions[0].x > 25
    assert scene.battle.has_moved(ours.models[0])

    assert move(scene, ours).allowance == 6
    assert scene.offered("Moving") == ['Move up to 6"', 'Advance up to 6" + D6']


@pytest.mark.rule("wh40k8.transport.disembark")
def test_nobody_gets_out_once_the_transport_has_moved(scene):
    ride, ours, _ = aboard(scene)
    assert why_not_move(scene.battle, ours.unit) is None

    move(scene.answer("Movement", to(21, 20)), ride)

    assert "already moved" in why_not_move(scene.battle, ours.unit).reason


@pytest.mark.rule("wh40k8.transport.disembark")
def test_models_for_which_there_is_no_room_are_slain(scene):
    _, ours, theirs = aboard(scene, riders=10, enemies=5, place=(2, 1.5))
    scene.place(theirs, (1, 4.6), (3.5, 4.6), (5.6, 4.2), (7.8, 3), (8.2, 1))

    move(scene.answer("Disembark", "no room"), ours)

    assert 0 < len(ours) < 10
    assert len(scene.events(Slain, rule="Disembark")) == 10 - len(ours)
    assert not scene.battle.is_engaged(ours.unit)


@pytest.mark.rule("wh40k8.transport.destroyed")
def test_passengers_of_a_destroyed_transport_get_out_die_on_ones_and_cannot_charge(scene):
    ride, ours, _ = aboard(scene, riders=4)
    scene.enter(Phase.SHOOTING)

    scene.dice(bailing_out=[1, 2, 1, 6]).run(slay(scene.battle, ride.models[0], rule="test"))

    assert (len(ride), len(ours)) == (0, 2)
    assert scene.events(Deployed, unit=ours.id, rule="Destroyed Transport")
    assert scene.battle.forbids(ours.unit, Act.CHARGE)
    scene.next_turn()
    assert not scene.battle.forbids(ours.unit, Act.CHARGE)


@pytest.mark.rule("wh40k8.transport.destroyed")
def test_the_passengers_of_a_surrounded_transport_cannot_stand_where_it_was(scene):
    ride, ours, theirs = aboard(scene, riders=3, enemies=16)
    ring = shapely.box(18, 18.5, 22, 21.5).buffer(2).exterior
    scene.place(theirs, *(ring.interpolate(each / 16, normalized=True).coords[0] for each in range(16)))

    scene.run(slay(scene.battle, ride.models[0], rule="test"))

    assert len(ours) == 0


def test_a_passenger_who_explodes_may_take_his_comrades_and_a_crashing_transport_with_him(scene):
    ride, ours = scene.muster([rhino(), squad(2, rules=['Explodes (2+, 6", 12)'])], [])
    scene.place(ride, (20, 20))
    scene.battle.withdraw(ours.unit, rule="Embark", inside=ride.models[0])

    scene.dice(bailing_out=[1, 1], explosion=[6, 1]).run(remove(scene.battle, ride.models[0], rule="Minimum Move"))

    assert sorted(event.model for event in scene.events(Slain)) == [0, 1, 2]
