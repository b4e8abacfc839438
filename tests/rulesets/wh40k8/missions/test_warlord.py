import pytest

from tests.rulesets.wh40k8.missions.staging import hero, set_up
from tests.rulesets.wh40k8.troops import squad
from wartable.engine.events import NotApplied
from wartable.rulesets.wh40k8.attacks.wounds import inflict_mortal_wounds
from wartable.rulesets.wh40k8.profiles import Stat
from wartable.rulesets.wh40k8.terms import CHARGED, WARLORD

TRAITS = "Warlord Traits"


def led_by(scene, *units, trait=None):
    scene.dice(roll_off=[6, 1]).answer(TRAITS, *[trait] * bool(trait))
    return set_up(scene, "annihilation", list(units))


def warlord(scene):
    return WARLORD.of(scene.battle.state.players[0])


@pytest.mark.rule("wh40k8.army.warlord")
def test_the_list_names_the_warlord_and_one_who_is_no_character_has_no_trait(scene):
    _, named, _ = led_by(scene, hero(), squad(rules=["Warlord"]))

    assert warlord(scene) == named.models[0]
    assert scene.events(NotApplied, rule=TRAITS, unit=named.id)
    assert not scene.offered(TRAITS)


@pytest.mark.rule("wh40k8.army.warlord")
def test_otherwise_the_player_chooses_any_model_but_a_fortification(scene):
    scene.answer("The Warlord", "Squad")
    troops, *_ = led_by(scene, squad(2), hero(), squad(role="Fortification", name="Bunker"))

    assert scene.offered("The Warlord") == ["Hero", "Squad"]
    assert warlord(scene) == troops.models[0]


@pytest.mark.rule("wh40k8.army.warlord")
@pytest.mark.parametrize("trait", ["Legendary Fighter", "Has a Warlord Trait"])
def test_a_warlord_with_a_trait_on_his_list_is_not_offered_another(scene, trait):
    led_by(scene, hero(rules=[trait]))

    assert not scene.offered(TRAITS)


@pytest.mark.rule("wh40k8.warlord-trait.legendary-fighter")
def test_a_legendary_fighter_has_another_attack_when_he_charges(scene):
    scene.dice(trait=[2])
    leader, _ = led_by(scene, hero(A=3), trait="Roll")

    assert scene.battle.stat(leader.models[0], Stat.A) == 3
    scene.battle.give(leader.unit, CHARGED)
    assert scene.battle.stat(leader.models[0], Stat.A) == 4


@pytest.mark.rule("wh40k8.warlord-trait.inspiring-leader")
@pytest.mark.parametrize("on_the_list", [False, True])
def test_an_inspiring_leader_steadies_friends_within_six_inches(scene, on_the_list):
    leader = hero(rules=["Inspiring Leader"] * on_the_list)
    pieces = led_by(scene, leader, squad(), squad(), trait=None if on_the_list else "Inspiring Leader")
    for piece, point in zip(pieces, [(30, 20), (37, 20), (22.9, 20), (30, 23)], strict=True):
        scene.place(piece, point)

    assert [scene.battle.stat(piece.models[0], Stat.LD) for piece in pieces] == [8, 8, 7, 7]


@pytest.mark.rule("wh40k8.warlord-trait.tenacious-survivor")
def test_a_tenacious_survivor_ignores_wounds_on_a_six(scene):
    leader, _ = led_by(scene, hero(W=4), trait="Tenacious Survivor")
    scene.dice(mitigation=[6, 5])

    scene.run(inflict_mortal_wounds(scene.battle, leader.unit, 2, rule="Scene"))

    assert leader.wounds == [3]
