"""Battles for more than two armies, on the command line."""

import json
from pathlib import Path

PATROL = Path(__file__).parent.parent / "rulesets" / "wh40k8" / "patrol.toml"


def test_a_team_game_has_a_bot_for_each_army_and_a_score_for_each_team(wartable):
    options = "--teams", "a,b,a", "--bots", "random,random,random", "--mission", "annihilation", "--seed", 1

    result = json.loads(wartable("battle", PATROL, PATROL, PATROL, *options, "--json")[1])

    assert (result["teams"], len(result["vp"])) == ([0, 1, 0], 2)


def test_teams_are_refused_in_a_mission_that_has_no_team_games(wartable):
    status, _, error = wartable("battle", "--teams", "2v1", "--mission", "sector-control")

    assert status
    assert "cannot be played by teams" in error
