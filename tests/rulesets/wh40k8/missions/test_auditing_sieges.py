"""The audit of Planetfall and Bunker Assault passes honest battles, and finds tampering with their own rules."""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.engine.battles import play
from tests.rulesets import forgery
from tests.rulesets.forgery import changed, doubled
from wartable.engine import events as e
from wartable.rulesets.armies import starter_armies
from wartable.rulesets.registry import new_game, set_up
from wartable.table.terrain import Table


@cache
def honest(mission):
    marines = starter_armies()["space-marines-1000"]
    army = replace(marines, units=(next(unit for unit in marines.units if unit.role == "Troops"),))
    return play(new_game(set_up([army, army], seed=1, mission=mission, table=Table()))).record()


@pytest.mark.parametrize(
    ("mission", "kind", "fields", "forge", "finding"),
    [
        ("planetfall", e.Rolled, {"purpose": "firestorm"}, doubled, "attacks on the number due"),
        ("planetfall", e.Rolled, {"purpose": "reserves"}, changed(unit=1), "is not due"),
        ("bunker-assault", e.Scored, {"rule": "Rubble and Ruin"}, changed(rule="Other"), "not scored as they stand"),
        ("bunker-assault", e.Noted, {"rule": "Targeting Auger", "opens": True}, changed(unit=0), "without the auger"),
    ],
)
def test_tampering_is_found(mission, kind, fields, forge, finding):
    assert finding in forgery.tamper(kind, forge, among=lambda: [honest(mission)], **fields)
