import pytest
from msgspec.structs import replace

from tests.lab.report.books import BATCH, BRUTE, DAWDLERS, GUNNERS, RUNNERS, battle, figures
from wartable.lab.report.findings import findings, verdict
from wartable.lab.report.heat_map import deaths_by_zone, heat_map
from wartable.table.measure import rectangle


def found(results):
    return {finding.heading: finding.evidence for finding in findings(figures(results))}


def test_the_figures_are_means_over_the_battles_that_did_not_fail():
    counted = figures([battle(0), battle(1), BATCH.failed(2, "it broke")])
    gunners = counted.units[GUNNERS]

    assert (counted.played, gunners.dealt.value, gunners.taken.value, gunners.earned_back) == (2, 90, 60, 0.9)
    assert gunners.earned_back_interval == pytest.approx((0.704, 1.096), abs=0.001)
    assert counted.earned_back(0) == 0.25
    assert (counted.prey(gunners).card.name, counted.bane(gunners).card.name) == ("Horde", "Brute")
    assert deaths_by_zone(counted, 0) == [0.5, 0.5, 0]


def test_a_heat_map_draws_a_wall_unless_few_battles_had_it():
    def walled(number):
        result = battle(number)
        return replace(
            result, ledger=replace(result.ledger, walls=(rectangle(0, 0, 2, 8), rectangle(9, number, 19, 20)))
        )

    drawn = str(heat_map(figures([walled(number) for number in range(6)]), 0))
    plain = str(heat_map(figures([battle(number) for number in range(6)]), 0))

    assert drawn.count("<path") == plain.count("<path") + 1


def test_a_battle_that_ends_early_keeps_its_score_in_the_later_rounds():
    assert [score.value for score in figures([battle(0), battle(1)]).scores(1)] == [0, 1, 3]


def test_the_unit_that_neither_kills_nor_scores_nor_carries_is_the_one_blamed():
    told = found(map(battle, range(20)))

    assert list(told) == [
        "Dawdlers is not earning its 100 points",
        "The enemy's Brute needs an answer",
        "Gunners does most for its points",
        "Keep Runners for the objectives",
    ]
    assert told["Dawdlers is not earning its 100 points"].startswith(
        "It deals 10 points of damage a battle, which is 10% of its cost, against 25% for the army, and holds no "
        "objective. In 100% of battles it never attacks. It is destroyed in 100% of battles, typically in round 2"
    )


def test_a_character_in_a_squad_is_not_condemned_by_his_own_damage():
    told = found(battle(number, changes={DAWDLERS: {"joined": True}}) for number in range(20))

    assert "Dawdlers is not earning its 100 points" not in told
    assert told["Dawdlers does little damage for its 100 points"].endswith("for that squad is not counted.")


def test_nothing_is_found_in_a_few_battles():
    assert found(map(battle, range(19))) == {}


def test_a_unit_whose_low_mean_could_be_luck_is_not_blamed():
    swingy = [battle(n, changes={BRUTE: {"harmed_by": ((DAWDLERS, 10),) * (n < 3)}}) for n in range(20)]

    assert figures(swingy).units[DAWDLERS].earned_back < 2 / 3 * figures(swingy).earned_back(0)
    assert not any("Dawdlers" in heading for heading in found(swingy))


def test_losses_to_no_enemy_are_pointed_out():
    told = found(battle(n, changes={RUNNERS: {"mishaps": (("Gets Hot", 4),), "taken": 4}}) for n in range(20))

    assert told["Gets Hot costs 40 points a battle"] == "That is 20% of the army's losses, and Runners suffers most."


@pytest.mark.parametrize(("wins", "is_found"), [(1, True), (7, False)])
def test_a_mission_or_the_first_turn_is_named_only_if_the_gap_is_more_than_luck(wins, is_found):
    hard = [battle(n, won=n < wins, mission="Raid", first=1) for n in range(20)]

    told = found(hard + [battle(n, won=n < 12) for n in range(20)])

    assert ("Raid is the list's weak mission" in told) == is_found
    assert ("It pays to go first against this enemy" in told) == is_found


@pytest.mark.parametrize(
    ("wins", "words"),
    [
        (18, "The better list here is Wardens"),
        (13, "Wardens led, but that could be luck"),
        (10, "Too close to call"),
        (2, "The better list here is Reavers"),
    ],
)
def test_the_verdict(wins, words):
    assert verdict(figures(battle(n, won=n < wins) for n in range(20))) == words
