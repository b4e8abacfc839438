"""Honest scenes at a door, and what the audit finds once their events, or their tables, have been doctored."""

import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.mortalis.airlock import DOOR, OPEN, WALLS, stand
from tests.rulesets.hh2.mortalis.gallery import take_a_shot
from tests.rulesets.hh2.mortalis.test_doors import LOCKED, attempt
from tests.rulesets.hh2.mortalis.test_moving_in_corridors import BARRICADE, GANTRY, HEAP, LADDER, WALL
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.answers import Picked
from wartable.engine.events import Moved, Rolled, Spent, TerrainAltered, Wounded
from wartable.rulesets.hh2.audit import checklist
from wartable.rulesets.hh2.audit.checklist import audit
from wartable.rulesets.hh2.audit.conduct import Conduct
from wartable.table.bulkheads import destroyed, door
from wartable.table.marching import Step

ELSEWHERE = door((30, 19), (30, 21))


@pytest.fixture
def scene(scene, monkeypatch):
    """The mission's own checks are left out, since a scene has none of its set-up."""
    monkeypatch.setitem(checklist._CONDUCTS, "sector-control", Conduct(()))
    scene.mission, scene.ceiling = "sector-control", True
    return scene


def found(scene, forge=lambda event: [event], terrain=None):
    """What a forgery adds to the findings. A scene has no proper set-up or end, which is all that is found without."""
    scene.end_phase()
    setup, honest = scene.battle.setup, scene.battle.events
    before = audit(setup, honest)
    assert [each for each in before if isinstance(honest[each.event], Moved | TerrainAltered)] == []
    if terrain:
        setup = replace(setup, table=replace(setup.table, terrain=terrain))
    forged = audit(setup, [each for event in honest for each in forge(event)])
    return "\n".join(each.reason for each in forged if each.reason not in [it.reason for it in before])


def each(kind, forge):
    return lambda event: forge(event) if isinstance(event, kind) else [event]


def with_ends(event, shift):
    steps = tuple(Step(model, (*path[:-1], path[-1]._replace(x=path[-1].x + shift))) for model, path in event.steps)
    return replace(event, steps=steps)


@pytest.mark.parametrize(
    ("forge", "finding"),
    [
        (each(TerrainAltered, lambda _: []), "passes through a Closed door"),
        (each(TerrainAltered, lambda _: []), "it has had its move"),
        (each(TerrainAltered, lambda it: [it, it]), "it has been activated in this turn"),
        (each(TerrainAltered, lambda it: [replace(it, unit=1)]), "no unit works it in its own Movement phase"),
        (each(TerrainAltered, lambda it: [replace(it, piece=1)]), "a wall alters"),
        (each(TerrainAltered, lambda it: [replace(it, terrain=destroyed(DOOR))]), "neither lost its Hull Points"),
        (each(TerrainAltered, lambda it: [replace(it, rule="System Override")]), "with no System Override"),
        (each(Moved, lambda it: [with_ends(it, -0.1 * it.pauses)]), "no model is in base contact with it"),
        (each(Moved, lambda it: [replace(it, rule="Running")]), "is not making a normal move"),
        (each(Moved, lambda it: [it] * it.pauses), "does not go on"),
        (each(Moved, lambda it: [with_ends(it, 0.5 * (not it.pauses))]), '#0 moves 7.50", and is due 7"'),
    ],
)
def test_a_doctored_move_through_a_door_is_found(scene, forge, finding):
    ours, _ = stand(scene)
    scene.move(ours, by=(7, 0))

    assert finding in found(scene, forge)


@pytest.mark.parametrize(
    ("piece", "finding"),
    [(WALL, "passes through a wall"), (DOOR, "a Closed door"), (HEAP, 'moves 9.00"'), (BARRICADE, 'moves 9.00"')],
)
def test_a_move_that_ignores_the_terrain_is_found(scene, piece, finding):
    ours, _ = stand(scene, GANTRY, ELSEWHERE)
    scene.move(ours, by=(7, 0))

    assert finding in found(scene, terrain=(GANTRY, piece) if piece is DOOR else (piece, ELSEWHERE))


def test_a_door_that_is_shot_down_is_found_only_if_it_lost_no_hull_points(scene):
    ours, theirs, *_ = scene.muster([squad(1, gun("Assault 1", s=10))], [squad(1)], terrain=(LOCKED, *WALLS))
    scene.place(ours, (15, 20))
    scene.place(theirs, (40, 40))
    scene.dice(hit=[6], penetration=[6], damage=[6])
    take_a_shot(scene, "Door")

    assert "neither lost its Hull Points" in found(scene, each(Wounded, lambda _: []))


def test_opening_a_locked_door_is_found(scene):
    ours, _ = stand(scene)
    scene.move(ours, by=(7, 0))
    forge = each(TerrainAltered, lambda it: [replace(it, terrain=replace(LOCKED, solids=()))])

    assert "it is Locked to Squad" in found(scene, forge, terrain=(LOCKED, *WALLS))


def test_a_big_model_in_a_standard_door_and_a_climb_with_no_ladder_are_found(scene):
    ours, _ = stand(scene, GANTRY, ELSEWHERE, LADDER, at=[(17, 20)], rules=["Bulky (4)"])
    scene.move(ours, paths=[[(19.6, 20), (19, 21), (19, 21, 3)]])

    findings = found(scene, terrain=(GANTRY, OPEN))

    assert "too big for a standard door" in findings
    assert "climbs where there is none" in findings


@pytest.mark.parametrize("dropped", [lambda it: isinstance(it, Wounded), lambda it: it.rule == "Crushed"])
def test_a_door_that_shuts_harmlessly_on_a_unit_is_found(scene, dropped):
    ours, _ = stand(scene, OPEN, *WALLS, at=[(19, 20), (21, 20)], W=2, T=5)
    scene.answer("Running", "which crushes")
    scene.move(ours)

    assert "has shut on a unit" in found(scene, lambda event: [event] * (not dropped(event)))


@pytest.mark.parametrize(
    ("forge", "finding"),
    [
        (each(Spent, lambda _: []), "has not been paid for"),
        (each(Rolled, lambda it: [replace(it, faces=(2,), total=2)]), "with no System Override"),
        (each(Rolled, lambda it: [it, it]), "may be tried once"),
    ],
)
def test_a_doctored_override_is_found(scene, forge, finding):
    stand(scene, LOCKED)
    scene.answer("System Override", "Spend 1 RP", Picked((0,)))
    attempt(scene, 3)

    assert finding in found(scene, forge)
