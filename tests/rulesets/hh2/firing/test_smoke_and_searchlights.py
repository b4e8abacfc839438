import pytest

from tests.rulesets.hh2.firing_range import may_target, saves, unarmoured
from tests.rulesets.hh2.tank_range import COMBAT_SPEED, CRUISING_SPEED, FLAK, LANCE, Ones, deploy, fired_at, has_driven
from tests.rulesets.hh2.troops import squad, vehicle
from wartable.rulesets.hh2.routines import run_for_every_unit
from wartable.rulesets.hh2.shooting.terms import SMOKE
from wartable.rulesets.hh2.terms import NIGHT, Phase, Timing
from wartable.rulesets.hh2.vehicles.damage_terms import PENETRATION

smoke = pytest.mark.rule("hh2.wargear.smoke-launchers")
searchlights = pytest.mark.rule("hh2.wargear.searchlights")
RULE = "Smoke Launchers"


def drive(scene, inches, *answers):
    tank, enemy = deploy(scene, vehicle(FLAK, rules=[RULE]), (35, 20), enemy=squad(1, LANCE))
    scene.answer(RULE, *answers).enter(Phase.MOVEMENT)
    has_driven(scene, tank, inches)
    scene.end_phase()
    return tank, enemy


@smoke
def test_smoke_costs_the_turns_shooting_but_not_a_reaction_and_gives_cover(scene):
    tank, enemy = drive(scene, COMBAT_SPEED, "Launch")
    assert not may_target(scene, tank, enemy)
    scene.next_turn()
    scene.battle.script = scene.dice(hit=[6, 1], save=[6], **{PENETRATION: [2]}).script

    scene.shoot(enemy, tank, reaction="Return Fire")

    assert (saves(scene), tank.wounds) == ([("Cover Save (Smoke Screen)", 6)], [3])
    assert ("Flak", enemy.id) in fired_at(scene)


@smoke
def test_smoke_clears_in_its_next_turn_and_cannot_be_launched_again(scene):
    tank, _ = drive(scene, 0, "Launch")
    screened = []
    for _ in range(2):
        scene.next_turn()
        scene.run(run_for_every_unit(scene.battle, Timing.START_OF_TURN))
        scene.enter(Phase.MOVEMENT)
        screened.append(SMOKE.on(scene.battle.models[tank.models[0]]))
    scene.end_phase()

    assert screened == [True, False]
    assert [decision.rule for decision in scene.asked].count(RULE) == 1


@smoke
def test_no_smoke_at_cruising_speed(scene):
    drive(scene, CRUISING_SPEED)

    assert not scene.offered(RULE)


@searchlights
@pytest.mark.parametrize("rules", [[], ["Searchlights"]])
def test_searchlights_see_and_are_seen_at_night(scene, rules):
    tank, enemy = deploy(scene, vehicle(LANCE, rules=rules), (55, 20), enemy=squad(1, LANCE))
    scene.battle.give(scene.battle.state, NIGHT)

    assert [may_target(scene, tank, enemy), may_target(scene, enemy, tank)] == [bool(rules)] * 2


@searchlights
def test_searchlights_show_their_target_to_other_units(scene):
    tank, friend, enemy = scene.muster([vehicle(LANCE, rules=["Searchlights"]), squad(1, LANCE)], [unarmoured()])
    for piece, at in ((tank, (20, 20)), (friend, (20, 30)), (enemy, (55, 20))):
        scene.place(piece, at)
    scene.battle.give(scene.battle.state, NIGHT)
    scene.battle.script = Ones()
    before = may_target(scene, friend, enemy)

    scene.shoot(tank, enemy)

    assert (before, may_target(scene, friend, enemy)) == (False, True)
