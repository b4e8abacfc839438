"""Armour Penetration rolls, and the rules that change them."""

import pytest

from tests.rulesets.hh2.firing_range import flamer, needed, saves
from tests.rulesets.hh2.harm.gunnery_range import fire, gunner, statuses, tank, totals
from tests.rulesets.hh2.troops import blade, squad
from wartable.engine.events import NotApplied
from wartable.rulesets.hh2.attack_data import blow, shot
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.forecasts import IN_GENERAL, harm
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.vehicles.damage_terms import HITS_SUFFERED
from wartable.rulesets.hh2.vehicles.terms import MOVED_LAST_TURN


def weapon_of(scene, piece):
    return scene.battle.profiles[piece.models[0]].weapons[0].modes[0]


@pytest.mark.rule("hh2.vehicle.armour-penetration-rolls", "hh2.vehicle.resolving-damage")
@pytest.mark.parametrize(("die", "table", "hull_points", "worth"), [(3, [], 3, None), (4, [], 2, 1), (5, [1], 2, 2)])
def test_less_does_nothing_equal_glances_and_more_penetrates(scene, die, table, hull_points, worth):
    target = fire(scene, gunner(), tank(), penetration=[die], damage_table=table)

    assert target.wounds == [hull_points]
    assert statuses(scene, target) == ({"Crew Shaken"} if table else set())
    assert HITS_SUFFERED.of(target.unit) == worth


@pytest.mark.rule("hh2.vehicle.armour-penetration-rolls")
def test_a_natural_1_can_penetrate(scene):
    assert fire(scene, gunner(s=10), tank(armour=10), penetration=[1], damage_table=[1]).wounds == [2]


@pytest.mark.rule("hh2.vehicle.armour-penetration-rolls")
@pytest.mark.parametrize(("facing", "armour"), [(Stat.FRONT, 14), (Stat.SIDE, 12), (Stat.REAR, 10)])
def test_the_roll_is_against_the_facing_that_is_hit(scene, facing, armour):
    firer, target = scene.face_off(gunner(), tank(Front=14, Rear=10), inches=10)
    foe = Foe.of(scene.battle, target.models, facing=facing)

    assert shot(scene.battle, firer.models[0], weapon_of(scene, firer), foe, frozenset()).to_wound.need == armour


@pytest.mark.parametrize("rule", ["Fleshbane", "Poisoned (2+)", "Instant Death", "Graviton Pulse"])
def test_rules_that_wound_do_nothing_to_armour(scene, rule):
    assert fire(scene, gunner(f"Assault 1, {rule}", s=4), tank()).wounds == [3]
    assert scene.events(NotApplied, rule="Armour Penetration")


@pytest.mark.parametrize("rule", ["Brutal (3)", "Instant Death", "Deflagrate"])
def test_a_glance_takes_one_hull_point_whatever_it_would_do_to_flesh(scene, rule):
    assert fire(scene, gunner(f"Assault 1, {rule}"), tank(), penetration=[4]).wounds == [2]


def test_ordnance_keeps_the_higher_of_two_dice(scene):
    assert fire(scene, gunner("Ordnance 1"), tank(), penetration=[1, 4]).wounds == [2]


@pytest.mark.rule("hh2.weapon-type.destroyer")
def test_a_destroyer_adds_the_best_two_of_three_dice_and_takes_d3_hull_points(scene):
    target = fire(scene, gunner("Destroyer 1"), tank(armour=14, HP=5), penetration=[2, 1, 4], damage=[5])

    assert target.wounds == [2]


@pytest.mark.rule("hh2.special.armourbane")
@pytest.mark.parametrize(
    ("form", "inches", "dice"),
    [("", 20, [2, 2]), ("(Ranged)", 20, [2, 2]), ("(Melee)", 5, [4]), ("(Melta)", 10, [2, 2]), ("(Melta)", 14, [4])],
)
def test_armourbane_adds_a_die_when_its_form_allows(scene, form, inches, dice):
    target = fire(scene, gunner(f"Assault 1, Armourbane {form}"), tank(), inches=inches, penetration=dice)

    assert target.wounds == [2]


@pytest.mark.rule("hh2.special.armourbane")
@pytest.mark.parametrize(("kind", "dice", "left"), [("Dreadnought", [1, 6], 4), ("Infantry", [1], 5)])
def test_armourbane_re_rolls_wounds_on_machines(scene, kind, dice, left):
    target = fire(scene, gunner("Assault 1, Armourbane", s=6, ap=2), squad(kind=kind, W=5, T=6), wound=dice)

    assert target.wounds == [left]


@pytest.mark.rule("hh2.special.sunder")
def test_sunder_re_rolls_a_failure(scene):
    assert fire(scene, gunner("Assault 1, Sunder"), tank(), penetration=[1, 4]).wounds == [2]
    assert not scene.offered("Sunder")


@pytest.mark.rule("hh2.special.sunder")
def test_sunder_may_gamble_a_glance_and_must_keep_the_second_roll(scene):
    scene.answer("Sunder", "Re-roll")

    assert fire(scene, gunner("Assault 1, Sunder"), tank(), penetration=[4, 1]).wounds == [3]


def test_rending_adds_a_d3_and_keeps_its_own_ap(scene):
    firer = gunner("Assault 1, Rending (5+)", s=6)
    fire(scene, firer, tank(), penetration=[5], penetration_bonus=[3], damage_table=[2])

    assert (totals(scene, "penetration"), totals(scene, "damage table")) == ([13], [2])


@pytest.mark.rule("hh2.special.lance")
@pytest.mark.parametrize(("armour", "counted"), [(14, 12), (11, 11)])
def test_a_lance_counts_no_armour_as_more_than_12(scene, armour, counted):
    fire(scene, gunner("Assault 1, Lance"), tank(armour=armour), penetration=[1])

    assert needed(scene, "penetration") == [counted]


@pytest.mark.rule("hh2.special.exoshock")
@pytest.mark.parametrize(("dice", "table", "left"), [([5, 4], [1, 1], 1), ([5, 3], [1], 2), ([4], [], 2)])
def test_exoshock_may_follow_a_penetration_with_one_more(scene, dice, table, left):
    target = fire(scene, gunner("Assault 1, Exoshock (4+)"), tank(), penetration=dice, damage_table=table)

    assert target.wounds == [left]


@pytest.mark.rule("hh2.special.haywire")
def test_haywire_ignores_armour_values(scene):
    firer = gunner("Assault 3, Haywire", s=1, ap=1)
    target = fire(scene, firer, tank(armour=14), hit=[6] * 3, penetration=[1, 2, 6], damage_table=[3])

    assert (target.wounds, totals(scene, "damage table")) == ([1], [3])


@pytest.mark.rule("hh2.special.haywire")
def test_haywire_leaves_a_dreadnought_its_invulnerable_save_except_on_a_6(scene):
    dreadnought = squad(kind="Dreadnought", T=8, W=6, Sv="2+", rules=["Refractor Field"])
    target = fire(scene, gunner("Assault 3, Haywire", s=1), dreadnought, hit=[6] * 3, wound=[1, 2, 6], save=[4])

    assert (target.wounds, [need for _, need in saves(scene)]) == ([4], [5])


def test_a_twin_linked_template_re_rolls_penetration(scene):
    firer = squad(1, flamer("Assault 1, Twin-linked", s=6))

    assert fire(scene, firer, tank(), inches=2, hit=[], penetration=[1, 6]).wounds == [2]


def test_shrouded_stops_a_hit_on_armour_and_feel_no_pain_does_not(scene):
    target = tank(rules=["Shrouded (5+)", "Feel No Pain (2+)"])

    assert fire(scene, gunner("Assault 2"), target, hit=[6, 6], penetration=[4, 4], mitigation=[5, 4]).wounds == [2]


@pytest.mark.rule("hh2.wargear.flare-shield")
@pytest.mark.parametrize(
    ("kind", "facing", "strength"),
    [
        ("Heavy 1", Stat.FRONT, 7),
        ("Heavy 1, Blast", Stat.FRONT, 6),
        ("Destroyer 1", Stat.FRONT, 8),
        ("Heavy 1", Stat.SIDE, 8),
    ],
)
def test_a_flare_shield_weakens_shots_on_the_front(scene, kind, facing, strength):
    firer, target = scene.face_off(gunner(kind), tank(rules=["Flare Shield"]), inches=10)
    foe = Foe.of(scene.battle, target.models, facing=facing)

    assert shot(scene.battle, firer.models[0], weapon_of(scene, firer), foe, frozenset()).to_wound.modifier == strength


@pytest.mark.rule("hh2.special.void-shields")
def test_void_shields_take_hits_at_armour_12_until_they_collapse(scene):
    target = tank(armour=14, rules=["Void Shields (1)"])

    assert fire(scene, gunner("Assault 4"), target, hit=[6] * 4, penetration=[3, 4, 4, 6]).wounds == [2]
    assert needed(scene, "penetration") == [12, 12, 14]


@pytest.mark.rule("hh2.special.void-shields")
def test_a_destroyer_hit_collapses_a_shield_without_a_roll(scene):
    target = tank(armour=14, rules=["Void Shields (2)"])

    assert fire(scene, gunner("Destroyer 3"), target, hit=[6] * 3, penetration=[1, 1, 1]).wounds == [3]


@pytest.mark.parametrize(("moved", "need"), [(0, 2), (1, 5)])
def test_a_vehicle_that_moved_is_harder_to_strike(scene, moved, need):
    fighter, target = scene.face_off(squad(1, blade()), tank(rules=["Void Shields (1)"]), inches=0)
    scene.battle.note(scene.battle.models[target.models[0]], MOVED_LAST_TURN, moved)
    foe = Foe.of(scene.battle, target.models)
    attack = blow(scene.battle, fighter.models[0], weapon_of(scene, fighter), foe, frozenset(), 1)

    assert (attack.to_hit.need, attack.to_wound.impact) == (need, None)


def test_the_forecast_counts_explosions(scene):
    """BS5, S8 with two dice against 14, AP1: 5/6 hit; 5/36 glance and 21/36 penetrate; a third of those explode."""
    firer, target = scene.face_off(gunner("Assault 1, Armourbane", ap=1, BS=5), tank(armour=14, HP=4), inches=6)
    battle, model, weapon = scene.battle, firer.models[0], weapon_of(scene, firer)
    attack = shot(battle, model, weapon, Foe.of(battle, target.models, IN_GENERAL), IN_GENERAL | {Fact.HALF_RANGE})

    assert harm(battle, model, weapon, attack, target.unit) == pytest.approx(5 / 6 * (5 + 21 * 2) / 36 * 10 / 4)
