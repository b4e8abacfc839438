import pytest

from tests.rulesets.hh3.assault.melees import blows, bystander, fights, hero, melee
from tests.rulesets.hh3.attacks.volleys import attack, attacking, succeeds_on
from tests.rulesets.hh3.shooting.gunnery import fire
from tests.rulesets.hh3.troops import blade, gun, squad, together, vehicle
from wartable.engine import events
from wartable.rulesets.hh3.assault.gambits import gambits_of
from wartable.rulesets.hh3.assault.terms import SLAIN_IN_THE_FIGHT, playing
from wartable.rulesets.hh3.attacks.terms import AttackFact
from wartable.rulesets.hh3.checks import check, nerve
from wartable.rulesets.hh3.faction_terms import SWORD_OF_THE_ORDER, VENGEANCE
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.shooting.terms import SHIELDWALL


@pytest.mark.parametrize(("rules", "cool", "leadership"), [(["The Angels of Death"], 6, 6), ([], 4, 2)])
def test_the_angels_of_death_lose_one_to_fear_and_keep_six_leadership(scene, rules, cool, leadership):
    ours, _ = scene.face_off(squad(rules=rules), squad(rules=["Fear (3)"]), inches=5)
    scene.dice(leadership=[1, 2]).run(check(scene.battle, ours.unit, Stat.LD, why="Test", modifier=-2))
    assert (nerve(scene.battle, ours.unit, Stat.CL).value, scene.events(events.Tested)[0].against) == (cool, leadership)


@pytest.mark.parametrize(
    ("weapon", "attacks", "criticals"),
    [
        (blade(name="Chainsword"), 2, 1),
        (blade("Critical Hit (6+)", traits=[SWORD_OF_THE_ORDER]), 2, 2),
        (blade(name="Power axe"), 3, 0),
    ],
)
def test_the_sword_of_the_order_trades_an_attack_for_critical_hits(scene, weapon, attacks, criticals):
    ours, theirs = melee(scene, hero(weapon, rules=[SWORD_OF_THE_ORDER], A=3), hero())
    made = attack(ours, theirs, playing(SWORD_OF_THE_ORDER))
    assert SWORD_OF_THE_ORDER in [each.name for each in gambits_of(scene.battle, ours.models[0])]
    assert (made.shots.mean, sum(bool(hit and hit.automatic) for hit in made.to_hit.outcomes)) == (attacks, criticals)


def test_vengeance_fights_a_combat_again_with_shredding_swords_and_only_the_second_round_counts(scene):
    knight = squad(1, blade(traits=[SWORD_OF_THE_ORDER]), rules=[VENGEANCE])
    ours, theirs = melee(scene, together(bystander(sav=None), hero(A=0, sav=None)), knight)
    scene.dice(hit=[6, 6], wound=[6, 6]).answer("Reactions", VENGEANCE)
    fights(scene)
    assert (blows(scene), ours.wounds, SLAIN_IN_THE_FIGHT.of(ours.unit)) == ([(theirs.id, 1)] * 2, [0, 1], 0)
    scene.next_turn()
    scene.next_turn()
    scene.enter("assault")
    scene.dice(hit=[1])
    fights(scene)
    assert len([each for each in scene.asked if each.rule == "Reactions"]) == 1


@pytest.mark.parametrize(("weapon", "wounds"), [(gun("Precision (2+)", ap=2), 3), (blade("Precision (2+)", ap=2), 2)])
def test_companions_keep_snipers_from_their_lord(scene, weapon, wounds):
    guarded = together(hero(traits=["Dark Angels"]), squad(2, rules=["Companions"]))
    ours, theirs = scene.face_off(squad(1, weapon), guarded, inches=5)
    scene.dice(hit=[6], wound=[6]).run(attacking(ours, theirs))
    assert theirs.wounds[0] == wounds


def test_one_aegis_is_enough_for_a_shieldwall(scene):
    guard = together(squad(1, rules=["Cytheron Pattern Aegis"]), squad(4))
    ours, theirs = scene.face_off(squad(1, gun()), guard, inches=10)
    scene.dice(hit=[1])
    fire(scene, ours, reaction="Shieldwall")
    assert theirs.has(SHIELDWALL)


def test_augurs_of_weakness_have_armourbane(scene):
    ours, theirs = scene.face_off(squad(1, gun(s=6), rules=["Augurs of Weakness"]), vehicle(), inches=5)
    assert AttackFact.PENETRATING in attack(ours, theirs).to_wound.outcomes[-1].traits


@pytest.mark.parametrize(("enemies", "attacks"), [(1, 1), (2, 2)])
def test_a_reaper_of_hosts_has_another_attack_when_outnumbered(scene, enemies, attacks):
    ours, _ = melee(scene, squad(rules=["Reaper of Hosts"]), bystander(count=enemies))
    scene.dice(hit=[1] * attacks)
    fights(scene)
    assert blows(scene) == [(ours.id, attacks)]


def test_a_paladin_is_a_better_swordsman(scene):
    ours, theirs = melee(scene, hero(blade(), rules=["Paladin of the Hekatonystika"]), hero())
    assert succeeds_on(attack(ours, theirs).to_hit) == 3
