"""A battlezone in a battle's set-up, in its record and under audit."""

from functools import cache

import pytest
from msgspec.structs import replace

import wartable
from tests.engine.battles import play, small_setup
from tests.rulesets.forgery import changed, doubled, dropped, tamper
from wartable.engine import events as e
from wartable.engine.record import decode_record, encode_record
from wartable.lab.batch import Batch
from wartable.rulesets.wh40k8.missions.battlezones.catalogue import BATTLEZONES
from wartable.rulesets.wh40k8.missions.battlezones.fire_and_fury import SLOWED
from wartable.rulesets.wh40k8.missions.catalogue import MISSIONS
from wartable.table.cities import generate_city
from wartable.table.measure import path_length

DEBRIS = "Meteoroid Debris"


def patrols(battlezone, mission="no-mercy", seed=1):
    armies = small_setup(mission, seed).armies
    return wartable.new_game(wartable.set_up(armies, seed=seed, mission=mission, battlezone=battlezone))


def test_a_saved_battle_and_a_batch_keep_their_battlezone():
    record = patrols("night-fight").record()

    resumed = wartable.resume_game(decode_record(encode_record(record), "saved"))

    assert resumed.battle.mission.name == resumed.events[0].mission == "No Mercy (Night Fight)"
    assert Batch(record.setup.armies, ("random",) * 2, 1, battlezone="night-fight").setup(3).battlezone == "night-fight"


@pytest.mark.parametrize(
    ("mission", "battlezone", "why"),
    [
        ("no-mercy", "night-fite", "no battlezone"),
        ("take-and-hold", "night-fight", "its ruleset has none"),
    ],
)
def test_a_battlezone_that_cannot_be_had_is_refused_in_a_set_up_and_in_a_record(mission, battlezone, why):
    with pytest.raises(wartable.BadInputError, match=why):
        patrols(battlezone, mission)
    with pytest.raises(wartable.BadInputError, match=why):
        wartable.new_game(replace(small_setup(mission, 1), battlezone=battlezone))


def test_no_rule_is_laid_on_twice():
    once = BATTLEZONES["night-fight"].over(MISSIONS["no-mercy"])

    assert BATTLEZONES["night-fight"].over(once).rules == once.rules


def test_the_spawn_are_issued_beside_a_missions_own_extras():
    names = {card.name for card in patrols("psychic-maelstrom", "sabotage").battle.unit_cards}

    assert {"Sentry", "Chaos Spawn"} <= names


@cache
def honest(battlezone, seed):
    return play(patrols(battlezone, "secure-and-control", seed)).record()


@pytest.mark.parametrize(
    ("battlezone", "kind", "fields", "forge", "finding"),
    [
        ("night-fight", e.Noted, {"rule": "Mysterious Objectives"}, doubled, "a second time"),
        ("fire-and-fury", e.TokenPlaced, {"rule": DEBRIS}, doubled, 'within 12" of another'),
        ("fire-and-fury", e.Rolled, {"purpose": "debris"}, dropped, "rolled for 0 times"),
        ("psychic-maelstrom", e.Rolled, {"purpose": "terrors"}, changed(unit=1), "has rolled no double"),
    ],
)
def test_a_forgery_is_found(battlezone, kind, fields, forge, finding):
    assert finding in tamper(kind, forge, among=lambda: (honest(battlezone, seed) for seed in range(20)), **fields)


def test_the_audit_halves_the_move_of_a_unit_on_cracked_earth():
    def slowed_first(move, _):
        return [e.StatusChanged(SLOWED.label, True, move.unit, rule="The Earth Cracks"), move]

    def is_long(move, told):
        is_far = any(path_length(path) > move.allowance / 2 + 1 for _, path in move.steps)
        return is_far and not told.statuses.get(move.unit)

    battles = (honest("fire-and-fury", seed) for seed in range(20))

    assert "and may move" in tamper(e.Moved, slowed_first, is_long, among=lambda: battles, rule="Movement")


def test_a_table_with_roads_has_them_only_in_a_city():
    city, armies = generate_city(1, 72, 48), small_setup("no-mercy", 1).armies

    tables = [wartable.set_up(armies, seed=1, mission=each, table=city).table for each in ("firesweep", "no-mercy")]

    assert [each.terrain for each in tables] == [city.terrain, tuple(it for it in city.terrain if it.kind != "road")]
