import pytest

from tests.rulesets.hh2.apex.field import (
    ASHES,
    in_reserve,
    last_asked,
    mustered,
    names_of_added,
    play_set_up,
    refusal,
    under_way,
)
from tests.rulesets.hh2.missions.stage import marker_points, scores, wipe_out
from tests.rulesets.hh2.troops import gun, squad, tactical_squad, vehicle
from wartable.engine.answers import Arranged, Picked, Pointed
from wartable.rulesets.hh2.apex import bastions, rewards_of_valour
from wartable.rulesets.hh2.assault.charge_sub_phase import declare_a_charge
from wartable.rulesets.hh2.missions.reserves.arriving import RULE as ARRIVING
from wartable.rulesets.hh2.missions.terms import CANNOT_CHARGE
from wartable.rulesets.hh2.movement.fall_back import fall_back
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.table.marching import Step
from wartable.table.measure import Position, rectangle
from wartable.table.terrain import Kind, Terrain

ashes = pytest.mark.rule("hh2.mission.ashes-of-victory")
sunken = pytest.mark.rule("hh2.mission-rule.sunken-bastions")
rewards = pytest.mark.rule("hh2.mission-rule.rewards-of-valour")
VALOUR = rewards_of_valour.RULE


def begin_movement(scene):
    scene.enter("movement")
    scene.perform(scene.battle.mission.arrivals())


def is_on(piece):
    return piece.battle.on_table(piece.unit)


def ways_on(scene):
    return [
        label.removeprefix("Move on from ").rpartition(",")[0] for label in scene.offered(ARRIVING) if "Move" in label
    ]


@pytest.mark.rule("hh2.mission.ashes-of-victory", "hh2.mission-rule.vanguard-and-rearguard")
def test_half_of_the_defender_deploys_round_the_marker_and_the_attacker_goes_first_from_reserve(scene):
    *theirs, ours = mustered(scene, ASHES, [squad()] * 5, [squad()])
    scene.dice(roll_off=[1, 6])

    play_set_up(scene)

    assert (sum(map(is_on, theirs)), is_on(ours)) == (2, False)
    assert (marker_points(scene), scene.battle.state.order) == ([(36, 24)], [1, 0])


@ashes
def test_the_attackers_units_come_on_when_they_choose_with_no_roll_and_may_not_charge(scene):
    early, late, _ = under_way(scene, ASHES, [squad(), squad()], [squad()])
    in_reserve(scene, early, late)
    scene.dice(pieces=[1]).answer(ARRIVING, Picked((0,)))

    begin_movement(scene)

    assert (is_on(early), early.has(CANNOT_CHARGE), is_on(late)) == (True, True, False)


@ashes
def test_no_unit_enters_where_an_enemy_is_within_twelve_inches(scene):
    ours, theirs = under_way(scene, ASHES, [squad()], [squad()], game_turn=4)
    in_reserve(scene, ours)
    scene.place(theirs, (36, 0.5))

    begin_movement(scene)

    assert sorted(way for way in ways_on(scene) if "south" in way) == [
        'the south edge between 0" and 23"',
        'the south edge between 49" and 72"',
    ]


@ashes
def test_any_point_will_do_if_the_whole_edge_is_watched(scene):
    posts = [(x, y) for x in (8, 27, 45, 64) for y in (5, 43)] + [(5, 24), (67, 24)]
    ours, *theirs = under_way(scene, ASHES, [squad()], [squad()] * len(posts), game_turn=4)
    in_reserve(scene, ours)
    for piece, post in zip(theirs, posts, strict=True):
        scene.place(piece, post)

    begin_movement(scene)

    assert sorted(ways_on(scene)) == [f"the {edge} edge" for edge in ("east", "north", "south", "west")]


@ashes
def test_a_unit_falls_back_to_the_nearest_edge_and_not_to_a_bastion(scene):
    ours, _ = under_way(scene, ASHES, [squad()], [squad()])
    bastions.put_bastion(scene.battle, (44, 34))
    scene.place(ours, (40, 34))
    scene.dice(fall_back=[2, 2])

    scene.run(fall_back(scene.battle, ours.unit))

    assert ours.positions[0].point == pytest.approx((40, 38), abs=0.1)


@ashes
def test_the_marker_pays_only_the_defender_and_units_pay_both(scene):
    ours, lost, theirs, fallen = under_way(scene, ASHES, [tactical_squad(), squad()], [tactical_squad(), squad()])
    scene.place(ours, (36, 24))
    wipe_out(scene, lost)
    wipe_out(scene, fallen)

    scene.next_turn()
    scene.place(ours, (10, 24))
    scene.place(theirs, (36, 24))
    scene.next_turn()

    assert (scores(scene, "Break the Defences"), scores(scene, "Units Destroyed")) == ([(1, 3)], [(0, 1), (1, 1)])


@sunken
def test_the_attacker_places_a_d3_and_two_clear_of_terrain_and_the_enemy(scene):
    _, theirs = under_way(scene, ASHES, [squad()], [squad()], terrain=[Terrain(Kind.WOODS, rectangle(8, 8, 12, 12))])
    scene.place(theirs, (36, 24))
    scene.dice(pieces=[4])

    scene.run(bastions.place_bastions(scene.battle, 0))

    asked = last_asked(scene, bastions.RULE)
    assert names_of_added(scene) == ["Sunken Bastion"] * 4
    assert "terrain" in refusal(asked, Pointed((13, 10)))
    assert '6"' in refusal(asked, Pointed((43.9, 24)))
    assert scene.battle.ground.difficult == (0,)


@sunken
@pytest.mark.parametrize(
    ("troops", "player", "may"),
    [
        (squad(), 0, True),
        (squad(kind="Dreadnought"), 0, True),
        (squad(kind="Cavalry"), 0, False),
        (vehicle(), 0, False),
        (squad(), 1, False),
    ],
)
def test_only_the_attackers_troops_on_foot_come_on_from_one(scene, troops, player, may):
    piece = under_way(scene, ASHES, [troops], [troops], game_turn=2, active=player)[player]
    bastions.put_bastion(scene.battle, (30, 24))

    begin_movement(scene)

    assert ("the Sunken Bastion at (30, 24)" in ways_on(scene)) == may
    assert (abs(piece.positions[0].x - 30) < 8.5 and abs(piece.positions[0].y - 24) < 8.5) == may


@sunken
def test_a_unit_that_comes_on_from_one_may_not_pass_through_the_enemy(scene):
    ours, theirs = under_way(scene, ASHES, [squad()], [squad()], game_turn=2)
    bastions.put_bastion(scene.battle, (30, 24))
    scene.place(theirs, (34, 24))

    begin_movement(scene)

    beyond, beside = (Arranged((Step(ours.models[0], (Position(*at),)),)) for at in ((37, 24), (30, 30)))
    assert "of an enemy" in refusal(last_asked(scene, ARRIVING), beyond)
    assert not refusal(last_asked(scene, ARRIVING), beside)


def under_fire(scene, weapon, active=1):
    pieces = under_way(scene, ASHES, [squad(1, weapon)], [squad(1, weapon)], active=active)
    bastions.put_bastion(scene.battle, (30, 24))
    scene.place(pieces[1 - active], (30, 28))
    scene.place(pieces[active], (20, 24))
    return pieces


def shoot_the_bastion(scene):
    scene.enter("shooting")
    scene.answer("Choose a Target", "Sunken Bastion")
    scene.perform(shoot_with_a_unit())
    scene.end_phase()


@sunken
def test_a_penetrating_hit_makes_one_explode(scene):
    bystander, _ = under_fire(scene, gun("Heavy 1", s=9))
    scene.dice(hit=[3], penetration=[5], explosion=[2], wound=[2], save=[1])

    shoot_the_bastion(scene)

    assert (names_of_added(scene), len(bystander)) == ([], 0)


@sunken
@pytest.mark.parametrize(("rolls", "left"), [([4, 4, 3], ["Sunken Bastion"]), ([4, 4, 4], [])])
def test_three_glancing_hits_on_armour_thirteen_remove_one_quietly(scene, rolls, left):
    under_fire(scene, gun("Heavy 3", s=9))
    scene.dice(hit=[3, 3, 3], penetration=rolls)

    shoot_the_bastion(scene)

    assert names_of_added(scene) == left


@sunken
def test_the_attacker_may_not_shoot_one_and_the_defender_may_not_charge_one(scene):
    ours, theirs = under_fire(scene, gun("Assault 1", s=9, inches=10), active=0)
    scene.place(theirs, (60, 24))

    scene.enter("shooting")
    scene.perform(shoot_with_a_unit())
    scene.battle.state.active = 1
    scene.place(ours, (5, 5))
    scene.place(theirs, (34, 24))
    scene.enter("assault")
    scene.perform(declare_a_charge())

    offered = [option.label for decision in scene.asked for option in decision.options]
    assert not [label for label in offered if "Bastion" in label or "terrain" in label]


def besieged(scene, *reserves, vp, game_turn=2):
    _, *pieces = under_way(scene, ASHES, [squad()], list(reserves), game_turn=game_turn, active=1)
    in_reserve(scene, *pieces)
    scene.battle.state.players[1].vp = vp
    return pieces


@rewards
def test_the_defender_pays_a_point_for_each_unit_that_comes_on(scene):
    pieces = besieged(scene, squad(), squad(), squad(), vp=2)
    scene.answer(VALOUR, "Bring on", "Bring on")

    begin_movement(scene)

    assert (list(map(is_on, pieces)), scene.battle.state.players[1].vp) == ([True, True, False], 0)


@rewards
@pytest.mark.parametrize(
    "troops",
    [squad(role="Heavy Support"), squad(kind="Primarch"), vehicle(kind="Vehicle (Super-heavy)", role="Lords of War")],
)
def test_the_mightiest_cost_two(scene, troops):
    _, piece = besieged(scene, squad(name="Few"), troops, vp=3)
    scene.answer(VALOUR, "for 2 VP")

    begin_movement(scene)

    assert (is_on(piece), scene.battle.state.players[1].vp) == (True, 1)


@rewards
@pytest.mark.parametrize(("game_turn", "vp"), [(1, 3), (4, 0)])
def test_nothing_comes_in_the_first_turn_and_nothing_comes_unpaid(scene, game_turn, vp):
    (piece,) = besieged(scene, squad(), vp=vp, game_turn=game_turn)

    begin_movement(scene)

    assert (is_on(piece), len(piece), scene.asked) == (False, 1, [])


@rewards
@pytest.mark.parametrize(("game_turn", "pays"), [(2, True), (6, False)])
def test_the_forecast_says_that_troops_are_worth_a_point_only_while_there_is_time(scene, game_turn, pays):
    besieged(scene, tactical_squad(10), vp=1, game_turn=game_turn)

    begin_movement(scene)

    assert (last_asked(scene, VALOUR).options[1].forecast().gain > 0) == pays
