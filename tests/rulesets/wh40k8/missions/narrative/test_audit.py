"""The audit passes honest narrative battles, and finds each way of tampering with them."""

from dataclasses import replace
from functools import cache

import pytest

from tests.engine.battles import play, small_game
from tests.rulesets.forgery import changed, doubled, dropped, seeds, tamper
from tests.rulesets.wh40k8.test_audit import marked, shifted
from wartable.engine import events as e
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.rulesets.wh40k8.missions.narrative.reserves import Reserves

CONCEALED, SHELLING, SUSTAINED = "Concealed Deployment", "Preliminary Bombardment", "Sustained Assault"


@cache
def honest(seed):
    return play(small_game("blitz", seed)).record()


@pytest.mark.parametrize(
    ("kind", "fields", "forge", "finding"),
    [
        (e.TokenRemoved, {"rule": CONCEALED}, dropped, "a marker is never revealed"),
        (e.TokenRemoved, {"where": lambda event, _: "as" in event.fate}, changed(fate="a decoy"), "were paid for"),
        (e.Noted, {"rule": SHELLING}, doubled, "cannot be shelled now"),
        (e.Rolled, {"purpose": "bombardment"}, doubled, "too many dice"),
        (e.Moved, {"rule": "Movement"}, marked("Gone to Ground"), "and acts"),
        (e.Rolled, {"rule": SUSTAINED}, doubled, "is rolled for twice"),
        (e.Returned, {}, doubled, "has no right to return"),
        (e.Deployed, {"rule": SUSTAINED}, shifted(9, 0), "cannot arrive there"),
        (e.Spent, {"rule": "Heavy Bombardment"}, changed(player=lambda paid: 1 - paid.player), "cannot use it"),
        (e.Scored, {"rule": "Destroy any Approach"}, dropped, "should score"),
        (e.Scored, {"rule": "Break Through"}, doubled, "should score"),
    ],
)
def test_a_forgery_is_found(kind, fields, forge, finding):
    assert finding in tamper(kind, forge, among=lambda: map(honest, seeds(20, first=[2])), **fields)


@cache
def with_plain_reserves():
    return play(small_game("patrol", 0), until=lambda game: game.battle.state.round > 3).record()


@pytest.mark.parametrize(
    ("kind", "fields", "forge", "finding"),
    [
        (e.Withdrawn, {"rule": "Reserves"}, changed(rule="Deployment"), "was not in Reserve"),
        (e.Rolled, {"purpose": "reserves", "where": lambda roll, _: roll.total > 2}, changed(total=2), "rolling 3+"),
        (e.Deployed, {"rule": "Reserves"}, shifted(0, 9), "of its battlefield edge"),
    ],
)
def test_a_forged_arrival_from_reserve_is_found(monkeypatch, kind, fields, forge, finding):
    patrol = MISSIONS["patrol"]
    monkeypatch.setitem(MISSIONS, "patrol", replace(patrol, rules=(Reserves(), patrol.rules[-1])))

    assert finding in tamper(kind, forge, among=lambda: [with_plain_reserves()], **fields)
