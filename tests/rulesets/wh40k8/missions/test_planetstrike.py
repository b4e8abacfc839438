import math
from itertools import combinations

import pytest

from tests.rulesets.wh40k8.missions.staging import destroy, end_round, hero, scored, set_up
from tests.rulesets.wh40k8.missions.works import arms, besiege, building, garrison
from tests.rulesets.wh40k8.troops import BOLTGUN, squad
from wartable.engine.answers import Arranged, IllegalAnswerError, Picked, Pointed
from wartable.engine.events import Rolled
from wartable.rulesets.wh40k8.fight.order import still_to_fight
from wartable.rulesets.wh40k8.fight.phase import fight
from wartable.rulesets.wh40k8.missions.control import holder
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.narrative.bombardment import GONE_TO_GROUND
from wartable.rulesets.wh40k8.missions.narrative.reserves import place_in_reserve
from wartable.rulesets.wh40k8.missions.planetstrike.assault import choose_a_landing_zone
from wartable.rulesets.wh40k8.missions.planetstrike.firestorm import RULE as FIRESTORM
from wartable.rulesets.wh40k8.missions.terms import HOUSED_IN
from wartable.rulesets.wh40k8.movement.phase import why_not_move
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.shooting.phase import shoot
from wartable.rulesets.wh40k8.stratagems import command_points
from wartable.rulesets.wh40k8.transports.capacity import has_room

BASTION = building("Bastion")
SPOTS = [Pointed((10.0 * face, 20.0)) for face in range(1, 7)]
TANK = squad(keywords=("VEHICLE",), W=10, name="Tank")


def planetfall(scene, attackers, defenders, **options):
    return besiege(scene, "planetfall", attackers, defenders, **options)


def firestorm(scene, *, spots=SPOTS, **dice):
    scene.end_phase()
    scene.answer(FIRESTORM, *spots).dice(**dice)
    scene.run(mission_of(scene.battle).before_round(scene.battle))


@pytest.mark.rule("wh40k8.profile.planetstrike-weapons")
def test_the_weapons_have_their_profiles_with_the_damage_that_the_book_swaps():
    assert arms(BASTION) == [("Heavy bolter", 36, "Heavy", "3", "5", -1, "1")] * 4
    assert arms(building("Quad-gun Emplacement")) == [("Quad-gun", 48, "Heavy", "8", "7", -1, "1")]
    assert arms(building("Icarus Emplacement")) == [("Icarus lascannon", 96, "Heavy", "1", "9", -3, "D6")]


@pytest.mark.rule("wh40k8.planetstrike.bastions", "wh40k8.planetstrike.defence-emplacements")
@pytest.mark.parametrize(("name", "profile"), [("Bastion", [10, 3, 20, 5]), ("Icarus Emplacement", [7, 4, 3, 5])])
def test_a_building_neither_moves_nor_fights_and_is_hit_automatically_in_a_fight(scene, name, profile):
    ours, house = scene.muster([squad()], [building(name)])
    scene.place(house, (20, 20))
    scene.place(ours, (20.6 + building(name).models[0].footprint.length / 2, 20))
    scene.enter("fight")
    assert [scene.battle.stat(house.models[0], stat) for stat in (Stat.T, Stat.SV, Stat.W, Stat.BS)] == profile
    assert why_not_move(scene.battle, house.unit)
    assert still_to_fight(scene.battle) == [ours.unit]

    scene.dice(wound=[6], save=[1]).run(fight(scene.battle, ours.unit))

    assert not scene.events(Rolled, purpose="hit")
    assert house.wounds == [profile[2] - 1]


@pytest.mark.rule("wh40k8.planetstrike.bastions")
def test_a_bastion_holds_twenty_infantry(scene):
    house, *units = scene.muster([BASTION, squad(20), squad(21), TANK], [])

    assert [has_room(scene.battle, house.models[0], each.unit) for each in units] == [True, False, False]


@pytest.mark.rule("wh40k8.planetstrike.bastions")
def test_a_garrison_shoots_even_with_an_enemy_at_the_walls(scene):
    house, inside, enemy = scene.muster([BASTION, squad(1, BOLTGUN)], [squad()])
    scene.place(house, (20, 20))
    scene.place(enemy, (23.5, 20))
    garrison(scene, house, inside)
    scene.enter("shooting")

    scene.dice(hit=[3, 1], wound=[4], save=[1]).run(shoot(scene.battle, inside.unit))

    assert not len(enemy)


@pytest.mark.rule("wh40k8.planetstrike.bastions")
def test_a_falling_bastion_crushes_its_garrison_on_one_to_three(scene):
    _, house, inside = planetfall(scene, [(squad(), None)], [(BASTION, (30, 20)), (squad(6), None)])
    garrison(scene, house, inside)

    scene.dice(bailing_out=[1, 2, 3, 4, 5, 6])
    destroy(scene, house)

    assert len(inside.positions) == 3


@pytest.mark.rule("wh40k8.planetstrike.defence-emplacements")
def test_an_emplacement_is_better_against_flyers_and_fresh_landings_and_worse_against_the_rest(scene):
    attackers = [(squad(), None), (squad(keywords=("FLY",)), None), (squad(), (10, 10))]
    dropped, flyer, walker, gun = planetfall(scene, attackers, [(building("Icarus Emplacement"), (60, 40))])
    arrive(scene, [dropped, flyer], 3, 3)
    scene.next_turn()
    scene.enter("shooting")
    assert [aimed(scene, gun, each) for each in (dropped, flyer, walker)] == [1, 1, -1]

    scene.next_turn()
    scene.enter("movement")
    scene.next_turn()
    scene.enter("shooting")
    assert [aimed(scene, gun, each) for each in (dropped, flyer)] == [-1, 1]


def aimed(scene, gun, target):
    scene.answer("Choose Targets", lambda asked: Picked(([each.target for each in asked.options].index(target.id),)))
    scene.dice(hit=[1]).run(shoot(scene.battle, gun.unit))
    return scene.events(Rolled, purpose="hit")[-1].modifier


def arrive(scene, pieces, *rolls):
    scene.run(choose_a_landing_zone(scene.battle))
    for piece in pieces:
        place_in_reserve(scene.battle, piece.unit)
    scene.dice(reserves=rolls)
    scene.answer("The Movement Phase", *["End the"] * any(scene.battle.units_of(0)))
    scene.play("movement")


@pytest.mark.rule("wh40k8.planetstrike.planetary-assault")
def test_on_a_three_in_the_first_turn_infantry_land_anywhere_and_tanks_by_the_landing_zone(scene):
    troops, tank, late, enemy = planetfall(
        scene, [(squad(), None), (TANK, None), (squad(), None)], [(squad(), (36, 24))]
    )
    scene.answer("Planetary Assault", "east")

    arrive(scene, [troops, tank, late], 3, 3, 2)

    assert 6 < scene.battle.distance(troops.unit, enemy.unit) < 8
    assert tank.positions[0].x >= 65.5
    assert not scene.battle.on_table(late.unit)


@pytest.mark.rule("wh40k8.planetstrike.planetary-assault")
def test_a_unit_from_orbit_lands_more_than_six_inches_from_the_enemy(scene):
    troops, enemy = planetfall(scene, [(squad(), None)], [(squad(), (36, 24))])
    bases = sum(scene.battle.field.radius(each.models[0]) for each in (troops, enemy))

    def land(asked):
        ((model, (spot,)),) = asked.default()
        too_near, clear = (((model, (spot._replace(x=36 + bases + gap, y=24.0),)),) for gap in (6, 6.1))
        assert 'not more than 6"' in str(asked.check(too_near))
        return Arranged(clear)

    scene.answer("Planetary Assault", "east", land)

    arrive(scene, [troops], 3)

    assert scene.battle.distance(troops.unit, enemy.unit) == pytest.approx(6.1)


@pytest.mark.rule("wh40k8.stratagem.planetstrike-rapid-drop-assault")
def test_rapid_drop_assault_brings_on_the_chosen_units_without_a_roll(scene):
    *ours, _ = planetfall(scene, [(squad(), None)] * 3, [(squad(), (36, 24))], command_points=(1, 0))
    scene.answer("Rapid Drop Assault", "1 CP").answer("Planetary Assault", "east", Picked((1, 2))).dice(rapid_drop=[3])

    arrive(scene, ours, 1)

    assert [scene.battle.on_table(each.unit) for each in ours] == [False, True, True]
    assert command_points(scene.battle, 0) == 0


@pytest.mark.rule("wh40k8.stratagem.planetstrike-rapid-drop-assault")
def test_rapid_drop_assault_is_only_for_the_first_turn(scene):
    ours, _ = planetfall(scene, [(squad(), None)], [(squad(), (36, 24))], command_points=(1, 0))
    scene.battle.state.round = 2

    arrive(scene, [ours], 1)

    assert not scene.offered("Rapid Drop Assault")


@pytest.mark.rule("wh40k8.planetstrike.firestorm-attack")
def test_each_attack_falls_on_the_units_within_three_inches_of_a_random_die(scene):
    defenders = [(TANK, (23.4, 20)), (TANK, (16.4, 20)), (BASTION, (50, 20)), (squad(W=9), (60, 20))]
    _, near, far, house, troops = planetfall(scene, [(squad(), None)], defenders)
    scene.answer("Go to Ground", "Go to ground")

    firestorm(scene, firestorm_attacks=[3], firestorm=[2, 5, 6], mortal_wounds=[4, 6, 6])

    assert [each.wounds for each in (near, far, house, troops)] == [[6], [10], [14], [6]]
    assert troops.has(GONE_TO_GROUND)


@pytest.mark.rule("wh40k8.planetstrike.firestorm-attack")
def test_the_dice_are_nine_inches_apart_and_the_first_is_suggested_over_the_enemy(scene):
    planetfall(scene, [(squad(), None)], [(TANK, (40, 30))])

    with pytest.raises(IllegalAnswerError, match='at least 9"'):
        firestorm(scene, spots=[Pointed((10, 10)), Pointed((18.9, 10))])

    assert math.dist(scene.asked[0].suggest().point, (40, 30)) < 3


@pytest.mark.rule("wh40k8.stratagem.planetstrike-scorched-skies")
def test_scorched_skies_adds_d3_attacks(scene):
    _, tank = planetfall(scene, [(squad(), None)], [(TANK, (10, 20))], command_points=(2, 0))
    scene.answer("Scorched Skies", "2 CP")

    firestorm(scene, firestorm_attacks=[1], more_attacks=[3], firestorm=[1, 1, 1], mortal_wounds=[1, 1, 1])

    assert tank.wounds == [7]
    assert command_points(scene.battle, 0) == 0


@pytest.mark.rule("wh40k8.stratagem.planetstrike-targeting-jammers")
def test_targeting_jammers_move_one_die_up_to_2d6(scene):
    _, tank = planetfall(scene, [(squad(), None)], [(TANK, (10, 20))], command_points=(0, 1))
    scene.answer("Targeting Jammers", "die 1")

    firestorm(scene, firestorm_attacks=[1], jamming=[2, 3], firestorm=[1])

    moving = next(each for each in scene.asked if each.prompt.startswith("Move Firestorm"))
    assert (moving.player, bool(moving.check((15, 20))), bool(moving.check((15.1, 20)))) == (1, False, True)
    assert tank.wounds == [10]


@pytest.mark.rule("wh40k8.stratagem.planetstrike-fortified-stronghold")
def test_a_fortified_bastion_has_25_wounds(scene):
    _, *houses = planetfall(scene, [(squad(), None)], [(BASTION, (10, 20)), (BASTION, (30, 20))], command_points=(0, 2))
    scene.answer("Fortified Stronghold", "Fortify")

    firestorm(scene, firestorm_attacks=[1], firestorm=[1, 6, 6], mortal_wounds=[2])

    assert [each.wounds for each in houses] == [[23], [20]]


@pytest.mark.rule("wh40k8.mission.planetfall")
def test_the_defender_builds_and_places_six_markers_and_the_attacker_waits_to_go_first(scene):
    ours, theirs, house, unwanted = set_up(
        scene.answer("Choose Fortifications", "Set it up", "without"),
        "planetfall",
        [squad()],
        [squad(5, BOLTGUN), BASTION, BASTION],
    )
    battle = scene.battle
    inside, *outside = battle.state.markers

    assert (battle.on_table(ours.unit), battle.on_table(unwanted.unit), battle.state.order) == (False, False, [0, 1])
    assert theirs.unit.inside == house.models[0]
    assert (inside.point, len(outside)) == (house.positions[0].point, 5)
    assert all(battle.field.distances_to(each.point, 0.0, house.models)[0] > 6 for each in outside)
    assert all(math.dist(one.point, other.point) > 11.5 for one, other in combinations(outside, 2))
    check = [each for each in scene.asked if each.prompt == "Place an Objective marker"][-1].check
    assert [bool(check((x, 6.5))) for x in (6.0, 6.1)] == [True, False]


@pytest.mark.rule("wh40k8.mission.planetfall")
@pytest.mark.parametrize(("attackers", "score"), [(1, [0, 3]), (2, [0, 0]), (3, [3, 0])])
def test_a_marker_in_a_bastion_counts_its_garrison_and_the_models_near_its_walls(scene, attackers, score):
    defenders = [(BASTION, (30, 20)), (squad(2), None)]
    _, house, inside = planetfall(scene, [(squad(attackers), (35.9, 19))], defenders, markers=[(30, 20)])
    scene.battle.note(scene.battle.state, HOUSED_IN.about(0), house.models[0])
    garrison(scene, house, inside)

    assert end_round(scene, 5) is None
    assert end_round(scene, 6)
    assert scored(scene, "Storm and Defend") == score


@pytest.mark.rule("wh40k8.mission.planetfall")
def test_the_marker_of_a_fallen_bastion_is_put_where_it_stood(scene):
    _, _, house = planetfall(scene, [(hero(), (35, 20))], [(hero(), (5, 5)), (BASTION, (30, 20))], markers=[(30, 20)])
    scene.battle.note(scene.battle.state, HOUSED_IN.about(0), house.models[0])
    assert holder(scene.battle, scene.battle.state.markers[0]) == 0

    destroy(scene, house)
    scene.answer("Marker in the Rubble", Pointed((28, 20))).end_phase()

    assert scene.battle.state.markers[0].point == (28, 20)
    assert holder(scene.battle, scene.battle.state.markers[0]) is None
