import pytest

from tests.rulesets.hh3.troops import BOLTER, gun, squad, titan
from wartable.engine.effects_battle import NO_FACTS
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.forecasts import shooting_harm, worth
from wartable.rulesets.hh3.titan_profiles import Part

LIGHT, HEAVY = gun(fp=6, s=9, ap=4, name="Light"), gun(fp=3, s=14, ap=2, d=6, name="Heavy")


def harm(scene, ours, theirs, *weapons, part=None):
    shots = [(model, weapon.modes[0], NO_FACTS) for model in ours.models for weapon in weapons]
    return shooting_harm(scene.battle, ours.unit, Aim(theirs.id, part=part), shots)


def test_shots_are_worth_the_points_that_they_kill_on_average(scene):
    ours, theirs = scene.face_off(squad(9, BOLTER), squad(10), inches=12)

    assert harm(scene, ours, theirs, BOLTER) == pytest.approx(18 * 2 / 3 * 1 / 2 * 1 / 3 * 10)


def test_light_guns_that_strip_the_shields_make_heavy_ones_worth_more(scene):
    ours, theirs = scene.face_off(squad(1, LIGHT, HEAVY), titan(rules=["Titan Void Shield Array (2)"]), inches=12)
    apart = harm(scene, ours, theirs, LIGHT) + harm(scene, ours, theirs, HEAVY)

    assert harm(scene, ours, theirs, HEAVY, LIGHT) > 1.5 * apart


def test_a_shield_is_worth_little_while_many_more_stand_behind_it(scene):
    ours, few, many = scene.muster([squad(1, LIGHT)], [titan(rules=[f"Titan Void Shield Array ({n})"]) for n in (2, 6)])

    assert harm(scene, ours, many, LIGHT) < harm(scene, ours, few, LIGHT) / 3


def test_the_profile_that_is_most_hurt_is_the_best_to_aim_at(scene):
    ours, theirs = scene.face_off(squad(1, HEAVY), titan(), inches=12)
    fresh = harm(scene, ours, theirs, HEAVY) / worth(scene.battle, theirs.unit)
    scene.battle.wound(scene.battle.models[theirs.models[0]], 8, rule="a test", part=Part.LEGS)
    by_part = {part: harm(scene, ours, theirs, HEAVY, part=part) for part in (Part.ARMS, Part.CARAPACE, Part.LEGS)}

    assert max(by_part, key=by_part.get) is Part.LEGS
    assert by_part[Part.LEGS] / worth(scene.battle, theirs.unit) > fresh
