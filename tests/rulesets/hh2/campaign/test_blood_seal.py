import pytest

from tests.rulesets.hh2.manoeuvres import melee
from tests.rulesets.hh2.troops import blade, gun, squad
from wartable.engine import events
from wartable.engine.setup import CampaignRule
from wartable.rulesets.hh2.abilities.psychic.checks import perils_of_the_warp, psychic_check
from wartable.rulesets.hh2.leadership import leadership_test
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.ruleset import HorusHeresy2
from wartable.rulesets.hh2.terms import Fact

pytestmark = pytest.mark.rule("hh2.campaign.a-seal-of-blood")
TABLE = [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2), (6, 2), (7, 2)]
PSYKER = "Infantry (Psyker)"
DART = gun("Assault 1, Psychic Focus", s=3)


def in_battle(scene, number, ours, theirs=None):
    scene.campaign_rules = [CampaignRule("a-seal-of-blood", value=number)]
    return scene.face_off(ours, theirs or squad(), inches=20)


@pytest.mark.parametrize(("number", "modifier"), TABLE)
def test_leadership_falls_for_psychic_checks_alone(scene, number, modifier):
    _, psyker = in_battle(scene, number, squad(), squad(kind=PSYKER, Ld=9))
    scene.dice(psychic=[1, 2], leadership=[1, 2])
    scene.run(psychic_check(scene.battle, psyker.models[0], "Power"))
    scene.run(leadership_test(scene.battle, psyker.unit, Fact.MORALE_CHECK))

    assert [test.against for test in scene.events(events.Tested)] == [9 - modifier, 9]


@pytest.mark.parametrize(("number", "modifier"), TABLE)
def test_daemons_and_the_corrupted_grow_stronger(scene, number, modifier):
    mixed = squad() + squad(kind="Infantry (Corrupted)") + squad(rules=["Dark Channelling"])
    ours, daemon = in_battle(scene, number, mixed, squad(kind="Daemon"))
    scene.battle.state.round = 3

    assert [scene.battle.stat(model, Stat.S) - 4 for model in (*ours.models, *daemon.models)] == [0, *[modifier] * 3]


@pytest.mark.parametrize(("number", "roll", "slain"), [(1, 4, 0), (2, 4, 1), (3, 3, 0), (4, 3, 1), (6, 2, 0)])
def test_a_psychic_weapon_hits_harder(scene, number, roll, slain):
    psyker, target = in_battle(scene, number, squad(1, DART, kind=PSYKER), squad(Sv="-"))
    scene.dice(psychic=[1, 1], hit=[6], wound=[roll]).shoot(psyker, target)

    assert 1 - len(target) == slain


@pytest.mark.parametrize(("name", "slain"), [("Aetheric Lightning", 1), ("Force stave", 0)])
def test_force_alone_does_not_make_a_psychic_weapon(scene, name, slain):
    psyker, target = in_battle(scene, 4, squad(1, gun("Assault 1, Force", s=3, name=name), kind=PSYKER), squad(Sv="-"))
    scene.answer("Force", "no check").dice(hit=[6], wound=[3]).shoot(psyker, target)

    assert 1 - len(target) == slain


@pytest.mark.parametrize("strength", ["-", 0])
def test_one_with_no_strength_gains_none(scene, strength):
    weapon = gun("Assault 1, Psychic Focus", s=strength)
    psyker, target = in_battle(scene, 6, squad(1, weapon, kind=PSYKER), squad(T=1, Sv="-"))
    scene.dice(psychic=[1, 1], hit=[6]).shoot(psyker, target)

    assert target.wounds == [1]


@pytest.mark.parametrize(("number", "roll", "left"), [(5, 6, 2), (6, 5, 2), (6, 6, 0)])
def test_from_the_sixth_battle_a_psychic_weapon_murders_on_a_six(scene, number, roll, left):
    psyker, target = in_battle(scene, number, squad(1, DART, kind=PSYKER), squad(W=3, Sv="-"))
    scene.dice(psychic=[1, 1], hit=[6], wound=[roll]).shoot(psyker, target)

    assert target.wounds == [left]


@pytest.mark.parametrize(("number", "roll", "left"), [(1, 4, 3), (5, 4, 2), (5, 6, 2), (6, 6, 0)])
def test_the_fire_about_a_pyromancer_is_his_weapons(scene, number, roll, left):
    fire = blade("Pyromantic Desolation, Psychic Focus", s=6)
    scene.campaign_rules = [CampaignRule("a-seal-of-blood", value=number)]
    _, foe = melee(scene, squad(1, fire, kind=PSYKER), squad(T=8, W=3, A=0, Sv="-"))
    scene.dice(psychic=[1, 1], wound=[roll], hit=[1] * bool(left)).fight()

    assert foe.wounds == [left]


@pytest.mark.parametrize(
    ("number", "kind", "strength", "left"),
    [(5, "Corrupted", 8, 0), (6, "Corrupted", 11, 2), (6, "Corrupted", 12, 0), (6, "Line", 8, 0)],
)
def test_from_the_sixth_battle_they_are_battle_hardened_by_two(scene, number, kind, strength, left):
    victim = squad(kind=f"Infantry ({kind})", W=3, Sv="-")
    firer, target = in_battle(scene, number, squad(1, gun("Assault 1", s=strength)), victim)
    scene.dice(hit=[6], wound=[6]).shoot(firer, target)

    assert target.wounds == [left]


@pytest.mark.parametrize(("number", "dice", "left"), [(5, [1], 3), (6, [], 1)])
def test_from_the_sixth_battle_perils_inflict_three_wounds(scene, number, dice, left):
    psyker, _ = in_battle(scene, number, squad(kind=PSYKER, W=4))
    scene.dice(perils=dice).run(perils_of_the_warp(scene.battle, psyker.unit))

    assert psyker.wounds == [left]


def test_the_briefing_has_this_battles_figures():
    first, third, fifth, sixth = (
        HorusHeresy2.campaigning.wording(CampaignRule("a-seal-of-blood", value=number)).effect
        for number in (1, 3, 5, 6)
    )

    assert "no effect yet" in first
    assert "+1 Strength" in third
    assert ("+2 Strength" in fifth, "Murderous" in fifth, "Murderous" in sixth) == (True, False, True)
