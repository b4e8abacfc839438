from dataclasses import replace

import pytest

from tests.rulesets.stage import Piece
from tests.rulesets.wh40k8.missions.narrative.staging import assault, end_phase, purses, set_up
from tests.rulesets.wh40k8.missions.narrative.test_concealment import TANK
from tests.rulesets.wh40k8.missions.staging import destroy, end_battle, mustered
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.events import Deployed, NotApplied
from wartable.rulesets.wh40k8.missions.crucible.patrols import RULE
from wartable.rulesets.wh40k8.missions.narrative.reserves import place_in_reserve
from wartable.rulesets.wh40k8.missions.sides import Side, much_stronger_army_attacks
from wartable.rulesets.wh40k8.terms import IN_RESERVE

patrol = pytest.mark.rule("wh40k8.mission.patrol")
ELITES = replace(squad(role="Elites", name="Elites"), points=50)
TROOPS = squad(name="Troops")


def stratagem(name):
    return pytest.mark.rule(f"wh40k8.stratagem.patrol-{name}")


def reinforce(scene, player, number, *rolls, waiting=1, points=(0, 0)):
    """The end of a Movement phase. Returns where each unit that was in Reserve is, if it has come."""
    sides = [[(squad(), (x, 24))] for x in (66, 70)]
    sides[player] += [(squad(), None)] * waiting
    held = [
        piece
        for piece in assault(scene, "patrol", *sides, command_points=points)
        if not scene.battle.on_table(piece.unit)
    ]
    for piece in held:
        place_in_reserve(scene.battle, piece.unit)
    scene.battle.state.round, scene.battle.state.active = number, player
    end_phase(scene.dice(reserves=list(rolls)), "movement")
    return [piece.positions[0] if scene.battle.on_table(piece.unit) else None for piece in held]


@patrol
@pytest.mark.parametrize(("level", "dice", "attacker"), [(40, [], 0), (39, [1, 6], 1)])
def test_an_army_attacks_without_a_roll_only_if_it_is_a_third_stronger(scene, level, dice, attacker):
    scene.battle = battle = mustered("patrol", [replace(TROOPS, power=level)], [replace(TROOPS, power=30)])
    battle.script, battle.state.agenda = scene.dice(**{"roll-off": dice}).script, []

    scene.run(much_stronger_army_attacks(battle))

    assert Side.ATTACKER.player(battle) == attacker


@patrol
def test_the_defender_and_then_the_attacker_set_up_three_units_of_which_one_is_troops(scene):
    army = [ELITES, ELITES, ELITES, TROOPS]

    pieces = set_up(scene.dice(**{"roll-off": [6, 1]}), "patrol", army, army)

    assert [event.unit for event in scene.events(Deployed)] == [7, 4, 5, 3, 0, 1]
    assert [piece.id for piece in pieces if IN_RESERVE.on(piece.unit)] == [2, 6]


@patrol
def test_passengers_are_of_the_three_and_an_army_with_no_troops_is_told_so(scene):
    scene.answer(RULE, "Tank")

    pieces = set_up(
        scene.dice(**{"roll-off": [6, 1]}), "patrol", [TROOPS], [replace(TANK, role="Elites"), ELITES, ELITES, ELITES]
    )

    assert [piece.id for piece in pieces if IN_RESERVE.on(piece.unit)] == [4]
    assert len(scene.events(NotApplied, rule=RULE)) == 1


@patrol
@pytest.mark.parametrize(
    ("player", "number", "rolls", "arrives"),
    [(0, 1, [], False), (0, 2, [3], False), (0, 2, [4], True), (1, 3, [2], False), (1, 3, [3], True), (0, 4, [], True)],
)
def test_attackers_arrive_on_a_four_defenders_on_a_three_and_all_in_the_fourth_round(
    scene, player, number, rolls, arrives
):
    (place,) = reinforce(scene, player, number, *rolls)

    assert bool(place) == arrives
    assert not place or abs(place.y - 48 * player) <= 6.5


@patrol
def test_each_unit_that_is_destroyed_or_never_came_scores_a_point(scene):
    reinforce(scene, 1, 1, waiting=2)
    destroy(scene, Piece(scene.battle, scene.battle.units[0]))

    outcome = end_battle(scene)

    assert (outcome.vp, outcome.winners, outcome.verdict) == ((2, 1), (0,), "major victory")


@stratagem("encircling-reinforcements")
def test_encircling_reinforcements_come_by_any_edge_but_the_defenders(scene):
    scene.answer("Encircling Reinforcements", "Encircling").answer("Choose an Edge", "west")

    (place,) = reinforce(scene, 0, 4, points=(2, 0))

    assert (place.x <= 6.5, purses(scene)) == (True, [0, 0])
    assert sorted(scene.offered("Choose an Edge")) == ["The east edge", "The south edge", "The west edge"]


@stratagem("rapid-reinforcements")
def test_rapid_reinforcements_bring_one_unit_on_without_a_roll(scene):
    places = reinforce(scene.answer("Rapid Reinforcements", "Rapid"), 1, 2, 2, waiting=2, points=(0, 1))

    assert (list(map(bool, places)), purses(scene)) == ([True, False], [0, 0])


@stratagem("signal-the-attack")
def test_signal_the_attack_adds_one_to_every_roll_of_the_turn(scene):
    places = reinforce(scene.answer("Signal the Attack", "Signal"), 0, 2, 3, 2, 3, waiting=3, points=(2, 0))

    assert (list(map(bool, places)), purses(scene)) == ([True, False, True], [0, 0])


@stratagem("delayed-reserves")
@pytest.mark.parametrize(("cost", "roll", "arrives"), [(1, 4, False), (1, 5, True), (2, 5, False), (2, 6, True)])
def test_delayed_reserves_take_one_from_one_roll_for_each_point(scene, cost, roll, arrives):
    places = reinforce(scene.answer("Delayed Reserves", f"({cost} CP)"), 0, 2, roll, 4, waiting=2, points=(0, 3))

    assert (list(map(bool, places)), purses(scene)) == ([arrives, True], [0, 3 - cost])


@stratagem("patrol-in-force")
def test_a_patrol_in_force_has_a_fourth_unit_which_is_troops(scene):
    scene.answer("Patrol in Force", "Troops")

    set_up(
        scene.dice(**{"roll-off": [6, 1]}),
        "patrol",
        [ELITES, ELITES, ELITES, TROOPS, TROOPS],
        [TROOPS],
        command_points=(2, 0),
    )

    assert ([unit.id for unit in scene.battle.units_of(0)], purses(scene)) == ([0, 1, 3, 4], [0, 0])
    assert not any("Elites" in label for label in scene.offered("Patrol in Force"))


@stratagem("home-advantage")
@pytest.mark.parametrize(
    ("answer", "dice", "first"), [("Home", [4, 5, 1], 1), ("Home", [4, 3, 3], 0), ("Keep", [4, 3], 0)]
)
def test_home_advantage_keeps_the_higher_of_two_dice(scene, answer, dice, first):
    scene.answer("Home Advantage", answer).dice(**{"roll-off": dice})

    set_up(scene, "patrol", [TROOPS], [TROOPS], command_points=(0, 2))

    assert (scene.battle.state.order[0], purses(scene)[1]) == (first, 2 * (answer == "Keep"))
