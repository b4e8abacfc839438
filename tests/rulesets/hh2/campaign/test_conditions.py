import pytest
from msgspec.structs import replace

from tests.rulesets.hh2.mortalis.airlock import DOOR, WALLS, stand
from tests.rulesets.hh2.mortalis.missions.operations import (
    BELOW,
    end_game_turn,
    enrol,
    prepare,
    purses,
    reinforce,
    stage,
    troops,
)
from tests.rulesets.hh2.troops import army
from wartable.engine.answers import Picked
from wartable.engine.decisions import Pick
from wartable.engine.events import Deployed, NotApplied, Rolled
from wartable.engine.setup import CampaignRule
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh2.mortalis.doors import MASTER
from wartable.rulesets.hh2.mortalis.missions.costs import purse_of
from wartable.rulesets.hh2.mortalis.override import offer_system_override
from wartable.rulesets.hh2.mortalis.points import gain_points
from wartable.rulesets.hh2.terms import Phase
from wartable.rulesets.registry import new_game, set_up
from wartable.table.terrain import Table

EVERY_CONDITION_TELLS = 16
"""A seed whose First Strike succeeds only with its bonus, and that has a System Override to re-roll."""
flank = pytest.mark.rule("hh2.campaign.flank-assault")
committed = pytest.mark.rule("hh2.campaign.committed-to-victory")


@pytest.mark.rule("hh2.campaign.reserves-forward")
def test_reserves_forward_adds_a_point_to_its_owners_income(scene):
    scene.campaign_rules = [CampaignRule("reserves-forward", 1)]
    ours, theirs = stage(scene, [troops()], [troops()])
    scene.place(ours, (5, 5))
    scene.place(theirs, (40, 40))

    end_game_turn(scene)

    assert purses(scene) == [2, 3]
    assert [purse_of(scene.battle, player).income for player in (0, 1)] == [2, 3]


@flank
@pytest.mark.parametrize(
    ("mission", "seat", "rules", "extras"),
    [
        ("sweep-and-clear", 0, [], [0, 1, 1, 2]),
        ("sweep-and-clear", 1, [], [0, 2, 2, 2]),
        ("sweep-and-clear", 0, ["Deep Strike"], [0, 0, 0, 1]),
        ("sector-control", 0, ["Deep Strike"], [0, 0, 0, 2]),
    ],
)
def test_flank_assault_takes_a_point_off_the_flanks_only(scene, mission, seat, rules, extras):
    scene.campaign_rules = [CampaignRule("flank-assault", seat)]
    stage(scene, [troops(rules=rules)], [troops()], mission=mission, points=6)

    reinforce(scene)

    ways = next(each for each in scene.asked if each.rule == "Counter Assault")
    assert [option.cost for option in ways.options] == extras


@flank
@pytest.mark.parametrize(("seat", "reasons"), [(0, []), (1, ["its player's Flank edges are Unavailable"])])
def test_flank_assault_says_so_if_the_flanks_are_unavailable(scene, seat, reasons):
    scene.campaign_rules = [CampaignRule("flank-assault", seat)]
    stage(scene, [troops()], [troops()], mission=BELOW)
    scene.battle.state.round = 1

    scene.battle.mission.rules[-1].before_game_turn(scene.battle)

    assert [each.why for each in scene.events(NotApplied, rule="Flank Assault")] == reasons


@pytest.mark.rule("hh2.campaign.carry-the-fight")
@pytest.mark.parametrize(("points", "roll", "first"), [(3, 3, 1), (3, 2, 0), (0, 6, 1), (0, 5, 0), (4, 1, 0)])
def test_carry_the_fight_adds_one_to_a_first_strike(scene, points, roll, first):
    scene.campaign_rules = [CampaignRule("carry-the-fight", 1)]
    scene.dice(first_strike=[roll]).answer("First Strike", f"Spend {points}")

    prepare(scene, [troops()], [troops()])

    assert (scene.battle.state.order[0], purses(scene)) == (first, [5, 5 - points])
    assert scene.events(Rolled, rule="First Strike")[0].because == ("Carry the Fight",)
    assert scene.offered("First Strike")[-1] == "Spend 4 RP, and go first on a 2+"


@pytest.mark.rule("hh2.campaign.firewall-engaged")
@pytest.mark.parametrize(
    ("seat", "answers", "faces", "master"),
    [(1, [], [3, 2], None), (1, [], [3, 3], 0), (1, [], [2], None), (1, ["Let it stand"], [3], 0), (0, [], [3], 0)],
)
def test_a_firewall_may_have_a_successful_override_rerolled_once(scene, seat, answers, faces, master):
    scene.mission, scene.campaign_rules = "sector-control", [CampaignRule("firewall-engaged", seat)]
    stand(scene)
    gain_points(scene.battle, 0, 2)
    scene.dice(override=faces).answer("System Override", "Spend 1 RP").answer("Firewall Engaged", *answers)
    scene.enter(Phase.MOVEMENT)

    scene.perform(offer_system_override())

    assert (MASTER.of(scene.battle.state), purses(scene)[0]) == (master, 1)
    assert scene.asked[0].options[1].chance == pytest.approx(4 / 9 if seat else 2 / 3)
    assert {each.player for each in scene.asked if each.rule == "Firewall Engaged"} <= {1}


@committed
def test_a_committed_player_has_ten_points_and_deploys_until_none_will_buy_a_unit(scene):
    scene.campaign_rules = [CampaignRule("committed-to-victory", 0)]

    prepare(scene, [troops(role="Heavy Support")] * 5, [troops()])

    deployed = [scene.battle.units[event.unit].player for event in scene.events(Deployed)]
    assert (deployed, purses(scene)) == ([1, 0, 0, 0], [2, 5]), "the Warlord costs 2, and the others 3"
    picks = [each for each in scene.asked if isinstance(each, Pick) and each.rule == "Deployment" and each.player == 0]
    assert {option.label.startswith("Deploy Squad") for each in picks for option in each.options} == {True}


@committed
def test_ten_points_replace_the_missions_own_total(scene):
    scene.campaign_rules = [CampaignRule("committed-to-victory", 0)]
    scene.answer("Attacker and Defender", "Defender")

    prepare(scene, [troops()], [troops()], mission="strategium-assault")

    assert purses(scene) == [9, 5]


@pytest.mark.parametrize(
    ("rule", "mission", "why"),
    [
        ("reserves-forward", "take-and-hold", "Take and Hold is not fought in a Zone Mortalis"),
        ("carry-the-fight", BELOW, "there is no First Strike"),
        ("firewall-engaged", "sector-control", "the board has no doors"),
    ],
)
def test_a_condition_that_can_do_nothing_says_why(scene, rule, mission, why):
    scene.campaign_rules = [CampaignRule(rule, 0)]

    enrol(scene, mission, [troops()], [troops()])

    assert [each.why for each in scene.events(NotApplied)] == [why]


def test_the_audit_knows_of_every_condition():
    names = "reserves-forward", "flank-assault", "carry-the-fight", "firewall-engaged", "committed-to-victory"
    rules = [CampaignRule(name, seat) for name in names for seat in (0, 1)]
    armies = [army([troops(role="Heavy Support")] * 5, name) for name in ("First", "Second")]
    table = Table(48, 48, (DOOR, *WALLS), ceiling=True)
    game = new_game(
        set_up(armies, seed=EVERY_CONDITION_TELLS, mission="sweep-and-clear", table=table, campaign_rules=rules)
    )
    while decision := game.decision:
        for_one_point = [index for index, each in enumerate(getattr(decision, "options", ())) if each.cost == 1]
        game.answer(Picked((for_one_point[0],)) if for_one_point else decision.suggest())
    record = game.record()

    def is_missed(name):
        kept = tuple(each for each in rules if each.id != name)
        return bool(audit_record(replace(record, setup=replace(record.setup, campaign_rules=kept))))

    assert audit_record(record) == []
    assert tuple(filter(is_missed, names)) == names


@committed
def test_the_audit_finds_a_committed_player_who_holds_a_unit_back():
    armies = [army([troops()] * count, name) for count, name in ((4, "First"), (1, "Second"))]
    game = new_game(set_up(armies, seed=1, mission="sweep-and-clear", table=Table(48, 48, WALLS)))
    while not game.battle.state.round:
        game.answer(game.decision.suggest())
    record = game.record()

    forged = replace(record, setup=replace(record.setup, campaign_rules=(CampaignRule("committed-to-victory", 0),)))

    assert "Committed to Victory" in {each.rule for each in audit_record(forged)}
