import pytest

from tests.campaigns.club import ACHIEVEMENTS, CASUALTIES, GARRIUS, PRAETOR, Club
from wartable.campaigns import secretary
from wartable.campaigns.answers import Absence, Chosen, Excuse, Paired, Result, Rolled
from wartable.campaigns.charter import ORGANISER, Commander
from wartable.campaigns.founding import found
from wartable.engine.campaigning import Character, Debrief
from wartable.errors import BadInputError
from wartable.rulesets.armies import load_army

DORN, HORUS = Commander("Dorn", 0), Commander("Horus", 1)


def losing(**debrief):
    return Result(1, (2, 3), debriefs=(Debrief(**debrief), Debrief()))


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (Result(0, (2, 3)), "cannot go to Dorn with Victory Points of Dorn 2 and Horus 3"),
        (Result(None, (2, 3)), "cannot be a draw"),
        (Result(1, (2, 2)), "cannot go to Horus"),
        (Result(2, (2, 3)), "The winner is Dorn or Horus"),
        (Result(1, (-1, 3)), "from 0 to 999"),
        (Result(1, (0, 1000)), "from 0 to 999"),
        (Result(1), "Give both sides' Victory Points"),
        (Result(1, (2, 3), debriefs=(Debrief(),)), "2 armies, and 1 are reported"),
        (losing(fallen=(GARRIUS, GARRIUS)), "More than one fallen character of Dorn"),
        (losing(fallen=(PRAETOR, Character("Centurion"))), "one Warlord"),
        (losing(fallen=(Character(" "),)), "Give the name"),
        (losing(fallen=(Character("a\nb"),)), "one line"),
        (losing(absent=("Polux",)), "no character 'Polux'"),
        (losing(feats=("undanted",)), "Did you mean 'undaunted'"),
        (Rolled((1,)), "no answer to"),
    ],
)
def test_an_impossible_result_is_refused_with_its_cause(result, cause):
    club = Club(CASUALTIES, ACHIEVEMENTS)
    prompt = club.fixture().prompt

    with pytest.raises(BadInputError, match=cause):
        club.answer(prompt, result)


@pytest.mark.parametrize(
    ("debrief", "cause"), [({"fallen": (GARRIUS,)}, "not followed"), ({"feats": ("undaunted",)}, "No achievement")]
)
def test_what_the_campaign_would_ignore_is_refused(debrief, cause):
    with pytest.raises(BadInputError, match=cause):
        Club().fight(2, 3, ours=debrief)


def test_a_concession_wins_whatever_the_points():
    club = Club()
    club.answer(club.fixture().prompt, Result(0, (1, 5), outright=True))

    assert "The Crucible of War, at a real table: Dorn beat Horus 1-5, outright." in club.history
    assert club.prompts[0].startswith("Dorn: roll to Seize")


@pytest.mark.parametrize(("faces", "cause"), [((7,), "cannot show 7"), ((0,), "cannot show 0"), ((1, 2), "1D6")])
def test_impossible_dice_are_refused(faces, cause):
    club = Club()
    club.fight(3, 2)

    with pytest.raises(BadInputError, match=cause):
        club.roll("Seize", *faces)


def test_a_correction_works_out_all_that_follows_and_can_itself_be_put_right():
    club = Club()
    key = club.fight(3, 2)
    club.roll("Seize", 6)
    club.fight(5, 0)
    finished = club.report()
    assert finished.winner == 0

    club.correct(key, Result(1, (2, 3)))

    assert club.prompts == ["Horus: roll to Seize the Moment, needing 6+ (house rule)"]
    assert (club.report().verdict, club.rows("Standings")[0][:3]) == (None, ("Horus", "Traitors", 1))
    assert [each.prompt for each in club.report().corrections] == ["Round 1: Dorn v Horus"]
    assert "Decisive Battle: Dorn v Horus" in [each.prompt for each in club.report().set_aside]

    club.correct(key, Result(0, (3, 2)))

    assert (club.report().history, club.report().set_aside) == (finished.history, ())


def test_dice_that_a_correction_makes_too_few_are_asked_for_again():
    club = Club(ACHIEVEMENTS)
    key = club.fight(3, 2)
    club.roll("Seize", 4)

    club.correct(key, Result(0, (4, 2)))

    assert club.awaited("Seize").count == 2
    assert "This roll is of 2D6" in club.report().set_aside[0].why
    club.roll("Seize", 4, 6)
    assert club.report().set_aside == ()


def test_no_correction_throws_wartables_dice_again_but_real_ones_can_replace_them():
    club = Club(own_dice=False)
    key = club.fight(3, 2)
    rolled = [each for each in club.history if "rolls" in each]

    club.correct(key, Result(0, (5, 4)))
    assert [each for each in club.history if "rolls" in each] == rolled != []

    club.correct("1/seize/0", Rolled((6,)))
    assert club.report().stage == "Decisive Battle"


def test_an_absence_recorded_late_gives_back_the_stratagems_and_leaves_other_tables_alone():
    club = Club(sizes=(2, 2), hands={"Horus": ["first-cut"]})
    key = club.pair()
    club.choose("Horus: declare", "first-cut")
    club.fight(0, 1, "Sigismund v")

    club.correct(key, Paired(((0, 2), (1, 3)), (Absence(0, Excuse.FORFEIT),)))

    assert club.prompts == ["Traitors: nominate who rolls to Seize the Moment"]
    assert club.rows("Your Stratagems", "Horus")[0][:2] == ("The First Cut", "Left")


def test_a_second_report_of_a_battle_does_not_replace_the_first_unless_it_is_meant_to():
    club = Club(sizes=(2, 2))
    club.pair()
    key = club.fight(3, 2)

    with pytest.raises(BadInputError, match="answered already"):
        secretary.enter(club.campaign, key, Result(1, (2, 3)), 2)
    club.correct(key, Result(1, (2, 3)), by="Horus")

    assert "The Crucible of War, at a real table: Horus beat Dorn 3-2." in club.history


def test_players_enter_only_their_own_and_only_the_organiser_changes_dice_or_the_past():
    club = Club(CASUALTIES, sizes=(2, 2))
    pairs = club.pair()
    key = club.fight(2, 3, ours={"fallen": (GARRIUS,)})
    dice = club.roll("Fatality", 1)
    attempts = [
        (key, Result(0, (3, 2)), "Sigismund", "for Dorn and Horus to enter"),
        (pairs, Paired(((0, 3), (1, 2))), "Dorn", "for the organiser"),
        (dice, Rolled((6,)), "Dorn", "settled"),
        ("9/0v2", Chosen(()), ORGANISER, "does not ask"),
    ]
    for *entry, cause in attempts:
        with pytest.raises(BadInputError, match=cause):
            club.correct(*entry)
    with pytest.raises(BadInputError, match="Only the organiser"):
        secretary.strike(club.campaign, dice, 0)

    club.campaign = secretary.strike(club.campaign, dice, ORGANISER)

    assert club.awaited("Fatality").key == dice


def test_a_result_is_never_left_to_chance():
    club = Club()
    key = club.fixture().key

    with pytest.raises(BadInputError, match="cannot be left to chance"):
        secretary.leave_to_chance(club.campaign, key, ORGANISER)


def test_a_bot_makes_its_own_choices_and_waits_for_a_person():
    campaign = found("onslaught", "Solo", [DORN, Commander("Horus", 1, bot="greedy")], seed=1)

    assert [(entry.key, len(entry.answer.ids)) for entry in campaign.journal] == [("stratagems/1", 4)]


@pytest.mark.parametrize(
    ("kind", "commanders", "more", "cause"),
    [
        ("onslaugt", [DORN, HORUS], {}, "Did you mean 'onslaught'"),
        ("onslaught", [DORN], {}, "'Traitors' has 0"),
        ("onslaught", [DORN, Commander("dorn ", 1)], {}, "More than one commander"),
        ("onslaught", [DORN, HORUS, Commander("Alpharius", 2)], {}, "must be on one of the sides"),
        ("onslaught", [DORN, Commander("Horus", 1, bot="os:system")], {}, "no bot"),
        ("onslaught", [DORN, HORUS], {"points": 0}, "points limit"),
        ("onslaught", [DORN, HORUS], {"options": ["casualties"]}, "no optional rule"),
        ("onslaught", [DORN, HORUS], {"chart": ("", "tree.toml")}, "not fought over a file"),
    ],
)
def test_an_impossible_charter_is_refused(kind, commanders, more, cause):
    with pytest.raises(BadInputError, match=cause):
        found(kind, "Club nights", commanders, seed=1, **more)


def test_an_army_must_be_of_the_campaigns_game():
    with pytest.raises(BadInputError, match="Horus's army is for wh40k8"):
        found("onslaught", "Club", [DORN, Commander("Horus", 1, army=load_army("death-guard-1000"))], seed=1)
