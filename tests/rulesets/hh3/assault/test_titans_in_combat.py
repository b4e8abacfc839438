import pytest

from tests.rulesets.hh3.assault.melees import against_a_hull, blows, fights, notes, resolves
from tests.rulesets.hh3.troops import blade, ordinatus, squad, titan
from wartable.engine import events
from wartable.engine.answers import Shared
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.prospects import assault_forecast
from wartable.rulesets.hh3.terms import ROUTED
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans.condition import hull_points
from wartable.rulesets.hh3.titans.swarm import swarm_forecast

HAMMER = blade(sm=6, d=2)
TACTICS = "Tactics of Desperation"


@pytest.mark.rule("hh3.titan.assault", "hh3.ordinatus.combat")
@pytest.mark.parametrize(("engine", "part", "left"), [(titan(), Part.LEGS, 10), (ordinatus(), Part.CARRIAGE, 12)])
def test_troops_strike_what_it_stands_on_and_are_then_stomped(scene, engine, part, left):
    ours, theirs = against_a_hull(scene, squad(1, HAMMER, I=1, W=9), engine)
    fights(scene.dice(hit=[2], penetration=[6], stomps=[1], wound=[2, 2]))
    assert hull_points(scene.battle, theirs.unit, part) == left
    assert ours.wounds == [1]
    assert not ours.has(LOCKED)
    assert not theirs.has(LOCKED)


@pytest.mark.rule("hh3.titan.assault", "hh3.unit-type.antigrav")
@pytest.mark.parametrize("sub_type", ["Antigrav", "Knight"])
def test_antigrav_models_and_knights_strike_any_profile_and_are_not_stomped(scene, sub_type):
    _, theirs = against_a_hull(scene, squad(1, HAMMER, kind=f"Walker ({sub_type})"), titan())
    fights(scene.dice(hit=[4], penetration=[5]).answer("Declare Engaged Models", Shared((0, 0, 0, 1))))
    assert hull_points(scene.battle, theirs.unit, Part.HEAD) == 8
    assert sub_type in scene.events(events.NotApplied)[-1].why


@pytest.mark.rule("hh3.titan.assault")
def test_stomps_do_not_count_towards_the_result(scene):
    ours, _ = against_a_hull(scene, squad(3, A=0), titan())
    fights(scene.dice(stomps=[1], wound=[2, 2]))
    resolves(scene)
    assert len(ours) == 1
    assert notes(scene, "Combat Resolution") == ["wins the combat, 1 (1 for numbers) to 0"]


def swarm(scene, cool):
    ours, _ = against_a_hull(scene, squad(3), titan())
    fights(scene.answer(TACTICS, "Swarm").dice(intelligence=[6, 6, 6], cool=cool, hits=[1], wound=[1, 1]))
    return ours


def test_a_swarm_takes_the_place_of_attacks_and_stomps_and_wins_by_its_cool(scene):
    swarm(scene, cool=[1, 2])
    resolves(scene)
    assert blows(scene) == []
    assert notes(scene, "Swarm Assault")[-1] == "wins the combat"


def test_a_swarm_that_loses_its_cool_loses_the_combat(scene):
    ours = swarm(scene, cool=[6, 5])
    resolves(scene.dice(leadership=[4, 4], fall_back=[1]))
    assert ours.has(ROUTED)


def test_a_charge_at_a_titan_that_cannot_be_hurt_is_worth_the_swarm(scene):
    ours, theirs = scene.face_off(squad(5), titan(), inches=3)
    forecast = assault_forecast(scene.battle, ours.unit, theirs.unit)
    assert forecast == swarm_forecast(scene.battle, ours.unit, theirs.unit)
    assert forecast.inflicted > 0
