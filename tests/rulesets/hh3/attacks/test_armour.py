import pytest

from tests.rulesets.hh3.attacks.volleys import attack, attacking, duel
from tests.rulesets.hh3.troops import blade, gun, squad, titan, vehicle
from wartable.engine.events import NotApplied, Rolled
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.attack_data import attack_of, strategic_attack
from wartable.rulesets.hh3.attacks.defence import defence_of
from wartable.rulesets.hh3.attacks.hits import roll_to_hit
from wartable.rulesets.hh3.attacks.wounds import damage_to_objective
from wartable.rulesets.hh3.ground import Density
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.statuses import statuses_of
from wartable.rulesets.hh3.terms import PINNED, STUNNED, SUPPRESSED, Fact
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition, shields

rule = pytest.mark.rule


def results(data):
    """For each face of the die: nothing, a Glancing Hit or the Damage of a Penetrating one."""
    wounds = data.to_wound.outcomes
    return "".join("-" if not it else "G" if "Glancing Hit" in it.traits else str(it.damage) for it in wounds)


@rule("hh3.core.penetrating-and-glancing-hits")
def test_a_total_equal_to_the_armour_glances_and_a_higher_one_penetrates(scene):
    ours, tank = duel(scene, gun("Shred (2+)", s=8, d=2), vehicle())
    facings = Stat.FRONT, Stat.SIDE, Stat.REAR
    assert [results(attack(ours, tank, facing=each)) for each in facings] == ["---G22", "--G222", "-G2222"]


@rule("hh3.core.penetrating-and-glancing-hits", "hh3.core.invulnerable-tests")
def test_a_penetrating_hit_can_be_saved_and_a_glancing_hit_cannot(scene):
    ours, tank = duel(scene, gun(s=8, d=2, fp=3), vehicle(inv=5))
    scene.dice(hit=[3] * 3, penetration=[4, 5, 6], save=[5, 4], vehicle_damage=[1]).run(attacking(ours, tank))
    assert (tank.wounds, statuses_of(tank.unit)) == ([3], [STUNNED])


@rule("hh3.core.vehicle-damage-table")
@pytest.mark.parametrize(("faces", "status"), [([1, 2], STUNNED), ([3, 4], PINNED), ([5, 6], SUPPRESSED)])
def test_a_status_that_is_rolled_again_costs_a_hull_point(scene, faces, status):
    ours, tank = duel(scene, gun(s=8, d=3, fp=2), vehicle())
    scene.dice(hit=[3, 3], penetration=[4, 4], vehicle_damage=faces).run(attacking(ours, tank))
    assert (tank.wounds, statuses_of(tank.unit)) == ([4], [status])


def test_a_volley_gives_a_vehicle_no_status(scene):
    ours, tank = duel(scene, gun("Shock (Stunned)", s=8), vehicle())
    scene.dice(hit=[6], penetration=[4], vehicle_damage=[3]).run(attacking(ours, tank, Fact.VOLLEY))
    assert not statuses_of(tank.unit)
    assert scene.events(NotApplied, rule="Vehicle Damage Table")


@rule("hh3.unit-type.super-heavy")
def test_a_glancing_hit_takes_a_hull_point_from_a_super_heavy(scene):
    ours, tank = duel(scene, gun(s=8, d=3), vehicle(kind="Vehicle (Super-heavy)"))
    scene.dice(hit=[3], penetration=[4]).run(attacking(ours, tank))
    assert (tank.wounds, statuses_of(tank.unit)) == ([4], [])


@rule("hh3.special.armourbane", "hh3.wargear.flare-shield")
def test_armourbane_turns_a_glance_into_a_penetration_except_on_a_flare_shield(scene):
    ours, *tanks = scene.muster([squad(1, gun("Armourbane", s=8))], [vehicle(), vehicle(rules=["Flare Shield"])])
    assert [results(attack(ours, tank)) for tank in tanks] == ["---111", "---G11"]


@rule("hh3.special.melta")
@pytest.mark.parametrize(
    ("inches", "rules", "expected"), [(6, [], "---666"), (6.1, [], "---G33"), (6, ["Flare Shield"], "---G66")]
)
def test_melta_doubles_damage_at_close_range(scene, inches, rules, expected):
    ours, tank = scene.muster([squad(1, gun("Melta (6)", s=8, d=3))], [vehicle(rules=rules)])
    scene.place(ours, (20, 20))
    scene.place(tank, (22.5 + inches, 20))
    assert results(attack(ours, tank)) == expected


@rule("hh3.special.melta")
def test_melta_does_no_more_to_flesh(scene):
    assert results(attack(*duel(scene, gun("Melta (6)", s=8, d=3), inches=2))) == "-33333"


@rule("hh3.special.armour-breaker")
def test_armour_breaker_rolls_for_more_damage_on_each_penetrating_hit(scene):
    ours, tank = duel(scene, gun("Armour-breaker (4+)", s=8, fp=2), vehicle())
    scene.dice(hit=[3, 3], penetration=[6, 6], damage=[4, 3]).run(attacking(ours, tank))
    assert tank.wounds == [2]


@rule("hh3.special.armour-breaker")
def test_the_odds_give_armour_breakers_damage_to_no_glancing_hit(scene):
    breaker = gun("Armour-breaker (4+)", s=8, d=2)
    ours, tank = duel(scene, breaker, vehicle())
    outcomes = attack_of(scene.battle, ours.models[0], breaker.modes[0], Aim(tank.id)).to_wound.outcomes
    glancing, penetrating = (defence_of(scene.battle, tank.models[0], it).damage_chances(it) for it in outcomes[3:5])
    assert dict(glancing) == {2: 1}
    assert dict(penetrating) == pytest.approx({2: 0.5, 3: 0.5})


@rule("hh3.special.rending", "hh3.special.critical-hit")
def test_against_armour_rending_does_nothing_and_a_critical_hit_only_adds_damage(scene):
    ours, tank = duel(scene, gun("Rending (3+)", "Critical Hit (6+)", s=8, fp=3), vehicle())
    scene.dice(hit=[6, 6, 3], penetration=[1, 5, 1]).run(attacking(ours, tank))
    assert tank.wounds == [3]


@rule("hh3.special.shock")
@pytest.mark.parametrize(
    ("target", "face", "statuses"),
    [(vehicle(), 5, 3), (vehicle(), 4, 0), (squad(kind="Walker", T=9), 6, 3), (squad(T=9), 6, 0)],
)
def test_a_high_hit_test_shocks_vehicles_and_walkers(scene, target, face, statuses):
    ours, theirs = duel(scene, gun("Shock (Pinning, Stunned, Suppressed)", fp=2), target)
    assert scene.dice(hit=[face, face]).run(attacking(ours, theirs)).lost == 0
    assert len(statuses_of(theirs.unit)) == statuses


@rule("hh3.special.void-shields")
@pytest.mark.parametrize(("weapon", "left"), [(gun(s=8, d=2, fp=3), 3), (blade(sm=4, am=2, d=2), 1)])
def test_each_void_shield_stops_one_penetrating_hit_from_shooting(scene, weapon, left):
    ours, tank = duel(scene, weapon, vehicle(rules=["Void Shields (1)"]))
    scene.dice(hit=[3] * 3, penetration=[4, 6, 6], vehicle_damage=[1]).run(attacking(ours, tank))
    assert tank.wounds == [left]


def test_a_wreck_is_dangerous_light_area_terrain(scene):
    ours, tank = duel(scene, gun(s=8, d=5), vehicle())
    scene.dice(hit=[3], penetration=[6]).run(attacking(ours, tank))
    ground = scene.battle.ground
    assert (len(tank), ground.areas, ground.dangerous) == (0, {0: Density.LIGHT}, (0,))


@rule("hh3.special.explodes")
@pytest.mark.parametrize("face", [4, 5])
def test_an_explosion_hits_each_unit_within_six_inches_once_for_each_hull_point(scene, face):
    ours, near, far, tank, other = scene.muster(
        [squad(1, gun(s=8, d=5)), squad(3), squad()], [vehicle(rules=["Explodes (5+)"], HP=2), vehicle()]
    )
    for piece, x in ((ours, 5), (near, 21.5), (far, 21), (tank, 30), (other, 38)):
        scene.line_up(piece, x, 17 if piece is far else 20)
    scene.dice(hit=[3], penetration=[6], explosion=[face])
    if face == 5:
        scene.dice(wound=[2, 2], save=[1, 3], penetration=[3, 1])
    scene.run(attacking(ours, tank))
    assert (len(near), other.wounds, len(scene.battle.table.terrain)) == ((2, [4], 0) if face == 5 else (3, [5], 1))


@rule("hh3.special.reinforced-structure")
@pytest.mark.parametrize(
    ("weapon", "lost"),
    [
        (gun(s=10, d=5), 3),
        (gun(s=10, d=2), 1),
        (gun(s=10, d=5, traits=["Strategic"]), 5),
        (gun("Ordnance (RS)", s=10, d=5), 5),
    ],
)
def test_reinforced_structure_blunts_all_but_the_greatest_guns(scene, weapon, lost):
    ours, engine = duel(scene, weapon, titan(rules=["Reinforced Structure (2)"]))
    assert scene.dice(hit=[3], penetration=[6]).run(attacking(ours, engine)).lost == lost


def test_hits_on_a_titan_fell_its_shields_and_then_cripple_a_profile_one_at_a_time(scene):
    weapon = gun("Shield-breaker (2)", s=10, d=10, fp=4)
    ours, engine = duel(scene, weapon, titan(rules=["Titan Void Shield Array (2)"]))
    scene.dice(hit=[3] * 4, penetration=[2, 3, 5, 1]).run(attacking(ours, engine, part=Part.ARMS))
    assert [roll.need for roll in scene.events(Rolled, purpose="penetration")] == [13, 13, 14, 12]
    assert condition.is_crippled(scene.battle, engine.unit, Part.ARMS)


def test_blows_pass_inside_a_titans_shields(scene):
    ours, engine = duel(scene, blade(sm=6), titan(rules=["Titan Void Shield Array (2)"]))
    assert scene.dice(hit=[2], penetration=[6]).run(attacking(ours, engine)).lost == 1
    assert shields.shields_up(scene.battle, engine.unit) == 2


def test_a_strategic_attack_uses_base_skill_and_halves_the_damage_of_a_glance(scene):
    weapon = gun('Blast (5")', s=12, d=7, traits=["Strategic"])
    engine, _ = scene.muster([titan(weapon, rules=["Modifier (-2 BS)"])], [squad()])
    data = strategic_attack(scene.battle, engine.models[0], weapon.modes[0], 14, frozenset())
    scene.dice(hit=[1, 2, 2], penetration=[2, 3])
    hits = scene.run(roll_to_hit(scene.battle, engine.unit, data, engine.models * 3))
    assert scene.run(damage_to_objective(scene.battle, engine.unit, hits.scored)) == 4 + 7
