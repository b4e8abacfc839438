"""Each kind of tampering is caught, by the check that is meant to catch it."""

import pytest
from msgspec.structs import replace

from tests.rulesets.forgery import changed, doubled, dropped, pacing, preceded_by
from tests.rulesets.hh2.audit.forgery import tamper
from wartable.engine import events as e
from wartable.table.marching import Step
from wartable.table.measure import Position, path_length

IN_THE_ROCK, IN_THE_WALL, IN_THE_RUIN = Position(6, 6), Position(31, 29.8), Position(31, 27)


def by_way_of(waypoints):
    """A forgery in which the first model takes another path, and the event allows it any distance."""

    def forge(move, told):
        (model, path), *others = move.steps
        return replace(move, steps=(Step(model, (path[0], *waypoints(move, told))), *others), allowance=99)

    return forge


def detour(point):
    return by_way_of(lambda move, told: (point(move, told), move.steps[0].path[-1]))


def ending(point):
    return by_way_of(lambda move, told: (point(move, told),))


def an_enemy(move, told):
    player = told.muster.units[move.unit].player
    return next(
        at for model, at in told.positions.items() if told.muster.units[told.muster.models[model].unit].player != player
    )


def beside_an_enemy(move, told):
    return (at := an_enemy(move, told))._replace(x=at.x + 1.9)


def of_several(move, _):
    return len(move.steps) > 2


def shifted(deployed, dx, count=None):
    steps = deployed.steps
    moved = [Step(model, (at._replace(x=at.x + dx),)) for model, (at,) in steps[:count]]
    return (*moved, *steps[len(moved) :])


def jumping(move):
    (model, (start, *rest)), *others = move.steps
    return Step(model, (start._replace(x=start.x + 0.1), *rest)), *others


def giving(status, on=True):
    return preceded_by(lambda event: e.StatusChanged(status, on, event.unit))


@pytest.mark.parametrize(
    ("forge", "found"),
    [
        (changed(steps=jumping), "does not start where it stood"),
        (changed(allowance=0.5), 'of 0.5" allowed'),
        (changed(steps=lambda move: move.steps * 2), "moves twice"),
        (changed(unit=lambda move: (move.unit + 1) % 6), "is not one that"),
        (ending(an_enemy), "stops on Legionary"),
        (detour(an_enemy), "passes through Legionary"),
        (ending(lambda *_: IN_THE_ROCK), "stops in Impassable Terrain"),
        (detour(lambda *_: IN_THE_ROCK), "passes through Impassable Terrain"),
        (ending(lambda *_: IN_THE_WALL), "stops inside a wall"),
        (ending(lambda *_: Position(0.4, 18)), "leaves the table"),
        (by_way_of(lambda *_: (Position(20, 18), Position(20, 18, 3))), "nothing to stand on"),
        (ending(lambda *_: IN_THE_RUIN._replace(z=3)), "nothing to stand on"),
        (ending(beside_an_enemy), 'ends within 1" of the enemy'),
        (ending(lambda *_: Position(20, 34)), "separate groups"),
        (doubled, "it has had its move"),
        (giving("Pinned"), "Pinned forbids it"),
        (giving("Locked in Combat"), "Locked in Combat forbids it"),
        (changed(rule="Charge Move"), "no roll or Reaction calls for it"),
        (changed(rule="Consolidation"), "it is not in the combat"),
    ],
)
def test_a_forged_move(forge, found):
    assert found in tamper(e.Moved, forge, of_several, rule="Movement")


@pytest.mark.parametrize(
    "kind",
    [
        "Movement",
        "Running",
        "Advance",
        "Withdraw",
        "Charge Move",
        "Surge Move",
        "Pile-in",
        "Consolidation",
        "Fall Back",
        "Regrouping",
    ],
)
def test_a_move_that_is_too_long_even_though_its_event_allows_it(kind):
    def has_no_slack(move, told):
        """A Reaction may be made shorter than it could be, and a flight from combat longer than its roll."""
        return {
            "Advance": move.allowance == 4,
            "Withdraw": move.allowance == 4,
            "Fall Back": told.phase != "assault",
        }.get(kind, True)

    findings = tamper(e.Moved, pacing(0.1), has_no_slack, rule=kind)

    assert f"{kind}: Legionary" in findings
    assert "and is due" in findings


def test_a_move_through_difficult_terrain_is_two_inches_shorter():
    findings = tamper(e.Moved, detour(lambda *_: IN_THE_RUIN), rule="Movement", allowance=7)

    assert 'and is due 5"' in findings


def test_a_charge_may_not_leave_behind_models_that_have_room_to_follow():
    def is_long(move, _):
        return len(move.steps) > 2 and path_length(move.steps[0].path) > 5

    assert "separate groups" in tamper(e.Moved, changed(steps=lambda it: it.steps[:1]), is_long, rule="Charge Move")


def outcome(**fields):
    return changed(outcome=lambda end: replace(end.outcome, **fields))


def from_afar(event, told):
    """The target is first carried far away."""
    target = event.target if isinstance(event, e.WeaponUsed) else event.targets[0]
    far = [Step(model, (told.positions[model], Position(200, 200))) for model in told.living[target]]
    return [e.Moved(target, tuple(far), 0), event]


FORGERIES = {
    "outside the zone": (e.Deployed, changed(steps=lambda it: shifted(it, 19)), {}, "not wholly in its Deployment"),
    "deployed twice": (e.Deployed, doubled, {}, "already on the table"),
    "deployed in part": (e.Deployed, changed(steps=lambda it: it.steps[1:]), {"unit": 1}, "are not those of"),
    "deployed apart": (e.Deployed, changed(steps=lambda it: shifted(it, 15, 1)), {"unit": 1}, "separate groups"),
    "a zone shared": (e.ZoneClaimed, changed(zone=lambda it: 1 - it.zone), {}, "not free to be claimed"),
    "tougher models": (
        e.Mustered,
        changed(models=lambda it: (replace(it.models[0], wounds=9), *it.models[1:])),
        {},
        "not those of the armies",
    ),
    "a phase left out": (e.PhaseBegan, dropped, {"phase": "shooting"}, "out of turn"),
    "a second turn": (e.PhaseBegan, changed(player=lambda it: 1 - it.player), {"round": 2}, "out of turn"),
    "a fifth Game Turn": (e.Ended, preceded_by(lambda _: e.RoundBegan(5)), {}, "Game Turn 5 is not due"),
    "a wound healed": (e.Wounded, changed(left=lambda it: it.left + 1), {}, "Wounds and keeps"),
    "a wound hidden": (e.Wounded, dropped, {"left": 0}, "loses a model that has Wounds left"),
    "a casualty kept": (e.Slain, dropped, {"rule": "Removed as a Casualty"}, "no Wounds left and is still on"),
    "slain twice": (e.Slain, doubled, {}, "is not on the table"),
    "destruction hidden": (e.Destroyed, dropped, {}, "is not destroyed"),
    "destruction made up": (e.Declared, preceded_by(lambda it: e.Destroyed(it.unit)), {}, "without losing its last"),
    "a seven": (e.Rolled, changed(faces=lambda it: (7, *it.faces[1:])), {}, "a face that it does not have"),
    "an extra hit": (e.Rolled, changed(passed=lambda it: it.passed + 1), {"purpose": "hit"}, "cannot pass"),
    "a save lost": (e.Rolled, changed(passed=0), {"purpose": "save", "passed": 1}, "cannot pass"),
    "a re-roll of nothing": (e.Rolled, changed(rerolls=((99, 6),)), {"purpose": "hit"}, "never thrown"),
    "a higher roll": (e.Rolled, changed(total=lambda it: it.total + 1), {"purpose": "roll-off"}, "do not give"),
    "a longer charge": (e.Rolled, changed(total=lambda it: it.total + 1), {"purpose": "charge"}, "do not give"),
    "a charge bonus": (e.Rolled, changed(modifier=3), {"purpose": "charge"}, "adds 3 to its Charge roll"),
    "a second Charge roll": (e.Rolled, doubled, {"purpose": "charge"}, "not due this Charge roll"),
    "three dice": (e.Rolled, changed(faces=(1, 1, 1)), {"purpose": "fall back"}, "to Fall Back on 3 dice"),
    "a test passed": (e.Tested, changed(faces=(6, 6), passed=True), {}, "passes with [6, 6]"),
    "a false range": (e.Declared, changed(inches=lambda it: it.inches + 0.1), {}, "from its target, not"),
    "shooting twice": (e.Declared, doubled, {"action": "shooting"}, "no such action left"),
    "shooting at a friend": (e.Declared, changed(targets=lambda it: (it.unit,)), {}, "not an enemy"),
    "charging when Pinned": (e.Declared, giving("Pinned"), {"action": "charge"}, "Pinned forbids it"),
    "charging too early": (e.Declared, changed(action="charge"), {"action": "shooting"}, "not its assault phase"),
    "a charge from afar": (e.Declared, from_afar, {"action": "charge"}, "charges a unit"),
    "a charge that stops short": (
        e.Moved,
        changed(steps=lambda it: (it.steps[0]._replace(path=it.steps[0].path[:1]),)),
        {"rule": "Charge Move"},
        "does not reach",
    ),
    "out of range": (e.WeaponUsed, from_afar, {"melee": False}, "Check Range"),
    "a borrowed gun": (e.WeaponUsed, changed(weapon="Lascannon"), {"melee": False}, "to fire a Lascannon"),
    "another target": (e.WeaponUsed, changed(target=lambda it: it.unit), {"melee": False}, "not its target"),
    "a blow from outside": (e.CombatBegan, dropped, {}, "a unit that it is not fighting"),
    "a second Reaction": (e.Reacted, doubled, {}, "Reaction 2 of the phase, and the allotment is 1"),
    "reacting twice": (e.Reacted, doubled, {}, "already reacted"),
    "reacting when Pinned": (e.Reacted, giving("Pinned"), {}, "Pinned forbids it"),
    "reacting when fleeing": (e.Reacted, giving("Falling Back"), {}, "Falling Back forbids it"),
    "reacting to nothing": (e.Reacted, changed(against=lambda it: it.unit), {}, "nothing has provoked it"),
    "reacting in one's turn": (e.Reacted, changed(unit=lambda it: it.against), {}, "its own turn"),
    "the wrong Reaction": (e.Reacted, changed(rule="Overwatch"), {"rule": "Evade"}, "not a Reaction of this phase"),
    "a free Reaction": (e.Reacted, dropped, {"rule": "Return Fire"}, "not its shooting phase"),
    "a marker too few": (e.MarkerPlaced, dropped, {"marker": 2}, "has 3 markers, not 2"),
    "a marker in a rock": (e.MarkerPlaced, changed(point=IN_THE_ROCK.point), {}, "in Impassable Terrain"),
    "a marker moved": (e.Declared, preceded_by(lambda _: e.MarkerPlaced(0, (9, 9))), {}, "moved without cause"),
    "a marker kept": (e.MarkerRemoved, dropped, {}, "stays where it is"),
    "control made up": (e.MarkersHeld, changed(holders=((0, 0), (1, 1))), {"holders": ()}, "said to be held"),
    "points made up": (e.Ended, preceded_by(lambda _: e.Scored(0, 1, rule="Valour")), {}, "scores 1, and is due 0"),
    "a higher score": (e.Ended, outcome(vp=(40, 0)), {}, "the final score is [40, 0]"),
    "two winners": (e.Ended, outcome(winners=(0, 1)), {}, "the winners are given as"),
    "a kinder verdict": (e.Ended, outcome(verdict="triumph"), {}, "the score makes it a"),
    "play after the end": (e.Ended, lambda it, _: [it, e.Noted("plays on")], {}, "goes on after its end"),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_event(forgery):
    kind, forge, fields, found = FORGERIES[forgery]

    assert found in tamper(kind, forge, **fields)


@pytest.mark.parametrize(
    "forge", [dropped, doubled, changed(points=lambda it: it.points + 1), changed(player=lambda it: 1 - it.player)]
)
@pytest.mark.parametrize(
    "objective",
    [
        "Control the Field",
        "The Storm's Centre",
        "All or Nothing",
        "Tides of War",
        "Shifting Priorities",
        "Slay the Warlord",
        "Break Their Ranks",
        "Last Man Standing",
    ],
)
def test_a_forged_score(objective, forge):
    assert f"{objective}: " in tamper(e.Scored, forge, rule=objective)
