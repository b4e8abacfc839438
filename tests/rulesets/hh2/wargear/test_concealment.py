import pytest

from tests.rulesets.hh2.firing_range import fired, house_rule, may_target
from tests.rulesets.hh2.legionaries import trait
from tests.rulesets.hh2.manoeuvres import needed
from tests.rulesets.hh2.troops import BOLTER, gun, squad
from wartable.effects.vocabulary import Incoming, ModifyRoll, Roll
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.terms import Occasion
from wartable.rulesets.hh2.shooting.volleys import Armoury
from wartable.rulesets.hh2.wound_terms import BLINDED

TRAJECTOR = "Trajector Auspex Array"
SHROUDED_SQUAD = squad(1) + squad(1, rules=["Shroud Bombs"])


@pytest.mark.parametrize(
    ("rules", "reaction", "needs"),
    [(["Shrouded (6+)"], None, [5]), (["Shrouded (4+)"], None, [3]), ([], "Evade", [4]), (["Fearless"], None, [])],
)
def test_cameleoline_improves_any_other_shrouded_roll(scene, rules, reaction, needs):
    firer, scout = scene.face_off(squad(1, gun("Assault 1", ap=2)), squad(rules=["Cameleoline", *rules]), inches=20)

    scene.dice(hit=[6], wound=[6], mitigation=[6] * len(needs)).shoot(firer, scout, reaction=reaction)

    assert needed(scene, "mitigation") == needs


@pytest.mark.parametrize(
    ("firer", "inches", "in_range"),
    [
        ({}, 18, True),
        ({}, 18.1, False),
        ({"rules": ["Night Vision"]}, 24, True),
        ({"kind": "Primarch"}, 24, True),
        ({"rules": [TRAJECTOR]}, 24, True),
    ],
)
def test_shroud_bombs_add_six_inches_to_the_range_for_most_firers(scene, firer, inches, in_range):
    ours, theirs = scene.face_off(squad(1, BOLTER, **firer), SHROUDED_SQUAD, inches=inches)

    assert may_target(scene, ours, theirs) is in_range


def test_shroud_bombs_deny_rapid_fire_its_second_shot(scene):
    ours, theirs = scene.face_off(squad(1, BOLTER), SHROUDED_SQUAD, inches=7)

    scene.dice(hit=[1]).shoot(ours, theirs)

    assert fired(scene) == [("Bolter", 1)]


@pytest.mark.parametrize(("target", "unseen"), [(squad(2), False), (SHROUDED_SQUAD, True)])
def test_a_barrage_at_shroud_bombs_is_fired_as_if_unseen(scene, target, unseen):
    ours, theirs = scene.face_off(squad(1, gun("Heavy 1, Barrage, Blast")), target, inches=12)
    armoury = Armoury(scene.battle, FieldOfFire(scene.battle, ours.unit, theirs.unit), Occasion.SHOOTING_PHASE)

    assert armoury.volleys()[0].shots[0].aim.sighting.indirect is unseen


def test_a_trajector_auspex_array_ignores_lies_blindness_and_its_targets_modifiers(scene, monkeypatch):
    house_rule(monkeypatch, "Hard to Hit", Incoming(ModifyRoll(Roll.HIT, -1)))
    elusive = squad(rules=[trait("Alpha Legion"), "Hard to Hit"])
    sniper, target = scene.face_off(squad(1, gun("Heavy 1"), rules=[TRAJECTOR]), elusive, inches=24)
    scene.battle.give(sniper.unit, BLINDED)

    scene.dice(hit=[3], wound=[1]).shoot(sniper, target)

    assert (needed(scene, "hit"), needed(scene, "wound")) == ([3], [4])
