"""Choosing a mission and setting it up."""

import math
from collections import Counter
from itertools import combinations

import pytest

from tests.rulesets.hh3.missions.fields import CRUCIBLE, GIANT_KILLER, WAR_OF_GODS, set_up
from tests.rulesets.hh3.troops import squad, titan, vehicle
from wartable.cli.lineup import armies_for
from wartable.engine.answers import Arranged, IllegalAnswerError, Picked, Pointed
from wartable.engine.events import Deployed, ZonesDrawn
from wartable.lab.batch import Batch
from wartable.rulesets.armies import starter_armies
from wartable.rulesets.hh3.ground import Density, Ground
from wartable.rulesets.hh3.missions.catalogue import MISSIONS, roll_for_mission
from wartable.rulesets.hh3.missions.deployment import deploy_a_unit
from wartable.rulesets.hh3.missions.sides import has_titans
from wartable.rulesets.hh3.missions.terms import IN_RESERVES
from wartable.rulesets.hh3.missions.worth import value_of
from wartable.rulesets.hh3.terms import Act
from wartable.table.generator import generate_table
from wartable.table.marching import Step
from wartable.table.measure import Position, rectangle
from wartable.table.table_file import table_in
from wartable.table.table_writer import table_as_toml
from wartable.table.terrain import Kind, Table, Terrain
from wartable.table.terrain_collections import OUTSKIRTS

FIRST_WINS, SECOND_WINS = [6, 1], [1, 6]


def values(scene):
    return [value_of(scene.battle, marker) for marker in scene.battle.state.markers]


def points_for(mission):
    return {part.name: getattr(part, "points", None) for part in mission.scoring}


def deployed(scene):
    return [event.unit for event in scene.events(Deployed)]


def at(x, y):
    return lambda decision: Arranged((Step(decision.models[0], (Position(x, y),)),))


def core(scene, mission=CRUCIBLE, first=None, *, deploying=FIRST_WINS, seize=1, map_roll=2, **options):
    scene.dice(roll_off=FIRST_WINS * 3 + deploying, map=[map_roll], seize=[seize])
    return set_up(scene, first or [squad()], [squad()], mission, **options)


@pytest.mark.rule("hh3.mission.hh3-heart-of-battle", "hh3.mission.hh3-crucible-of-war", "hh3.mission.hh3-take-and-hold")
@pytest.mark.parametrize(
    ("name", "worth", "apart", "secondaries"),
    [
        ("hh3-heart-of-battle", [3, 1, 1], 6, [3, 3, 3, 3]),
        ("hh3-crucible-of-war", [2, 2, 2, 2], 12, [2, 2, 2, 4]),
        ("hh3-take-and-hold", [3, 3], 18, [2, 4, 4, 2]),
    ],
)
def test_each_core_mission_has_its_markers_and_secondary_objectives(scene, name, worth, apart, secondaries):
    core(scene, MISSIONS[name])
    assert values(scene) == worth
    assert min(math.dist(a.point, b.point) for a, b in combinations(scene.battle.state.markers, 2)) >= apart
    names = "Slay the Warlord", "Giant Killer", "Last Man Standing", "First Strike"
    assert [points_for(MISSIONS[name])[each] for each in names] == secondaries


@pytest.mark.rule("hh3.mission.hh3-heart-of-battle")
def test_the_lesser_markers_keep_twelve_inches_from_the_heart_and_six_from_each_other(scene):
    def place(decision):
        assert decision.faults(Pointed((36, 35)))
        assert decision.faults(Pointed((40, 37)))
        return Pointed((42, 36))

    scene.answer("Placing Objective Markers", Pointed((36, 36)), place)
    core(scene, MISSIONS["hh3-heart-of-battle"])
    assert [marker.point for marker in scene.battle.state.markers] == [(36, 24), (36, 36), (42, 36)]


@pytest.mark.parametrize(("face", "name"), [(1, "Search and Destroy"), (3, "Hammer and Anvil"), (4, "Dawn of War")])
def test_the_map_is_rolled_for(scene, face, name):
    core(scene, map_roll=face)
    assert scene.events(ZonesDrawn)[-1].map == name


@pytest.mark.rule("hh3.mission-rule.seize-the-initiative")
@pytest.mark.parametrize(("seize", "order"), [(5, [1, 0]), (6, [0, 1])])
def test_the_loser_deploys_first_and_goes_first_unless_the_other_rolls_a_six(scene, seize, order):
    ours, theirs = core(scene, seize=seize)
    assert deployed(scene) == [theirs.id, ours.id]
    assert scene.battle.state.order == order


def test_a_character_joins_a_squad_which_boards_a_transport(scene):
    army = [squad(kind="Infantry (Command)"), squad(5), vehicle(kind="Vehicle (Transport)", capacity=6)]
    leader, troops, tank, _ = core(scene, first=army)
    assert leader.models[0] in troops.unit.models
    assert troops.unit.inside == tank.models[0]
    assert scene.battle.on_table(tank.unit)


@pytest.mark.rule("hh3.mission-rule.reserves")
def test_one_unit_must_deploy(scene):
    def hold(decision):
        assert decision.faults(Picked((0, 1)))
        return Picked((1,))

    scene.answer("Reserves", hold)
    first, second, _ = core(scene, first=[squad(), squad()])
    assert (scene.battle.on_table(first.unit), IN_RESERVES.on(second.unit)) == (True, True)


def test_a_unit_with_no_room_goes_into_reserves_and_a_titan_is_lost(scene):
    cliff = Terrain(Kind.IMPASSABLE, rectangle(0, 0, 24, 48))
    troops, engine, _ = scene.muster([squad(), titan()], [squad()], terrain=[cliff])
    scene.perform(deploy_a_unit(0))
    assert (IN_RESERVES.on(troops.unit), len(engine)) == (True, 0)


@pytest.mark.rule("hh3.special.infiltrate")
@pytest.mark.parametrize(("x", "may_charge"), [(40, False), (20, True)])
def test_infiltrators_deploy_outside_the_enemy_zone_and_cannot_charge_at_once(scene, x, may_charge):
    ours, theirs = scene.muster([squad(rules=["Infiltrate (9)"])], [squad()])
    scene.line_up(theirs, 50)

    def place(decision):
        assert decision.faults(at(41, 20)(decision))
        assert decision.faults(at(60, 40)(decision))
        return at(x, 20)(decision)

    scene.battle.state.turn = 0
    scene.answer("Infiltrate", "Infiltrate", place).perform(deploy_a_unit(0))
    scene.battle.state.turn = 1
    assert bool(scene.battle.forbids(ours.unit, Act.CHARGE)) != may_charge
    scene.next_turn()
    assert not scene.battle.forbids(ours.unit, Act.CHARGE)


@pytest.mark.rule(
    "hh3.mission.war-of-gods", "hh3.mission-rule.deploy-titans", "hh3.mission-rule.engine-kill-mission-sequence"
)
def test_in_war_of_gods_all_titans_deploy_before_either_army(scene):
    scene.dice(roll_off=FIRST_WINS * 3 + SECOND_WINS, seize=[1])
    troops, engine, guard, first, second = set_up(scene, [squad(), titan()], [squad(), titan(), titan()], WAR_OF_GODS)
    assert deployed(scene) == [first.id, second.id, engine.id, troops.id, guard.id]
    assert scene.battle.state.order == [0, 1]
    assert scene.offered("Reserves") == ["Squad"]
    assert values(scene) == [2, 2, 2]
    assert [points_for(WAR_OF_GODS)[name] for name in ("Last Man Standing", "First Strike")] == [3, 1]


@pytest.mark.rule("hh3.mission-rule.engine-kill-mission-sequence")
def test_a_player_who_alone_has_titans_goes_second(scene):
    scene.dice(roll_off=FIRST_WINS * 2 + SECOND_WINS, seize=[1])
    set_up(scene, [titan()], [squad()], WAR_OF_GODS)
    assert scene.battle.state.order == [1, 0]


@pytest.mark.rule("hh3.mission.giant-killer")
def test_in_giant_killer_the_titan_deploys_first_and_the_attacker_has_the_first_turn(scene):
    scene.dice(roll_off=FIRST_WINS * 2)
    guard, engine, attacker = set_up(scene, [squad(), titan()], [squad()], GIANT_KILLER)
    assert deployed(scene) == [engine.id, attacker.id, guard.id]
    assert scene.battle.state.order == [1, 0]
    assert values(scene) == [3, 2, 2]
    assert [points_for(GIANT_KILLER)[name] for name in ("Last Man Standing", "First Strike")] == [2, 1]


@pytest.mark.rule("hh3.mission.giant-killer")
def test_a_defending_titan_stands_wholly_within_twelve_inches_of_its_edge(scene):
    scene.dice(roll_off=FIRST_WINS * 2).answer("Deployment", "west", at(9.5, 24))
    with pytest.raises(IllegalAnswerError, match='within 12" of the west edge'):
        set_up(scene, [titan()], [squad()], GIANT_KILLER)


def test_the_terrain_leaves_titans_room_along_the_short_edges():
    tables = [generate_table(seed, collection=OUTSKIRTS) for seed in range(10)]
    xs = [x for table in tables for piece in table.terrain for solid in piece.solids for x, _ in solid.outline]
    assert 12 < min(xs) < max(xs) < 60


def test_generated_tables_have_every_sort_of_area_terrain_and_keep_it_in_a_file():
    tables = [generate_table(seed, collection=OUTSKIRTS) for seed in range(10)]
    heavy = next(table for table in tables if Density.HEAVY in Ground.of(table).areas.values())
    assert Ground.of(table_in(table_as_toml(heavy).encode(), "heavy.toml")).areas == Ground.of(heavy).areas


def test_armies_that_name_no_mission_get_one_that_suits_them():
    starters = starter_armies("hh3").values()
    titans, legion = next(filter(has_titans, starters)), next(army for army in starters if not has_titans(army))
    assert roll_for_mission(1, [titans, titans]) == "war-of-gods"
    assert roll_for_mission(1, [legion, titans]) == "giant-killer"
    batch = Batch((titans, legion), ("random", "random"), seed=1, table=Table())
    assert {batch.setup(number).mission for number in range(4)} == {"giant-killer"}
    rolled = Counter(roll_for_mission(seed) for seed in range(300))
    assert {name for name, times in rolled.items() if times > 70} == {name for name in MISSIONS if "hh3" in name}


@pytest.mark.parametrize(("mission", "with_titans"), [("war-of-gods", 2), ("giant-killer", 1), (CRUCIBLE.id, 0)])
def test_a_mission_with_no_armies_gets_starters_that_suit_it(mission, with_titans):
    armies = armies_for([], mission)
    assert (len(armies), sum(map(has_titans, armies))) == (2, with_titans)


def test_armies_that_do_not_suit_a_mission_are_told_so(capsys):
    legion = next(name for name, army in starter_armies("hh3").items() if not has_titans(army))
    armies_for([legion, legion], "giant-killer")
    assert "needs Titans in only one army, and they are in neither" in " ".join(capsys.readouterr().err.split())
