"""The estimates by which bots know this edition."""

import pytest

from tests.rulesets.hh3.titans.engines import CANNON, CARAPACE, HEAD, LEGS, cripple
from tests.rulesets.hh3.troops import BOLTER, blade, gun, mounted, squad, titan, vehicle
from wartable.engine.analyst import Aspect, Claim, harm_at
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.analyst import Analyst3e
from wartable.rulesets.hh3.casualties import remove_casualties
from wartable.rulesets.hh3.shooting.guns import spend
from wartable.rulesets.hh3.terms import PINNED, ROUTED, SUPPRESSED, Phase
from wartable.rulesets.hh3.titans import shields, terms
from wartable.rulesets.hh3.titans.stock import add_one
from wartable.rulesets.hh3.titans.swarm_effects import HYDRAULICS_CUT

SHIELDED = ["Titan Void Shield Array (2)"]
LASCANNON = gun("Heavy (D)", inches=48, s=9, ap=2)
MISSILE = gun("Limited (1)", s=10, ap=2, d=3)
BOMB = blade("Limited (1)", sm=8, ap=2, d=6)


def harm(scene, firer, target, inches, moved=0, **more):
    return harm_at(Analyst3e(scene.battle).firepower(firer.id, target.id, moved=moved, **more), inches)


def test_firepower_falls_as_each_weapon_goes_out_of_range(scene):
    ours, theirs = scene.face_off(vehicle(BOLTER, gun(inches=36, fp=2, ap=5)), squad(10), inches=50)
    one_weapon = 2 * 2 / 3 * 1 / 2 * 1 / 3 * 10

    assert [harm(scene, ours, theirs, at) for at in (24, 36, 37)] == pytest.approx([2 * one_weapon, one_weapon, 0])


def test_a_trooper_fires_only_the_better_of_two_weapons(scene):
    both, one, theirs = scene.muster([squad(1, BOLTER, LASCANNON), squad(1, LASCANNON)], [squad(10)])

    assert harm(scene, both, theirs, 12) == harm(scene, one, theirs, 12) > 0


def test_a_heavy_weapon_does_more_standing_still_and_against_a_flank(scene):
    ours, tank = scene.face_off(squad(1, LASCANNON), vehicle(Front=14), inches=20)
    still = harm(scene, ours, tank, 20)

    assert harm(scene, ours, tank, 20, moved=1) < still < harm(scene, ours, tank, 20, aspect=Aspect.SIDE)


@pytest.mark.parametrize(("mount", "blind"), [("Arm (Left)", 6), ("Carapace", 12)])
def test_a_titans_great_guns_do_nothing_at_its_feet(scene, mount, blind):
    ours, theirs = scene.face_off(titan(mounted(CANNON, mount)), vehicle(), inches=20)

    assert harm(scene, ours, theirs, blind) == 0 < harm(scene, ours, theirs, blind + 1)


def test_only_light_guns_are_spotters_and_only_while_a_shield_stands(scene):
    *ours, engine = pieces = scene.muster([squad(1, LASCANNON), vehicle(gun(s=14, d=9))], [titan(rules=SHIELDED)])
    for number, piece in enumerate(pieces):
        scene.line_up(piece, 10 + 12 * number)
    scene.enter(Phase.SHOOTING)
    analyst = Analyst3e(scene.battle)
    assert [analyst.bearing(each.id).spots for each in ours] == [True, False]
    shields.collapse(scene.battle, engine.unit, 2)
    assert not analyst.bearing(ours[0].id).spots


@pytest.mark.parametrize(("status", "claim"), [(PINNED, Claim.HOLDS), (LOCKED, Claim.HOLDS), (ROUTED, Claim.NONE)])
def test_troops_keep_their_claim_unless_they_are_routed_and_vehicles_have_none(scene, status, claim):
    troops, tank = scene.face_off(squad(5), vehicle(), inches=20)
    scene.battle.give(troops.unit, status)

    assert [Analyst3e(scene.battle).claim(each.id) for each in (troops, tank)] == [claim, Claim.NONE]


def test_line_troops_count_for_more_at_a_marker(scene):
    pieces = scene.face_off(squad(5, rules=["Line (2)"]), squad(5), inches=20)

    assert [Analyst3e(scene.battle).bearing(each.id).stature for each in pieces] == [3, 1]


def lose_a_model(scene, troops, _):
    scene.battle.wound(scene.battle.models[troops.models[-1]], 1, rule="Test")
    scene.run(remove_casualties(scene.battle, troops.unit))


CHANGES = {
    "a casualty": lose_a_model,
    "a status": lambda scene, troops, _: scene.battle.give(troops.unit, SUPPRESSED),
    "a spent gun": lambda scene, troops, _: spend(scene.battle, troops.models[0], 0, MISSILE.modes[0]),
    "a spent bomb": lambda scene, troops, _: spend(scene.battle, troops.models[0], 1, BOMB.modes[0]),
    "a shield": lambda scene, _, engine: shields.collapse(scene.battle, engine.unit),
    "weaker shields": lambda scene, _, engine: add_one(scene.battle, engine.unit, terms.EMITTERS_SMASHED),
    "crippled legs": lambda scene, _, engine: cripple(scene, engine, LEGS),
    "a crippled carapace": lambda scene, _, engine: cripple(scene, engine, CARAPACE),
    "stripped armour": lambda scene, _, engine: scene.battle.give(engine.unit, terms.stripped(LEGS)),
    "a broken arm": lambda scene, _, engine: scene.battle.give(engine.unit, terms.broken("left arm")),
}


def estimates(scene, one, other):
    analyst, ways = Analyst3e(scene.battle), [(one.id, other.id), (other.id, one.id)]
    likenesses = analyst.likeness(one.id), analyst.likeness(other.id)
    return likenesses, [(analyst.firepower(*way, moved=0), analyst.assault(*way)) for way in ways]


@pytest.mark.parametrize("change", CHANGES)
def test_what_changes_an_estimate_changes_a_likeness(scene, change):
    pieces = scene.face_off(squad(10, MISSILE, BOMB), titan(CANNON, rules=SHIELDED), inches=20)
    likenesses, before = estimates(scene, *pieces)
    CHANGES[change](scene, *pieces)
    later_likenesses, after = estimates(scene, *pieces)

    assert after != before
    assert later_likenesses != likenesses


def test_hydraulics_that_are_already_cut_change_a_likeness(scene):
    troops, engine = scene.face_off(squad(10), titan(), inches=20)
    scene.battle.give(engine.unit, terms.UNSTEADY)
    likenesses, before = estimates(scene, troops, engine)
    scene.battle.note(engine.unit, HYDRAULICS_CUT)
    later_likenesses, after = estimates(scene, troops, engine)

    assert after != before
    assert later_likenesses != likenesses


def test_the_same_damage_to_another_profile_is_another_likeness(scene):
    *engines, _ = scene.muster([titan()] * 3, [squad()])
    for engine, part in zip(engines, (LEGS, LEGS, HEAD), strict=True):
        scene.battle.wound(scene.battle.models[engine.models[0]], 5, rule="Test", part=part)
    first, second, third = (Analyst3e(scene.battle).likeness(each.id) for each in engines)

    assert first == second != third


def test_where_a_unit_stands_changes_no_estimate(scene):
    armsmen = squad(10, BOLTER, rules=["Legio Armsmen"], CL=5)
    troops, friend, engine = scene.muster([armsmen, titan()], [titan(CANNON)])
    scene.line_up(troops, 20)
    scene.line_up(engine, 40)
    alone = estimates(scene, troops, engine)
    scene.line_up(friend, 14)

    assert estimates(scene, troops, engine) == alone
