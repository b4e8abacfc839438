import pytest

from tests.rulesets.wh40k8.missions.battlezones.weather import under
from tests.rulesets.wh40k8.missions.test_death_from_the_skies import end_movement, fly_off, leave
from tests.rulesets.wh40k8.movement.stagecraft import move, to
from tests.rulesets.wh40k8.shooting.gallery import shoot
from tests.rulesets.wh40k8.troops import gun, squad
from wartable.engine.events import Rolled
from wartable.engine.missions.markers import put_marker
from wartable.rulesets.wh40k8.charge.prospects import hindrance
from wartable.rulesets.wh40k8.missions.battlezones.catalogue import BATTLEZONES
from wartable.rulesets.wh40k8.missions.battlezones.mysterious_objectives import Find, found_at
from wartable.rulesets.wh40k8.movement.reinforcements import bring_on_reinforcements
from wartable.rulesets.wh40k8.stratagems import command_points
from wartable.rulesets.wh40k8.terms import IN_RESERVE, Phase

LASER = gun("Assault 1", inches=60)
mysterious = pytest.mark.rule("wh40k8.battlezone.mysterious-objectives")


def needed_to_hit(scene):
    shoot(scene, "Squad", face=1)
    return next(each.need - each.modifier for each in scene.events(Rolled, purpose="hit"))


@pytest.mark.rule("wh40k8.battlezone.low-visibility")
@pytest.mark.parametrize(("inches", "need"), [(12, 2), (12.1, 3), (24, 3), (24.1, 4), (36, 4), (36.1, 5), (50, 5)])
def test_shots_are_harder_with_distance(scene, inches, need):
    under(scene, "night-fight", [(squad(1, LASER, BS=2), (10, 20))], [(squad(), (11 + inches, 20))])

    assert needed_to_hit(scene) == need


@pytest.mark.rule("wh40k8.stratagem.night-fight-light-em-up")
def test_a_unit_that_is_lit_up_is_shot_at_as_by_day(scene):
    under(scene, "night-fight", [(squad(1, LASER), (10, 20))], [(squad(), (50, 20))], command_points=(1, 0))

    scene.answer("Light 'Em Up", "Light up").enter(Phase.SHOOTING)
    scene.run(scene.battle.mission.before_phase(scene.battle))

    assert (needed_to_hit(scene), command_points(scene.battle, 0)) == (3, 0)


@pytest.mark.rule("wh40k8.battlezone.fog-of-war")
@pytest.mark.parametrize(("face", "is_on_time"), [(2, False), (3, True)])
def test_a_unit_that_is_lost_in_the_fog_arrives_a_turn_late_with_no_second_roll(scene, face, is_on_time):
    late, _ = under(scene, "night-fight", [(squad(rules=['Deep strike (9")']), None)], [(squad(), (50, 20))])
    scene.battle.note(late.unit, IN_RESERVE)
    scene.dice(fog_of_war=[face]).enter(Phase.MOVEMENT)

    scene.perform(bring_on_reinforcements())
    assert scene.battle.on_table(late.unit) == is_on_time

    scene.next_turn(), scene.next_turn(), scene.enter(Phase.MOVEMENT)
    scene.perform(bring_on_reinforcements())
    assert scene.battle.on_table(late.unit)


def beside(scene, face, *enemies):
    """A squad that starts the first turn 3" from a marker, and another that is further off."""
    ours = [(squad(1, LASER, W=5), (20, 20)), (squad(1, LASER, name="Others"), (20, 30))]
    pieces = under(scene, "night-fight", ours, enemies or [(squad(1, LASER, W=5, name="Foe"), (30, 20))])
    put_marker(scene.battle, 0, (16.5, 20), rule="Scene")
    scene.dice(objective=[face]).run(scene.battle.mission.before_turn(scene.battle))
    return pieces


@mysterious
def test_a_marker_is_identified_by_the_first_unit_to_come_within_three_inches(scene):
    ours, _ = under(scene, "night-fight", [(squad(), (20, 20))], [(squad(), (50, 20))])
    for number, point in enumerate([(29.5, 20), (26, 23.6)]):
        put_marker(scene.battle, number, point, rule="Scene")

    move(scene.dice(objective=[2]).answer("Movement", to(26, 20)), ours, "Move")
    assert [found_at(scene.battle, each) for each in scene.battle.state.markers] == [Find.NOTHING, None]

    scene.end_phase()
    assert [each.label for each in scene.battle.overlays(None)] == ["Nothing of Note"]


@mysterious
def test_a_sabotaged_marker_wounds_its_finder(scene):
    finder, *_ = beside(scene.dice(mortal_wounds=[4]), 1)

    assert finder.wounds == [3]


@mysterious
def test_a_grav_wave_generator_shields_those_beside_it_while_they_hold_it(scene):
    near, far, mob = beside(scene, 3, (squad(2), (40, 20)))
    assert [hindrance(scene.battle, [each.unit]) for each in (near, far)] == [-2, 0]

    scene.line_up(mob, 15, 20)
    assert [hindrance(scene.battle, [each.unit]) for each in (near, mob)] == [0, -2]


@mysterious
@pytest.mark.parametrize(("face", "rerolls"), [(2, [False, False]), (4, [True, False])])
def test_a_targeting_relay_rerolls_ones_to_hit(scene, face, rerolls):
    beside(scene, face)

    shoot(scene, "Foe", "Foe", face=1)

    assert [bool(each.rerolls) for each in scene.events(Rolled, purpose="hit")] == rerolls


@mysterious
def test_a_scatterfield_rerolls_saves_of_one(scene):
    near, *_ = beside(scene, 5)
    scene.next_turn()

    shoot(scene.dice(hit=[6], wound=[6], save=[1, 6]), "at Squad", face=None)

    assert near.wounds == [5]


@mysterious
@pytest.mark.parametrize(("x", "roll", "left"), [(53, [4], 5), (53, [5], 2), (53.1, [], 5)])
def test_fire_support_ends_its_holders_shooting_phase(scene, x, roll, left):
    *_, foe = beside(scene, 6, (squad(W=5), (x, 20)))
    scene.dice(fire_support=roll, mortal_wounds=[6] * (left < 5)).enter(Phase.SHOOTING)

    scene.next_turn(), scene.enter(Phase.SHOOTING), scene.end_phase()

    assert foe.wounds == [left]


@pytest.mark.rule("wh40k8.battlezone.fog-of-war")
def test_a_flyer_that_the_night_delays_returns_a_turn_later_without_another_roll(scene):
    ours = fly_off(scene)
    scene.battle.mission = BATTLEZONES["night-fight"].over(scene.battle.mission)
    leave(scene, ours)

    end_movement(scene, fog_of_war=[2], **{"return": [3]})
    assert not scene.battle.on_table(ours.unit)
    end_movement(scene)
    assert scene.battle.on_table(ours.unit)
