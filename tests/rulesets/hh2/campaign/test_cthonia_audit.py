from functools import cache, partial

import pytest
from msgspec.structs import replace

from tests.rulesets import forgery
from tests.rulesets.forgery import changed, doubled, dropped
from tests.rulesets.hh2.troops import army, squad
from wartable.engine import events
from wartable.engine.answers import Picked
from wartable.engine.decisions import Intent
from wartable.engine.setup import CampaignRule
from wartable.engine.state import Token
from wartable.rulesets.audit import audit_record
from wartable.rulesets.registry import new_game, set_up
from wartable.table.measure import rectangle
from wartable.table.terrain import Kind, Table, Terrain

NEXUS, CLAIM = "Underworld Nexus", "A Claim Marked in Stone"
RULES = (
    CampaignRule("underworld-nexus", 0),
    CampaignRule("inductii-reserves", 0),
    CampaignRule("a-claim-marked-in-stone"),
)
INDUCTII = squad(kind="Infantry (Inductii)")


@cache
def honest():
    """A battle in which nothing is done but to deploy and to come on, by the Sinkhole wherever that is offered."""
    fists = replace(army([INDUCTII, squad(), squad(kind="Cavalry")]), rules=("Legiones Astartes (Imperial Fists)",))
    table = Table(terrain=(Terrain(Kind.RUINS, rectangle(2, 2, 6, 6)),))
    armies = fists, army([INDUCTII], "Enemy")
    game = new_game(set_up(armies, seed=1, mission="heart-of-battle", table=table, campaign_rules=RULES))
    while decision := game.decision:
        options = list(enumerate(getattr(decision, "options", ())))
        wanted = [index for index, option in options if "from the Sinkhole" in option.label]
        wanted += [index for index, option in options if option.intent is Intent.PASS and game.battle.state.round]
        game.answer(Picked((wanted[0],)) if wanted else decision.suggest())
    return game.record()


tamper = partial(forgery.tamper, among=lambda: [honest()])


def findings(**changes):
    return [each.reason for each in audit_record(replace(honest(), setup=replace(honest().setup, **changes)))]


@pytest.mark.rule("hh2.stratagem.underworld-nexus")
@pytest.mark.parametrize(
    ("kind", "forge", "fault"),
    [
        (events.TokenPlaced, doubled, "no Sinkhole is due"),
        (events.TokenPlaced, changed(token=Token((7, 4), 3)), "over terrain"),
        (events.TokenPlaced, changed(token=Token((4, 44), 3)), "within its move"),
        (events.Deployed, doubled, "unused in this Game Turn"),
        (events.Deployed, changed(unit=2), "Bulky, or is not Infantry"),
    ],
)
def test_a_misused_sinkhole_is_found(kind, forge, fault):
    assert fault in tamper(kind, forge, rule=NEXUS)


@pytest.mark.rule("hh2.stratagem.inductii-reserves")
def test_inductii_who_were_deployed_are_found():
    assert findings(campaign_rules=(*RULES, CampaignRule("inductii-reserves", 1))) == ["Squad must begin in Reserve"]


@pytest.mark.rule("hh2.campaign.a-claim-marked-in-stone")
def test_a_wall_that_is_not_due_or_is_wrongly_scored_is_found():
    assert "not those of the armies" in findings(campaign_rules=RULES[:2])[0]
    assert "is due 1, and does not score" in tamper(events.Scored, dropped, rule=CLAIM)
    assert "scores 3, and is due 1" in tamper(events.Scored, changed(points=3), rule=CLAIM)
