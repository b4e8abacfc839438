"""From a fixture to a battle and back, and changing a commander's list or dice on the way."""

import dataclasses

import pytest
from msgspec.structs import replace

from tests.campaigns.club import ACHIEVEMENTS, CASUALTIES, GARRIUS, PRAETOR, Club
from tests.rulesets.hh2.troops import army, squad, tactical_squad
from wartable.campaigns.amending import amend
from wartable.campaigns.answers import Chosen, Result, Venue
from wartable.campaigns.charter import ORGANISER, Commander
from wartable.campaigns.fighting import result_of, settle
from wartable.campaigns.founding import found
from wartable.campaigns.mustering import muster, usual_army
from wartable.engine import concession, turns
from wartable.engine.campaigning import Debrief
from wartable.engine.setup import CampaignRule
from wartable.errors import BadInputError
from wartable.rulesets.armies import load_army
from wartable.rulesets.registry import new_game
from wartable.table.terrain import Table


def leader(character, *rules):
    kind = "Infantry (Character, Unique)" if character.is_unique else "Infantry (Character)"
    unit = squad(kind=kind, rules=rules, role="HQ", name=character.name)
    return dataclasses.replace(unit, models=(replace(unit.models[0], name=character.name),))


SMALL = army([leader(PRAETOR, "Warlord"), leader(GARRIUS), tactical_squad(2)])


def mustered(club, **changes):
    return muster(club.campaign.charter, replace(club.fixture(), **changes), table=Table())


def ended(club, winners, vp, slain=()):
    battle = new_game(mustered(club).setup).battle
    for model in slain:
        battle.models[model].slain = True
    for player, points in zip(battle.state.players, vp, strict=True):
        player.vp = points
    turns.end_battle(battle, winners, "victory", rule="Test")
    return battle


def amended(club, number, by, **changes):
    club.campaign = amend(club.campaign, number, replace(club.campaign.charter.commanders[number], **changes), by)


@pytest.mark.parametrize(
    ("mission", "points", "starters"),
    [
        ("crucible-of-war", None, ("imperial-fists-2000", "sons-of-horus-2000")),
        ("crucible-of-war", 1200, ("imperial-fists-1000", "sons-of-horus-1000")),
        ("crucible-of-war", 2600, ("imperial-fists-3000", "sons-of-horus-3000")),
        ("pyre-of-ambition", None, ("imperial-fists-2000", "sons-of-horus-2500")),
        ("sector-control", 3000, ("imperial-fists-zm-1000", "sons-of-horus-zm-1000")),
    ],
)
def test_a_commander_with_no_list_fields_the_starter_that_suits(mission, points, starters):
    club = Club()
    charter, fixture = replace(club.campaign.charter, points=points), replace(club.fixture(), mission=mission)

    assert [usual_army(charter, fixture, each) for each in (0, 1)] == [load_army(each) for each in starters]


@pytest.mark.rule("hh2.campaign.onslaught")
def test_a_given_list_comes_before_a_commanders_own_and_its_faults_are_warnings():
    club, turncoats = Club(army=SMALL), army([tactical_squad(3)], "Turncoats", "Loyalist")

    setup, warnings = muster(replace(club.campaign.charter, points=35), club.fixture(), {1: turncoats}, Table())

    assert setup.armies == (SMALL, turncoats)
    assert [each for each in warnings if "Allegiance" in each] == [
        "Horus's army: Its Allegiance is Loyalist, but it fights for the Traitors."
    ]
    assert [each.partition(":")[0] for each in warnings if "35" in each] == ["Dorn's army"]
    with pytest.raises(BadInputError, match="Horus's army is for wh40k8"):
        muster(club.campaign.charter, club.fixture(), {1: load_army("death-guard-1000")})


def test_a_barred_character_is_left_out_of_his_own_army_only():
    rules = (CampaignRule("mortally-wounded", 1, GARRIUS.name),)

    setup, warnings = mustered(Club(army=SMALL), rules=rules)

    assert ([len(each.units) for each in setup.armies], setup.campaign_rules) == ([3, 2], rules)
    assert "Horus's army: Evander Garrius is left out, being unable to fight this battle." in warnings


def test_a_team_battle_has_a_seat_for_each_commander():
    club = Club(sizes=(2, 1), army=SMALL)
    club.pair()

    setup, _ = mustered(club, teams=((0, 1), (2,)))

    assert [seat.player for seat in setup.seats] == [0, 0, 1]


def test_a_battles_seed_is_its_own_and_is_not_that_of_any_of_the_campaigns_dice():
    club, other = Club(army=SMALL), Club(army=SMALL, seed=2)
    seed = mustered(club).setup.seed
    others = mustered(club, key="2/0v1").setup.seed, mustered(other).setup.seed

    assert seed == mustered(club).setup.seed
    assert seed not in (*others, club.campaign.charter.seed, club.position.course.seed(club.fixture().key))


@pytest.mark.parametrize(
    ("winners", "vp", "expected"),
    [
        ((1,), (2, 5), Result(1, (2, 5))),
        ((), (3, 3), Result(None, (3, 3))),
        ((0,), (2, 5), Result(0, (2, 5), outright=True)),
        ((0,), (-1, -2), Result(0, (0, 0), outright=True)),
    ],
)
def test_a_result_is_one_that_its_fixture_accepts(winners, vp, expected):
    club = Club(army=SMALL)
    battle = ended(club, winners, vp, slain=[0, 1])

    campaign = settle(club.campaign, club.fixture().key, battle, Venue.PAGE, game="abc")

    assert campaign.standing_entries()[club.fixture().key].answer == replace(expected, venue=Venue.PAGE, game="abc")


def test_a_concession_is_outright_even_by_the_side_that_is_behind():
    club = Club(army=SMALL)
    battle = new_game(mustered(club).setup).battle
    battle.state.players[0].vp = 2
    concession.concede(battle, 1)

    assert result_of(battle, club.fixture(), Venue.PAGE) == Result(0, (2, 0), outright=True, venue=Venue.PAGE)


def test_the_fallen_the_absent_and_achievements_are_reported_where_they_count():
    club = Club(CASUALTIES, ACHIEVEMENTS, army=SMALL)
    club.fight(1, 2, theirs={"fallen": (GARRIUS,)})
    club.roll("Garrius", 2)
    club.roll("Seize the Moment", 1, 1)
    amended(club, 1, 1, army=army([tactical_squad(2)]))
    battle = ended(club, (1,), (0, 1), slain=[0, 1])

    result = result_of(battle, club.fixture(), Venue.BOTS)

    assert result.debriefs == (Debrief((PRAETOR, GARRIUS)), Debrief(absent=(GARRIUS.name,), feats=("undaunted",)))
    club.fixture().check(result, club.campaign.charter)


def test_a_battle_counts_once_when_it_is_over_and_only_if_its_fixture_is_unchanged():
    club = Club(army=SMALL)
    key, battle = club.fixture().key, ended(club, (0,), (1, 0))

    with pytest.raises(BadInputError, match="not over"):
        settle(club.campaign, key, new_game(battle.setup).battle, Venue.PAGE)
    with pytest.raises(BadInputError, match="has a result already"):
        settle(settle(club.campaign, key, battle, Venue.PAGE), key, battle, Venue.PAGE)
    club.correct(f"{key}/mission", Chosen(("pyre-of-ambition",)))
    with pytest.raises(BadInputError, match="A correction has changed"):
        settle(club.campaign, key, battle, Venue.PAGE)


def test_taking_up_your_own_dice_throws_none_again():
    club = Club(own_dice=False)
    club.fight(2, 1)
    club.fixture()
    history, prompts = club.history, club.prompts

    amended(club, 0, 0, own_dice=True)

    assert (club.history, club.prompts) == (history, prompts)
    club.fight(1, 0)
    assert club.awaited("Dorn").by == (0,)


def test_a_commander_who_is_a_side_is_renamed_with_it():
    campaign = found("map", "Konor", [Commander("Ann", 0), Commander("Bob", 1)], seed=1)

    assert amend(campaign, 1, Commander("Rob", 1), ORGANISER).charter.sides == ("Ann", "Rob")


@pytest.mark.parametrize(
    ("by", "changes", "cause"),
    [
        (1, {"name": "Fool"}, "for Dorn or the organiser"),
        (None, {"name": "Fool"}, "for Dorn or the organiser"),
        (0, {"name": "horus"}, "More than one commander"),
        (0, {"side": 1}, "cannot change sides"),
    ],
)
def test_some_changes_to_a_commander_are_refused(by, changes, cause):
    with pytest.raises(BadInputError, match=cause):
        amended(Club(hands=False), 0, by, **changes)
