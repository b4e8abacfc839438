"""A briefing gives enough of its mission to fight it at a real table."""

import re
from dataclasses import replace

import pytest

from tests.campaigns.club import Club
from wartable.campaigns.briefings import full_briefing
from wartable.campaigns.fixtures import Fixture
from wartable.engine.setup import CampaignRule
from wartable.rulesets.hh2.missions.core_missions import CRUCIBLE_OF_WAR
from wartable.rulesets.hh2.missions.preparation import MarkersBetweenTheZones
from wartable.rulesets.hh2.synopsis import synopsis_of
from wartable.rulesets.registry import RULESETS
from wartable.rulesets.wh40k8.campaign.rules import has_an_attacker

CHARTER = Club().campaign.charter
FORTY = RULESETS["wh40k8"].missions.values()
FAMILIES = "Eternal War", "Maelstrom of War", "Crucible of War"


def brief(mission, **terms):
    return full_briefing(Fixture(key="a", prompt="A", by=(0, 1), mission=mission, teams=((0,), (1,)), **terms), CHARTER)


def text_of(sections):
    return "\n".join(f"{each.name}. {each.text}" for section in sections for each in section.clauses)


def told(mission, **terms):
    briefing = brief(mission, **terms)
    return f"{briefing.objectives}\n{text_of(briefing.synopsis)}"


@pytest.mark.parametrize("mission", [*RULESETS["hh2"].missions, *(it.id for it in FORTY if it.family in FAMILIES)])
def test_every_mission_that_a_shipped_campaign_reaches_is_given_in_full(mission):
    titles = {section.title for section in brief(mission).synopsis}

    assert titles >= {"Set-up and deployment", "First turn", "Length", "How it is won"}
    assert not re.search(r"[{}<>]|None|\.\.", told(mission))


@pytest.mark.parametrize(
    ("mission", "words"),
    [
        ("crucible-of-war", "each marker controlled scores 1 VP"),
        ("heart-of-battle", "controlling the marker scores 3 VP"),
        ("take-and-hold", "one marker scores 1 VP, and both 3"),
        ("strike-and-fade", 'scores 1, 2, 3 and 4 VP in Game Turns 1, 2, 3 and 4. Once scored, it scatters D6+6"'),
        ("sudden-strike", "at most 0, 1, 2 and 2"),
        ("ashes-of-victory", "Game Turn 5 on a 1-3 and Game Turn 6 on a 1-2"),
        ("strategium-assault", "Starts with 8, and gains 2"),
        ("meat-grinder", "The Attacker has the first turn, unless they roll a 4+"),
        ("patrol", "the Attacker's come on a 4+ and the Defender's on a 3+"),
        ("ambush", "Night Raider (Attacker, 1-6 CP)"),
        ("deadlock", "fill your hand to 6 in round 1, and to 1 fewer in each round after"),
    ],
)
def test_it_has_the_missions_own_figures(mission, words):
    assert words in told(mission)


def test_the_words_follow_a_change_of_the_missions_parts():
    changed = replace(CRUCIBLE_OF_WAR, rounds=6, sudden_death=False, set_up=(MarkersBetweenTheZones(5),))

    text = text_of(synopsis_of(changed))

    assert ("6 Game Turns" in text, "5 markers" in text, "Sudden Death" in text) == (True, True, False)


@pytest.mark.parametrize("mission", [it.id for it in FORTY if has_an_attacker(it)])
def test_the_stronger_army_is_not_said_to_attack_once_the_campaign_has_named_the_attacker(mission):
    briefing = brief(mission, rules=(CampaignRule("attacker", 1),))

    assert not re.search("stronger|higher Power|third higher", briefing.objectives + text_of(briefing.synopsis))
    assert [(each.whose, each.name) for each in briefing.effects] == [("Horus", "Attacker")]


def test_with_no_attacker_named_it_says_how_to_find_one():
    assert "higher Power Level is the Attacker" in told("blitz")


def test_a_devised_map_is_marked_until_the_books_takes_its_place(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path))
    assert "The map, house rule. On a 72" in told("patrol")
    assert """The Defender's zone: 0-72" east and 36-48" north, with the north edge""" in told("patrol")

    (folder := tmp_path / "house-rules").mkdir()
    zone = 'name = "A"\noutline = [[0, 0], [30, 0], [0, 20]]\nedges = []'
    (folder / "patrol.toml").write_text(f"from_the_book = true\n[[attacker]]\n{zone}")

    assert "house rule" not in told("patrol").lower()
    assert 'corners at 0" east by 0" north, 30" east by 0" north and 0" east by 20" north' in told("patrol")


def test_a_part_with_no_wording_leaves_a_summary_and_not_half_of_the_rules():
    assert "Fog of War" in told("contact-lost", battlezone="night-fight")
    assert brief("no-mercy", battlezone="fire-and-fury").synopsis == brief("no-mercy").synopsis
    assert brief("planetfall").synopsis == ()
