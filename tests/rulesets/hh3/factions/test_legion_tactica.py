import pytest

from tests.rulesets.hh3.assault.melees import charges, melee
from tests.rulesets.hh3.attacks.volleys import attack, succeeds_on
from tests.rulesets.hh3.shooting.gunnery import fire, fire_and_check_morale, needs
from tests.rulesets.hh3.troops import BOLT_PISTOL, BOLTER, blade, gun, squad
from wartable.engine import events
from wartable.engine.events import Rolled
from wartable.rulesets.hh3.assault.charge_range import set_up_move
from wartable.rulesets.hh3.assault.melee_weapons import combat_initiative
from wartable.rulesets.hh3.profiles import UNARMED, Stat
from wartable.rulesets.hh3.reactions.allotment import allotment
from wartable.rulesets.hh3.terms import CHARGED, STUNNED


@pytest.mark.parametrize(
    ("tactica", "charging"),
    [("Encarmine Fury", (5, 1, 4)), ("Violence Incarnate", (4, 2, 4)), ("Flawless Execution", (4, 1, 5))],
)
def test_some_legions_are_better_on_the_charge(scene, tactica, charging):
    ours, _ = melee(scene, squad(rules=[tactica]), squad())
    battle, model = scene.battle, ours.models[0]

    def prowess():
        return battle.stat(model, Stat.S), battle.stat(model, Stat.A), combat_initiative(battle, model, UNARMED)

    assert prowess() == (4, 1, 4)
    battle.give(ours.unit, CHARGED)
    assert prowess() == charging


def test_iron_warriors_ignore_a_weapons_penalty_on_their_nerve(scene):
    ours, _ = scene.face_off(squad(1, gun("Stun (3)")), squad(rules=["The Bitter End"]), inches=5)
    scene.dice(hit=[6], wound=[1], cool=[3, 4])
    fire_and_check_morale(scene, ours)
    assert scene.events(events.Tested)[0].against == 7


def test_white_scars_are_faster_in_their_own_turn(scene):
    pieces = scene.face_off(*[squad(rules=["Swift of Action"])] * 2, inches=10)
    assert [scene.battle.stat(each.models[0], Stat.M) for each in pieces] == [9, 7]


def test_space_wolves_set_up_two_inches_further_but_never_over_six(scene):
    pieces = scene.face_off(*(squad(rules=["The Hunter's Strike"], M=inches) for inches in (7, 12)), inches=10)
    assert [set_up_move(scene.battle, each.models[0]) for each in pieces] == [5, 6]


def test_night_lords_fight_better_against_the_shaken(scene):
    ours, theirs = melee(scene, squad(1, blade(), rules=["A Talent for Murder"]), squad())
    assert attack(ours, theirs).skill == 4
    scene.battle.give(theirs.unit, STUNNED)
    assert attack(ours, theirs).skill == 5


@pytest.mark.parametrize(("weapon", "strength"), [(gun(), 3), (blade(), 4)])
def test_iron_hands_weaken_the_shots_at_them(scene, weapon, strength):
    ours, theirs = scene.face_off(squad(1, weapon), squad(rules=["The Gorgon's Scales"]), inches=5)
    assert attack(ours, theirs).strength == strength


def test_sons_of_horus_aim_their_volleys(scene):
    scene.face_off(squad(1, BOLT_PISTOL, rules=["Death Dealers"]), squad(), inches=6)
    scene.dice(hit=[1], charge=[6, 6]).answer("Declare Charge", "Charge")
    charges(scene)
    assert needs(scene) == {"Bolt pistol": 3}


@pytest.mark.parametrize(("weapon", "count", "need"), [(BOLTER, 3, 2), (BOLTER, 2, 3), (gun(fp=2), 3, 3)])
def test_imperial_fists_hit_more_easily_with_six_bolts_or_more(scene, weapon, count, need):
    ours, _ = scene.face_off(squad(count, weapon, rules=["Fire Discipline"]), squad(), inches=10)
    scene.dice(hit=[1] * 2 * count)
    fire(scene, ours)
    (rolled,) = scene.events(Rolled, purpose="hit")
    assert rolled.need - rolled.modifier == need


def test_ultramarines_have_one_more_reaction(scene):
    scene.muster([squad(rules=["Tactical Flexibility"])] * 2, [squad()])
    assert allotment(scene.battle, 0) == 3


def test_salamanders_are_never_wounded_on_a_two(scene):
    ours, theirs = scene.face_off(squad(1, gun(s=8)), squad(rules=["Promethean Endurance"]), inches=10)
    assert succeeds_on(attack(ours, theirs).to_wound) == 3


@pytest.mark.parametrize(("trait", "checks"), [("Flame", 0), ("Rad", 1)])
def test_salamanders_do_not_panic_at_flames(scene, trait, checks):
    ours, _ = scene.face_off(squad(1, gun("Panic (1)", traits=[trait])), squad(rules=["Blood of Fire"]), inches=10)
    scene.dice(hit=[6], wound=[6], save=[6], leadership=[1, 2] * checks)
    fire_and_check_morale(scene, ours)
    assert len(scene.events(events.Tested)) == checks


@pytest.mark.parametrize(("inches", "need"), [(17.9, 3), (18, 5)])
def test_raven_guard_draw_only_snap_shots_from_afar(scene, inches, need):
    ours, _ = scene.face_off(squad(1, BOLTER), squad(rules=["Shadow Walkers"]), inches=inches)
    scene.dice(hit=[1, 1])
    fire(scene, ours)
    assert needs(scene) == {"Bolter": need}
