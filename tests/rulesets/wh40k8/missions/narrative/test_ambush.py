from dataclasses import replace

import pytest
import shapely

from tests.rulesets.wh40k8.missions.narrative.staging import assault, end_phase, purses, set_up
from tests.rulesets.wh40k8.missions.narrative.test_concealment import TANK
from tests.rulesets.wh40k8.missions.narrative.test_shared_rules import begin_round
from tests.rulesets.wh40k8.missions.staging import end_battle, hero
from tests.rulesets.wh40k8.troops import BOLTGUN, squad
from wartable.engine.events import Declared, Deployed, Noted, Rolled, Withdrawn
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.rulesets.wh40k8.missions.crucible import dhorak_pass
from wartable.rulesets.wh40k8.missions.crucible.escape_route import RULE
from wartable.rulesets.wh40k8.missions.narrative.bombardment import GO_TO_GROUND, GONE_TO_GROUND
from wartable.rulesets.wh40k8.missions.narrative.dawn_raid import HALF_LIGHT
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.missions.terms import DEPARTED
from wartable.rulesets.wh40k8.movement.gaits import CHOICE
from wartable.rulesets.wh40k8.movement.limits import march, move_faults
from wartable.rulesets.wh40k8.movement.phase import move_unit
from wartable.rulesets.wh40k8.shooting.phase import CHOOSE_TARGETS, CHOOSE_UNIT
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Table, Terrain
from wartable.table.terrain_collections import WAR_ZONE

ambush = pytest.mark.rule("wh40k8.mission.ambush")
dhorak = pytest.mark.rule("wh40k8.mission.ambush-at-dhorak-pass")
DHORAK = "ambush-at-dhorak-pass"
LURKER = squad(), (10, 5)
GUARD = "INFANTRY", "ASTRA MILITARUM"


def stratagem(name):
    return pytest.mark.rule(f"wh40k8.stratagem.ambush-{name}")


def defenders_move(scene, *defenders, mission="ambush", attacker=LURKER):
    pieces = assault(scene, mission, [attacker], list(defenders))
    if mission == DHORAK:
        dhorak_pass.muster_the_cadians(scene.battle)
    scene.next_turn()
    scene.enter("movement")
    return pieces[1:]


def move(scene, piece, *answer):
    scene.answer(CHOICE, *answer).run(move_unit(scene.battle, piece.unit))
    return DEPARTED.on(piece.unit)


def after_deployment(scene, attacker=LURKER[0], defender=LURKER[0], points=(0, 0)):
    pieces = assault(scene, "ambush", [(attacker, (10, 10))], [(defender, (10, 30))], command_points=points)
    scene.battle.state.round = scene.battle.state.turn = 0
    end_phase(scene, "deployment")
    return pieces


@ambush
def test_the_stronger_army_hides_beside_the_road_is_set_up_last_and_goes_first(scene):
    attacker, defender = set_up(scene, "ambush", [squad()], [squad()])

    assert [event.unit for event in scene.events(Deployed)] == [defender.id, attacker.id]
    assert 18 < defender.positions[0].y < 30
    assert abs(attacker.positions[0].y - 24) > 15
    assert scene.battle.state.order[0] == Side.ATTACKER.player(scene.battle) == 0


@ambush
@pytest.mark.parametrize(("x", "leaves"), [(66.5, True), (66.4, False)])
def test_a_unit_escapes_only_if_every_base_can_get_wholly_off_the_table(scene, x, leaves):
    (unit,) = defenders_move(scene, (squad(2), (69, 20)))
    scene.place(unit, (68, 20), (x, 20))

    assert move(scene, unit, *["Leave by"] if leaves else ["Move up to"]) == leaves
    assert scene.battle.on_table(unit.unit) != leaves


@ambush
@pytest.mark.parametrize(("roll", "leaves"), [(3, False), (4, True)])
def test_an_advance_escapes_if_it_is_long_enough(scene, roll, leaves):
    (unit,) = defenders_move(scene, (squad(), (62.5, 20)))
    scene.dice(advance=[roll])

    assert move(scene, unit, 'it needs 4"') == leaves


@ambush
def test_a_unit_may_stay_and_an_attacker_cannot_leave(scene):
    (unit,) = defenders_move(scene, (squad(), (70, 20)), attacker=(squad(), (70, 5)))

    assert not move(scene.answer(RULE, "Stay"), unit, "Move up to")
    assert scene.battle.mission.way_out(scene.battle, scene.battle.units[0]) is None


@ambush
def test_an_enemy_in_the_way_cuts_off_the_escape(scene):
    (unit,) = defenders_move(scene, (squad(), (67, 24)), attacker=(squad(9), (70, 18)))

    assert not move(scene, unit, "Move up to")
    assert not any("Leave" in label for label in scene.offered(CHOICE))


@ambush
def test_a_unit_can_fall_back_off_the_table(scene):
    (unit,) = defenders_move(scene, (squad(), (68, 24)), attacker=(squad(), (66.5, 24)))

    assert move(scene, unit, "Fall Back by")


@ambush
@pytest.mark.parametrize(("rest", "winner"), [(replace(squad(), power=10), 1), (replace(squad(), power=11), 0)])
def test_the_defender_needs_a_third_of_their_power_level_and_passengers_count(scene, rest, winner):
    tank, riders, _ = defenders_move(scene, (TANK, (69, 24)), (replace(squad(), power=4), None), (rest, (20, 24)))
    scene.battle.withdraw(riders.unit, rule="Embark", inside=tank.models[0])

    move(scene, tank, "Leave by")
    outcome = end_battle(scene)

    assert len(scene.events(Withdrawn, for_good=True)) == 2
    assert (outcome.winners, outcome.verdict) == ((winner,), "major victory")


@ambush
def test_points_stand_in_for_a_missing_power_rating(scene):
    set_up(scene, "ambush", [squad()], [replace(squad(), power=0, points=95)])

    assert "counts as 5 by its points" in scene.events(Noted, rule="Power Level")[0].text
    assert scene.battle.mission.scoring[0].needed(scene.battle) == 2


@ambush
def test_the_road_is_bare_and_the_attackers_zones_are_not():
    table = MISSIONS["ambush"].venue.lay_out(1, (72, 48), WAR_ZONE)
    bases = [shapely.Polygon(piece.outline) for piece in table.terrain]

    assert not any(shapely.intersects(shapely.box(0, 18, 72, 30), bases))
    assert sum(shapely.covers(shapely.box(12, 0, 66, 9), bases)) >= 4


@stratagem("night-raider")
def test_night_raider_adds_a_round_of_darkness_for_each_point(scene):
    after_deployment(scene.answer("Night Raider", "round 3"), points=(2, 0))

    dark = [begin_round(scene, number) or HALF_LIGHT.on(scene.battle.state) for number in (1, 3, 4)]

    assert (dark, purses(scene)) == ([True, True, False], [0, 0])


@stratagem("spectrum-enhancement-wargear")
@pytest.mark.parametrize(("answer", "hits"), [("Spectrum", 1), ("Keep", 0)])
def test_spectrum_enhancement_lifts_dawn_raid_from_one_units_shooting(scene, answer, hits):
    assault(scene, "ambush", [(squad(1, BOLTGUN), (10, 10))], [(squad(), (10, 30))], command_points=(1, 0))
    begin_round(scene)
    scene.dice(hit=[3], wound=[1] * hits).answer(CHOOSE_UNIT, "Squad").answer(CHOOSE_TARGETS, "Squad")

    scene.answer("Spectrum-enhancement Wargear", answer).play("shooting")

    assert [roll.passed for roll in scene.events(Rolled, purpose="hit")] == [hits]
    assert purses(scene) == [1 - hits, 0]


@stratagem("preliminary-bombardment")
@pytest.mark.parametrize(("answer", "left"), [("Preliminary", (3, 0)), ("Keep", (9, 3))])
def test_there_is_a_bombardment_only_if_it_is_paid_for(scene, answer, left):
    _, tank = after_deployment(scene.answer("Preliminary Bombardment", answer), defender=TANK, points=(3, 0))
    if answer != "Keep":
        scene.dice(bombardment=[6], mortal_wounds=[6])

    begin_round(scene)

    assert (*tank.wounds, purses(scene)[0]) == left


@stratagem("tables-turned")
@pytest.mark.parametrize(("roll", "first"), [(5, 0), (6, 1)])
def test_the_tables_are_turned_on_a_six(scene, roll, first):
    after_deployment(scene.answer("The Tables Turned", "Tables").dice(first_turn=[roll]), points=(0, 1))

    assert (scene.battle.state.order[0], purses(scene)) == (first, [0, 0])


@stratagem("return-fire")
@pytest.mark.parametrize("number", [1, 2])
def test_a_unit_that_was_shot_at_in_the_first_shooting_phase_can_shoot_back_once(scene, number):
    column = [(squad(1, BOLTGUN, name="Target"), (10, 30)), (squad(1, BOLTGUN, name="Spared"), (15, 30))]
    _, target, _ = assault(scene, "ambush", [(squad(1, BOLTGUN), (10, 10))], column, command_points=(0, 4))
    scene.battle.state.round = number
    scene.dice(hit=[1]).answer(CHOOSE_UNIT, "Squad").answer(CHOOSE_TARGETS, "Target")
    if number == 1:
        scene.dice(hit=[1]).answer("Return Fire", "Target").answer(CHOOSE_TARGETS, "Squad")

    scene.play("shooting")

    assert [event.unit for event in scene.events(Declared)][1:] == [target.id] * (number == 1)
    assert purses(scene)[1] == 2 * number
    assert not any("Spared" in label for label in scene.offered("Return Fire"))


@stratagem("iron-discipline")
@pytest.mark.parametrize(("roll", "is_prone"), [(1, True), (2, False)])
def test_iron_discipline_gets_a_unit_up_on_a_two(scene, roll, is_prone):
    _, unit = after_deployment(scene.answer("Preliminary Bombardment", "Prel"), defender=squad(3), points=(3, 1))
    scene.dice(bombardment=[6], mortal_wounds=[1], discipline=[roll])

    begin_round(scene.answer(GO_TO_GROUND, "Go to ground").answer("Iron Discipline", "Iron"))

    assert (unit.has(GONE_TO_GROUND), purses(scene)) == (is_prone, [0, 0])


@dhorak
def test_the_guard_defends_although_it_is_stronger_and_daemons_come_in_the_third_round(scene):
    daemons = squad(keywords=("INFANTRY", "DAEMON"))
    guard, legion, daemons = set_up(scene, DHORAK, [squad(keywords=GUARD)], [squad(), daemons])
    battle = scene.battle
    assert (Side.ATTACKER.player(battle), battle.on_table(legion.unit)) == (1, True)
    battle.state.active, present = 1, []
    scene.dice(fog_of_war=[3])

    for battle.state.round in (2, 3):
        end_phase(scene, "movement")
        present.append(battle.on_table(daemons.unit))

    assert present == [False, True]
    assert 9 < battle.distance(guard.unit, daemons.unit) < 11


@dhorak
@pytest.mark.parametrize(
    ("y", "keywords", "dice", "left"),
    [
        (24, GUARD, {"mines": [1], "mortal_wounds": [4]}, 5),
        (24, GUARD, {"mines": [2]}, 9),
        (19, GUARD, {}, 9),
        (24, ("INFANTRY",), {}, 9),
    ],
)
def test_guard_that_advance_along_the_road_set_off_a_mine_on_a_one(scene, y, keywords, dice, left):
    (unit,) = defenders_move(scene, (squad(keywords=keywords, W=9), (10, y)), mission=DHORAK)
    scene.dice(advance=[3], **dice).answer("Advance", scene.steps(unit, [[(18, y)]]))

    move(scene, unit, "Advance")

    assert (unit.wounds, len(scene.events(Rolled, rule="Quake-mines"))) == ([left], len(dice))


@dhorak
@pytest.mark.parametrize(("moved", "dice", "hits"), [(False, [1, 4], 1), (True, [1], 0)])
def test_sureshots_that_stand_still_reroll_ones_and_the_dark_takes_one_from_the_roll(scene, moved, dice, hits):
    (unit,) = defenders_move(scene, (squad(1, BOLTGUN), (10, 25)), mission=DHORAK)
    begin_round(scene)
    scene.battle.count_as_moved(unit.models * moved)
    scene.dice(hit=dice, wound=[1] * hits).answer(CHOOSE_UNIT, "Squad").answer(CHOOSE_TARGETS, "Squad")

    scene.play("shooting")

    last = scene.events(Rolled, purpose="hit")[-1]
    assert (last.passed, last.modifier) == (hits, -1)


@dhorak
def test_only_infantry_are_sureshots(scene):
    column = defenders_move(scene, (squad(), (10, 25)), (TANK, (20, 25)), mission=DHORAK)

    assert [each.has(dhorak_pass.SURESHOTS) for each in column] == [True, False]


@dhorak
@pytest.mark.parametrize(("who", "winners"), [(0, None), (1, (1,))])
def test_only_odoskis_escape_wins_at_once(scene, who, winners):
    column = (hero(), (70, 10)), (hero(keywords=("COMMISSAR",)), (70, 30)), (replace(squad(), power=20), (10, 24))
    pieces = defenders_move(scene, *column, mission=DHORAK)

    assert move(scene, pieces[who], "Leave by")

    outcome = scene.battle.state.outcome
    assert (outcome and outcome.winners) == winners


@dhorak
def test_dhorak_pass_has_one_table_whose_road_is_blocked_and_no_stratagems_of_the_dawn():
    mission = MISSIONS[DHORAK]
    table = mission.venue.lay_out(1, (72, 48), WAR_ZONE)
    wrecks = [piece for piece in table.terrain if piece.name == "Wreck"]

    assert table == mission.venue.lay_out(2, (72, 48), WAR_ZONE)
    assert [piece.kind for piece in wrecks] == [Kind.IMPASSABLE] * 2
    assert "wrecks" in mission.venue.objection(Table())
    assert not {"Night Raider", "Spectrum-enhancement Wargear"} & {
        each.stratagem.name for each in mission.parts(MissionStratagem)
    }


@dhorak
@pytest.mark.parametrize(("y", "is_blocked"), [(24, True), (40, False)], ids=["on the road", "elsewhere"])
def test_not_even_a_unit_that_can_fly_passes_over_the_wrecks(scene, y, is_blocked):
    wreck = Terrain(Kind.IMPASSABLE, rectangle(41, y - 2, 43, y + 2))
    _, flier = assault(scene, DHORAK, [LURKER], [(squad(keywords=("FLY",), M=8), (39, y))], terrain=[wreck])
    dhorak_pass.block_the_road(scene.battle)

    steps = scene.steps(flier, [[(46, y)]]).steps

    assert bool(move_faults(scene.battle, march(scene.battle, flier.unit, 8), steps, rule="Movement")) == is_blocked
    assert dhorak_pass.block_the_road in MISSIONS[DHORAK].set_up
