import pytest

from tests.rulesets.wh40k8.attacks.firing import attack, uses_of
from tests.rulesets.wh40k8.scene import MATCHED_PLAY, OPEN_PLAY
from tests.rulesets.wh40k8.troops import BOLTGUN, blade, gun, squad, together
from wartable.dice import Dice
from wartable.engine.events import Rolled, WeaponUsed
from wartable.rulesets.wh40k8.attacks.numbers import extra_blows
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.terms import ADVANCED, Fact

EVERY_FACE = [1, 2, 3, 4, 5, 6]
MARINES = ("ADEPTUS ASTARTES", "INFANTRY")


def passed(scene, purpose):
    return sum(roll.passed for roll in scene.events(Rolled, purpose=purpose))


def six_shots(scene, *abilities, hits, kind="Assault", facts=(), target=(), rerolled=(), **profile):
    """One of each face to hit. No hit wounds."""
    firer, target = scene.face_off(squad(1, gun(f"{kind} 6", *abilities), **profile), squad(rules=target), inches=9)
    scene.dice(hit=[*EVERY_FACE, *rerolled], wound=[1] * hits)
    attack(scene, firer, target, *facts)
    return passed(scene, "hit")


@pytest.mark.rule("wh40k8.shooting.hit-roll")
@pytest.mark.parametrize(
    ("skill", "abilities", "hits"),
    [
        (3, [], 4),
        (2, ["Hit modifier (+2)"], 5),
        (5, ["Hit modifier (-1)"], 1),
        (5, ["Hit modifier (-2)"], 0),
        (5, ["Hit modifier (-2)", "Always hits on (6)"], 1),
        (2, ["Hit modifier (-2)", "Hits on (5+)"], 2),
    ],
)
def test_a_one_always_misses_and_a_six_may(scene, skill, abilities, hits):
    assert six_shots(scene, *abilities, BS=skill, hits=hits) == hits


@pytest.mark.rule("wh40k8.shooting.hit-roll")
def test_the_modifiers_of_the_model_its_weapon_and_its_target_add_up(scene):
    worse = "Hit modifier (-1)"

    assert six_shots(scene, worse, rules=[worse], target=["To be hit (-1), when shooting"], hits=1) == 1


@pytest.mark.parametrize(
    ("kind", "fact", "abilities", "hits"),
    [
        ("Heavy", Fact.MOVED, [], 3),
        ("Heavy", Fact.MOVED, ["No Heavy penalty"], 4),
        ("Assault", Fact.MOVED, [], 4),
        ("Assault", Fact.ADVANCED, [], 3),
        ("Assault", Fact.ADVANCED, ["No Assault penalty"], 4),
    ],
)
def test_heavy_weapons_suffer_for_moving_and_assault_weapons_for_advancing(scene, kind, fact, abilities, hits):
    assert six_shots(scene, *abilities, kind=kind, facts=[fact], hits=hits) == hits


def test_only_the_models_that_moved_fire_heavy_weapons_at_a_penalty(scene):
    firers, target = scene.face_off(squad(2, gun("Heavy 1"), gun("Assault 1")), squad(), inches=9)
    scene.battle.count_as_moved(firers.models[1:])
    scene.battle.give(firers.unit, ADVANCED)
    scene.dice(hit=[1] * 4)

    attack(scene, firers, target)

    assert [(len(roll.faces), roll.because) for roll in scene.events(Rolled)] == [
        (1, ()),
        (2, ("Assault",)),
        (1, ("Heavy",)),
    ]


@pytest.mark.parametrize(
    ("abilities", "hits"),
    [(["Hit modifier (+2)"], 1), (["Hit modifier (-2)"], 1), (["Overwatch hits on (5+)"], 2)],
)
def test_overwatch_needs_a_natural_six(scene, abilities, hits):
    assert six_shots(scene, *abilities, facts=[Fact.OVERWATCH], hits=hits) == hits


@pytest.mark.rule("wh40k8.core.re-rolls")
@pytest.mark.parametrize(
    ("abilities", "picked_up"),
    [
        (["Re-roll hits (failed)", "Hit modifier (-1)"], [1, 2]),
        (["Re-roll hits (failed)", "Hit modifier (+1)"], [1]),
        (["Re-roll hits (any)", "Hit modifier (-1)"], [1, 2, 3]),
        (["Re-roll hits (1)", "Hit modifier (-1)"], [1]),
        (["Re-roll hits (1)", "Re-roll hits (failed)"], [1, 2]),
    ],
)
def test_dice_are_re_rolled_before_modifiers_and_only_once(scene, abilities, picked_up):
    hits = 4 + ("Hit modifier (+1)" in abilities) - ("Hit modifier (-1)" in abilities)

    six_shots(scene, *abilities, hits=hits, rerolled=[1] * len(picked_up))

    assert [at + 1 for at, _ in scene.events(Rolled)[0].rerolls] == picked_up


@pytest.mark.parametrize(("trigger", "extra"), [("6+", 2), ("unmodified 6", 1)])
def test_a_trigger_reads_the_modified_roll_unless_it_says_not(scene, trigger, extra):
    six_shots(scene, f"On hit ({trigger}: 1 extra hit)", "Hit modifier (+1)", hits=5 + extra)

    assert sum(len(roll.faces) for roll in scene.events(Rolled, purpose="wound")) == 5 + extra


def test_an_extra_attack_brings_no_more(scene):
    assert six_shots(scene, "On hit (6+: 1 extra attack)", rerolled=[6], hits=5) == 5


@pytest.mark.rule("wh40k8.shooting.wound-roll")
@pytest.mark.parametrize(
    ("strength", "toughness", "abilities", "wounds"),
    [
        (8, 4, [], 5),
        (7, 4, [], 4),
        (4, 4, [], 3),
        (4, 7, [], 2),
        (4, 8, [], 1),
        (4, 8, ["Wound modifier (-1)"], 0),
        (8, 4, ["Wound modifier (+1)"], 5),
        (8, 4, ["Wounds on (4+)"], 3),
        (4, 4, ["Strength modifier (+1)"], 4),
    ],
)
def test_the_wound_chart(scene, strength, toughness, abilities, wounds):
    weapon = gun("Assault 6", "Auto-hit", *abilities, s=strength)
    firer, target = scene.face_off(squad(1, weapon), squad(W=9, T=toughness, Sv="-"), inches=9)
    scene.dice(wound=EVERY_FACE)

    attack(scene, firer, target)

    assert target.wounds == [9 - wounds]


@pytest.mark.rule("wh40k8.shooting.wound-roll")
def test_a_melee_weapon_multiplies_the_wielders_strength_against_the_toughness_of_most(scene):
    fighter, target = scene.face_off(squad(1, blade(times=2), S=3), together(squad(T=7), squad(2, T=3)), inches=0.5)
    scene.dice(hit=[3], wound=[1])

    attack(scene, fighter, target)

    assert scene.events(Rolled, purpose="wound")[0].need == 2


def test_a_roll_that_fails_to_wound_may_yet_inflict_mortal_wounds(scene):
    haywire = gun("Assault 3", "Auto-hit", "On wound (4-5: 1 mortal wound); On wound (6+: D3 mortal wounds)")
    firer, target = scene.face_off(squad(1, haywire), squad(T=8, W=9), inches=9)
    scene.dice(wound=[3, 4, 6], save=[6], damage=[6])

    attack(scene, firer, target)

    assert target.wounds == [5]


def test_each_model_rolls_its_own_strength_and_shots(scene):
    firers, target = scene.face_off(squad(2, gun("Assault D3", "Auto-hit", s="2D6")), squad(), inches=9)
    scene.dice(strength=[1, 1, 4, 4], shots=[1, 4], wound=[1] * 3)

    attack(scene, firers, target)

    assert [(len(roll.faces), roll.need) for roll in scene.events(Rolled, purpose="wound")] == [(1, 6), (2, 2)]


@pytest.mark.parametrize(
    ("abilities", "hit", "wounds"),
    [
        (["Overheats (slain)"], [2, 2, 2, 1], [3, 0]),
        (["Overheats (slain)", "Hit modifier (-1)"], [2, 3, 3, 3], [0, 3]),
        (["Overheats (slain)", "Hit modifier (-2)"], [4, 4, 4, 1], [3, 0]),
        (["Overheats (slain)", "Hit modifier (+1)"], [1, 1, 1, 1], [3, 3]),
        (["Overheats (unmodified 1: slain)", "Hit modifier (-1)"], [2, 2, 1, 2], [3, 0]),
        (["Overheats (slain)", "Re-roll hits (1)"], [1, 2, 2, 2, 2], [3, 3]),
        (["Overheats (1 mortal wound)"], [1, 1, 1, 2], [1, 2]),
        (["Overheats once (1 mortal wound)"], [1, 1, 1, 2], [2, 2]),
    ],
)
def test_a_weapon_overheats_on_a_roll_that_ends_as_1_or_less(scene, abilities, hit, wounds):
    firers, target = scene.face_off(squad(2, gun("Assault 2", *abilities), W=3), squad(), inches=9)
    scene.dice(hit=hit)

    attack(scene, firers, target)

    assert firers.wounds == wounds


def test_once_the_target_is_gone_only_weapons_that_may_overheat_still_roll(scene):
    guns = gun("Assault 1", "Auto-hit", ap=-4), BOLTGUN, gun("Heavy 2", "Overheats (slain)")
    firer, target = scene.face_off(squad(1, *guns), squad(), inches=9)
    scene.dice(wound=[6], hit=[6, 1])

    attack(scene, firer, target)

    assert (len(firer), len(target)) == (0, 0)


@pytest.mark.rule("wh40k8.matched-play.bolter-discipline")
@pytest.mark.parametrize(
    ("mission", "keywords", "weapon", "one_moved", "facts", "shots"),
    [
        (MATCHED_PLAY, MARINES, BOLTGUN, False, [], 2),
        (MATCHED_PLAY, MARINES, BOLTGUN, False, [Fact.HALF_RANGE], 2),
        (MATCHED_PLAY, MARINES, BOLTGUN, True, [], 1),
        (MATCHED_PLAY, MARINES, BOLTGUN, True, [Fact.HALF_RANGE], 2),
        (MATCHED_PLAY, ["HERETIC ASTARTES", "TERMINATOR"], BOLTGUN, True, [], 2),
        (MATCHED_PLAY, ["FALLEN", "VEHICLE"], BOLTGUN, False, [], 1),
        (MATCHED_PLAY, MARINES, gun("Rapid Fire 1", name="Plasma gun"), False, [], 1),
        (MATCHED_PLAY, MARINES, gun("Heavy 3", name="Heavy bolter"), False, [], 3),
        (MATCHED_PLAY, ["INFANTRY"], BOLTGUN, False, [], 1),
        (OPEN_PLAY, MARINES, BOLTGUN, False, [], 1),
    ],
)
def test_bolter_discipline(scene, mission, keywords, weapon, one_moved, facts, shots):
    firers, target = scene.face_off(squad(2, weapon, keywords=keywords), squad(), inches=20, mission=mission)
    scene.battle.count_as_moved(firers.models[1:] if one_moved else ())

    assert uses_of(firers, target, *facts)[0].attacks == Dice(plus=shots)


def test_the_log_names_the_rules_behind_the_number_of_attacks(scene):
    weapon = blade("Hit rolls per attack (2)", "Extra attacks (1)")
    fighter, target = scene.face_off(squad(1, weapon, A=2), squad(), inches=0.5)
    scene.dice(hit=[1] * 4)

    attack(scene, fighter, target)

    assert extra_blows(scene.battle, 0, weapon.modes[0], frozenset()) == 1
    assert [(used.attacks, used.melee, len(used.because)) for used in scene.events(WeaponUsed)] == [(4, True, 2)]


@pytest.mark.parametrize(("damage", "is_weighed"), [(1, False), (6, True)])
def test_a_bot_is_asked_about_a_command_re_roll_only_where_much_is_at_stake(scene, damage, is_weighed):
    weapon = gun("Heavy 1", "Auto-hit", ap=-4, d=damage)
    firer, tank = scene.face_off(squad(1, weapon), squad(W=10), inches=9, command_points=(3, 0))
    scene.dice(wound=[1])

    attack(scene, firer, tank)

    (asked,) = scene.asked
    assert asked.routine is not is_weighed
    assert asked.rule == f"Command Re-roll: {'important attacks' if is_weighed else 'wound rolls'}"
    assert not is_weighed or asked.options[1].forecast().inflicted == pytest.approx(3)


@pytest.mark.parametrize(
    "phrase",
    [
        *("Invulnerable save (1+)", "Re-roll hits (2)", "Hit modifier (1)", "Damage (0)", "Shots (99D6)"),
        *("On wound (6+: 1 extra hit)", "On hit (6+: AP -4 and glory)", "Overheats (many mortal wounds)"),
    ],
)
def test_a_phrase_with_a_senseless_argument_is_not_applied(phrase):
    assert not ABILITIES.is_applied(phrase)
