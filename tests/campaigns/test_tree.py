import pytest

from tests.campaigns.manual import TREE
from tests.campaigns.rivals import Rivals
from wartable.campaigns.answers import Excuse, Result
from wartable.campaigns.mustering import muster

rule = pytest.mark.rule("wh40k8.campaign.tree")


@rule
@pytest.mark.parametrize(
    ("victors", "missions", "winner"),
    [
        (("Ann", "Ann", "Bo"), ["patrol", "ambush", "meat-grinder"], 1),
        (("Ann", "Bo", "Ann"), ["patrol", "ambush", "blitz"], 0),
        (("Bo", "Ann", "Bo"), ["patrol", "rescue", "blitz"], 1),
        (("Bo", "Bo", "Ann"), ["patrol", "rescue", "sabotage"], 0),
        ((None, None, None), ["patrol", "rescue", "sabotage"], 1),
    ],
)
def test_each_result_gives_the_next_mission_and_the_last_the_campaign(victors, missions, winner):
    club = Rivals("tree")

    club.wins(*victors)

    assert [each.mission for each in club.fought()] == missions
    assert {(rule.id, rule.seat) for each in club.fought() for rule in each.rules} == {("attacker", 0)}
    assert (club.report().winner, club.prompts) == (winner, [])


def test_the_last_tier_and_draws_are_marked_as_house_rules():
    club = Rivals("tree")
    club.wins("Ann", None)

    assert "The Line: the mission is Blitz (house rule)." in set(club.briefing.notes) & set(club.history)
    assert "The draw counts as a win for Bo (house rule)." in club.history
    assert [row[1:] for row in club.rows("Battles")] == [
        ("Patrol", "Ann"),
        ("Ambush!", "Bo"),
        ("Blitz (house rule)", "To be fought"),
    ]
    assert ["house rule" in place.detail for place in club.report().diagram.places] == [False] * 3 + [True] * 3


def test_the_diagram_reads_downwards_with_the_path_taken():
    club = Rivals("tree")
    club.wins("Bo", "Ann")

    diagram = club.report().diagram

    assert [(each.x, each.y) for each in diagram.places] == [(0, 0), (-0.5, 1), (0.5, 1), (-1, 2), (0, 2), (1, 2)]
    assert [each.end for each in diagram.routes if each.is_taken] == ["the-survivor", "the-line"]
    assert [each.id for each in diagram.places if each.is_current] == ["the-line"]


def test_a_correction_changes_the_branch_and_sets_the_later_result_aside():
    club = Rivals("tree")
    first = club.battle.key
    club.wins("Ann", "Ann")

    club.correct(first, Result(1))

    assert (club.battle.mission, len(club.report().set_aside)) == ("rescue", 1)


def test_an_absentee_forfeits_or_has_a_substitute():
    club = Rivals("tree")

    club.is_away("Ann", Excuse.FORFEIT)
    club.is_away("Bo", Excuse.SUBSTITUTE, "Zed")

    assert club.battle.mission == "rescue"
    assert "Zed commands Bo's army." in club.briefing.notes


def test_a_tree_of_ones_own_reverses_roles_and_ends_early():
    club = Rivals("tree", chart=TREE)
    club.wins("Bo")
    assert club.in_force() == {("attacker", "Bo", 1)}

    club.wins("Bo")

    assert club.report().winner == 1


def test_its_bonus_and_battlezone_reach_the_briefing_and_the_battle():
    club = Rivals("tree", chart=TREE.replace('draws_go_to = "Defender"', 'draws_go_to = "attacker"'))
    club.wins(None)

    setup = muster(club.campaign.charter, club.battle).setup

    assert club.in_force() == {("attacker", "Ann", 1), ("command-points", "Ann", 2)}
    assert (setup.battlezone, setup.campaign_rules) == ("night-fight", club.battle.rules)
    assert club.briefing.effects[-1].name == "Battlezone: Night Fight"
