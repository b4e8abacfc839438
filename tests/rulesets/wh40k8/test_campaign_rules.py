"""What a campaign brings to a battle."""

import pytest
from msgspec.structs import replace

from wartable.engine.events import NotApplied, Noted, PhaseBegan, Spent
from wartable.engine.setup import CampaignRule
from wartable.errors import BadInputError
from wartable.rulesets.armies import starter_armies
from wartable.rulesets.registry import new_game, ruleset_named, set_up
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS, FREE_REROLLS
from wartable.table.terrain import Table

RULESET = ruleset_named("wh40k8")
FORGED = starter_armies("wh40k8")["space-marines-1000"]


def unbound(name, units):
    return replace(FORGED, name=name, units=tuple(replace(unit, detachment="") for unit in FORGED.units[:units]))


STRONG, WEAK = unbound("Strong", 3), unbound("Weak", 1)


def opened(mission, *rules, armies=(STRONG, WEAK)):
    return new_game(set_up(armies, seed=1, mission=mission, table=Table(), campaign_rules=rules))


def with_roles(game):
    while Side.ATTACKER.taken_by(game.battle) is None:
        game.answer(game.decision.suggest())
    return game.battle


@pytest.mark.rule("wh40k8.campaign.tree", "wh40k8.campaign.matrix")
@pytest.mark.parametrize("mission", ["patrol", "death-or-glory", "bunker-assault", "tactical-strike"])
def test_the_campaigns_attacker_attacks_with_the_weaker_army(mission):
    battle = with_roles(opened(mission, CampaignRule("attacker", 1)))

    assert Side.ATTACKER.player(battle) == 1
    assert not [each for each in battle.events if isinstance(each, NotApplied) and "Attacker" in each.rule]


def test_the_weaker_attacker_has_the_spy_and_the_defender_the_sentries():
    battle = opened("rescue", CampaignRule("attacker", 1)).battle

    assert {(card.name, card.player) for card in battle.unit_cards if card.name in ("Spy", "Sentry")} == {
        ("Spy", 1),
        ("Sentry", 0),
    }


def test_the_audit_finds_another_attacker():
    battle = with_roles(opened("death-or-glory", CampaignRule("attacker", 1)))
    forged = replace(battle.setup, campaign_rules=(CampaignRule("attacker", 0),))

    assert RULESET.audit(battle.setup, battle.events) == []
    assert [each.rule for each in RULESET.audit(forged, battle.events)] == ["Attacker"]


def test_bonuses_are_granted_told_and_shown():
    plain = opened("no-mercy", armies=(FORGED, WEAK)).battle
    rules = CampaignRule("command-points", 0, value=2), CampaignRule("re-rolls", 1, value=3)

    battle = opened("no-mercy", *rules, armies=(FORGED, WEAK)).battle

    first, second = battle.state.players
    assert COMMAND_POINTS.of(first) == COMMAND_POINTS.of(plain.state.players[0]) + 2
    assert (FREE_REROLLS.of(first), FREE_REROLLS.of(second)) == (None, 3)
    assert sum(isinstance(each, Noted) and "house rule" in each.rule for each in battle.events) == 2
    assert [len(each.rows) for each in battle.panels(None) if each.title == "Campaign rules"] == [1, 1]


@pytest.mark.parametrize(("currency", "is_limited"), [("CP", True), ("of its free re-rolls", False)])
def test_matched_play_does_not_limit_free_re_rolls(currency, is_limited):
    battle = opened("no-mercy", CampaignRule("re-rolls", 0, value=2)).battle
    spent = (Spent(0, 1, left, currency, rule="Command Re-roll") for left in (1, 0))

    findings = RULESET.audit(battle.setup, [*battle.events, PhaseBegan(1, 0, "Movement", rule="Movement"), *spent])

    assert any(each.rule == "Strategic Discipline" for each in findings) == is_limited


@pytest.mark.parametrize(
    ("mission", "rules", "why"),
    [
        ("no-mercy", [CampaignRule("attacker", 0)], "No Mercy has no Attacker"),
        ("no-mercy", [CampaignRule("command-points", 0)], "the army is not Battle-forged"),
        ("blitz", [CampaignRule("attacker", 0), CampaignRule("attacker", 1)], "the other player is the Attacker"),
    ],
)
def test_a_rule_that_can_do_nothing_says_why(mission, rules, why):
    battle = opened(mission, *rules).battle

    assert [each.why for each in battle.events if isinstance(each, NotApplied)] == [why]
    assert not COMMAND_POINTS.on(battle.state.players[0])


@pytest.mark.parametrize(
    ("rule", "cause"), [(CampaignRule("atacker", 0), "Did you mean 'attacker'"), (CampaignRule("re-rolls"), "a seat")]
)
def test_an_impossible_rule_is_refused(rule, cause):
    with pytest.raises(BadInputError, match=cause):
        opened("no-mercy", rule)
