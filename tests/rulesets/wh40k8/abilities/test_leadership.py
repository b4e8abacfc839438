import pytest

from tests.rulesets.wh40k8.psychic.coven import in_a_row
from tests.rulesets.wh40k8.troops import squad
from wartable.rulesets.wh40k8.abilities.leadership import leadership
from wartable.rulesets.wh40k8.morale import morale_test
from wartable.rulesets.wh40k8.terms import SLAIN_THIS_TURN


def take_morale(scene, piece, slain, *dice):
    scene.battle.note(piece.unit, SLAIN_THIS_TURN, slain)
    scene.dice(morale=dice).run(morale_test(scene.battle, piece.unit))


@pytest.mark.parametrize(("place", "keyword", "expected"), [(7, "KROOT", 8), (7.1, "KROOT", 6), (7, "DRONE", 6)])
def test_leadership_is_lent_within_range_and_the_borrowers_modifiers_still_tell(scene, place, keyword, expected):
    shaper = squad(rules=['Lends Leadership (6": [KROOT])'], Ld=9)
    borrowers = squad(keywords=[keyword], rules=["Characteristic (-1 Ld)"])
    _, kroot, _ = in_a_row(scene, [shaper, borrowers], [squad(rules=['Lends Leadership (30")'], Ld=10)], [0, place, 20])

    assert leadership(scene.battle, kroot.unit)[0] == expected


@pytest.mark.parametrize(("place", "expected"), [(7, (12, "Mob Rule")), (8, (7, ""))])
def test_a_mob_takes_heart_from_the_numbers_of_one_nearby(scene, place, expected):
    mobs = [squad(3, rules=["Mob Rule"]), squad(12, rules=["Mob Rule"]), squad(15)]
    small, big, *_ = in_a_row(scene, mobs, [squad()], [0, place, -3, 20])

    assert leadership(scene.battle, small.unit) == expected
    assert leadership(scene.battle, big.unit) == (12, "Mob Rule")


@pytest.mark.parametrize(("die", "left"), [(5, 6), (6, 10)])
def test_bonded_warriors_pass_on_a_natural_six(scene, die, left):
    ours, _ = scene.face_off(squad(10, rules=["Bonding Knife Ritual", "Morale modifier (+1)"]), squad(), inches=12)

    take_morale(scene, ours, 5, die)

    assert len(ours) == left


@pytest.mark.parametrize(("choice", "dice", "left"), [("stand", [6], 7), ("Execute", [6, 4], 8)])
def test_an_execution_buys_a_re_roll_and_does_not_count_against_it(scene, choice, dice, left):
    ours = [squad(10, keywords=["ASTRA MILITARUM"]), squad(rules=["Summary Execution"])]
    guard, *_ = in_a_row(scene, ours, [squad()], [0, 7, 20])
    scene.answer("Summary Execution", choice)

    take_morale(scene, guard, 4, *dice)

    assert len(guard) == left


@pytest.mark.parametrize(("place", "dice", "left"), [(13, [], 5), (13.1, [6], 2)])
def test_synapse_holds_a_brood_within_twelve_inches(scene, place, dice, left):
    ours = [squad(5, keywords=["TYRANIDS"]), squad(rules=["Synapse"])]
    brood, *_ = in_a_row(scene, ours, [squad()], [0, place, 30])

    take_morale(scene, brood, 4, *dice)

    assert len(brood) == left


def test_no_execution_is_offered_for_a_die_that_has_been_re_rolled(scene):
    ours = [squad(10, keywords=["ASTRA MILITARUM"], rules=["Re-roll Morale"]), squad(rules=["Summary Execution"])]
    guard, *_ = in_a_row(scene, ours, [squad()], [0, 7, 20])

    take_morale(scene, guard, 4, 6, 5)

    assert len(guard) == 8
    assert "Summary Execution" not in [each.rule for each in scene.asked]
