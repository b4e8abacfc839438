"""The special rules that act on a hit or a wound."""

import pytest

from tests.rulesets.hh2.firing_range import HIT, flamer, house_rule, needed, saves
from tests.rulesets.hh2.harm.gunnery_range import fire, gunner, statuses, tank
from tests.rulesets.hh2.troops import blade, gun, squad
from wartable.effects.vocabulary import Modify
from wartable.engine import events
from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.casualties import remove_casualties
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import LOCKED, PINNED, Act

LED_SQUAD = squad(2, Sv="-") + squad(kind="Infantry (Character)", Sv="-")


def hulk(**changes):
    return squad(**{"W": 6, "Sv": "-"} | changes)


def stat(scene, piece, name):
    return scene.battle.stat(piece.models[0], name)


def strike(scene, attacker, target, **dice):
    ours, theirs = scene.face_off(attacker, target, inches=0)
    for piece in (ours, theirs):
        scene.battle.give(piece.unit, LOCKED)
    scene.dice(**dice).fight()
    return theirs


@pytest.mark.rule("hh2.special.precision-shots")
@pytest.mark.parametrize(("die", "leader_left"), [(4, 1), (5, 0)])
def test_the_attacker_allocates_a_precision_shot(scene, die, leader_left):
    target = fire(scene, gunner("Assault 1, Precision Shots (5+)"), LED_SQUAD, hit=[die], wound=[6])

    assert target.wounds[-1] == leader_left
    assert [each.player for each in scene.asked if each.rule == "Precision"] == [0] * (1 - leader_left)


@pytest.mark.rule("hh2.special.sniper")
@pytest.mark.parametrize(("snap", "leader_left"), [(False, 0), (True, 1)])
def test_a_sniper_allocates_every_wound_but_those_of_snap_shots(scene, snap, leader_left):
    firer, target = scene.face_off(gunner("Assault 1, Sniper"), LED_SQUAD, inches=10)
    if snap:
        scene.battle.give(firer.unit, PINNED)
    scene.dice(hit=[6 if snap else 3], wound=[6]).shoot(firer, target)

    assert (len(target), target.wounds[-1]) == (2, leader_left)


@pytest.mark.rule("hh2.special.precision-strikes")
@pytest.mark.parametrize(("die", "specialist_left"), [(5, 1), (6, 0)])
def test_the_attacker_allocates_a_precision_strike(scene, die, specialist_left):
    foes = squad(2, A=0, Sv="-") + squad(A=0, Sv="-", Ld=8)
    target = strike(scene, squad(1, blade("Precision Strikes (6+)")), foes, hit=[die], wound=[6], leadership=[1, 1])

    assert (len(target), target.wounds[-1]) == (2, specialist_left)


@pytest.mark.rule("hh2.special.graviton-pulse")
@pytest.mark.parametrize(("strength", "left"), [(4, 3), (8, 5)])
def test_a_graviton_pulse_wounds_whoever_does_not_roll_under_their_strength(scene, strength, left):
    firer = gunner("Assault 4, Graviton Pulse", s="-")

    assert fire(scene, firer, hulk(S=strength), hit=[6] * 4, wound=[3, 4, 5, 6]).wounds == [left]


@pytest.mark.rule("hh2.special.graviton-pulse")
def test_a_graviton_blast_leaves_dangerous_ground_through_the_next_game_turn(scene):
    fire(scene, gunner("Heavy 1, Blast, Graviton Pulse", s="-"), hulk(), hit=[], scatter=[HIT], wound=[1])
    for _ in range(3):
        scene.next_turn()
    assert scene.battle.ground.dangerous == (0,)

    scene.next_turn()
    assert not scene.battle.table.terrain


def test_graviton_collapse_wounds_when_two_dice_exceed_strength_and_denies_shrouded(scene):
    target = hulk(S=7, rules=["Shrouded (2+)"])

    assert fire(
        scene, gunner("Assault 2, Graviton Collapse", s="-"), target, hit=[6, 6], wound=[3, 4, 4, 4]
    ).wounds == [5]


def test_graviton_collapse_rolls_four_dice_against_armour(scene):
    assert fire(scene, gunner("Assault 1, Graviton Collapse", s="-"), tank(), penetration=[3] * 4).wounds == [2]


@pytest.mark.rule("hh2.special.concussive")
@pytest.mark.parametrize(("test", "skill"), [([4, 4], 2), ([3, 4], 4)])
def test_saved_concussive_wounds_force_one_test_that_lowers_weapon_skill_for_the_assault(scene, test, skill):
    target = fire(scene, gunner("Assault 2, Concussive (2)"), squad(), hit=[6, 6], wound=[6, 6], save=[6, 6])
    scene.dice(leadership=test).enter("assault")
    assert (stat(scene, target, Stat.WS), len(scene.events(events.Tested))) == (skill, 1)

    scene.next_turn()
    assert stat(scene, target, Stat.WS) == 4


@pytest.mark.rule("hh2.special.concussive")
def test_a_concussive_blow_lasts_through_the_next_assault_phase(scene):
    target = strike(
        scene, squad(1, blade("Concussive (1)")), squad(A=0), hit=[6], wound=[6], save=[6], leadership=[6, 6]
    )
    scene.next_turn()
    assert stat(scene, target, Stat.WS) == 3

    scene.next_turn()
    assert stat(scene, target, Stat.WS) == 4


@pytest.mark.rule("hh2.special.shell-shock")
def test_shell_shock_lowers_leadership_for_its_own_pinning_test_only(scene):
    shocking, plain = gunner("Assault 1, Pinning, Shell Shock (2)", s=4), gunner("Assault 1, Pinning", s=4)
    first, second, target = scene.muster([shocking, plain], [hulk()])
    for piece, at in ((first, (10, 10)), (second, (10, 30)), (target, (20, 20))):
        scene.place(piece, at)
    for firer in (first, second):
        scene.dice(hit=[6], wound=[6], leadership=[1, 2]).shoot(firer, target)

    assert [test.against for test in scene.events(events.Tested)] == [5, 7]


@pytest.mark.rule("hh2.special.blind")
@pytest.mark.parametrize(("test", "skill"), [(5, 1), (4, 4)])
def test_a_blinding_hit_forces_an_initiative_test_even_if_it_does_not_wound(scene, test, skill):
    target = fire(scene, gunner("Assault 1, Blind"), squad(), wound=[1])
    scene.dice(test=[test]).next_turn()
    assert (stat(scene, target, Stat.WS), stat(scene, target, Stat.BS)) == (skill, skill)

    scene.next_turn()
    assert stat(scene, target, Stat.BS) == 4


@pytest.mark.rule("hh2.special.rad-phage")
@pytest.mark.parametrize(("toughness", "after"), [(4, 3), (1, 1)])
def test_rad_phage_lowers_a_survivors_toughness_once_and_never_below_1(scene, toughness, after):
    target = fire(scene, gunner("Assault 2, Rad-phage", s=1), hulk(T=toughness), hit=[6, 6], wound=[6, 6])

    assert (target.wounds, stat(scene, target, Stat.T)) == ([4], after)


@pytest.mark.rule("hh2.special.shock-pulse")
@pytest.mark.parametrize(("die", "table", "shocked"), [(4, [], False), (5, [6], True)])
def test_a_shock_pulse_that_penetrates_leaves_only_snap_shots(scene, die, table, shocked):
    target = fire(scene, gunner("Assault 1, Shock Pulse"), tank(), penetration=[die], damage_table=table)

    assert bool(scene.battle.forbids(target.models[0], Act.AIM)) == shocked


@pytest.mark.rule("hh2.special.shock-pulse")
def test_a_shock_pulse_spoils_only_the_next_attack(scene):
    dreadnought = squad(1, gun("Heavy 1"), kind="Dreadnought", W=6, T=7, Sv="-")
    target = fire(scene, gunner("Assault 1, Shock Pulse"), dreadnought, hit=[6, 5], wound=[6], reaction="Return Fire")
    scene.end_phase()

    assert (needed(scene, "hit"), statuses(scene, target)) == ([3, 6], set())


@pytest.mark.rule("hh2.special.swarm")
@pytest.mark.parametrize(("weapon", "hit", "left"), [(flamer(), [], 4), (gun("Assault 1"), [6], 5)])
def test_a_swarm_loses_two_wounds_to_a_template(scene, weapon, hit, left):
    assert fire(scene, squad(1, weapon), hulk(rules=["Swarm"]), inches=3, hit=hit, wound=[6]).wounds == [left]


@pytest.mark.rule("hh2.special.sanctic")
@pytest.mark.parametrize(("kind", "save", "left"), [("Daemon", [6, 1], 5), ("Infantry", [], 6)])
def test_sanctic_wounds_daemons_on_2_and_they_re_roll_passed_invulnerable_saves(scene, kind, save, left):
    target = hulk(kind=kind, rules=["Iron Halo"])

    assert fire(scene, gunner("Assault 1, Sanctic", s=3), target, wound=[2], save=save).wounds == [left]


@pytest.mark.rule("hh2.special.poisoned")
def test_a_poisoned_weapon_without_strength_has_strength_1(scene):
    fire(scene, gunner("Assault 1, Poisoned (6+)", s="-"), hulk(T=1), wound=[1])

    assert needed(scene, "wound") == [4]


@pytest.mark.rule("hh2.special.monster-hunter")
@pytest.mark.parametrize(("kind", "dice"), [("Automata", [1, 6]), ("Infantry (Monstrous)", [1, 6]), ("Infantry", [1])])
def test_one_monster_hunter_lets_its_unit_re_roll_wounds_on_monsters(scene, kind, dice):
    target = fire(scene, gunner(s=4) + squad(rules=["Monster Hunter"]), hulk(kind=kind), wound=dice)

    assert target.wounds == [7 - len(dice)]


@pytest.mark.rule("hh2.special.preferred-enemy")
@pytest.mark.parametrize(
    "foe", [" (Characters)", " (Everything)", " (Traitors)", "", " (Psykers, Daemons and Infantry)"]
)
def test_preferred_enemy_re_rolls_ones_against_a_unit_that_holds_its_foe(scene, foe):
    firer = gunner("Assault 2", rules=[f"Preferred Enemy{foe}"])

    assert len(fire(scene, firer, LED_SQUAD, hit=[1, 2, 6], wound=[1, 6])) == 2


@pytest.mark.rule("hh2.special.preferred-enemy")
def test_preferred_enemy_does_nothing_against_others(scene):
    assert len(fire(scene, gunner(rules=["Preferred Enemy (Daemons)"]), LED_SQUAD, hit=[1])) == 3


@pytest.mark.rule("hh2.special.adamantium-will")
@pytest.mark.parametrize(("kind", "save"), [("Assault 1, Force", [3]), ("Assault 1", [])])
def test_adamantium_will_saves_against_force(scene, kind, save):
    fire(scene, gunner(kind, s=4), hulk(rules=["Adamantium Will (3+)"]), wound=[6], save=save)

    assert [need for _, need in saves(scene)] == save


@pytest.mark.rule("hh2.special.it-will-not-die")
@pytest.mark.parametrize(("die", "left"), [(5, 6), (4, 5)])
def test_it_will_not_die_regains_a_wound_at_the_end_of_its_own_turn(scene, die, left):
    target = fire(scene, gunner(s=4), hulk(rules=["It Will Not Die (5+)"]), wound=[6])
    scene.dice(regeneration=[die]).next_turn()
    assert target.wounds == [5]

    scene.next_turn()
    assert target.wounds == [left]


def test_an_atomantic_deflector_turns_instant_death_into_d3_wounds(scene):
    target = hulk(rules=["Atomantic Deflector"])

    assert fire(scene, gunner("Assault 1, Instant Death"), target, wound=[6], save=[4], damage=[3]).wounds == [4]


@pytest.mark.parametrize(("reach", "wound", "firer_left"), [(3, [6, 2], 0), (2, [6], 1)])
def test_an_atomantic_deflector_explodes_when_its_bearer_dies(scene, reach, wound, firer_left):
    target = hulk(W=1, rules=["Atomantic Deflector"])
    fire(scene, gunner(s=4, Sv="-"), target, inches=3, wound=wound, save=[1], explosion=[reach])

    assert scene.battle.models[0].wounds == firer_left


@pytest.mark.parametrize("lost", [Stat.S, Stat.T])
def test_a_model_whose_strength_or_toughness_falls_to_0_is_removed(scene, monkeypatch, lost):
    _, target = scene.face_off(squad(), squad(2), inches=10)
    withered = Status(house_rule(monkeypatch, f"Withered {lost}", Modify(lost, add=-4)), Lasts.TURN)
    scene.battle.give(scene.battle.models[target.models[0]], withered)
    scene.run(remove_casualties(scene.battle, target.unit))

    assert target.wounds == [0, 1]
