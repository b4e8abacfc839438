import pytest

from tests.rulesets.hh2.missions.stage import set_up
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine import events
from wartable.rulesets.hh2.morale import morale_check, regroups
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.terms import NIGHT, Phase
from wartable.rulesets.hh2.turn import game_turn

pytestmark = pytest.mark.rule("hh2.mission-rule.night-fighting")
RIFLE = gun("Assault 2", inches=36)


def by_night(scene, ours, theirs, inches=12):
    pieces = scene.face_off(ours, theirs, inches=inches)
    scene.battle.give(scene.battle.state, NIGHT)
    return pieces


@pytest.mark.parametrize(("choice", "is_night"), [("by day", False), ("at night", True)])
def test_the_player_with_strategic_advantage_chooses_night_without_a_roll(scene, choice, is_night):
    scene.answer(NIGHT.name, choice)

    battle = set_up(scene, advantage=1)

    assert [decision.player for decision in scene.asked if decision.rule == NIGHT.name] == [1]
    assert NIGHT.on(battle.state) is is_night


@pytest.mark.parametrize(("roll", "dawn"), [(3, 2), (4, 3)])
def test_night_lasts_into_the_second_game_turn_on_a_four_and_never_into_the_third(scene, roll, dawn):
    scene.answer(NIGHT.name, "at night").dice(night=[roll])
    battle = set_up(scene, armies=[[squad()], [squad()]])

    scene.perform(game_turn())

    (lifted,) = scene.events(events.StatusChanged, status=NIGHT.name, on=False)
    assert battle.events[battle.events.index(lifted) + 1] == events.PhaseBegan(dawn, 0, "movement")


def test_ballistic_skill_is_one_lower(scene):
    firers, targets = by_night(scene, squad(1, RIFLE), squad())
    scene.dice(hit=[3, 4], wound=[1])

    scene.shoot(firers, targets)

    assert [(roll.need, roll.passed) for roll in scene.events(events.Rolled, purpose="hit")] == [(4, 1)]


@pytest.mark.parametrize(("inches", "volleys"), [(24, 1), (24.1, 0)])
def test_nothing_is_seen_beyond_24_inches(scene, inches, volleys):
    by_night(scene, squad(1, RIFLE), squad(), inches)
    scene.dice(hit=[1, 1] * volleys).enter(Phase.SHOOTING)

    scene.perform(shoot_with_a_unit())

    assert len(scene.events(events.WeaponUsed)) == volleys


@pytest.mark.parametrize(("rules", "holds"), [([], False), (["Stubborn"], True)])
def test_leadership_is_one_lower_for_all_but_the_stubborn(scene, rules, holds):
    ours, _ = by_night(scene, squad(Ld=7, rules=rules), squad())
    scene.dice(leadership=[3, 4, 3, 4])

    assert scene.run(morale_check(scene.battle, ours.unit, why="test")) is holds
    assert scene.run(regroups(scene.battle, ours.unit)) is holds


def test_the_fearless_keep_their_leadership_and_not_their_aim(scene):
    ours, _ = by_night(scene, squad(Ld=7, BS=4, rules=["Fearless"]), squad())

    assert [scene.battle.stat(ours.models[0], stat) for stat in (Stat.LD, Stat.BS)] == [7, 3]
