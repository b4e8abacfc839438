from dataclasses import replace
from itertools import combinations

import pytest
import shapely

from tests.rulesets.wh40k8.missions.staging import end_battle, join, set_up
from tests.rulesets.wh40k8.troops import BOLTGUN, gun, squad
from wartable.engine.events import WeaponUsed
from wartable.engine.missions.markers import put_marker
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.cover import is_in_cover
from wartable.rulesets.wh40k8.missions.battlezones.catalogue import BATTLEZONES
from wartable.rulesets.wh40k8.missions.cities.ruins import has_height_advantage
from wartable.rulesets.wh40k8.missions.cities.terms import CRITICAL_RUIN, HUNKERED_DOWN
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.movement.deployment import deploy
from wartable.rulesets.wh40k8.movement.free_move import FreeMove
from wartable.rulesets.wh40k8.movement.phase import move_unit
from wartable.rulesets.wh40k8.shooting.phase import shoot
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS
from wartable.table.cities import generate_city
from wartable.table.marching import Step
from wartable.table.measure import rectangle
from wartable.table.terrain import Floor, Kind, Table, Terrain
from wartable.table.venues import CITY, OPEN_GROUND

WEST = Terrain(Kind.RUINS, rectangle(10, 15, 20, 25), "Hab", floors=(Floor(rectangle(17, 15, 20, 25), 3),))
EAST = Terrain(Kind.RUINS, rectangle(24, 15, 30, 25), "Shrine")
ROAD = Terrain(Kind.ROAD, rectangle(0, 30, 72, 36))
UPSTAIRS, DOWNSTAIRS, IN_THE_SHRINE, IN_THE_STREET = (19.4, 20, 3), (19.4, 20), (25, 20), (22.9, 20)


def city(scene, ours, here, theirs=None, there=(60, 5), **options):
    sides = [(ours, None)], [(theirs or squad(W=3), None)]
    pieces = join(scene, "firesweep", *sides, (), terrain=(WEST, EAST, ROAD), **options)
    for piece, at in zip(pieces, (here, there), strict=True):
        if at:
            scene.place(piece, at)
    scene.run(mission_of(scene.battle).before_round(scene.battle))
    return pieces


def fire(scene, piece, **dice):
    scene.enter("shooting")
    scene.dice(**dice)
    scene.run(shoot(scene.battle, piece.unit))


def move(scene, piece, *path, gait="Move up", by="Movement"):
    scene.enter("movement")
    scene.answer("Moving", gait).answer(by, scene.steps(piece, [path]))
    scene.run(move_unit(scene.battle, piece.unit))


@pytest.mark.rule("wh40k8.cities-of-death.city-ruins")
@pytest.mark.parametrize(
    ("keyword", "at", "covered"),
    [("INFANTRY", (33, 20), True), ("INFANTRY", IN_THE_STREET, False), ("VEHICLE", (33, 20), False)],
)
def test_infantry_behind_a_ruin_have_cover(scene, keyword, at, covered):
    ours, theirs = city(scene, squad(), DOWNSTAIRS, squad(keywords=(keyword,)), at)
    assert is_in_cover(scene.battle, ours.models[0], theirs.unit) == covered


@pytest.mark.rule("wh40k8.cities-of-death.city-ruins")
def test_infantry_that_keep_still_add_two_for_cover_until_they_move(scene):
    ours, theirs = city(scene, squad(Sv=5, W=3), DOWNSTAIRS, squad(1, gun("Assault 1")), IN_THE_SHRINE)
    scene.enter("movement")
    fire(scene, theirs, hit=[6], wound=[6], save=[3])
    assert ours.wounds == [3]
    assert not theirs.has(HUNKERED_DOWN)
    move(scene, ours, (18, 20))
    fire(scene, theirs, hit=[6], wound=[6], save=[3])
    assert ours.wounds == [2]


@pytest.mark.rule("wh40k8.cities-of-death.city-ruins")
@pytest.mark.parametrize(
    ("keywords", "climbs"),
    [(("CAVALRY",), True), (("VEHICLE", "FLY"), True), (("VEHICLE",), False), (("BIKER",), False)],
)
def test_only_vehicles_monsters_and_bikes_keep_to_the_ground_floor(scene, keywords, climbs):
    ours, _ = city(scene, squad(keywords=keywords), (18, 20))
    scene.battle.mission.set_up[3](scene.battle)
    faults = FreeMove(scene.battle, ours.unit, "Movement", {0: 6}).faults(scene.steps(ours, [[(18, 20, 3)]]).steps)
    assert (not faults) == climbs


@pytest.mark.rule("wh40k8.cities-of-death.height-advantage")
@pytest.mark.parametrize(("at", "left"), [(UPSTAIRS, 2), (DOWNSTAIRS, 3)])
def test_fire_from_upstairs_leaves_no_cover(scene, at, left):
    ours, theirs = city(scene, squad(1, gun("Assault 1")), at, there=IN_THE_SHRINE)
    fire(scene, ours, hit=[6], wound=[6], save=[2])
    assert theirs.wounds == [left]


@pytest.mark.rule("wh40k8.cities-of-death.height-advantage")
@pytest.mark.parametrize(("height", "has_it"), [(3, True), (2.9, False)])
def test_a_height_advantage_needs_three_inches(scene, height, has_it):
    ours, theirs = city(scene, squad(), (19.4, 20, height), there=IN_THE_SHRINE)
    assert has_height_advantage(scene.battle, ours.models[0], theirs.unit) == has_it


@pytest.mark.rule("wh40k8.cities-of-death.streets-and-roads")
@pytest.mark.parametrize(
    ("keyword", "advance", "end", "is_legal"),
    [
        ("INFANTRY", 0, (18, 33), True),
        ("INFANTRY", 0, (18.1, 33), False),
        ("INFANTRY", 0, (16, 29), False),
        ("INFANTRY", 1, (21, 33), True),
        ("INFANTRY", 1, (21.1, 33), False),
        ("FLY", 0, (17, 33), False),
    ],
)
def test_a_road_speeds_those_who_keep_to_it(scene, keyword, advance, end, is_legal):
    ours, _ = city(scene, squad(keywords=(keyword,)), (10, 33))
    scene.enter("movement")
    faults = FreeMove(scene.battle, ours.unit, "Movement", {0: 6}, advance).faults(scene.steps(ours, [[end]]).steps)
    assert (not faults) == is_legal


def test_a_plan_uses_the_road(scene):
    ours, _ = city(scene, squad(), (10, 33))
    scene.enter("movement")
    ((_, path),) = FreeMove(scene.battle, ours.unit, "Movement", {0: 6}).toward((40, 33), 0)
    assert path[-1].x == pytest.approx(18, abs=0.05)


@pytest.mark.rule("wh40k8.cities-of-death.fire-in-the-hole")
def test_a_grenade_thrown_into_ruins_makes_all_its_attacks_and_rerolls_wounds(scene):
    ours, _ = city(scene, squad(1, gun("Grenade D3", inches=6)), DOWNSTAIRS, there=IN_THE_SHRINE)
    fire(scene, ours, hit=[6, 1, 1], wound=[1, 6], save=[6])
    assert [event.attacks for event in scene.events(WeaponUsed)] == [3]


@pytest.mark.rule("wh40k8.cities-of-death.fire-in-the-hole")
def test_a_grenade_thrown_in_the_street_does_neither(scene):
    ours, _ = city(scene, squad(1, gun("Grenade D6", inches=6)), DOWNSTAIRS, there=IN_THE_STREET)
    fire(scene, ours, shots=[1], hit=[6], wound=[1])
    assert [event.attacks for event in scene.events(WeaponUsed)] == [1]


@pytest.mark.rule("wh40k8.cities-of-death.fire-in-the-hole")
def test_nor_does_one_thrown_at_a_unit_that_is_only_partly_in_ruins(scene):
    ours, theirs = city(scene, squad(1, gun("Grenade D6", inches=6)), DOWNSTAIRS, squad(2), there=None)
    scene.place(theirs, IN_THE_SHRINE, IN_THE_STREET)
    fire(scene, ours, shots=[1], hit=[6], wound=[1])
    assert [event.attacks for event in scene.events(WeaponUsed)] == [1]


@pytest.mark.rule("wh40k8.stratagem.cities-of-death-death-in-the-streets")
def test_death_in_the_streets_rerolls_hits_and_wounds(scene):
    ours, theirs = city(scene, squad(1, gun("Assault 1")), UPSTAIRS, there=IN_THE_STREET, command_points=(1, 0))
    scene.answer("Death in the Streets", "1 CP")
    fire(scene, ours, hit=[1, 6], wound=[1, 6], save=[1])
    assert theirs.wounds == [2]


@pytest.mark.rule("wh40k8.stratagem.cities-of-death-death-in-the-streets")
@pytest.mark.parametrize(("here", "there"), [(UPSTAIRS, IN_THE_SHRINE), (DOWNSTAIRS, IN_THE_STREET)])
def test_it_needs_height_and_a_target_in_the_open(scene, here, there):
    ours, _ = city(scene, squad(1, BOLTGUN), here, there=there, command_points=(1, 0))
    fire(scene, ours, hit=[6, 6], wound=[3, 3])
    assert not scene.offered("Death in the Streets")


@pytest.mark.rule("wh40k8.stratagem.cities-of-death-sewer-rats")
def test_sewer_rats_come_up_in_the_street_away_from_the_enemy(scene):
    ours, _ = city(scene, squad(), None, there=(40, 20), command_points=(2, 0))
    scene.answer("Sewer Rats", "2 CP")
    assert scene.run(deploy(scene.battle, ours.unit, rectangle(0, 0, 10, 10)))
    assert not scene.battle.on_table(ours.unit)
    scene.enter("movement")
    scene.end_phase()
    assert scene.battle.on_table(ours.unit)
    placing = next(each for each in reversed(scene.asked) if hasattr(each, "check"))
    (model,), (at,) = ours.models, ours.positions
    refused = [bool(placing.check((Step(model, (at._replace(x=x, y=20.0),)),))) for x in (5.0, 15.0, 32.0)]
    assert refused == [False, True, True]


def prepare(scene, stratagem, ruin):
    scene.battle.state.phase = "deployment"
    if stratagem != "Medicae Facility":
        scene.answer("Medicae Facility", "Keep")
    scene.answer(stratagem, ruin)
    scene.end_phase()


@pytest.mark.rule("wh40k8.stratagem.cities-of-death-medicae-facility")
def test_a_medicae_facility_heals_only_the_models_in_it(scene):
    ours, _ = city(scene, squad(2, W=3), None, command_points=(1, 0))
    scene.place(ours, DOWNSTAIRS, (21.5, 20))
    prepare(scene, "Medicae Facility", "Hab")
    scene.dice(mitigation=[6, 5])
    for model in ours.models:
        scene.run(inflict_mortal_wounds(scene.battle, ours.unit, 2, rule="Scene", model=model))
    assert ours.wounds == [2, 1]


@pytest.mark.rule("wh40k8.stratagem.cities-of-death-booby-traps")
@pytest.mark.parametrize(("gait", "by", "left"), [("Move up", "Movement", 6), ("Advance", "Advance", 3)])
def test_booby_traps_are_secret_and_go_off_once(scene, gait, by, left):
    ours, _ = city(scene, squad(W=9), DOWNSTAIRS, command_points=(0, 1))
    prepare(scene, "Booby Traps", "Shrine")
    assert not any("Hab" in label for label in scene.offered("Booby Traps"))
    assert [len(scene.battle.overlays(viewer)) for viewer in (0, 1, None)] == [0, 1, 0]
    assert "Shrine" not in repr(scene.battle.events)
    scene.dice(mortal_wounds=[6], advance=[1] * (by == "Advance"))
    move(scene, ours, IN_THE_SHRINE, gait=gait, by=by)
    move(scene, ours, (26, 20))
    assert ours.wounds == [left]


@pytest.mark.rule("wh40k8.mission.firesweep")
def test_firesweep_is_set_up_in_opposite_quarters_with_six_ruins_marked(scene):
    scene.dice(roll_off=[6, 1])
    first = [replace(squad(), power=21), squad(role="Fortification")]
    _, fort, _ = set_up(scene, "firesweep", first, table=generate_city(1))
    state = scene.battle.state
    assert len({CRITICAL_RUIN.about(marker.id).of(state) for marker in state.markers}) == 6
    assert {part for zone in state.zones for part in zone.name.split("-")} == {"north", "south", "east", "west"}
    assert [each.player for each in scene.asked if each.rule in ("Choose a Quarter", "First Turn")] == [1, 0]
    assert COMMAND_POINTS.of(state.players[1]) == 2
    assert not scene.battle.on_table(fort.unit)
    assert scene.battle.mission.rounds == 6


@pytest.mark.rule("wh40k8.mission.firesweep")
@pytest.mark.parametrize(
    ("there", "result"), [((22, 16), ((0,), "major victory")), ((11, 16), ((1,), "minor victory"))]
)
def test_the_most_models_in_a_ruin_hold_it_and_the_underdog_wins_a_tie(scene, there, result):
    city(scene, squad(rules=("Objective Secured",)), UPSTAIRS, there=there)
    put_marker(scene.battle, 0, (12, 24), rule="Scene")
    scene.battle.note(scene.battle.state, CRITICAL_RUIN.about(0), 0)
    Side.UNDERDOG.appoint(scene.battle, 1)
    outcome = end_battle(scene)
    assert (outcome.winners, outcome.verdict) == result


@pytest.mark.parametrize("size", [(72, 48), (48, 48), (96, 48)])
def test_a_city_is_blocks_between_streets(size):
    table = generate_city(3, *size)
    ground = [shapely.Polygon(each.outline) for each in table.terrain if each.kind in (Kind.RUINS, Kind.ROAD)]
    assert not any(one.intersection(other).area > 1e-6 for one, other in combinations(ground, 2))
    assert sum(each.area for each in ground) > 0.85 * table.width * table.depth
    assert table == generate_city(3, *size) != generate_city(4, *size)
    assert not CITY.objection(table)
    assert not OPEN_GROUND.objection(table)
    assert "at least 6 ruins" in CITY.objection(Table(terrain=(WEST,)))


@pytest.mark.rule("wh40k8.battlezone.fog-of-war")
def test_sewer_rats_may_lose_their_way_by_night(scene):
    ours, _ = city(scene, squad(), None, there=(40, 20), command_points=(2, 0))
    scene.battle.mission = BATTLEZONES["night-fight"].over(scene.battle.mission)
    scene.answer("Sewer Rats", "2 CP").dice(fog_of_war=[2])
    scene.run(deploy(scene.battle, ours.unit, rectangle(0, 0, 10, 10)))
    for has_arrived in (False, True):
        scene.enter("movement")
        scene.end_phase()
        assert scene.battle.on_table(ours.unit) is has_arrived
