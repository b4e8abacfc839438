import pytest

from tests.rulesets.hh2.manoeuvres import (
    PASS,
    may_charge,
    needed,
    xs,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, gun, squad
from wartable.engine import events
from wartable.engine.marks import Status
from wartable.engine.state import Lasts
from wartable.rulesets.hh2.reactions.allotment import allotment
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED, Phase


def two_against_two(scene, first=(), second=()):
    """Two movers, and two enemies that are near enough to react to either."""
    pieces = scene.muster([squad(), squad()], [squad(name="First", rules=first), squad(name="Second", rules=second)])
    for piece, at in zip(pieces, [(20, 20), (20, 23), (26, 20), (26, 23)], strict=True):
        scene.place(piece, at)
    return pieces


@pytest.mark.rule("hh2.reaction.reaction-allotments")
def test_a_player_reacts_once_in_a_phase_and_again_in_the_next(scene):
    one, other, _, second = two_against_two(scene)
    scene.move(one, by=(1, 0), reaction="Withdraw with First")

    scene.move(other, by=(1, 0))
    assert [decision.rule for decision in scene.asked].count("Reactions") == 1

    scene.dice(charge=[1, 1], leadership=PASS).charge(other, second, reaction="Hold the Line")
    assert len(scene.events(events.Reacted)) == 2


@pytest.mark.rule("hh2.reaction.reaction-allotments")
def test_declining_to_react_spends_nothing(scene):
    one, other, _, second = two_against_two(scene)
    scene.move(one, by=(1, 0), reaction="Do not react")

    scene.move(other, by=(1, 0), reaction="Withdraw with Second")

    assert xs(second) == [30]


@pytest.mark.rule("hh2.reaction.reaction-allotments")
def test_no_bonus_gives_more_than_three(scene):
    for number, piece in enumerate(scene.muster([squad()], [squad()] * 3)):
        scene.line_up(piece, 10 + 10 * number)
        scene.battle.give(piece.unit, Status("Ever-vigilant", Lasts.BATTLE))

    scene.enter(Phase.MOVEMENT)

    assert allotment(scene.battle, 1) == 3


@pytest.mark.rule("hh2.reaction.eligibility", "hh2.reaction.reaction-allotments")
def test_a_second_reaction_in_a_phase_must_be_made_by_another_unit(scene):
    one, other, *_ = two_against_two(scene, first=["Ever-vigilant"])
    scene.move(one, by=(1, 0), reaction="Withdraw with First")

    scene.move(other, by=(1, 0))

    assert scene.offered("Reactions") == ["Do not react", "Advance with Second", "Withdraw with Second"]


@pytest.mark.rule("hh2.reaction.eligibility")
@pytest.mark.parametrize("status", [PINNED, FALLING_BACK, LOCKED], ids=lambda status: status.name)
def test_a_unit_that_is_not_free_may_not_react(scene, status):
    one, _, first, _ = two_against_two(scene)
    scene.enter(Phase.MOVEMENT)
    scene.battle.give(first.unit, status)

    scene.move(one, by=(1, 0))

    assert scene.offered("Reactions") == ["Do not react", "Advance with Second", "Withdraw with Second"]


@pytest.mark.rule("hh2.reaction.shooting-and-moving")
def test_a_unit_that_has_reacted_shoots_and_charges_as_normal_in_its_own_turn(scene):
    mover, unit = scene.face_off(squad(1, BOLT_PISTOL), squad(1, gun("Heavy 1")), inches=6)
    scene.move(mover, by=(1, 0), reaction="Withdraw")
    scene.dice(hit=[1, 1]).shoot(mover, unit, reaction="Return Fire")
    scene.next_turn()
    assert may_charge(scene, unit, mover)

    scene.dice(hit=[1]).shoot(unit, mover)

    assert needed(scene, "hit") == [3, 3, 3]
