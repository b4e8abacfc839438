import pytest

from tests.rulesets.hh3.movement.moves import area, carrier, move
from tests.rulesets.hh3.troops import squad, together, vehicle
from wartable.engine.answers import IllegalAnswerError
from wartable.rulesets.hh3.reactions.allotment import RULE, offer_reaction, reactions_left
from wartable.rulesets.hh3.reactions.moving import evasions
from wartable.rulesets.hh3.terms import PINNED
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Solid


def approached(scene, sheet, *terrain):
    """An enemy at x = 40, which a move of 7" from x = 20 comes within 12" of."""
    ours, theirs = scene.muster([squad()], [sheet], terrain=terrain)
    scene.place(ours, (20, 20))
    scene.place(theirs, (40, 20))
    return ours, theirs


@pytest.mark.rule("hh3.reaction.reposition")
def test_a_unit_repositions_by_its_initiative_in_any_direction_and_is_not_slowed(scene):
    ours, theirs = approached(scene, squad(), area(39, 45))
    scene.answer(RULE, "Reposition").answer("Reposition", scene.steps(theirs, [[(40, 24)]]))
    move(scene, ours, [(27, 20)])
    assert theirs.positions[0].point == (40, 24)
    assert reactions_left(scene.battle, 1) == 1


@pytest.mark.rule("hh3.reaction.reposition")
def test_it_goes_no_further(scene):
    ours, theirs = approached(scene, squad())
    scene.answer(RULE, "Reposition").answer("Reposition", scene.steps(theirs, [[(44.1, 20)]]))
    with pytest.raises(IllegalAnswerError, match='may move 4"'):
        move(scene, ours, [(27, 20)])


WALL = area(33, 34, Kind.IMPASSABLE, solids=(Solid(rectangle(33, 10, 34, 30), 6),))


@pytest.mark.rule("hh3.reaction.reposition")
@pytest.mark.parametrize(("sheet", "x", "terrain"), [(squad(), 26.9, []), (squad(), 27, [WALL]), (vehicle(), 27, [])])
def test_it_needs_an_initiative_and_an_enemy_in_sight_within_twelve_inches(scene, sheet, x, terrain):
    ours, _ = approached(scene, sheet, *terrain)
    move(scene, ours, [(x, 20)])
    assert not scene.offered(RULE)


@pytest.mark.rule("hh3.reaction.reposition", "hh3.core.pinned")
def test_an_enemy_that_stands_still_provokes_nothing_and_a_pinned_unit_cannot_reposition(scene):
    ours, theirs = scene.face_off(squad(), squad(), inches=6)
    move(scene, ours, [])
    scene.battle.give(theirs.unit, PINNED)
    move(scene, ours, [(21, 20)])
    assert not scene.offered(RULE)


@pytest.mark.rule("hh3.reaction.reposition", "hh3.core.transports")
def test_a_unit_may_reposition_into_a_transport(scene):
    ours, theirs, tank = scene.muster([squad()], [squad(), carrier()])
    for piece, at in ((ours, (20, 20)), (theirs, (35, 20)), (tank, (42, 20))):
        scene.place(piece, at)
    scene.answer(RULE, "into Carrier")
    move(scene, ours, [(27, 20)])
    assert theirs.unit.inside == tank.models[0]


LIGHT, CAVALRY = squad(kind="Infantry (Light)"), squad(kind="Cavalry")


@pytest.mark.rule("hh3.reaction.evade")
@pytest.mark.parametrize(("sheet", "gap"), [(LIGHT, 9), (together(CAVALRY, LIGHT), 9), (together(LIGHT, squad()), 5)])
def test_only_a_unit_of_light_models_or_cavalry_evades(scene, sheet, gap):
    ours, theirs = scene.face_off(squad(2), sheet, inches=5)
    scene.answer(RULE, *["Evade"] * (gap > 5))
    scene.run(offer_reaction(scene.battle, ours.unit, [theirs.unit], lambda it: evasions(scene.battle, it, ours.unit)))
    assert scene.battle.distance(ours.unit, theirs.unit) == pytest.approx(gap, abs=0.1)
