import pytest

from tests.rulesets.hh2.firing_range import house_rule
from tests.rulesets.hh2.manoeuvres import (
    cliff,
    gap,
    in_coherency,
    minefield,
    was_asked,
    why_not,
    xs,
)
from tests.rulesets.hh2.troops import squad
from wartable.effects.vocabulary import Modify
from wartable.rulesets.hh2.profiles import Stat


@pytest.mark.rule("hh2.reaction.advance", "hh2.reaction.withdraw")
@pytest.mark.parametrize(("reaction", "x"), [("Advance", 25), ("Withdraw", 35)])
def test_the_unit_moves_its_highest_initiative_straight_towards_or_away(scene, reaction, x):
    mover, unit = scene.face_off(squad(2), squad(I=3) + squad(I=5), inches=9)

    scene.move(mover, by=(1, 0), reaction=reaction)

    assert [at.point for at in unit.positions] == [(x, 20), (x, 21.5)]


@pytest.mark.rule("hh2.reaction.advance", "hh2.reaction.withdraw")
@pytest.mark.parametrize(("reaction", "x"), [("Advance", 28), ("Withdraw", 32)])
def test_its_player_may_move_it_less(scene, reaction, x):
    mover, unit = scene.face_off(squad(), squad(), inches=9)

    scene.answer(reaction, '2"').move(mover, by=(1, 0), reaction=reaction)

    assert xs(unit) == [x]


@pytest.mark.rule("hh2.reaction.advance", "hh2.reaction.withdraw")
@pytest.mark.parametrize(("inches", "offered"), [(13, True), (13.1, False)])
def test_the_enemy_must_end_its_move_within_twelve_inches(scene, inches, offered):
    mover, _ = scene.face_off(squad(), squad(), inches=inches)

    scene.move(mover, by=(1, 0))

    assert was_asked(scene, "Reactions") is offered


@pytest.mark.rule("hh2.reaction.advance", "hh2.reaction.withdraw")
def test_the_enemy_must_end_its_move_in_sight(scene):
    mover, _ = scene.face_off(squad(), squad(), inches=8, terrain=[cliff(24, 15, 25, 25)])

    scene.move(mover, by=(1, 0))

    assert not was_asked(scene, "Reactions")


@pytest.mark.rule("hh2.reaction.advance")
def test_an_advance_stops_an_inch_from_the_enemy(scene):
    mover, unit = scene.face_off(squad(3), squad(3), inches=4)

    scene.move(mover, by=(1, 0), reaction="Advance")

    assert xs(unit) == [23] * 3
    assert gap(scene, mover, unit) >= 1


@pytest.mark.rule("hh2.reaction.withdraw")
def test_a_withdrawal_keeps_coherency_and_stays_on_the_table(scene):
    mover, unit = scene.muster([squad()], [squad(3)])
    scene.place(mover, (65, 20))
    scene.place(unit, (69, 17.1), (69, 20), (69, 22.9))

    scene.move(mover, by=(1, 0), reaction="Withdraw")

    assert in_coherency(scene, unit)
    assert xs(unit) == [71.5] * 3


@pytest.mark.rule("hh2.reaction.withdraw")
def test_a_unit_with_its_back_to_the_edge_is_told_why_it_stays(scene):
    mover, unit = scene.muster([squad()], [squad()])
    scene.place(mover, (65, 20))
    scene.place(unit, (71.5, 20))

    scene.move(mover, by=(1, 0), reaction="Withdraw")

    assert unit.positions[0].point == (71.5, 20)
    assert "no room" in why_not(scene, "Withdraw")


@pytest.mark.rule("hh2.reaction.shooting-and-moving")
def test_terrain_does_not_slow_a_reaction_but_is_still_dangerous(scene):
    mover, unit = scene.face_off(squad(), squad(), inches=9, terrain=[minefield(28, 15, 40, 25)])

    scene.dice(dangerous=[2]).move(mover, by=(1, 0), reaction="Withdraw")

    assert xs(unit) == [34]


@pytest.mark.rule("hh2.reaction.shooting-and-moving")
def test_a_unit_with_a_model_that_has_no_initiative_cannot_move_in_reaction(scene):
    mover, _ = scene.face_off(squad(), squad() + squad(I=0), inches=9)

    scene.move(mover, by=(1, 0))

    assert not was_asked(scene, "Reactions")


@pytest.mark.rule("hh2.reaction.advance", "hh2.reaction.shooting-and-moving")
def test_modifiers_to_initiative_do_not_change_the_distance(scene, monkeypatch):
    quickened = house_rule(monkeypatch, "Quickened in reaction", Modify(Stat.I, add=2))
    mover, unit = scene.face_off(squad(), squad(rules=[quickened]), inches=9)

    scene.move(mover, by=(1, 0), reaction="Advance")

    assert xs(unit) == [26]
