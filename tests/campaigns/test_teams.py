import pytest

from tests.campaigns.club import ACHIEVEMENTS, Club
from wartable.campaigns.answers import Excuse
from wartable.errors import BadInputError

HANDS = {name: ["first-cut"] for name in ("Dorn", "Sigismund", "Rann", "Horus", "Abaddon", "Aximand")}


def play(club, *scores, absences=()):
    club.pair(*absences)
    for score in scores:
        club.fight(*score)


def seized(**options):
    """A three-a-side campaign in which the Loyalists have forced the Decisive Battle."""
    club = Club(sizes=(3, 3), hands=HANDS, **options)
    play(club, (1, 0), (1, 0), (1, 0))
    club.choose("nominate", "Rann")
    club.roll("Rann: roll to Seize", 6)
    return club


def tallies(club):
    return {row[0]: row[2:6] for row in club.rows("Standings")}


@pytest.mark.rule("hh2.campaign.teams")
@pytest.mark.parametrize(
    ("scores", "side"),
    [
        ([(1, 0), (1, 0), (0, 9)], "Loyalists"),
        ([(1, 0), (0, 2), (4, 4)], "Traitors"),
        ([(3, 0), (0, 2), (0, 0)], "Loyalists"),
    ],
)
def test_the_round_goes_by_battles_and_then_by_victory_points(scores, side):
    club = Club(sizes=(3, 3))
    play(club, *scores[:2])
    assert club.prompts == ["Round 1: Rann v Aximand"]

    club.fight(*scores[2])

    assert club.prompts == [f"{side}: nominate who rolls to Seize the Moment"]


@pytest.mark.rule("hh2.campaign.teams")
def test_teams_that_are_level_on_both_roll_off():
    club = Club(sizes=(2, 2))
    play(club, (3, 1), (0, 2))
    club.roll("Loyalists: roll off", 3)
    club.roll("Traitors: roll off", 4)

    assert club.prompts == ["Traitors: nominate who rolls to Seize the Moment"]


@pytest.mark.rule("hh2.campaign.teams", "hh2.campaign.seize-the-moment")
def test_a_teams_wins_are_its_rounds_and_opponents_change():
    club, met = Club(sizes=(3, 3)), set()
    for needed in (6, 5, 4):
        met.update(club.awaited("pairings").usual.pairs)
        play(club, (1, 0), (1, 0), (1, 0))
        club.choose("nominate", "Dorn")
        club.roll(f"needing {needed}+", 1)

    assert len(met) == 9


@pytest.mark.parametrize(("nominee", "dice"), [("Dorn", 2), ("Sigismund", 1), ("Rann", 1)])
def test_the_nominee_brings_the_achievements_of_their_own_battle(nominee, dice):
    club = Club(ACHIEVEMENTS, sizes=(3, 3))
    play(club, (4, 2), (3, 2), (0, 4))
    club.choose("nominate", nominee)

    assert club.awaited("Seize").count == dice


def test_tables_do_not_wait_for_each_other():
    club = Club(sizes=(2, 2))
    club.pair()
    club.choose("Sigismund: declare")
    club.choose("Abaddon: declare")
    club.roll("mission", 3)

    assert club.prompts == ["Dorn: declare Stratagems", "Horus: declare Stratagems", "Round 1: Sigismund v Abaddon"]


def test_the_larger_teams_bye_goes_round():
    club = Club(sizes=(2, 3))
    for _ in range(3):
        play(club, (0, 1), (0, 1))
        club.choose("nominate", "Horus")
        club.roll("Seize", 1)

    assert [tallies(club)[name] for name in ("Horus", "Abaddon", "Aximand")] == [(2, 0, 0, 1)] * 3


@pytest.mark.parametrize(
    ("excuse", "side", "dorn", "horus"),
    [(Excuse.BYE, "Loyalists", (0, 0, 0, 1), (0, 0, 0, 1)), (Excuse.FORFEIT, "Traitors", (0, 0, 1, 0), (1, 0, 0, 0))],
)
def test_a_bye_counts_for_neither_team_and_a_forfeit_for_the_other(excuse, side, dorn, horus):
    club = Club(sizes=(3, 3))
    play(club, (5, 0), (0, 1), absences=[("Dorn", excuse)])

    assert club.prompts[0].startswith(side)
    assert (tallies(club)["Dorn"], tallies(club)["Horus"]) == (dorn, horus)


def test_a_substitute_fights_for_the_absentee_without_their_stratagems():
    club = Club(sizes=(2, 2), hands=HANDS)
    club.pair(("Dorn", Excuse.SUBSTITUTE, "Polux"))
    assert "Dorn: declare Stratagems" not in club.prompts
    assert "Polux commands Dorn's army, with no Stratagems." in club.fixture("Dorn v").notes

    club.fight(2, 1, "Dorn v")

    assert tallies(club)["Dorn"] == (1, 0, 0, 0)


@pytest.mark.parametrize(
    ("pairs", "absences", "cause"),
    [
        ([("Dorn", "Sigismund"), ("Horus", "Abaddon")], [], "one of the Loyalists and then one of the Traitors"),
        ([("Dorn", "Horus"), ("Dorn", "Abaddon")], [], "Dorn cannot be in more than one battle"),
        ([("Dorn", "Horus")], [], "2 pairs, not 1"),
        (None, [("Aximand", Excuse.BYE)], "only for a commander who is paired"),
        (None, [("Dorn", Excuse.BYE), ("Dorn", Excuse.FORFEIT)], "Record an absence once"),
        (None, [("Dorn", Excuse.SUBSTITUTE)], "name of the substitute for Dorn"),
        (None, [("Dorn", Excuse.BYE, "Polux")], "A bye has no substitute"),
        (None, [("Dorn", Excuse.BYE), ("Abaddon", Excuse.BYE)], "No battle of this round"),
    ],
)
def test_impossible_pairings_are_refused(pairs, absences, cause):
    with pytest.raises(BadInputError, match=cause):
        Club(sizes=(2, 3)).pair(*absences, pairs=pairs)


@pytest.mark.rule("hh2.campaign.team-decisive-battle")
def test_champions_decide_the_campaign_in_one_battle():
    club = seized()
    club.choose("form", "champions")
    club.choose("Loyalists: nominate a champion", "Sigismund")
    club.choose("Traitors: nominate a champion", "Aximand")
    assert club.prompts == ["Sigismund: declare Stratagems"]

    club.fight(0, 1, "Sigismund v Aximand")

    assert club.report().winner == 1


@pytest.mark.rule("hh2.campaign.team-decisive-battle")
@pytest.mark.parametrize(("scores", "winner"), [([(9, 0), (0, 1), (0, 1)], 1), ([(1, 0), (0, 9), (2, 2)], 0)])
def test_every_table_fights_and_the_most_victories_win_or_else_the_most_rounds(scores, winner):
    club = seized()
    club.choose("form", "every-table")
    club.pair()
    assert club.prompts == [f"{name}: declare Stratagems" for name in ("Dorn", "Sigismund", "Rann")]

    for score in scores:
        club.fight(*score)

    assert club.report().winner == winner


@pytest.mark.rule("hh2.campaign.team-decisive-battle")
def test_all_who_are_there_fight_one_battle_with_the_decisive_teams_stratagems():
    club = seized()
    club.choose("form", "all-together")
    club.choose("Loyalists: who is there", "Dorn", "Rann")
    club.choose("Traitors: who is there", "Horus", "Abaddon", "Aximand")
    assert club.prompts == ["Dorn: declare Stratagems", "Rann: declare Stratagems"]
    club.choose("Rann: declare", "first-cut")
    assert (club.fixture().teams, club.rules()) == (((0, 2), (3, 4, 5)), {("first-cut", 1, "", 1)})

    club.fight(4, 5)

    assert club.report().winner == 1
