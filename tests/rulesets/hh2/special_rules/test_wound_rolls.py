import pytest

from tests.rulesets.hh2.firing_range import (
    needed,
    refusals,
    unarmoured,
)
from tests.rulesets.hh2.troops import blade, gun, squad, vehicle


def shoot(scene, weapon, target_unit, **dice):
    firer, target = scene.face_off(squad(1, weapon), target_unit, inches=10)
    scene.dice(hit=[3] * len(dice["wound"]), **dice)
    scene.shoot(firer, target)
    return target


def strike(scene, weapon, target_unit, **dice):
    """Two blows, of which the first hits."""
    charger, target = scene.face_off(squad(1, weapon), target_unit, inches=3)
    scene.dice(charge=[3, 3], hit=[4, 1], **dice)
    scene.charge(charger, target)
    scene.fight()
    return target


@pytest.mark.rule("hh2.special.rending")
def test_a_rending_roll_is_ap_two_and_a_lower_one_is_not(scene):
    target = shoot(scene, gun("Assault 3, Rending (5+)"), squad(Sv="2+", W=5), wound=[4, 5, 6], save=[2])

    assert target.wounds == [3]


@pytest.mark.rule("hh2.special.rending")
def test_a_rending_roll_wounds_any_toughness(scene):
    target = shoot(scene, gun("Assault 2, Rending (5+)"), squad(T=10, W=5), wound=[4, 5])

    assert target.wounds == [4]


@pytest.mark.rule("hh2.special.rending")
def test_rending_leaves_an_invulnerable_save_and_never_worsens_the_ap(scene):
    shoot(scene, gun("Assault 1, Rending (6+)", ap=1), squad(Inv="5+"), wound=[6], save=[5])

    assert refusals(scene) == {"Armour Save": "AP 1 pierces 3+ armour"}


@pytest.mark.rule("hh2.special.rending")
def test_rending_works_in_close_combat(scene):
    assert len(strike(scene, blade("Rending (6+)"), squad(A=0, T=9, Sv="2+"), wound=[6])) == 0


@pytest.mark.rule("hh2.special.breaching")
def test_a_breaching_roll_is_ap_two_and_a_lower_one_is_not(scene):
    target = shoot(scene, gun("Assault 3, Breaching (5+)"), squad(Sv="2+", W=5), wound=[4, 5, 6], save=[2])

    assert target.wounds == [3]


@pytest.mark.rule("hh2.special.breaching")
def test_breaching_does_not_wound_by_itself(scene):
    target = shoot(scene, gun("Assault 2, Breaching (4+)"), squad(T=5, W=5), wound=[4, 5])

    assert target.wounds == [4]


@pytest.mark.rule("hh2.special.breaching")
def test_breaching_works_in_close_combat(scene):
    assert len(strike(scene, blade("Breaching (6+)"), squad(A=0, Sv="2+"), wound=[6])) == 0


@pytest.mark.rule("hh2.special.fleshbane")
def test_fleshbane_wounds_any_toughness_on_a_two(scene):
    target = shoot(scene, gun("Assault 2, Fleshbane"), unarmoured(T=10, W=5), wound=[1, 2])

    assert (target.wounds, needed(scene, "wound")) == ([4], [2])


@pytest.mark.parametrize(
    ("rule", "toughness", "need"), [("Poisoned", 10, 4), ("Poisoned (3+)", 10, 3), ("Poisoned (5+)", 3, 3)]
)
def test_poison_wounds_on_its_number_unless_the_chart_is_kinder(scene, rule, toughness, need):
    target = shoot(scene, gun(f"Assault 2, {rule}"), unarmoured(T=toughness, W=5), wound=[need - 1, need])

    assert target.wounds == [4]


@pytest.mark.parametrize(("toughness", "wound", "left"), [(3, [1, 3], 0), (4, [1], 1)])
def test_a_poisoned_blow_that_is_stronger_than_its_victim_is_tough_re_rolls(scene, toughness, wound, left):
    assert len(strike(scene, blade("Poisoned (4+)"), unarmoured(A=0, T=toughness), wound=wound)) == left


@pytest.mark.rule("hh2.special.instant-death")
@pytest.mark.parametrize(
    ("weapon", "left"), [(gun("Assault 1", s=7), 2), (gun("Assault 1", s=8), 0), (gun("Assault 1, Instant Death"), 0)]
)
def test_double_strength_or_the_rule_itself_takes_every_wound(scene, weapon, left):
    assert shoot(scene, weapon, unarmoured(W=3), wound=[4]).wounds == [left]


@pytest.mark.rule("hh2.special.instant-death")
def test_instant_death_may_be_saved(scene):
    assert shoot(scene, gun("Assault 1", s=8), squad(W=3), wound=[4], save=[3]).wounds == [3]


@pytest.mark.rule("hh2.special.instant-death")
def test_instant_death_reads_the_victims_own_toughness_and_not_the_majoritys(scene):
    leader = unarmoured(T=5, W=3, kind="Infantry (Character)")

    target = shoot(scene, gun("Assault 3", s=8), unarmoured(2, W=3) + leader, wound=[2, 2, 2])

    assert target.wounds == [0, 0, 2]


@pytest.mark.rule("hh2.special.instant-death")
def test_instant_death_reads_toughness_after_its_modifiers(scene):
    daemon_in_the_first_turn = unarmoured(W=3, kind="Daemon")

    assert shoot(scene, gun("Assault 1", s=8), daemon_in_the_first_turn, wound=[2]).wounds == [2]


@pytest.mark.rule("hh2.special.eternal-warrior")
def test_an_eternal_warrior_loses_one_wound_to_instant_death_and_still_feels_the_pain(scene):
    hero = unarmoured(W=3, rules=["Eternal Warrior", "Feel No Pain (2+)"])

    target = shoot(scene, gun("Assault 1", s=8), hero, wound=[2])

    assert (target.wounds, refusals(scene)["Instant Death"]) == ([2], "Eternal Warrior withstands it")


@pytest.mark.rule("hh2.special.battle-hardened")
@pytest.mark.parametrize(
    ("rule", "weapon", "left"),
    [
        ("Battle-hardened", gun("Assault 1", s=9), 2),
        ("Battle-hardened (1)", gun("Assault 1", s=10), 0),
        ("Battle-hardened (2)", gun("Assault 1", s=10), 2),
        ("Battle-hardened (2)", gun("Assault 1, Instant Death"), 0),
    ],
)
def test_battle_hardened_raises_toughness_against_double_strength_only(scene, rule, weapon, left):
    assert shoot(scene, weapon, unarmoured(W=3, rules=[rule]), wound=[4]).wounds == [left]


@pytest.mark.rule("hh2.special.murderous-strike")
def test_a_murderous_roll_is_instant_death_and_is_saved_before_the_rest(scene):
    target = shoot(scene, gun("Assault 2, Murderous Strike (5+)"), unarmoured(2, W=3), wound=[4, 5])

    assert (sorted(target.wounds), scene.offered("The Wound Pool")) == ([0, 2], [])


@pytest.mark.parametrize(("kind", "left"), [("Daemon", 0), ("Infantry", 2)])
def test_a_force_weapon_is_instant_death_to_a_daemon(scene, kind, left):
    assert shoot(scene, gun("Assault 1, Force"), unarmoured(W=3, kind=kind), wound=[6]).wounds == [left]


@pytest.mark.rule("hh2.special.brutal")
def test_a_brutal_wound_is_saved_several_times(scene):
    target = shoot(scene, gun("Assault 1, Brutal (3)"), squad(W=3), wound=[4], save=[1, 3, 1])

    assert target.wounds == [1]


@pytest.mark.rule("hh2.special.brutal")
def test_brutal_wounds_do_not_spill_over(scene):
    assert len(shoot(scene, gun("Assault 1, Brutal (3)"), unarmoured(3), wound=[4])) == 2


@pytest.mark.rule("hh2.special.brutal", "hh2.special.fleshbane")
@pytest.mark.parametrize("rule", ["Brutal (3)", "Fleshbane"])
def test_brutal_and_fleshbane_do_nothing_more_to_a_vehicle(scene, rule):
    firer, tank = scene.face_off(squad(1, gun(f"Assault 2, {rule}", s=6)), vehicle(), inches=10)

    scene.dice(hit=[3, 3], penetration=[3, 4]).shoot(firer, tank)

    assert tank.wounds == [2]
