import pytest

from tests.rulesets.wh40k8.attacks.firing import attack
from tests.rulesets.wh40k8.troops import BOLTGUN, blade, gun, squad, together
from wartable.engine.answers import Picked
from wartable.engine.events import NotApplied, Rolled
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.terms import Fact


def wounded(scene, target, wounds, *abilities, facts=(), **profile):
    """The target, after so many wounds from one gun."""
    firer, target = scene.face_off(
        squad(1, gun(f"Assault {wounds}", "Auto-hit", *abilities, **profile)), target, inches=9
    )
    scene.dice(wound=[6] * wounds)
    attack(scene, firer, target, *facts)
    return target


@pytest.mark.rule("wh40k8.shooting.saving-throw")
@pytest.mark.parametrize(
    ("save", "ap", "facts", "rolled", "left"),
    [
        (3, 0, (), [2, 3], 2),
        (3, -2, (), [4, 5], 2),
        (3, -2, [Fact.IN_COVER], [3, 4], 2),
        (2, 0, [Fact.IN_COVER], [1, 2], 2),
        (5, -2, (), [], 1),
        (7, 0, (), [], 1),
        (7, 0, [Fact.IN_COVER], [5, 6], 2),
        ("-", 0, [Fact.IN_COVER], [], 1),
    ],
)
def test_a_save_is_modified_by_ap_and_cover_and_neither_a_one_nor_a_six_is_enough(scene, save, ap, facts, rolled, left):
    scene.dice(save=rolled)

    assert len(wounded(scene, squad(3, Sv=save), 2, ap=ap, facts=facts)) == left


@pytest.mark.rule("wh40k8.shooting.saving-throw")
def test_cover_is_no_help_in_melee(scene):
    fighter, target = scene.face_off(squad(1, blade()), squad(), inches=0.5)
    scene.dice(hit=[3], wound=[4], save=[2])

    attack(scene, fighter, target, Fact.IN_COVER)

    assert not len(target)


@pytest.mark.rule("wh40k8.shooting.invulnerable-saves")
@pytest.mark.parametrize(("ap", "used", "rolled"), [(0, "Save", [1, 2]), (-4, "Invulnerable save", [3, 4])])
def test_the_best_one_save_is_used_and_an_invulnerable_one_is_never_modified(scene, ap, used, rolled):
    target = squad(2, rules=["Invulnerable save (5+)", "Invulnerable save (4+)"])
    scene.dice(save=rolled)

    assert len(wounded(scene, target, 2, ap=ap, facts=[Fact.IN_COVER])) == 1
    assert [roll.rule for roll in scene.events(Rolled, purpose="save")] == [used]


def test_the_log_says_why_a_protection_fails(scene):
    target, abilities = squad(rules=["Invulnerable save (4+)"]), ["Ignores invulnerable saves", "Ignores cover"]

    assert not len(wounded(scene, target, 1, *abilities, ap=-4, facts=[Fact.IN_COVER]))
    assert [event.rule for event in scene.events(NotApplied)] == ["Cover", "Invulnerable save", "Save"]


@pytest.mark.rule("wh40k8.shooting.inflict-damage", "wh40k8.shooting.allocate-wound")
def test_damage_goes_to_a_wounded_model_and_the_excess_is_lost(scene):
    scene.dice(damage=[2, 6, 1])

    assert sorted(wounded(scene, squad(3, W=3, Sv="-"), 3, d="D6").wounds) == [0, 2, 3]
    assert [len(decision.options) for decision in scene.asked] == [3, 2]


@pytest.mark.rule("wh40k8.shooting.allocate-wound")
def test_the_defender_chooses_who_saves_where_saves_differ(scene):
    target = together(squad(2, Sv=5), squad(1, rules=["Invulnerable save (3+)"], name="Shield"))
    scene.answer("Allocate Wound", "Shield", "Squad").dice(save=[3])

    assert sorted(wounded(scene, target, 2, ap=-4).wounds) == [0, 1, 1]
    assert [(each.player, each.routine) for each in scene.asked] == [(1, True)] * 2
    assert not scene.battle.models[3].slain


@pytest.mark.rule("wh40k8.shooting.allocate-wound")
def test_any_model_may_be_chosen(scene):
    scene.answer("Allocate Wound", lambda asked: Picked(([each.model for each in asked.options].index(2),)))

    assert wounded(scene, squad(3, Sv="-"), 1).wounds == [1, 0, 1]


def test_the_suggestion_spares_the_leader_the_special_weapon_and_the_line(scene):
    target = together(squad(1, Ld=8, Sv="-"), squad(1, gun("Heavy 1"), Sv="-"), squad(3, BOLTGUN, Sv="-"))
    firer, target = scene.muster([squad(1, gun("Assault 1", "Auto-hit"))], [target])
    scene.place(firer, (32.5, 20))
    scene.place(target, (20, 30), (22.5, 30), (25, 30), (27.5, 30), (30, 30))
    scene.dice(wound=[6])

    attack(scene, firer, target)

    assert target.wounds == [1, 1, 1, 1, 0]


@pytest.mark.rule("wh40k8.shooting.ignoring-wounds")
def test_each_point_of_damage_may_be_ignored_by_one_ability_only(scene):
    target = squad(W=4, Sv="-", rules=["Ignore wounds (6+)", "Ignore wounds (5+)"])
    scene.dice(mitigation=[5, 4, 1])

    assert wounded(scene, target, 1, d=3).wounds == [2]


@pytest.mark.rule("wh40k8.shooting.mortal-wounds")
def test_mortal_wounds_allow_no_save_and_spill_over(scene):
    _, target = scene.face_off(squad(), squad(3, W=2, Sv=2, rules=["Invulnerable save (3+)"]), inches=9)

    scene.run(inflict_mortal_wounds(scene.battle, target.unit, 3, rule="Smite"))
    assert sorted(target.wounds) == [0, 1, 2]

    scene.run(inflict_mortal_wounds(scene.battle, target.unit, 9, rule="Smite"))
    assert not len(target)


@pytest.mark.rule("wh40k8.shooting.mortal-wounds", "wh40k8.shooting.ignoring-wounds")
def test_mortal_wounds_may_be_ignored(scene):
    _, target = scene.face_off(squad(), squad(3, rules=["Ignore wounds (5+), against mortal wounds"]), inches=9)
    scene.dice(mitigation=[5, 1, 6])

    scene.run(inflict_mortal_wounds(scene.battle, target.unit, 3, rule="Smite"))

    assert len(target) == 2


@pytest.mark.rule("wh40k8.shooting.mortal-wounds")
def test_a_mortal_wound_in_addition_is_suffered_though_the_save_is_made(scene):
    scene.dice(save=[6])

    assert len(wounded(scene, squad(3), 1, "On wound (6+: 2 mortal wounds)")) == 1


@pytest.mark.parametrize(
    ("ability", "guard", "rolled", "lost"),
    [
        ("Best of two damage dice", (), [5, 2], 5),
        ("Least damage (3)", (), [1], 3),
        ("Re-roll damage", (), [3, 2], 2),
        ("Re-roll damage", (), [4], 4),
        ("Damage (2)", (), [], 2),
        ("Damage modifier (+1)", ["Halve damage"], [5], 4),
        ("Ignores cover", ["Reduce damage (1)"], [1], 1),
        ("Ignores cover", ["Reduce damage (1)"], [4], 3),
    ],
)
def test_abilities_change_the_damage(scene, ability, guard, rolled, lost):
    scene.dice(damage=rolled)

    assert wounded(scene, squad(W=9, Sv="-", rules=guard), 1, ability, d="D6").wounds == [9 - lost]
