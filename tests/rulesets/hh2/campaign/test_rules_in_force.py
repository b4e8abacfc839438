import pytest

from tests.rulesets.hh2.troops import army, squad
from wartable.engine.campaigning import Debrief
from wartable.engine.events import Noted
from wartable.engine.setup import CampaignRule
from wartable.errors import BadInputError
from wartable.rulesets.armies import starter_armies
from wartable.rulesets.registry import RULESETS, new_game, set_up
from wartable.table.terrain import Table

ARMIES = army([squad(name="Captain", W=3)], "First"), army([squad()], "Second")


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ([CampaignRule("flank-asault", 0)], "no campaign rule 'flank-asault'. Did you mean 'flank-assault'"),
        ([CampaignRule("flank-assault", 2)], "given to seat 2, but the seats are 0 to 1"),
        ([CampaignRule("flank-assault", -1)], "given to seat -1"),
        ([CampaignRule("flank-assault")], "needs a seat"),
        ([CampaignRule("shaken", 0, " ")], "needs the name of a character"),
        ([CampaignRule("shaken", 0, "Captain", 0)], "1 or more, not 0"),
        ([CampaignRule("flank-assault", 0)] * 2, "given twice"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(rules, cause):
    with pytest.raises(BadInputError, match=cause):
        set_up(ARMIES, seed=1, table=Table(), campaign_rules=rules)


def test_each_rule_is_told_and_stays_in_view(scene):
    scene.campaign_rules = [CampaignRule("hungry-for-revenge", 0, "Captain"), CampaignRule("flank-assault", 1)]

    scene.muster([squad(name="Captain")], [squad()])

    (told,) = scene.events(Noted, rule="Hungry for Revenge")
    assert told.text == "In force for First: Captain has +1 Attack in this battle."
    assert [(each.player, *each.rows) for each in scene.battle.panels(None) if each.cards] == [
        (0, ("Hungry for Revenge", "Captain has +1 Attack in this battle.")),
        (1, ("Flank Assault: no effect", "(The Crucible of War is not fought in a Zone Mortalis)")),
    ]


@pytest.mark.parametrize("ruleset", ["hh3", "wh40k8"])
def test_other_rulesets_carry_only_the_result_forward(ruleset):
    campaigning = RULESETS[ruleset].campaigning
    starter = min((it for it in starter_armies().values() if it.ruleset == ruleset), key=lambda it: it.points)
    setup = set_up([starter] * 2, seed=1)

    assert campaigning.debrief(new_game(setup).battle) == (Debrief(), Debrief())
    assert "100" in campaigning.problems(starter, [], 100, setup.mission)[0]
    with pytest.raises(BadInputError, match="no campaign rule 'shaken'"):
        set_up([starter] * 2, seed=1, table=setup.table, campaign_rules=[CampaignRule("shaken", 0, "Captain")])
