import pytest

from tests.rulesets.hh2.manoeuvres import (
    blows,
    lock,
    melee,
    needed,
    ruin,
    sacrifice,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, BOLTER, blade, gun, squad
from wartable.engine import events
from wartable.engine.answers import Shared
from wartable.rulesets.hh2.shooting.phase import targets

DUMMY = squad(A=0, rules=["Fearless"])
"""An enemy that neither strikes back nor flees."""
SWORD = blade(name="Sword")
FIST = blade("Specialist Weapon", s="x2", ap=2, name="Fist")


def attacks_of(scene, troops, count, weapon=None):
    """Fight, with dice for so many attacks, and return how many were made."""
    melee(scene, troops, DUMMY)
    if weapon is not None:
        scene.answer("More than One Weapon", Shared(weapon))
    scene.dice(hit=[1] * count).fight()
    return sum(attacks for _, _, attacks in blows(scene))


@pytest.mark.rule("hh2.assault.number-of-attacks")
def test_a_charge_gives_one_more_attack_for_one_turn(scene):
    unit, enemy = scene.face_off(squad(A=2), squad(I=3), inches=2)
    scene.dice(charge=[1, 1]).charge(unit, enemy)

    scene.dice(hit=[1] * 4).fight()
    scene.next_turn()
    scene.dice(hit=[1] * 3).fight()

    assert [attacks for _, _, attacks in blows(scene)] == [3, 1, 2, 1]


@pytest.mark.rule("hh2.assault.number-of-attacks", "hh2.weapon-type.melee")
@pytest.mark.parametrize(
    ("arms", "attacks"),
    [
        pytest.param((), 1, id="unarmed"),
        pytest.param((BOLTER, SWORD), 1, id="bolter and sword"),
        pytest.param((BOLTER, BOLT_PISTOL), 1, id="bolter and pistol"),
        pytest.param((SWORD, BOLT_PISTOL), 2, id="sword and pistol"),
        pytest.param((SWORD, blade(name="Knife"), BOLT_PISTOL), 2, id="three weapons"),
    ],
)
def test_two_weapons_give_one_more_attack(scene, arms, attacks):
    assert attacks_of(scene, squad(1, *arms), attacks) == attacks


@pytest.mark.rule("hh2.special.two-handed")
def test_a_two_handed_weapon_gives_no_attack_for_a_second_weapon(scene):
    assert attacks_of(scene, squad(1, blade("Two-handed"), BOLT_PISTOL), 1, weapon=(1, 0)) == 1


@pytest.mark.rule("hh2.special.specialist-weapon")
@pytest.mark.parametrize(
    ("other", "weapon", "attacks"),
    [(SWORD, (1, 0), 1), (blade("Specialist Weapon"), (1, 0), 2), (SWORD, (0, 1), 2)],
    ids=["beside a plain weapon", "beside another", "not in use"],
)
def test_a_specialist_weapon_pairs_only_with_another(scene, other, weapon, attacks):
    assert attacks_of(scene, squad(1, FIST, other), attacks, weapon) == attacks


@pytest.mark.rule("hh2.special.unwieldy")
@pytest.mark.parametrize(("kind", "step"), [("Infantry", 1), ("Dreadnought", 4), ("Infantry (Monstrous)", 4)])
def test_an_unwieldy_weapon_piles_in_and_strikes_last(scene, kind, step):
    unit, enemy = scene.muster([squad(A=0, I=2, kind=kind) + squad(1, blade("Unwieldy"), kind=kind)], [squad(I=3)])
    scene.line_up(unit, 20)
    scene.line_up(enemy, 21)
    lock(scene, unit, enemy)

    scene.dice(hit=[1, 1]).fight()

    assert (unit.id, step, 1) in blows(scene)
    assert isinstance(scene.events((events.Moved, events.WeaponUsed))[0], events.Moved) is (step == 4)


@pytest.mark.rule("hh2.weapon-type.melee")
def test_a_pistol_strikes_as_a_plain_close_combat_weapon(scene):
    melee(scene, squad(1, gun("Pistol 1, Shred", s=8, ap=1)), DUMMY)

    scene.dice(hit=[4], wound=[4], save=[3]).fight()

    assert (needed(scene, "wound"), needed(scene, "save")) == ([4], [3])


@pytest.mark.rule("hh2.weapon-type.melee")
def test_each_model_attacks_with_the_one_weapon_that_its_player_picks(scene):
    melee(scene, squad(2, SWORD, blade(s="+2", name="Maul")), DUMMY)
    scene.answer("More than One Weapon", Shared((1, 1)))

    scene.dice(hit=[4, 1, 4, 1], wound=[1, 1]).fight()

    assert [each.weapon for each in scene.events(events.WeaponUsed)] == ["Sword", "Maul"]
    assert needed(scene, "wound") == [4, 2]


@pytest.mark.rule("hh2.weapon-type.melee")
def test_a_melee_weapon_cannot_shoot(scene):
    unit, _ = scene.face_off(squad(1, SWORD), squad(), inches=1)

    assert targets(scene.battle, unit.unit) == []


@pytest.mark.rule("hh2.assault.roll-to-hit")
@pytest.mark.parametrize(
    ("attacker", "defender", "need"), [(4, 2, 2), (5, 3, 3), (4, 3, 3), (4, 4, 4), (4, 5, 5), (4, 7, 5), (4, 8, 6)]
)
def test_weapon_skills_are_compared(scene, attacker, defender, need):
    melee(scene, squad(WS=attacker, A=2), squad(WS=defender, A=0))

    scene.dice(hit=[need - 1, need], wound=[1]).fight()

    assert needed(scene, "hit") == [need]


@pytest.mark.rule("hh2.assault.roll-to-hit", "hh2.assault.roll-to-wound")
@pytest.mark.parametrize(("others", "need"), [(1, 5), (2, 3)], ids=["tied", "outnumbered"])
def test_the_majority_weapon_skill_and_toughness_are_used_and_the_higher_in_a_tie(scene, others, need):
    melee(scene, squad(I=3), squad(WS=5, T=5, A=0) + squad(others, WS=3, T=3, A=0))

    scene.dice(hit=[6], wound=[1]).fight()

    assert (needed(scene, "hit"), needed(scene, "wound")) == ([need], [need])


@pytest.mark.rule("hh2.assault.roll-to-hit", "hh2.assault.roll-to-wound")
def test_only_engaged_models_count_towards_the_majority(scene):
    unit, enemy = scene.muster([squad(I=5)], [squad(WS=5, T=5, A=0) + squad(2, WS=3, T=3, A=0)])
    scene.place(unit, (20, 20))
    scene.place(enemy, (21, 20), (25, 20), (26, 20))
    lock(scene, unit, enemy)

    scene.dice(hit=[6], wound=[1]).fight()

    assert (needed(scene, "hit"), needed(scene, "wound")) == ([5], [5])


@pytest.mark.rule("hh2.assault.roll-to-wound")
@pytest.mark.parametrize(
    ("strength", "toughness", "need"), [("User", 4, 4), ("User", 7, 6), ("+1", 4, 3), ("x2", 8, 4), (6, 4, 2)]
)
def test_the_wielders_strength_is_changed_by_its_weapon(scene, strength, toughness, need):
    melee(scene, squad(1, blade(s=strength)), squad(T=toughness, A=0))

    scene.dice(hit=[6], wound=[need - 1]).fight()

    assert needed(scene, "wound") == [need]


@pytest.mark.rule("hh2.assault.allocate-wounds")
def test_neither_cover_nor_shrouding_helps_in_melee(scene):
    target = squad(A=0, rules=["Shrouded (2+)"])
    _, enemy = melee(scene, squad(1, blade(ap=3)), target, terrain=[ruin(15, 15, 25, 25)])

    scene.dice(hit=[4], wound=[4]).fight()

    assert len(enemy) == 0


@pytest.mark.rule("hh2.assault.allocate-wounds")
def test_an_invulnerable_save_and_feel_no_pain_do(scene):
    _, enemy = melee(scene, squad(1, blade(ap=3)), squad(A=0, rules=["Iron Halo", "Feel No Pain (5+)"]))

    scene.dice(hit=[4], wound=[4], save=[3], mitigation=[5]).fight()

    assert (len(enemy), needed(scene, "save")) == (1, [4])


@pytest.mark.rule("hh2.assault.allocate-wounds")
def test_wounds_are_lost_once_no_engaged_model_is_left(scene):
    unit, enemy = scene.muster([squad(A=3, I=5)], [squad(3, Sv="-", A=0, rules=["Fearless"])])
    scene.place(unit, (20, 20))
    scene.place(enemy, (21, 20), (23, 20), (25, 20))
    lock(scene, unit, enemy)

    sacrifice(scene, enemy.models[1])
    scene.dice(hit=[4] * 3, wound=[4] * 3).fight()

    assert enemy.wounds == [0, 0, 1]


@pytest.mark.rule("hh2.assault.allocate-wounds")
@pytest.mark.parametrize(("kind", "wounds"), [("Infantry", [1, 3]), ("Infantry (Character)", [2, 2])])
def test_a_wounded_model_takes_the_next_wound_unless_it_is_a_character(scene, kind, wounds):
    hardy = {"W": 3, "Sv": "-", "A": 0, "rules": ["Fearless"]}
    _, enemy = melee(scene, squad(), squad(kind=kind, **hardy) + squad(**hardy))
    scene.battle.models[enemy.models[0]].wounds = 2

    scene.dice(hit=[4], wound=[4]).fight()

    assert enemy.wounds == wounds


@pytest.mark.rule("hh2.assault.allocate-wounds")
def test_the_defender_orders_the_wound_pools(scene):
    attackers = squad(1, SWORD) + squad(1, blade(ap=2, name="Axe"))
    _, enemy = melee(scene, attackers, DUMMY)

    scene.answer("The Wound Pool", "AP 2").dice(hit=[4, 4], wound=[4, 4]).fight()

    assert (len(enemy), needed(scene, "save")) == (0, [])
