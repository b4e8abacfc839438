from collections import Counter

import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.mortalis.gallery import block
from tests.rulesets.hh2.mortalis.missions.operations import (
    BELOW,
    CORRUPTION,
    commander,
    end_game_turn,
    prepare,
    purses,
    stage,
    troops,
)
from tests.rulesets.hh2.troops import army, squad, vehicle
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.events import Deployed, Destroyed, MarkerPlaced, Noted, Spent, ZonesDrawn
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.missions.preparation import advantaged
from wartable.rulesets.hh2.missions.sides import attacker
from wartable.rulesets.hh2.mortalis.missions.markers import place_objectives
from wartable.rulesets.hh2.muster import muster
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.table.bulkheads import wall
from wartable.table.terrain import Kind, Table
from wartable.table.zones import Edge

PLACING = "Placing Objective Markers"


def deployed(scene):
    return [scene.battle.unit_cards[event.unit].name for event in scene.events(Deployed)]


def paid(scene, player=0):
    return [event.points for event in scene.events(Spent, player=player, rule="Deployment")]


@pytest.mark.rule("hh2.zone-mortalis.preparing-for-battle")
def test_zone_mortalis_armies_roll_on_their_own_table_of_missions():
    boarders = [replace(army([troops()]), chart="Zone Mortalis")] * 2

    rolled = Counter(HorusHeresy2().roll_for_mission(seed, boarders) for seed in range(300))
    usual = {name for name, mission in HorusHeresy2.missions.items() if mission.is_usual_for(boarders)}

    assert set(rolled) == usual == {"sector-control", "sweep-and-clear", "strategium-assault"}
    assert min(rolled.values()) > 75
    assert not any(HorusHeresy2.missions[name].is_usual_for([army([troops()])] * 2) for name in usual)


@pytest.mark.rule("hh2.zone-mortalis.preparing-for-battle")
def test_strategic_advantage_chooses_any_edge_and_the_roles(scene):
    scene.answer("Strategic Advantage", "east").answer("Attacker and Defender", "Defender")

    prepare(scene, [troops()], [troops()])

    battle = scene.battle
    assert [battle.zone_of(player).edges for player in (0, 1)] == [(Edge.EAST,), (Edge.WEST,)]
    assert {x for x, _ in battle.zone_of(0).outline} == {36, 48}
    assert (attacker(battle), battle.state.order) == (1, [0, 1])
    assert scene.events(ZonesDrawn)[0].map.endswith("house rule")
    assert ("Role", "Defender") in battle.panels(None)[0].rows


@pytest.mark.rule("hh2.mission.that-which-waits-below", "hh2.mission.rewards-of-corruption")
@pytest.mark.parametrize(("mission", "attacking"), [(BELOW, 1), (CORRUPTION, 0)])
def test_allegiance_casts_the_attacker_who_has_the_advantage(scene, mission, attacking):
    prepare(scene, [troops()], [troops()], mission=mission)

    assert attacker(scene.battle) == advantaged(scene.battle) == scene.battle.state.order[0] == attacking
    assert bool(scene.offered("First Strike")) == (mission == CORRUPTION)


def test_armies_of_one_allegiance_roll_off_for_the_roles(scene):
    scene.dice(roll_off=[1, 6])

    prepare(scene, [troops()], [troops()], mission=CORRUPTION, allegiances=("Traitor", "Traitor"))

    assert attacker(scene.battle) == 1


@pytest.mark.rule("hh2.zone-mortalis.reinforcement-points")
@pytest.mark.parametrize(
    ("role", "cost"), [("HQ", 4), ("Elites", 2), ("Troops", 1), ("Fast Attack", 2), ("Heavy Support", 3)]
)
def test_a_unit_costs_by_its_slot(scene, role, cost):
    prepare(scene, [troops(role=role), troops("Chief", rules=["Warlord"])], [troops()])

    assert paid(scene) == [cost, 1]
    assert ("Reinforcement Points", str(5 - cost)) in scene.battle.panels(None)[0].rows


@pytest.mark.rule("hh2.zone-mortalis.deploy-armies")
@pytest.mark.parametrize(("role", "cost"), [("Primarch", 4), ("HQ", 2), ("Heavy Support", 2)])
def test_the_warlord_deploys_for_half_rounded_up(scene, role, cost):
    prepare(scene, [troops(role=role, rules=["Warlord"])], [troops()])

    assert paid(scene) == [cost]


@pytest.mark.rule("hh2.zone-mortalis.deploy-armies")
def test_a_character_is_paid_for_with_his_squad_and_an_apothecary_is_free(scene):
    apothecary = squad(1, rules=["Apothecarion Detachment"], role="Elites", name="Apothecary")

    _, host, _ = prepare(scene, [commander("Warlord"), troops(), apothecary], [troops()])[:3]

    assert (len(host), paid(scene)) == (3, [2 + 1])


@pytest.mark.rule("hh2.zone-mortalis.deploy-armies")
def test_a_retinue_costs_only_its_leader(scene):
    _, guard, _ = prepare(scene, [commander("Warlord"), troops(role="Retinue")], [troops()], parents={1: 0})

    assert (len(guard), paid(scene)) == (2, [2])


@pytest.mark.rule("hh2.zone-mortalis.deploy-armies")
def test_players_alternate_and_once_one_stops_the_other_has_one_more_unit(scene):
    scene.answer("Deployment", "B1", lambda it: it.suggest(), "A1", lambda it: it.suggest(), "no more")

    prepare(scene, [troops(f"A{n}") for n in (1, 2, 3, 4)], [troops(f"B{n}") for n in (1, 2)])

    assert deployed(scene) == ["B1", "A1", "A2"]
    assert not any(
        "no more" in option.label for option in next(it for it in scene.asked if it.rule == "Deployment").options
    )
    assert ("In Reinforcements", "2") in scene.battle.panels(None)[0].rows


@pytest.mark.rule("hh2.zone-mortalis.deploy-armies")
def test_an_infiltrator_is_paid_for_in_turn_and_set_down_last(scene):
    prepare(scene, [troops("A1"), troops("A2")], [troops("Scouts", rules=["Infiltrate"]), troops("B2")])

    assert deployed(scene) == ["A1", "B2", "A2", "Scouts"]
    assert [event.player for event in scene.events(Spent)] == [1, 0, 1, 0]


def test_a_unit_that_must_begin_in_reserve_is_destroyed_and_a_tank_still_deploys(scene):
    flyer = vehicle(kind="Vehicle (Flyer)", name="Flyer")

    _, doomed, _, _ = prepare(scene, [troops(), flyer, vehicle()], [troops("B1"), troops("B2")])[:4]

    assert [event.unit for event in scene.events(Destroyed)] == [doomed.id]
    assert "Tank" in deployed(scene)


@pytest.mark.rule("hh2.zone-mortalis.first-strike")
@pytest.mark.parametrize(("points", "roll", "first"), [(3, 4, 1), (3, 3, 0), (5, 2, 1), (5, 1, 0)])
def test_first_strike_needs_seven_and_the_points_are_spent_either_way(scene, points, roll, first):
    scene.dice(first_strike=[roll]).answer("First Strike", f"Spend {points}")

    prepare(scene, [troops()], [troops()])

    assert (scene.battle.state.order[0], purses(scene)) == (first, [5, 5 - points])


@pytest.mark.rule("hh2.mission.strategium-assault", "hh2.zone-mortalis.first-strike")
def test_in_a_strategium_the_defender_has_eight_points_and_goes_second(scene):
    scene.answer("Attacker and Defender", "Defender")

    prepare(scene, [troops()], [troops()], mission="strategium-assault")

    assert (scene.battle.state.order, purses(scene)) == ([1, 0], [7, 5])
    assert (scene.asked[-1].rule, scene.asked[-1].player) == ("First Strike", 0)


@pytest.mark.rule("hh2.mission.sector-control")
def test_six_objectives_go_down_from_the_centre_beginning_without_the_advantage(scene):
    stage(scene, [troops()], [troops()])

    scene.run(place_objectives(scene.battle))

    assert [event.player for event in scene.events(MarkerPlaced)] == [None, 1, 0, 1, 0, 1]
    assert scene.battle.state.markers[0].point == (24, 24)


@pytest.mark.parametrize(
    ("point", "why"), [((5, 24), "inside every edge"), ((24, 13), "other marker"), ((9, 9), "Impassable")]
)
def test_an_objective_keeps_from_edges_markers_and_walls(scene, point, why):
    stage(scene, [troops()], [troops()], terrain=[wall((6, 9), (12, 9))])
    scene.answer(PLACING, Pointed(point))

    with pytest.raises(IllegalAnswerError, match=why):
        scene.run(place_objectives(scene.battle))


@pytest.mark.rule("hh2.zone-mortalis.game-length")
@pytest.mark.parametrize(
    ("game_turn", "rolls", "goes_on"),
    [(3, [], True), (4, [1], False), (4, [2], True), (5, [3], False), (5, [4], True), (6, [], False)],
)
def test_the_fifth_and_sixth_turns_are_rolled_for(scene, game_turn, rolls, goes_on):
    for piece, x in zip(stage(scene, [troops()], [troops()]), (10, 30), strict=True):
        scene.line_up(piece, x)
    scene.dice(game_length=rolls)

    assert end_game_turn(scene, game_turn) == goes_on


@pytest.mark.rule("hh2.zone-mortalis.preparing-for-battle")
def test_units_in_reinforcements_do_not_stave_off_sudden_death_and_are_not_lost(scene):
    ours, _ = stage(scene, [troops()], [commander()])
    scene.line_up(ours, 10)

    assert not end_game_turn(scene)
    assert scene.battle.state.outcome.vp == (1, 0)


def test_each_player_chooses_a_different_feature_that_suits_their_role(scene):
    scene.answer("Cthonian Underworld", "Unstable")

    prepare(scene, [troops()], [troops()], mission=CORRUPTION)

    assert [(each.player, each.text) for each in scene.events(Noted, rule="Cthonian Underworld")] == [
        (0, "chooses Unstable Environment")
    ]
    assert "Unstable Environment" in scene.battle.state.statuses


@pytest.mark.rule("hh2.zone-mortalis.promethium-condenser-tanks")
def test_up_to_three_pieces_become_promethium_tanks(scene):
    silos = [block(Kind.MACHINERY, x, 16, x + 2, 18) for x in (4, 14, 32, 42)]
    scene.answer("Cthonian Underworld", "Promethium")

    prepare(scene, [troops()], [troops()], mission=CORRUPTION, terrain=silos)

    pick = next(each for each in scene.asked if each.prompt.startswith("Which pieces"))
    assert (len(pick.options), pick.most) == (4, 3)
    assert sum(piece.kind is Kind.PROMETHIUM_TANK for piece in scene.battle.table.terrain) == 3


@pytest.mark.rule("hh2.zone-mortalis.hardened-barricades")
def test_the_defender_hardens_up_to_two_barricades(scene):
    barricades = [block(Kind.BARRICADE, x, 38, x + 4, 38.4, height=0.8) for x in (4, 14, 32)]
    scene.answer("Cthonian Underworld", "No feature", "Hardened")

    prepare(scene, [troops()], [troops()], mission=CORRUPTION, terrain=barricades)

    pick = next(each for each in scene.asked if each.rule == "Hardened Barricades")
    assert (pick.player, len(pick.options), pick.most) == (1, 3, 2)


@pytest.mark.parametrize(("limit", "has_it"), [(500, False), (501, True)])
def test_a_warlord_trait_has_no_effect_in_a_battle_of_five_hundred_points(limit, has_it):
    armies = [replace(army([commander("Warlord", "Stoic Defender")]), points_limit=limit)] * 2
    setup = Setup("hh2", "sector-control", 1, tuple(armies), Table(48, 48))

    battle = muster(setup, HorusHeresy2.missions[setup.mission])

    assert ("Stoic Defender" in battle.profiles[0].rules) == has_it
    assert any("so small a battle" in str(event) for event in battle.events) != has_it
