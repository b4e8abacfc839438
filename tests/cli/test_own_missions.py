import json

from tests.rulesets.own_missions.files import EXAMPLE, SAMPLES

SHORT = 'ruleset = "hh2"\nname = "[bold]Brawl"\nrounds = 1\nscoring = ["Units Destroyed"]\n'


def test_a_battle_is_audited_after_its_mission_file_has_gone(wartable, small, tmp_path):
    mission, record = tmp_path / "brawl.toml", tmp_path / "battle.record"
    mission.write_text(SHORT, encoding="utf-8")

    status, told, _ = wartable("battle", small, small, "--mission", mission, "--seed", 1, "--record", record)
    mission.unlink()

    assert (status, wartable("replay", record, "--audit")[0]) == (0, 0)
    assert "[bold]Brawl" in told


def test_an_army_is_checked_on_the_terms_of_the_missions_style(wartable):
    def problems(mission):
        return json.loads(wartable("army", "check", "imperial-fists-2000", "--mission", mission, "--json")[1])[
            "problems"
        ]

    assert problems(SAMPLES / "reactor.toml") == problems("sector-control") != []
    assert problems(SAMPLES / "hh2-crucible.toml") == []


def test_a_mistake_stops_a_run_before_it_starts(wartable, small, tmp_path):
    mission = tmp_path / "pumps.toml"
    mission.write_text(EXAMPLE.replace("narrative", "narative"), encoding="utf-8")

    status, _, said = wartable("simulate", small, small, "--mission", mission)

    assert status != 0
    assert "Did you mean 'narrative'?" in " ".join(said.split())
