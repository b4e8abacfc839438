import math

import pytest
from msgspec.structs import replace

from wartable.engine.events import NotApplied
from wartable.engine.setup import Setup
from wartable.rulesets.armies import load_army
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.rulesets.wh40k8.missions.narrative.sentries import alarm
from wartable.rulesets.wh40k8.missions.presence import army
from wartable.rulesets.wh40k8.missions.sides import Side, power_levels
from wartable.rulesets.wh40k8.muster import open_battle
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS, IN_RESERVE
from wartable.table.terrain import Table

MARINES = load_army("space-marines-1000")
CAPTAIN, _, TACTICALS, _, FIVE, TERMINATORS, *_ = MARINES.units


def set_out(scene, mission, defenders, attackers=(TERMINATORS, TERMINATORS), command_points=0):
    armies = tuple(replace(MARINES, units=tuple(units)) for units in (attackers, defenders))
    scene.battle = battle = open_battle(Setup("wh40k8", mission, 1, armies, Table()), MISSIONS[mission])
    battle.script = scene.script
    del battle.state.agenda[-2:]
    battle.note(battle.state.players[1], COMMAND_POINTS, command_points)
    scene.run(None)
    return battle


def names(battle):
    return [battle.profiles[model].name for each in alarm.sentries(battle) for model in each.models]


@pytest.mark.rule("wh40k8.mission-rule.sentries", "wh40k8.mission.sabotage", "wh40k8.mission.rescue")
@pytest.mark.parametrize(("mission", "inner", "markers"), [("sabotage", 3, 1), ("rescue", 2, 6)])
def test_each_sentry_is_a_unit_some_are_held_to_the_centre_and_all_else_may_wait(scene, mission, inner, markers):
    scene.answer("Deployment", "Deploy", lambda it: it.suggest(), "Reserve")
    battle = set_out(scene.answer("Setting Up", "Set up in"), mission, [FIVE, CAPTAIN])

    posts = [each for each in scene.asked if each.rule == "Posting Sentries"]
    assert [max(math.dist(at, (36, 24)) for at in each.area) < 14 for each in posts] == [at < inner for at in range(5)]
    assert [len(each.models) for each in alarm.sentries(battle)] == [1] * 5
    assert [IN_RESERVE.on(unit) for unit in army(battle, 0) + army(battle, 1)[:2]] == [False, True, True, True]
    assert (power_levels(battle), battle.state.order[0], len(battle.state.markers)) == ([20, 10], 0, markers)


@pytest.mark.rule("wh40k8.mission-rule.sentries", "wh40k8.mission.sabotage", "wh40k8.mission.rescue")
@pytest.mark.parametrize("mission", ["sabotage", "rescue"])
def test_an_inner_sentry_is_posted_within_twelve_inches_of_the_centre(scene, mission):
    def post(asked):
        ((model, (spot,)),) = asked.default()
        radius = scene.battle.field.radius(model)
        near, far = (((model, (spot._replace(x=36 + radius + gap, y=24.0),)),) for gap in (11.9, 12.1))
        assert not asked.check(near)
        assert asked.check(far)
        return asked.suggest()

    set_out(scene.answer("Posting Sentries", post), mission, [FIVE])

    scene.assert_all_used()


@pytest.mark.rule("wh40k8.mission-rule.sentries")
def test_a_unit_named_sentries_is_set_aside_and_adds_nothing_to_the_power_level(scene):
    battle = set_out(scene, "sabotage", [TACTICALS, replace(FIVE, name="Sentries")], [TERMINATORS])

    assert (Side.DEFENDER.player(battle), power_levels(battle)) == (1, [10, 7])
    assert names(battle) == [model.name for model in FIVE.models for _ in range(model.count)]
    assert len(army(battle, 1)) == 6


@pytest.mark.rule("wh40k8.mission-rule.sentries")
def test_an_army_with_no_fit_troops_is_lent_stand_ins_and_told_why(scene):
    battle = set_out(scene, "sabotage", [replace(TERMINATORS, name="Sentries")])

    assert names(battle) == ["Guard"] * 10
    assert "must be Troops" in scene.events(NotApplied, rule="Sentries")[0].why


def test_equal_armies_roll_off_and_only_the_defender_has_sentries(scene):
    battle = set_out(scene.dice(roll_off=[1, 6]), "rescue", [FIVE], [FIVE])

    assert [len(army(battle, player)) for player in (0, 1)] == [6, 1]


@pytest.mark.rule("wh40k8.stratagem.sabotage-extra-sentries", "wh40k8.stratagem.rescue-extra-sentries")
@pytest.mark.parametrize("mission", ["sabotage", "rescue"])
def test_extra_sentries_are_a_second_unit(scene, mission):
    battle = set_out(scene.answer("Extra Sentries", "2 CP"), mission, [FIVE], command_points=2)

    assert len(names(battle)) == 10


@pytest.mark.rule("wh40k8.stratagem.sabotage-sensors", "wh40k8.stratagem.rescue-sensors")
@pytest.mark.parametrize("mission", ["sabotage", "rescue"])
def test_sensors_add_three_inches(scene, mission):
    battle = set_out(scene.answer("Sensors", "2 CP"), mission, [FIVE], command_points=2)

    assert alarm.spotting_range(battle, battle.units[0]) == 9
