import msgspec
import pytest

from tests.campaigns.manual import MATRIX
from tests.campaigns.rivals import Rivals
from wartable.campaigns import secretary
from wartable.campaigns.answers import Excuse
from wartable.campaigns.charter import ORGANISER
from wartable.campaigns.mustering import usual_army

rule = pytest.mark.rule("wh40k8.campaign.matrix")
STRATEGIES = "advance", "hold", "reconnoitre", "flank", "reinforce"
BY_B_AND_THEN_A = {
    "advance": "retrieval-mission, blitz Bo, patrol Bo, ambush Ann, no-mercy",
    "hold": "blitz Ann, deadlock, cleanse-and-capture, meat-grinder Bo, meat-grinder Ann",
    "reconnoitre": "patrol Ann, cleanse-and-capture, a roll-off, scouring, sabotage Bo",
    "flank": "ambush Bo, meat-grinder Ann, scouring, cloak-and-shadows, ambush Bo",
    "reinforce": "no-mercy, meat-grinder Bo, sabotage Ann, ambush Ann, tactical-escalation",
}


def chosen(a, b, club=None):
    club = club or Rivals("matrix", own_dice=True)
    club.choose("Ann: choose", a)
    club.choose("Bo: choose", b)
    return club


@rule
@pytest.mark.parametrize(("b", "row"), BY_B_AND_THEN_A.items())
def test_the_two_strategies_give_the_mission_and_its_attacker(b, row):
    def outcome(club):
        if not club.position.due:
            return "a roll-off"
        return " ".join([club.battle.mission, *(name for _, name, _ in club.in_force())])

    assert ", ".join(outcome(chosen(a, b)) for a in STRATEGIES) == row


@rule
@pytest.mark.parametrize(("ann", "bo", "attacker"), [(4, 3, "Ann"), (3, 4, "Bo")])
def test_a_random_attacker_is_rolled_for(ann, bo, attacker):
    club = chosen("reconnoitre", "reconnoitre")

    club.roll("Ann: roll off", ann)
    club.roll("Bo: roll off", bo)

    assert (club.battle.mission, club.in_force()) == ("patrol", {("attacker", attacker, 1)})


@rule
@pytest.mark.parametrize("reader", ["Bo", ORGANISER, None])
def test_a_strategy_is_secret_until_both_are_in(reader):
    def seen(strategy):
        club = Rivals("matrix")
        club.choose("Ann: choose", strategy)
        return msgspec.json.encode(club.report(reader))

    assert seen("hold") == seen("flank")


def test_then_both_are_told_and_the_cell_is_marked():
    club = chosen("hold", "flank")

    sheet = club.report().sheets[1]
    ((row, column),) = sheet.marked

    assert "Ann chose Hold and Bo chose Flank: Meat Grinder." in club.history
    assert (sheet.columns[column], sheet.rows[row][0]) == ("A: Hold", "B: Flank")
    assert sheet.rows[row][column] == "Meat Grinder, A attacks"


def test_the_attacker_has_the_larger_starter_army_in_either_seat():
    club = chosen("flank", "hold")

    ann, bo = (usual_army(club.campaign.charter, club.battle, each).points for each in range(2))

    assert bo > 1.5 * ann


def test_the_organiser_gets_past_absentees_and_three_battles_are_a_house_rule():
    club = Rivals("matrix")
    club.is_away("Ann", Excuse.FORFEIT)
    club.choose("Ann: choose", "hold")
    club.campaign = secretary.leave_to_chance(club.campaign, club.awaited("Bo: choose").key, ORGANISER)
    club.wins("Ann")

    chosen("hold", "hold", club).wins("Bo")

    assert club.report().verdict == "With battles won at 2 to 1, the campaign goes to Bo (house rule)."
    assert club.rows("Standings") == (("Ann", "Warlord A", 1, 0, 2), ("Bo", "Warlord B", 2, 0, 1))


def test_a_matrix_of_ones_own_grants_bonuses_and_is_a_house_rule():
    club = chosen("strike", "hide", Rivals("matrix", chart=MATRIX))

    assert club.in_force() == {("attacker", "Ann", 1), ("re-rolls", "Bo", 2)}
    assert club.briefing.notes[0] == "Ann chose Strike and Bo chose Hide: Sabotage (house rule)."
    assert club.report().sheets[1].title == "Cat and Mouse (house rule)"
