"""Honest battles pass the audit, which measures as this edition does; and no damage to a record makes it crash."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.engine.battles import RUIN, TABLE, play
from tests.rulesets.forgery import damaged
from tests.rulesets.hh3.audit.forgery import MISSIONS, honest
from wartable.engine import events
from wartable.engine.record import read_record, write_record
from wartable.errors import BadInputError
from wartable.rulesets.audit import audit_record
from wartable.rulesets.hh3.audit.allowances import Allowances
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.registry import new_game
from wartable.table.marching import Step
from wartable.table.measure import Position
from wartable.table.terrain import Floor, Kind, Terrain

PRAETOR = 0


@pytest.mark.parametrize("seed", range(len(MISSIONS)))
def test_a_battle_of_each_mission_passes(seed):
    assert audit_record(honest(seed)) == []


@pytest.mark.parametrize(
    ("kind", "sub_types", "inches", "due"),
    [(Kind.RUINS, "", 2, 5), (Kind.HILL, "", 7, 7), (Kind.RUINS, " (Antigrav)", 7, 7)],
)
def test_a_level_costs_three_inches_however_high_it_is_and_terrain_two(kind, sub_types, inches, due):
    record = honest(0)
    army = record.setup.armies[0]
    praetor = replace(army.units[0], models=(replace(army.units[0].models[0], type=f"Infantry{sub_types}"),))
    armies = replace(army, units=(praetor, *army.units[1:])), record.setup.armies[1]
    table = replace(TABLE, terrain=(Terrain(kind, RUIN, floors=(Floor(RUIN, 5),)),))

    def faults(across):
        witness, start = (
            Witness3e(replace(record.setup, armies=armies, table=table), record.events[0]),
            Position(29, 25),
        )
        witness.follow(events.Deployed(PRAETOR, (Step(PRAETOR, (start,)),)))
        witness.follow(events.PhaseBegan(1, 0, "movement"))
        path = start, start._replace(z=5), start._replace(x=start.x + across, z=5)
        move = events.Moved(PRAETOR, (Step(PRAETOR, path),), 99, rule="Movement")
        return [fault.reason for fault in Allowances(witness).faults(move)]

    assert faults(inches) == []
    assert faults(inches + 0.5) == [f'Praetor #0 moves {due + 0.5:.2f}", and is due {due}"']


def test_random_damage_gives_findings_or_a_refusal(tmp_path):
    path, chance, caught = tmp_path / "battle", random.Random(1), 0
    write_record(play(new_game(honest(0).setup), until=lambda game: len(game.events) > 150).record(), path)
    lines = path.read_text().splitlines()

    for _ in range(30):
        path.write_text(damaged(lines, chance))
        with suppress(BadInputError):
            caught += bool(audit_record(read_record(path)))

    assert caught > 1
