import math
from dataclasses import replace

import pytest
import shapely
from msgspec import structs

from tests.bots.playing import centre, play, play_a_turn
from tests.rulesets.hh2.missions.companies import begin, enrol, transport
from tests.rulesets.hh2.missions.reserves import declare
from tests.rulesets.hh2.troops import army, gun, squad, tactical_squad
from wartable import GreedyBot, load_army
from wartable.engine.events import Deployed, Joined
from wartable.engine.missions.markers import put_marker
from wartable.rulesets.hh2.missions.deployment import deploy_a_unit
from wartable.rulesets.hh2.terms import NIGHT
from wartable.rulesets.hh2.vehicles.transports import board
from wartable.rulesets.registry import new_game, set_up
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Terrain

LONG_GUNS = squad(10, gun("Heavy 2", inches=48, s=8, ap=2))


def test_characters_join_squads_before_the_battle():
    game = new_game(set_up([load_army("imperial-fists-1000"), load_army("sons-of-horus-1000")], seed=1))

    while not game.battle.state.round:
        game.answer(GreedyBot().decide(game.view(game.decision.player), game.decision))

    leaders = {unit for unit, card in enumerate(game.battle.unit_cards) if card.role == "HQ"}
    assert len(leaders) >= 2
    assert leaders <= {event.unit for event in game.events if isinstance(event, Joined)}


@pytest.mark.parametrize("kind", [Kind.IMPASSABLE, Kind.RUINS])
def test_a_transport_deploys_at_the_front_with_a_clear_way_to_its_objective(scene, kind):
    obstacle = rectangle(26, 21, 30, 27)
    rhino, riders, _ = enrol(scene, [transport(), tactical_squad(5)], terrain=[Terrain(kind, obstacle)])
    board(scene.battle, riders.unit, rhino.models[0])
    put_marker(scene.battle, 0, (44.0, 24.0), rule="")

    play(scene, deploy_a_unit(0))

    assert centre(rhino)[0] > 20
    assert shapely.LineString([centre(rhino), (44, 24)]).distance(shapely.Polygon(obstacle)) > 1


def test_the_widest_hull_deploys_first(scene):
    rhino = transport()
    spartan = replace(rhino, models=(structs.replace(rhino.models[0], base="hull 8x5in, 3in tall"),), name="Spartan")
    *ours, _ = enrol(scene, [squad(5, M=12), rhino, spartan])

    play(scene, deploy_a_unit(0))

    assert [event.unit for event in scene.events(Deployed)] == [piece.id for piece in reversed(ours)]


@pytest.mark.parametrize(("ours", "theirs", "night"), [(squad(10), LONG_GUNS, True), (LONG_GUNS, squad(10), False)])
def test_it_begins_at_night_only_if_it_is_outgunned(ours, theirs, night):
    game = new_game(set_up([army([ours]), army([theirs])], seed=1))

    while game.decision.rule != NIGHT.name:
        game.answer(game.decision.suggest())
    assert game.decision.player == 0
    game.answer(GreedyBot().decide(game.view(0), game.decision))

    assert NIGHT.on(game.battle.state) == night


def in_reserve(scene, action, unit, objective):
    """A Scoring unit that is due to arrive, with one Objective and a distant enemy."""
    reserve, deployed, enemy = enrol(scene, [unit, squad()])
    declare(scene, {action: [0]})
    scene.place(deployed, (2, 24))
    scene.place(enemy, (70, 24))
    put_marker(scene.battle, 0, objective, rule="")
    begin(scene, 4)
    return reserve


@pytest.mark.parametrize("objective", [(6.0, 8.0), (6.0, 40.0)])
def test_reserves_walk_on_by_an_objective(scene, objective):
    reserve = in_reserve(scene, "Reserves", tactical_squad(5), objective)

    play_a_turn(scene)

    assert math.dist(centre(reserve), objective) < 6


@pytest.mark.parametrize("objective", [(30.0, 10.0), (45.0, 38.0)])
def test_a_deep_strike_is_aimed_at_an_objective(scene, objective):
    reserve = in_reserve(scene, "Deep Strike Assault", tactical_squad(5, rules=["Deep Strike"]), objective)

    play_a_turn(scene)

    assert math.dist(centre(reserve), objective) < 12
