"""The audit passes a battle in which the core Stratagems are used, and finds each one's misuse."""

from functools import cache, partial

import pytest
from msgspec.structs import replace

from tests.engine.battles import play, small_setup
from tests.rulesets import forgery
from tests.rulesets.forgery import changed, doubled, dropped
from tests.rulesets.hh2.troops import army, gun, squad
from wartable.engine.events import Moved, Noted, Rolled, Scored, StatusChanged, ZoneExtended
from wartable.engine.setup import CampaignRule
from wartable.rulesets.audit import audit_record
from wartable.rulesets.registry import new_game
from wartable.table.measure import rectangle

USED = {
    "forced-march": "Forced March",
    "no-surrender": "No Surrender",
    "renewed-zeal": "Renewed Zeal",
    "perfect-ground": "The Perfect Ground",
    "remembrancer-corps": "Remembrancer Corps",
    "first-cut": "The First Cut",
}
JUMPY = [squad(2, gun("Assault 3, Pinning", inches=30), kind="Infantry (Line)", Ld=7, W=9)] * 2


@cache
def honest():
    rules = tuple(CampaignRule(stratagem, seat) for stratagem in USED for seat in (0, 1))
    return play(
        new_game(replace(small_setup("heart-of-battle"), armies=(army(JUMPY),) * 2, campaign_rules=rules))
    ).record()


tamper = partial(forgery.tamper, among=lambda: [honest()], span=60)


def test_the_audit_finds_each_stratagem_that_is_used_and_was_not_declared():
    record = honest()

    assert audit_record(record) == []
    findings = audit_record(replace(record, setup=replace(record.setup, campaign_rules=())))
    assert {finding.rule for finding in findings} >= set(USED.values())


@pytest.mark.parametrize(
    ("kind", "fields", "forge", "finding"),
    [
        (ZoneExtended, {}, changed(outline=rectangle(0, 0, 40, 36)), "Forced March: the zone must only grow"),
        (ZoneExtended, {}, doubled, "may not extend a zone now"),
        (Noted, {"text": "takes the first turn"}, changed(player=lambda it: 1 - it.player), "was not chosen"),
        (Noted, {"text": "deploys first"}, changed(player=lambda it: 1 - it.player), "out of turn"),
        (Scored, {"rule": "Remembrancer Corps"}, doubled, "do not tally"),
        (Rolled, {"rule": "Remembrancer Corps"}, dropped, "do not tally"),
        (Rolled, {"rule": "Renewed Zeal"}, dropped, "no roll or Reaction calls for it"),
        (Moved, {"rule": "Renewed Zeal"}, lambda it, _: StatusChanged("Pinned", on=True, unit=it.unit), "is Pinned"),
    ],
)
def test_the_audit_finds_a_stratagem_that_is_misused(kind, fields, forge, finding):
    assert finding in tamper(kind, forge, **fields)
