import pytest

from tests.campaigns.manual import MAP
from tests.campaigns.rivals import Rivals
from wartable.campaigns.answers import Chosen, Excuse
from wartable.errors import BadInputError

rule = pytest.mark.rule("wh40k8.campaign.map")
NONE = "no_attack"


def attack(club, **targets):
    for name, target in targets.items():
        club.choose(f"{name}: choose a territory", target)
    return club


def targets(club):
    return [each.id for each in club.awaited("choose a territory").options if each.id != NONE]


def holders(club):
    return {row[0]: row[1] for row in club.rows("Territories")}


@rule
def test_only_an_enemys_bordering_land_can_be_attacked():
    club = Rivals("map")

    assert targets(club) == ["iron-gate", "port-meridian", "glass-desert"]
    with pytest.raises(BadInputError, match="no option 'pale-sound'"):
        attack(club, Ann="pale-sound")


@rule
@pytest.mark.parametrize(("victor", "holder"), [("Ann", "Ann"), ("Bo", "Bo"), (None, "Bo")])
def test_only_a_win_takes_a_territory(victor, holder):
    club = attack(Rivals("map"), Ann="iron-gate", Bo=NONE)
    assert (club.battle.mission, club.battle.seats) == ("blitz", (0, 1))

    club.wins(victor)

    assert holders(club)["Iron Gate"] == holder


@rule
def test_assets_help_whoever_held_them_as_the_round_began():
    club = attack(Rivals("map"), Ann="port-meridian", Bo="slag-fields")
    even = {(bonus, name, 1) for bonus in ("command-points", "re-rolls") for name in ("Ann", "Bo")}

    club.wins("Ann")
    assert club.in_force() == even
    club.wins("Ann")
    attack(club, Bo="slag-fields", Ann=NONE)

    assert club.in_force() == {("command-points", "Ann", 1), ("command-points", "Bo", 1), ("re-rolls", "Ann", 2)}
    assert all("house rule" in note for note in club.briefing.notes)


def test_the_weakest_chooses_first_and_equals_take_turns():
    club = attack(Rivals("map"), Ann=NONE, Bo=NONE)
    attack(club, Bo=NONE, Ann="iron-gate").wins("Ann")

    assert club.prompts == ["Bo: choose a territory to attack in round 3 (house rule)"]


@pytest.mark.parametrize(
    ("anns", "bos", "winner"),
    [("iron-gate", "slag-fields", None), ("iron-gate", "hive-orsk", 1), ("iron-gate", NONE, 0)],
)
def test_territories_and_then_assets_decide_it_after_three_rounds(anns, bos, winner):
    club = attack(attack(Rivals("map"), Ann=NONE, Bo=NONE), Bo=NONE, Ann=NONE)

    attack(club, Ann=anns, Bo=bos).wins(*["Ann", "Bo"][: 1 + (bos != NONE)])

    assert (club.report().winner, club.prompts) == (winner, [])
    assert "house rule" in club.report().verdict


def test_unclaimed_land_falls_to_the_first_to_choose_it():
    club = attack(Rivals("map", chart=MAP), Ann="the-mine")

    assert holders(club)["The Mine"] == "Ann"
    assert "Bo makes no attack." in club.history
    attack(club, Bo="the-mine", Ann=NONE)
    assert club.in_force() == {("attacker", "Bo", 1), ("re-rolls", "Ann", 1), ("command-points", "Ann", 1)}


def test_taking_the_whole_map_ends_it():
    club = attack(Rivals("map", chart=MAP.replace("rounds = 2", "rounds = 9")), Ann="the-mine")

    attack(club, Bo=NONE, Ann="east-hill").wins("Ann")

    assert (club.report().winner, club.report().stage) == (0, "Round 2")


def test_a_commander_with_no_land_can_attack_anywhere():
    chart = MAP.replace('[["West Hill"], ', '[["West Hill"], ["The Mine"], ')
    club = attack(Rivals("map", count=3, chart=chart), Ann=NONE, Bo="east-hill", Cy=NONE)
    club.wins("Bo")

    assert targets(club) == ["west-hill", "the-mine", "east-hill"]
    assert "Cy attacks West Hill from orbit, having no land (house rule)." in attack(club, Cy="west-hill").history


def test_an_absentee_has_a_bye_or_forfeits():
    club = Rivals("map", count=4)

    club.correct("1/byes", Chosen(("1",)))
    assert targets(club) == ["iron-gate", "port-meridian"]
    attack(club, Ann="iron-gate", Cy=NONE, Di=NONE).is_away("Cy", Excuse.FORFEIT)

    assert (holders(club)["Iron Gate"], club.report().stage) == ("Ann", "Round 2")


def test_the_diagram_shows_the_holders_and_the_attacks():
    diagram = attack(Rivals("map", count=3), Ann="iron-gate").report().diagram

    assert [each.side for each in diagram.places] == [0, 0, None, 0, 1, 1, 2, None, 1, 2, 2, None]
    assert [(each.start, each.end) for each in diagram.routes if each.is_taken] == [("slag-fields", "iron-gate")]
    assert "house rules" in diagram.note


@pytest.mark.parametrize("count", [2, 4])
def test_bots_attack_in_every_round(count):
    club = Rivals("map", count=count, bot="greedy")

    club.wins(*[None] * 3 * count)

    assert (club.report().winner, club.prompts) == (None, [])
    assert "is a draw between Ann" in club.report().verdict
