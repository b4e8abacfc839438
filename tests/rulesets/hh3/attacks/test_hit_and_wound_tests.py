import pytest

from tests.rulesets.hh3.attacks.volleys import attack, attacking, duel, succeeds_on
from tests.rulesets.hh3.troops import blade, gun, squad, titan, together, vehicle
from wartable.dice import Dice
from wartable.effects.in_force import modified
from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Modify
from wartable.engine.events import NotApplied
from wartable.errors import BadInputError
from wartable.rulesets.hh3.profiles import Modifier, Stat
from wartable.rulesets.hh3.terms import CHARGED, SUPPRESSED, Fact
from wartable.rulesets.hh3.titan_profiles import Part

rule = pytest.mark.rule


@rule("hh3.core.ranged-hit-tests")
@pytest.mark.parametrize(
    ("skill", "aimed", "critical", "snap"),
    [(1, 6, None, None), (3, 4, None, 6), (4, 3, None, 5), (5, 2, None, 5), (6, 2, 6, 4), (9, 2, 3, 3), (11, 1, 1, 2)],
)
def test_the_ranged_hit_test_table(scene, skill, aimed, critical, snap):
    ours, theirs = duel(scene, gun(), BS=skill)
    careful, hurried = attack(ours, theirs).to_hit, attack(ours, theirs, Fact.SNAP_SHOT).to_hit
    criticals = [face for face, hit in enumerate(careful.outcomes, start=1) if hit and hit.automatic]
    assert (succeeds_on(careful), min(criticals, default=None), succeeds_on(hurried)) == (aimed, critical, snap)
    assert not any(hit.automatic for hit in hurried.outcomes if hit)


@rule("hh3.core.ranged-hit-tests")
def test_no_die_is_thrown_at_either_end_of_the_table(scene):
    ours, theirs = duel(scene, gun(ap=2), squad(W=3), BS=10)
    assert scene.run(attacking(ours, theirs)).lost == 2
    ours, theirs = duel(scene, gun("Rending (2+)"), BS=1)
    scene.battle.give(ours.unit, SUPPRESSED)
    assert scene.run(attacking(ours, theirs)).hits == 0
    assert scene.events(NotApplied, rule="Hit Test")


def test_a_natural_six_is_no_sure_hit(scene):
    ours, theirs = duel(scene, gun(), BS=1, rules=["Hit modifier (-1)"])
    assert attack(ours, theirs).to_hit.chance == 0


@rule("hh3.core.melee-hit-tests")
@pytest.mark.parametrize(("skill", "need"), [(2, 6), (3, 5), (4, 4), (5, 3), (8, 2)])
def test_blows_are_tested_against_the_majority_weapon_skill(scene, skill, need):
    ours, theirs = duel(scene, blade(), together(squad(1, WS=9), squad(2)), WS=skill)
    assert succeeds_on(attack(ours, theirs).to_hit) == need


@rule("hh3.core.melee-hit-tests")
def test_a_vehicle_has_weapon_skill_1_and_a_titans_head_4(scene):
    ours, tank, engine = scene.muster([squad(1, blade())], [vehicle(), titan()])
    aims = attack(ours, tank), attack(ours, engine), attack(ours, engine, part=Part.HEAD)
    assert [succeeds_on(each.to_hit) for each in aims] == [2, 2, 4]


def test_shots_at_a_titans_head_are_snap_shots(scene):
    ours, engine = scene.muster([squad(1, gun())], [titan()])
    assert [succeeds_on(attack(ours, engine, part=part).to_hit) for part in (Part.ARMS, Part.HEAD)] == [3, 5]


@rule("hh3.core.wound-tests")
@pytest.mark.parametrize(("strength", "need"), [(1, None), (2, 6), (3, 6), (4, 5), (5, 4), (6, 3), (16, 2)])
def test_wounds_are_tested_against_the_majority_toughness_and_the_higher_of_a_tie(scene, strength, need):
    ours, theirs = duel(scene, gun(s=strength), together(squad(2, T=3), squad(2, T=5), squad(1, T=9)))
    assert succeeds_on(attack(ours, theirs).to_wound) == need


@rule("hh3.core.zero-characteristics")
def test_characteristics_at_zero(scene):
    weak = ["Modifier (-9 BS)", "Modifier (-9 S)"]
    gunner, brawler, able, frail, hull = scene.muster(
        [squad(1, gun(), rules=weak), squad(1, blade("Poisoned (2+)", sm=4), rules=weak), squad(1, gun("Shred (6+)"))],
        [squad(rules=["Modifier (-9 T)"]), vehicle(rules=["Modifier (-9 Rear)"], Rear=9)],
    )
    assert attack(gunner, frail).shots == Dice()
    assert attack(brawler, frail).to_wound.chance == 0
    on_no_toughness, on_no_armour = attack(able, frail).to_wound, attack(able, hull, facing=Stat.REAR).to_wound
    assert (on_no_toughness.automatic, on_no_toughness.outcomes[0].damage.plus) == (True, 2)
    assert on_no_armour.automatic
    assert "Penetrating Hit" in on_no_armour.outcomes[0].traits


@rule("hh3.core.characteristics-and-modifiers")
def test_modifiers_multiply_then_divide_then_add_and_a_set_value_beats_them_all(scene):
    changes = [Modify("S", add=1), Modify("S", over=2), Modify("S", times=3), Modify("S", to=2)]
    effects = [RuleEffect(each, str(each), "") for each in changes]
    assert (modified(5, effects[:3]), modified(5, effects)) == (8, 2)
    ours, theirs = duel(scene, gun("Heavy (D)", "Ordnance (D)", d=3))
    assert attack(ours, theirs, Fact.STATIONARY).to_wound.outcomes[-1].damage.plus == 7


def test_a_melee_weapon_modifies_its_wielder(scene):
    ours, theirs = duel(scene, blade(am=-1, sm=Modifier(times=2)), A=3)
    assert (attack(ours, theirs).shots.plus, attack(ours, theirs).strength) == (2, 8)


def line_of(data):
    wound = data.to_wound.outcomes[-1]
    return data.shots.plus, wound.strength, wound.ap, wound.damage.plus


@rule("hh3.special.heavy", "hh3.special.ordnance")
@pytest.mark.parametrize(
    ("written", "braced"),
    [
        ("Heavy (FP)", (3, 4, 5, 2)),
        ("Heavy (RS)", (2, 5, 5, 2)),
        ("Heavy (AP)", (2, 4, 4, 2)),
        ("Ordnance (D)", (2, 4, 5, 4)),
        ("Ordnance (FP & AP)", (4, 4, 2, 2)),
    ],
)
def test_a_braced_gun_is_better_only_when_stationary(scene, written, braced):
    ours, theirs = duel(scene, gun(written, fp=2, ap=5, d=2))
    assert (line_of(attack(ours, theirs, Fact.STATIONARY)), line_of(attack(ours, theirs))) == (braced, (2, 4, 5, 2))


@rule("hh3.special.impact")
def test_impact_needs_a_charge(scene):
    ours, theirs = duel(scene, blade("Impact (AP)", "Impact (D)"), rules=["Impact (A & S)"])
    assert line_of(attack(ours, theirs)) == (1, 4, None, 1)
    scene.battle.give(ours.unit, CHARGED)
    assert line_of(attack(ours, theirs)) == (2, 5, 6, 2)


@rule("hh3.special.hatred")
def test_hatred_helps_blows_against_those_that_are_hated(scene):
    hateful = ["Hatred (Psykers)"]
    swords, guns, witch, soldier = scene.muster(
        [squad(1, blade(), rules=hateful), squad(1, gun(), rules=hateful)], [squad(traits=["Psyker"]), squad()]
    )
    pairs = (swords, witch), (swords, soldier), (guns, witch)
    assert [succeeds_on(attack(*pair).to_wound) for pair in pairs] == [3, 4, 4]


@rule("hh3.special.poisoned", "hh3.unit-type.walker", "hh3.unit-type.automata")
def test_poison_ignores_toughness_but_machines_resist_it(scene):
    targets = [squad(T=9), squad(T=9, kind="Walker"), squad(T=9, kind="Automata"), squad(T=2), vehicle()]
    ours, *theirs = scene.muster([squad(1, gun("Poisoned (3+)"))], targets)
    assert [succeeds_on(attack(ours, each).to_wound) for each in theirs] == [3, 6, 6, 2, None]


@rule("hh3.special.rending", "hh3.special.breaching")
def test_a_rending_hit_wounds_as_a_six_and_so_breaches(scene):
    ours, theirs = duel(scene, gun("Rending (5+)", "Breaching (6+)", fp=3), squad(3, T=7, sav=2))
    scene.dice(hit=[5, 4, 2], wound=[5])
    assert scene.run(attacking(ours, theirs)).slain == 1


@rule("hh3.special.breaching")
def test_only_a_high_enough_wound_test_breaches(scene):
    ours, theirs = duel(scene, gun("Breaching (5+)", fp=2), squad(3))
    scene.dice(hit=[3, 3], wound=[5, 4], save=[3])
    assert scene.run(attacking(ours, theirs)).slain == 1


@rule("hh3.special.critical-hit", "hh3.special.shred")
def test_a_critical_hit_adds_damage_and_counts_as_a_six_for_shred(scene):
    ours, theirs = duel(scene, gun("Critical Hit (6+)", "Shred (5+)", fp=3, ap=2), squad(W=9))
    scene.dice(hit=[6, 3, 3], wound=[5, 4])
    scene.run(attacking(ours, theirs))
    assert theirs.wounds == [9 - 3 - 2 - 1]


def test_the_umpire_can_name_a_modifier_or_a_rule(scene):
    duel(scene, gun())
    assert [scene.battle.modifier_named(each) for each in ("+1 CL", "shrouded (5+)")] == [
        "Modifier (+1 CL)",
        "Shrouded (5+)",
    ]
    assert all(map(scene.battle.modifier_named, scene.battle.modifiers))
    with pytest.raises(BadInputError, match="Shrouded"):
        scene.battle.modifier_named("Shroudd (5+)")
