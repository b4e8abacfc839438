import pytest

from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    PASS,
    blows,
    charge_sub_phase,
    leaderships,
    lock,
    sacrifice,
    was_asked,
    why_not,
)
from tests.rulesets.hh2.troops import squad
from wartable.engine import events
from wartable.engine.answers import Arranged, Picked, Shared
from wartable.rulesets.hh2.terms import CHARGED, FALLING_BACK, LOCKED


def two_targets(scene, chargers, first, second):
    """A line at x = 20, facing one lone model at each of y = 20 and y = 21.5, five inches away."""
    pieces = scene.muster([chargers], [first, second])
    scene.line_up(pieces[0], 20)
    scene.place(pieces[1], (26, 20))
    scene.place(pieces[2], (26, 21.5))
    return pieces


def between_two(scene, middle, west, east):
    """One unit, locked between two enemy units that it touches with its first model."""
    pieces = scene.muster([middle], [west, east])
    for piece, x in zip(pieces, (30, 29, 31), strict=True):
        scene.line_up(piece, x)
    lock(scene, *pieces)
    return pieces


@pytest.mark.rule("hh2.assault.multiple-charge", "hh2.assault.disordered-charge")
def test_a_charge_at_two_units_locks_both_and_gains_no_attack(scene):
    unit, primary, secondary = two_targets(scene, squad(2), squad(A=0, name="Primary"), squad(A=0))
    scene.dice(charge=[3, 3]).answer("Primary and Secondary Targets", Picked((0,)))

    charge_sub_phase(scene, "Charge Primary")
    scene.dice(hit=[1, 1]).fight()

    assert (primary.has(LOCKED), secondary.has(LOCKED)) == (True, True)
    assert blows(scene) == [(unit.id, 4, 1), (unit.id, 4, 1)]


@pytest.mark.rule("hh2.assault.disordered-charge")
def test_declaring_a_second_target_disorders_a_charge_that_never_reaches_it(scene):
    unit, primary, secondary = two_targets(scene, squad(), squad(), squad())

    scene.dice(charge=[3, 3]).charge(unit, primary, secondary)

    assert (primary.has(LOCKED), secondary.has(LOCKED), unit.has(CHARGED)) == (True, False, False)
    assert "Disordered" in why_not(scene, "Charge Bonus")


@pytest.mark.rule("hh2.assault.multiple-charge")
def test_a_unit_that_cannot_reach_its_primary_target_does_not_move_at_all(scene):
    unit, primary, secondary = scene.muster([squad()], [squad(), squad()])
    for piece, at in ((unit, (20, 20)), (primary, (30, 20)), (secondary, (20, 23))):
        scene.place(piece, at)

    scene.dice(charge=[3, 3]).charge(unit, primary, secondary)

    assert scene.events(events.Moved) == []


@pytest.mark.rule("hh2.assault.multiple-charge")
def test_a_secondary_target_must_be_within_twelve_inches(scene):
    unit, primary, near, far = scene.muster([squad()], [squad(name=name) for name in ("Primary", "Near", "Far")])
    for piece, at in ((unit, (20, 20)), (primary, (25, 20)), (near, (20, 33)), (far, (20, 6.5))):
        scene.place(piece, at)
    scene.dice(charge=[3, 3])

    charge_sub_phase(scene, "Charge Primary")

    assert scene.offered("Primary and Secondary Targets") == ["Near"]


@pytest.mark.rule("hh2.assault.directing-attacks")
def test_a_model_that_touches_two_units_splits_its_attacks_and_no_wound_carries_over(scene):
    _, west, east = between_two(scene, squad(A=3, I=5), squad(Sv="-"), squad(A=0, rules=["Fearless"]))
    scene.answer("Directing Attacks", Shared((2, 1))).dice(hit=[6, 6, 1], wound=[6, 6])

    scene.fight()

    assert [(each.target, each.attacks) for each in scene.events(events.WeaponUsed)] == [(west.id, 2), (east.id, 1)]
    assert (len(west), len(east)) == (0, 1)


@pytest.mark.rule("hh2.assault.directing-attacks")
def test_a_model_that_touches_one_unit_must_attack_it(scene):
    unit, first, second = two_targets(scene, squad(2), squad(A=0), squad(A=0))
    scene.place(unit, (25, 20), (25, 21.5))
    lock(scene, unit, first, second)

    scene.dice(hit=[1, 1]).fight()

    struck = [(each.models, each.target) for each in scene.events(events.WeaponUsed)]
    assert struck == [((unit.models[0],), first.id), ((unit.models[1],), second.id)]
    assert not was_asked(scene, "Directing Attacks")


@pytest.mark.rule("hh2.assault.directing-attacks")
def test_a_model_behind_one_that_touches_two_units_may_attack_either(scene):
    _, _, east = between_two(scene, squad(A=0) + squad(A=2), squad(A=0), squad(A=0))
    scene.answer("Pile-in", Arranged(())).answer("Directing Attacks", Shared((0, 2)))

    scene.dice(hit=[1, 1]).fight()

    assert [(each.target, each.attacks) for each in scene.events(events.WeaponUsed)] == [(east.id, 2)]


@pytest.mark.rule("hh2.assault.multiple-combat-results")
def test_wounds_are_totalled_by_side_and_every_loser_takes_the_same_penalty(scene):
    between_two(scene, squad(A=3, I=5, W=2, Sv="-"), squad(W=4, Sv="-", A=0), squad())
    scene.answer("Directing Attacks", Shared((3, 0))).dice(hit=[6] * 4, wound=[6] * 4, leadership=PASS * 2)

    scene.fight()

    assert leaderships(scene) == [5, 5]


@pytest.mark.rule("hh2.assault.multiple-combat-results")
def test_the_winner_sweeps_without_its_initiative_and_catches_on_a_tie(scene):
    _, west, east = between_two(scene, squad(I=9), squad(W=2, Sv="-", A=0), squad(A=0))
    scene.answer("Directing Attacks", Shared((1, 0))).dice(hit=[6], wound=[6], leadership=FAIL * 2)

    scene.dice(sweep=[5], escape=[1, 2], fall_back=[3, 3]).fight()

    assert (len(west), len(east)) == (0, 1)


@pytest.mark.rule("hh2.assault.multiple-combat-results", "hh2.assault.sweeping-advances")
def test_a_winner_still_locked_with_a_unit_that_holds_does_not_sweep(scene):
    unit, west, east = between_two(scene, squad(), squad(W=2, Sv="-", A=0), squad(A=0))
    scene.answer("Directing Attacks", Shared((1, 0))).dice(hit=[6], wound=[6], leadership=PASS + FAIL)

    scene.dice(fall_back=[3, 3]).fight()

    assert (unit.has(LOCKED), west.has(LOCKED), east.has(FALLING_BACK)) == (True, True, True)
    assert "still locked" in why_not(scene, "Sweeping Advance")


@pytest.mark.rule("hh2.assault.multiple-combat-results")
def test_killing_the_only_model_in_contact_does_not_free_the_winner_from_a_unit_that_holds(scene):
    unit, west, east = between_two(scene, squad(I=5), squad(2, Sv="-", A=0, I=6), squad(A=0))
    scene.answer("Pile-in", Arranged(())).answer("Directing Attacks", Shared((1, 0)))
    sacrifice(scene, west.models[0])

    scene.dice(hit=[6], wound=[6], leadership=PASS + FAIL, fall_back=[3, 3]).fight()

    assert west.wounds == [0, 1]
    assert (len(east), unit.has(LOCKED)) == (1, True)


@pytest.mark.rule("hh2.assault.initiative-steps")
def test_the_active_player_chooses_the_order_of_the_combats(scene):
    pieces = scene.muster([squad(name="South"), squad(name="North")], [squad(), squad()])
    for piece, at in zip(pieces, [(20, 10), (20, 30), (21, 10), (21, 30)], strict=True):
        scene.place(piece, at)
    lock(scene, *pieces)

    scene.answer("Choose a Combat", "North").dice(hit=[1] * 4).fight()

    assert [combat.units for combat in scene.events(events.CombatBegan)] == [(1, 3), (0, 2)]
