import pytest

from tests.campaigns.rivals import Rivals
from wartable.campaigns.answers import Excuse

rule = pytest.mark.rule("hh2.campaign.conditions-roll")


def after_a_battle(victor, ann, bo, *options):
    club = Rivals("zone-mortalis", *options, own_dice=True)
    next_battle(club, victor, ann, bo)
    return club


def next_battle(club, victor, *faces):
    club.roll("the mission", 1)
    club.wins(victor)
    for name, face in zip(("Ann", "Bo"), faces, strict=False):
        club.roll(f"{name}: roll for a Campaign Condition", face)


@rule
@pytest.mark.parametrize(
    ("face", "losers", "victors"),
    [
        (1, "reserves-forward", "flank-assault"),
        (2, "flank-assault", "flank-assault"),
        (3, "flank-assault", "carry-the-fight"),
        (4, "carry-the-fight", "carry-the-fight"),
        (5, "carry-the-fight", "firewall-engaged"),
        (6, "firewall-engaged", "committed-to-victory"),
    ],
)
def test_both_roll_and_the_victor_adds_one(face, losers, victors):
    club = after_a_battle("Bo", face, face)
    club.roll("the mission", 1)

    assert club.in_force() == {(losers, "Ann", 1), (victors, "Bo", 1)}


@rule
def test_a_condition_lasts_one_battle_and_nobody_adds_one_after_a_draw():
    club = after_a_battle("Ann", 6, 1)
    assert [row[:2] for row in club.rows("Campaign Conditions")] == [
        ("Ann", "Committed to Victory"),
        ("Bo", "Reserves Forward"),
    ]

    next_battle(club, None, 3, 6)
    club.roll("the mission", 1)

    assert club.in_force() == {("flank-assault", "Ann", 1), ("firewall-engaged", "Bo", 1)}


@pytest.mark.parametrize(("victors", "winner"), [(("Bo", "Ann", "Bo"), 1), (("Ann", None, "Bo"), None)])
def test_three_battles_are_a_house_rule_and_nobody_rolls_after_the_last(victors, winner):
    club = Rivals("zone-mortalis")
    assert club.battle.rules == ()
    assert "3 battles long, and goes to whoever wins more (house rule)" in club.briefing.notes[-1]

    club.wins(*victors)

    assert (club.report().winner, club.prompts) == (winner, [])
    assert "house rule" in club.report().verdict
    assert sum("for the next battle" in line for line in club.history) == 4


def test_a_file_of_ones_own_changes_the_length(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path))
    (tmp_path / "house-rules").mkdir()
    (tmp_path / "house-rules" / "zone-mortalis-series.toml").write_text("battles = 2\nfrom_the_book = true")
    club = Rivals("zone-mortalis")

    club.wins("Ann", None)

    assert club.report().verdict == "With battles won at 1 to 0, the campaign goes to Ann."


def test_whoever_is_behind_chooses_the_apex_mission():
    club = Rivals("zone-mortalis", "apex-finale")
    club.wins("Ann", None)

    choice = club.awaited("Bo: choose the Apex Mission")
    club.choose(choice.prompt, "rewards-of-corruption")

    assert [each.id for each in choice.options] == ["that-which-waits-below", "rewards-of-corruption"]
    assert (club.battle.mission, len(club.battle.rules)) == ("rewards-of-corruption", 2)


def test_level_commanders_roll_off_to_choose_it():
    club = after_a_battle("Ann", 1, 1, "apex-finale")
    next_battle(club, "Bo", 1, 1)

    club.roll("Ann: roll off", 5)
    club.roll("Bo: roll off", 2)

    assert club.prompts == ["Ann: choose the Apex Mission (house rule)"]


def test_a_forfeit_is_a_victory():
    club = Rivals("zone-mortalis", own_dice=True)

    club.is_away("Ann", Excuse.FORFEIT)
    club.roll("Bo: roll for a Campaign Condition", 6)

    assert club.history[-1] == "Bo rolls 6, +1 as the victor, and has Committed to Victory for the next battle."
