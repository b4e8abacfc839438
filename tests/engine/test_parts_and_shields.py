"""All that reads events knows a model's parts, and takes none for dead that has only run out of Hull Points."""

import pytest

from tests.engine import skirmish
from tests.engine.giant import GIANT, HISTORY, MUSTER
from tests.engine.skirmish import CHAMPION, TANK
from wartable.engine import events as e
from wartable.engine.audit.casualties import Casualties
from wartable.engine.audit.witness import Witness
from wartable.engine.narration.narrator import narrate
from wartable.engine.positions import frames
from wartable.engine.references import check_references
from wartable.engine.retelling import Retelling
from wartable.errors import BadInputError


def faults(history):
    witness = Witness(skirmish.setup(), MUSTER)
    check, found = Casualties(witness, cures_are_rolled=False), []
    for event in history:
        found += [fault.reason for fault in check.faults(event)]
        witness.follow(event)
    return found


def test_the_report_names_the_part_and_tells_of_the_end_only_when_it_comes():
    lines = narrate(skirmish.setup(), [*HISTORY, e.Slain(GIANT, CHAMPION, rule="Fall"), e.Destroyed(TANK)])

    assert [line.text for line in lines[-4:]] == [
        "Tank loses 2 shields (0 left), 3 Hull Points from its Legs (0 left) and 1 Hull Point from its Head (0 left)",
        "Tank restores 1 shield (1 up)",
        "Tank regains 2 Hull Points on its Legs (2 left)",
        "Tank is knocked out [Fall]",
    ]


def test_a_replay_has_each_part_and_the_shields():
    told = Retelling(skirmish.setup(), MUSTER)
    for event in HISTORY:
        told.follow(event)

    (model,) = told.picture().units[TANK].models
    assert (model.wounds, model.parts, model.shields) == (2, (0, 2), 1)


def test_its_position_is_given_and_is_not_solid():
    ((model,),) = (frame.models for frame in frames(skirmish.setup(), HISTORY))

    assert (model.id, model.wounds, model.solid) == (GIANT, 0, False)


def test_the_audit_lets_it_stand_and_keeps_count_of_each_part():
    assert faults(HISTORY) == []
    assert "-1 of 1 Wounds in its Head" in faults([*HISTORY, e.Wounded(GIANT, 1, 1, part="Head")])[0]
    assert "none of its parts" in faults([*HISTORY, e.Wounded(GIANT, 1, 1)])[0]
    assert "+2 leaves 3" in faults([*HISTORY, e.ShieldsChanged(GIANT, 2, 3)])[0]


def test_a_record_that_names_a_part_that_is_not_there_is_refused():
    with pytest.raises(BadInputError, match="a part that its model does not have"):
        check_references(skirmish.setup(), [*HISTORY, e.Healed(GIANT, 1, 3, "Tail")], "battle.json")
