import pytest

from tests.rulesets.wh40k8.attacks.firing import attack
from tests.rulesets.wh40k8.psychic.coven import in_a_row
from tests.rulesets.wh40k8.troops import gun, squad
from wartable.rulesets.wh40k8.abilities.guards import RULE
from wartable.rulesets.wh40k8.terms import Fact


def shoot_the_ward(scene, ward, guards, place=4):
    """One wound of 3 damage that cannot be saved."""
    gunner = squad(1, gun("Heavy 1", "Auto-hit", ap=-5, d=3))
    gunner, ward, guards = in_a_row(scene, [gunner], [ward, guards], [-10, 0, place])
    scene.dice(wound=[6])
    attack(scene, gunner, ward, Fact.SHOOTING)
    return ward.wounds[0], sum(guards.wounds)


@pytest.mark.parametrize(
    ("keyword", "place", "dice", "answer", "left"),
    [
        ("BATTLESUIT", 4, [2], [], (5, 1)),
        ("BATTLESUIT", 4, [1], [], (2, 2)),
        ("BATTLESUIT", 4, [], ["Suit takes"], (2, 2)),
        ("BATTLESUIT", 4.1, [], [], (2, 2)),
        ("VEHICLE", 4, [], [], (2, 2)),
    ],
)
def test_a_drone_takes_a_whole_wound_as_one_mortal_wound(scene, keyword, place, dice, answer, left):
    drones = squad(2, keywords=["DRONE"], rules=["Saviour Protocols = Saviour Protocols (2+)"])
    scene.dice(ability=dice).answer(RULE, *answer)

    assert shoot_the_ward(scene, squad(keywords=[keyword], W=5, name="Suit"), drones, place) == left


def test_only_drones_are_saviours(scene):
    assert shoot_the_ward(scene, squad(W=5), squad(2, rules=["Saviour Protocols"])) == (2, 2)


def test_a_bodyguard_may_take_each_wound_that_its_charge_would_lose(scene):
    retinue = squad(3, rules=['Bodyguard (2+, 3": [CHARACTER])'])
    scene.dice(ability=[2, 1, 6])

    assert shoot_the_ward(scene, squad(keywords=["CHARACTER"], W=5), retinue) == (4, 1)


def test_a_wound_that_has_been_taken_for_another_is_not_passed_back(scene):
    guard = squad(W=5, rules=['Bodyguard (1+, 3")'])

    assert shoot_the_ward(scene, guard, guard) == (5, 2)


@pytest.mark.parametrize(("die", "left"), [(3, (2, 6)), (4, (5, 3))])
def test_a_loyal_cultist_is_slain_in_place_of_all_the_damage(scene, die, left):
    magus = squad(keywords=["GENESTEALER CULTS", "CHARACTER"], W=5)
    scene.dice(ability=[die])

    assert shoot_the_ward(scene, magus, squad(2, W=3, rules=["Unquestioning Loyalty"])) == left


@pytest.mark.parametrize(("sept", "left"), [("FEN", (5, 1)), ("BOG", (2, 2))])
def test_a_drone_guards_only_its_own_sept(scene, sept, left):
    drones = squad(2, keywords=["DRONE", "FEN"], rules=["Saviour Protocols = Saviour Protocols ([FEN])"])

    assert shoot_the_ward(scene, squad(keywords=["BATTLESUIT", sept], W=5), drones) == left
