"""The armies that come with the ruleset."""

from pathlib import Path

import pytest

from wartable.armies.cards import model_count
from wartable.cli.lineup import armies_for
from wartable.rulesets.armies import check_army, command_points, load_army, rule_uses, starter_armies, validate
from wartable.rulesets.rivals import rivals_of
from wartable.web.lobby.library import rival_of

STARTERS = starter_armies("wh40k8")


@pytest.mark.parametrize("army", STARTERS.values(), ids=STARTERS)
def test_a_starter_is_a_legal_matched_play_army_that_is_applied_in_full(army):
    validate(army)

    assert check_army(army).problems == ()
    assert army.points_limit - 25 < army.points <= army.points_limit
    assert command_points(army) >= 8
    assert [use.name for use in rule_uses(army) if not use.applied] == []


def test_the_horde_is_one():
    assert model_count(*STARTERS["astra-militarum-horde"].units) > 150


def test_a_battle_with_no_armies_has_starters_of_one_size_from_its_missions_ruleset():
    assert armies_for([], "only-war") == (STARTERS["space-marines-2000"], STARTERS["death-guard-2000"])
    assert armies_for(["death-guard-1000"], None)[1] == STARTERS["space-marines-1000"]
    assert armies_for(["space-marines-1000"], None)[1] == STARTERS["death-guard-1000"]
    assert [army.ruleset for army in armies_for([], None)] == ["hh2", "hh2"]


def test_an_army_file_of_version_1_opens_with_all_its_abilities_understood():
    army = load_army(Path(__file__).parents[3] / "armies" / "version-1-wh40k8.toml")

    assert (army.points, len(army.units)) == (996, 9)
    assert [use.name for use in rule_uses(army) if not use.applied] == []


def test_carnage_fields_three_different_starters():
    assert len({army.name for army in armies_for([], "carnage")}) == 3


@pytest.mark.parametrize("army", ["dhorak-alpha-legion", "space-marines-air-wing", "death-guard-air-wing"])
def test_a_starter_that_was_made_for_one_mission_is_no_default_enemy(army):
    assert not [key for key in rivals_of(STARTERS[army]) if "dhorak" in key or "air-wing" in key]
    assert armies_for([army], None)[1] == STARTERS[rival_of(STARTERS[army])]
