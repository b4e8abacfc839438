"""The audit passes honest battles, and finds each way of tampering with them."""

from functools import cache, partial

import pytest
from msgspec.structs import replace

from tests.engine.battles import play, small_game
from tests.rulesets import forgery
from tests.rulesets.forgery import changed, doubled, dropped, pacing, preceded_by
from wartable.engine import events as e
from wartable.table.marching import Step


@cache
def honest(seed):
    return play(small_game("no-mercy", seed)).record()


tamper = partial(forgery.tamper, among=lambda: map(honest, range(20)))


def shifted(dx, dy):
    """A forgery in which the last model ends somewhere else."""

    def forge(event, _):
        *others, (model, path) = event.steps
        end = path[-1]._replace(x=path[-1].x + dx, y=path[-1].y + dy)
        return replace(event, steps=(*others, Step(model, (*path[:-1], end))))

    return forge


def marked(status):
    return preceded_by(lambda event: e.StatusChanged(status, True, event.unit))


def in_round(number):
    return lambda _, told: told.round == number


def of_a_squad(event, _):
    return len(event.steps) > 2


@pytest.mark.parametrize(
    ("kind", "fields", "forge", "finding"),
    [
        (e.PhaseBegan, {"phase": "psychic"}, changed(phase="shooting"), "is out of turn"),
        (e.Rolled, {"rule": "Battle Length", "total": 1}, changed(faces=(6,), total=6), "ends before its time"),
        (e.Moved, {"rule": "Movement"}, pacing(9), "and may move"),
        (e.Moved, {"rule": "Advance"}, pacing(9), "and may move"),
        (e.Moved, {"rule": "Charge"}, pacing(1), "and may move"),
        (e.Moved, {"rule": "Movement"}, doubled, "moves twice in one phase"),
        (e.Moved, {"rule": "Fall Back"}, changed(rule="Movement"), "does not Fall Back"),
        (e.Moved, {"rule": "Charge"}, changed(rule="Heroic Intervention"), "makes this move in player"),
        (e.Deployed, {"rule": "Deployment", "where": of_a_squad}, shifted(7, 7), "ends in separate groups"),
        (e.Deployed, {"rule": "Deployment"}, shifted(40, 36), "not wholly within its deployment zone"),
        (e.Deployed, {"rule": "Disembark"}, shifted(12, 12), "of its transport"),
        (e.Declared, {"action": "shooting"}, doubled, "shoots again"),
        (e.Declared, {"action": "shooting"}, marked("Advanced"), "after Advancing"),
        (e.Declared, {"action": "shooting"}, marked("Fell Back"), "after Falling Back"),
        (e.Declared, {"action": "shooting"}, dropped, "has not declared"),
        (e.WeaponUsed, {"melee": False}, changed(weapon="Lascannon"), "that it does not have"),
        (e.WeaponUsed, {"weapon": "Boltgun", "where": in_round(1)}, changed(weapon="Pistol"), "fires a Pistol at"),
        (e.Declared, {"action": "charge"}, marked("Advanced"), "charges although it Advanced"),
        (e.Declared, {"action": "charge"}, doubled, "charges out of its turn"),
        (e.Declared, {"action": "fight"}, doubled, "fights out of its turn"),
        (e.WeaponUsed, {"melee": True}, changed(target=lambda blow: blow.unit ^ 1), "is too far from"),
        (e.Declared, {"action": "psychic power"}, doubled, "has already been attempted"),
        (e.Tested, {"rule": "Morale Test", "passed": True}, dropped, "takes no test"),
        (e.Slain, {"rule": "Fleeing"}, preceded_by(lambda _: e.PhaseBegan(1, 0, "movement")), "flees without cause"),
        (e.Scored, {"rule": "First Blood"}, doubled, "scores it twice"),
        (e.RoundBegan, {"round": 1}, preceded_by(lambda _: e.Scored(0, 1, rule="Linebreaker")), "has no model in"),
        (e.RoundBegan, {"round": 1}, preceded_by(lambda _: e.Scored(0, 1, rule="First Blood")), "has been slain"),
        (e.RoundBegan, {"round": 1}, preceded_by(lambda _: e.MarkersHeld(((0, 0),))), "no model within 3"),
        (e.Spent, {}, changed(left=-1), "cannot pay"),
        (e.Spent, {"rule": "Command Re-roll"}, doubled, "twice in a phase"),
    ],
)
def test_a_forgery_is_found(kind, fields, forge, finding):
    assert finding in tamper(kind, forge, **fields)
