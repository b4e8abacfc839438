"""The audit of Planetfall and Bunker Assault passes honest battles, and finds tampering with their own rules."""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.engine.battles import play
from tests.rulesets import forgery
from tests.rulesets.forgery import changed, doubled, preceded_by
from wartable.engine import events as e
from wartable.rulesets.armies import starter_armies
from wartable.rulesets.registry import new_game, set_up
from wartable.table.terrain import Table
from wartable.web.asking.sheets import sheet_of

STRIKE = e.Noted("directs an artillery strike", 0, opens=True, rule="Targeting Auger")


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
        ("bunker-assault", e.Declared, {}, preceded_by(lambda _: STRIKE), "without the auger"),
    ],
)
def test_tampering_is_found(mission, kind, fields, forge, finding):
    assert finding in forgery.tamper(kind, forge, among=lambda: [honest(mission)], **fields)


def test_a_building_that_the_mission_gives_has_a_card_in_the_page():
    view = new_game(honest("planetfall").setup).view(0)
    bastion = next(unit for unit, card in enumerate(view.unit_cards) if card.building)

    assert [model.profile["W"] for model in sheet_of(view, bastion).models] == [20]
