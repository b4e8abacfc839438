import csv
import json

import pytest

from wartable.odds.answer import mean

ARMY = """
ruleset = "hh2"
name = "<b>Line</b> [red]company"

[weapons]
Bolter = { Range = 24, S = 4, AP = 5, Type = "Rapid Fire" }
Plasma = { Range = 24, S = 7, AP = 4, Type = "Heavy 1, Blast, Breaching (4+), Gets Hot" }

[[units]]
name = "=SUM(A1)"
points = 100
[[units.models]]
name = "Legionary"
count = 10
type = "Infantry"
profile = { M = 7, WS = 4, BS = 4, S = 4, T = 4, W = 1, I = 4, A = 1, Ld = 7, Sv = "3+" }
weapons = ["Bolter"]

[[units]]
name = "Gunners"
points = 50
[[units.models]]
name = "Gunner"
count = 2
type = "Infantry"
profile = { M = 7, WS = 4, BS = 4, S = 4, T = 4, W = 1, I = 4, A = 1, Ld = 7, Sv = "3+" }
weapons = ["Plasma"]
rules = ["Made Up"]

[[units]]
name = "Tank"
points = 40
[[units.models]]
name = "Tank"
type = "Vehicle"
profile = { M = 14, BS = 4, Front = 11, Side = 11, Rear = 10, HP = 3 }
"""
BOLTERS = 20 * 2 / 3 * 1 / 2 * 1 / 3


@pytest.fixture
def army(tmp_path):
    path = tmp_path / "army.toml"
    path.write_text(ARMY)
    return path


@pytest.fixture
def odds(wartable, army):
    def ask(*options, unit="sum", target="sum"):
        status, out, _ = wartable("odds", army, unit, army, target, "--json", *options)
        assert status == 0
        return json.loads(out)

    return ask


@pytest.mark.parametrize(
    ("options", "slain"),
    [
        ((), BOLTERS),
        (("--range", 13), BOLTERS / 2),
        (("--range", 25), 0),
        (("--cover", "2+"), BOLTERS / 2),
        (("--attacker-rule", "Snap Shots"), BOLTERS / 4),
        (("--attacker-rule", "Re-roll hits (1)"), BOLTERS * 7 / 6),
        (("--attacker-rule", "Hit modifier (-1)"), BOLTERS * 3 / 4),
        (("--attacker-rule", '{ effect = "Reroll", roll = "wound" }'), BOLTERS * 3 / 2),
        (("--target-rule", "Shrouded (5+)"), BOLTERS * 2 / 3),
        (("--melee",), 10 / 12),
        (("--melee", "--charged"), 20 / 12),
    ],
)
def test_each_option_changes_the_mean_as_the_rules_say(odds, options, slain):
    answer = odds(*options)

    assert mean(answer["slain"]) == pytest.approx(slain, abs=0.001)
    assert {"wounds_lost", "destroyed", "unapplied", "seconds"} <= set(answer)


def test_only_a_facing_that_a_weapon_can_hurt_loses_hull_points(odds):
    assert mean(odds(target="tank")["wounds_lost"]) == 0
    assert mean(odds("--facing", "rear", target="tank")["wounds_lost"]) > 1.5


def test_a_weapon_that_a_rule_supplies_can_be_asked_for(odds):
    answer = odds("--melee", "--attacker-rule", "Krak Grenades", "--weapon", "krak", target="tank")

    assert answer["influences"][0]["wounds"] == pytest.approx(mean(answer["wounds_lost"]))
    assert answer["destroyed"] > 0.5


def test_a_blast_is_approximate_unless_the_models_beneath_are_given(odds):
    scattered, given = odds(unit="gunners"), odds("--under", 3, unit="gunners")

    assert "2 ranks" in scattered["approximations"][0]
    assert not given["approximations"]
    assert given["funnel"][0]["hits"] == pytest.approx(2 * 5 / 6 * 3)


def test_an_even_fight_is_even_and_a_charge_has_its_chance(odds):
    answer = odds("--fight", "--range", 7)

    assert answer["combat"]["attacker"] == pytest.approx(answer["combat"]["target"])
    assert 2 * answer["combat"]["attacker"]["wins"] + answer["combat"]["draws"] == pytest.approx(1)
    assert answer["charge"]["chance"] == pytest.approx(21 / 36)


def test_the_answer_is_charted_and_explained(wartable, army):
    _, out, _ = wartable("odds", army, "gunners", army, "sum", "--under", 2, "--target-rule", "Feel No Pain (6+)")

    told = "of 10 models", "At least", "Wasted", "Breaching (4+)", "Feel No Pain (6+) (target)", "its own weapons"
    assert [each for each in told if each not in out] == []
    assert "Made Up" in out.partition("Not applied")[2]


def test_a_misspelt_rule_is_warned_of(wartable, army):
    _, _, errors = wartable("odds", army, "sum", army, "sum", "--attacker-rule", "Shredd")

    assert "Did you mean 'Shred'" in errors


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--range", -1), "0 inches or more"),
        (("--cover", "9+"), "cover"),
        (("--facing", "top"), "front, side, rear"),
        (("--weapon", "Lascannon"), "Bolter"),
        (("--under", 1000), "under a marker"),
        (("--attacker-rule", "{ effect"), "not TOML"),
        (("--in-cover",), "--cover 5+"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(wartable, army, options, message):
    status, out, errors = wartable("odds", army, "sum", army, "sum", *options)

    assert (status, out) == (2, "")
    assert message in errors


def test_a_matchup_gives_points_destroyed_and_keeps_names_as_text(wartable, army, tmp_path):
    sheet, page = tmp_path / "matchup.csv", tmp_path / "matchup.html"

    status, out, _ = wartable("matchup", army, army, "--csv", sheet, "--html", page)

    rows = list(csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()))
    assert (status, len(rows), rows[0]["attacker"], rows[0]["target"]) == (0, 9, "'=SUM(A1)", "'=SUM(A1)")
    assert float(rows[0]["points_destroyed"]) == pytest.approx(10 * BOLTERS, abs=0.01)
    assert float(rows[0]["points_destroyed_per_point"]) == pytest.approx(BOLTERS / 10, abs=0.001)
    assert "<b>Line</b> [red]company" in out
    assert "&lt;b&gt;Line" in page.read_text(encoding="utf-8")
    assert "<b>Line" not in page.read_text(encoding="utf-8")


def test_a_matchup_agrees_with_the_odds_of_each_pairing(wartable, army, odds):
    pairings = json.loads(wartable("matchup", army, army, "--json", "--range", 20)[1])["pairings"]

    for row, cells in enumerate(pairings, start=1):
        for column, cell in enumerate(cells, start=1):
            alone = odds("--range", 20, unit=f"#{row}", target=f"#{column}")
            assert cell["wounds_lost"] == pytest.approx(mean(alone["wounds_lost"]))


def test_a_strategic_objective_takes_the_place_of_the_target(wartable, army):
    status, out, _ = wartable("odds", "titans-warlord", "warlord", "--objective", "bunker", "--json")
    assert (status, json.loads(out)["target"]) == (0, "Communications Bunker")
    for arguments in ((), (army,), (army, "sum", "--objective", "bunker"), ("--objective", "bunker")):
        status, _, error = wartable("odds", army, "sum", *arguments)
        assert (status, "bjective" in error) == (2, True)
