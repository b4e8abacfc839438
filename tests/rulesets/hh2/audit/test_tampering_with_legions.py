"""Tampering with vehicles, passengers, characters, Reserves and Advanced Reactions is caught."""

import pytest
from msgspec.structs import replace

from tests.rulesets.forgery import changed, doubled, dropped, pacing, preceded_by
from tests.rulesets.hh2.audit.forgery import tamper
from tests.rulesets.hh2.audit.legions import giants_battles, legion_battles, siege_battles
from wartable.engine import events as e
from wartable.table.marching import Step
from wartable.table.measure import Position, rectangle
from wartable.table.terrain import Kind, Terrain

LORD, TACTICALS, RAPTORS, SEEKERS, CARRIER = range(5)
"""The first army's units. The second's follow in the same order."""
ARMY = 5


def in_battle(_, told):
    return told.round > 0


def early(_, told):
    return told.round < 4


def followed_by(make):
    return lambda event, _: [event, make(event)]


def carried_to(x, y):
    """A forgery in which the first model is set down somewhere else."""
    return changed(steps=lambda it: (Step(it.steps[0].model, (Position(x, y),)), *it.steps[1:]))


def across_the_table(event, _):
    return replace(event, steps=tuple(Step(model, (at._replace(x=(at.x + 20) % 40),)) for model, (at,) in event.steps))


def beside_the_enemy(event, told):
    enemy = next(at for model, at in told.positions.items() if told.unit_of(model) // ARMY != event.unit // ARMY)
    return carried_to(enemy.x + 5, enemy.y)(event, told)


def sent_away(model, told):
    return e.Moved(told.unit_of(model), (Step(model, (told.positions[model], Position(200, 200))),), 0)


def after_a_dash(event, told):
    carrier = told.inside[event.unit]
    at = told.positions[carrier]
    return [e.Moved(told.unit_of(carrier), (Step(carrier, (at, at._replace(x=at.x + 4.5), at)),), 9), event]


def stunned(move, _):
    return [e.StatusChanged("Crew Stunned", on=True, unit=move.unit, model=move.steps[0].model), move]


def far_away(event, _):
    return replace(event, steps=tuple(Step(model, (Position(200, 200),)) for model, _ in event.steps))


def is_a_wreck_in_place(_, told):
    return any(piece.solids for piece in told.added_terrain.values())


def into_the_wreck(move, told):
    (x1, y1), _, (x2, y2), _ = next(piece.outline for piece in told.added_terrain.values() if piece.solids)
    model, (start, *_) = move.steps[0]
    return replace(move, steps=(Step(model, (start, Position((x1 + x2) / 2, (y1 + y2) / 2))),))


ROCK = Terrain(Kind.IMPASSABLE, rectangle(1, 1, 2, 2))
FORGERIES = {
    "joining the enemy": (e.Joined, changed(target=lambda it: (it.target + ARMY) % 10), {}, "of one army"),
    "a squad that joins": (e.Joined, changed(unit=RAPTORS, target=SEEKERS), {}, "no rule lets it"),
    "joining out of turn": (
        e.PhaseBegan,
        followed_by(lambda _: e.Joined(RAPTORS, SEEKERS)),
        {"phase": "shooting"},
        "not an Independent Character in its Movement phase",
    ),
    "leaving twice": (e.Parted, doubled, {}, "it has not joined it"),
    "leaving at once": (e.Joined, followed_by(lambda it: e.Parted(it.unit, it.target)), {}, "not free to go"),
    "a cure too great": (e.Healed, changed(gained=9, left=lambda it: it.left + 8), {}, "gains 9"),
    "a cure without a roll": (e.Healed, changed(rule="Prayer"), {}, "without a roll for Prayer"),
    "no duel": (e.Moved, changed(steps=lambda it: it.steps[:1]), {"rule": "Challenges"}, "no champion swaps"),
    "a swap as a Pile-in": (e.Moved, changed(rule="Pile-in"), {"rule": "Challenges"}, "stops on"),
    "a stunned driver": (e.Moved, stunned, {"rule": "Flat-out"}, "Crew Stunned forbids it"),
    "Flat-out on foot": (e.Moved, changed(rule="Flat-out"), {"rule": "Running"}, "not a Vehicle of that sort"),
    "a Vehicle that Runs": (e.Moved, changed(rule="Running"), {"rule": "Flat-out"}, "Vehicle forbids it"),
    "jet packs made up": (e.Moved, changed(rule="Jet Pack"), {"rule": "Running"}, "cannot jet now"),
    "jump packs hidden": (e.StatusChanged, dropped, {"status": "Jump Packs Activated", "on": True}, "and is due"),
    "Hit & Run made up": (e.Rolled, changed(unit=TACTICALS), {"purpose": "hit and run"}, "not due this roll"),
    "riding a man": (e.Withdrawn, changed(model=0), {"rule": "Embarking"}, "has no room for it"),
    "an overload": (
        e.Withdrawn,
        followed_by(lambda it: replace(it, unit=RAPTORS)),
        {"rule": "Embarking", "unit": TACTICALS},
        "has no room for it",
    ),
    "getting out twice": (e.Deployed, doubled, {"rule": "Disembarking"}, "not a passenger"),
    "getting out far away": (e.Deployed, across_the_table, {"rule": "Disembarking"}, "from the hull"),
    "getting out at speed": (e.Deployed, after_a_dash, {"rule": "Disembarking"}, "more than half its Movement"),
    "fleeing a sound hull": (e.Deployed, changed(rule="Destroyed Transports"), {"rule": "Disembarking"}, "not been"),
    "thrown clear": (e.Deployed, across_the_table, {"rule": "Destroyed Transports"}, "from the hull"),
    "staying in a wreck": (e.Deployed, dropped, {"rule": "Destroyed Transports"}, "is still in a Transport"),
    "no wreck": (e.TerrainAdded, dropped, {}, "leaves no wreck"),
    "a wreck elsewhere": (e.TerrainAdded, changed(terrain=ROCK), {}, "where no Vehicle was Wrecked"),
    "a wreck cleared": (e.TerrainAdded, followed_by(lambda it: e.TerrainRemoved(it.number)), {}, "wreck is removed"),
    "a rock raised": (e.Declared, preceded_by(lambda _: e.TerrainAdded(9, ROCK)), {}, "no rule raises"),
    "a false Infiltrator": (e.Deployed, changed(rule="Infiltrate"), {"unit": TACTICALS}, "does not have that rule"),
    "infiltrating too near": (e.Deployed, beside_the_enemy, {"rule": "Infiltrate"}, '" from the enemy'),
    "scouting twice": (e.Deployed, doubled, {"rule": "Scout"}, "has had its redeployment"),
    "scouting too far": (e.Deployed, far_away, {"rule": "Scout"}, 'goes more than 6"'),
    "a false Deep Striker": (
        e.Withdrawn,
        changed(rule="Deep Strike Assault"),
        {"rule": "Reserves", "unit": CARRIER},
        "has no rule that lets it",
    ),
    "slipping into Reserve": (e.Declared, preceded_by(lambda it: e.Withdrawn(it.unit)), {}, "without cause"),
    "another way in": (e.Deployed, changed(rule="Flanking Assault"), {"rule": "Deep Strike Assault"}, "committed"),
    "arriving far in": (e.Deployed, carried_to(20, 18), {"rule": "Arriving from Reserve"}, "from its edge"),
    "a feint too far": (e.Deployed, far_away, {"rule": "Smoke and Mirrors"}, "redeploys too far"),
    "a second target": (
        e.Declared,
        changed(targets=lambda it: it.targets * 2),
        {"action": "shooting", "unit": SEEKERS},
        "no rule gives it a second target",
    ),
    "another Legion's": (e.Reacted, changed(rule="Bitter Fury"), {"rule": "Death Dealers"}, "that the unit has"),
    "intercepting nothing": (e.Reacted, changed(rule="Interceptor"), {"rule": "Withdraw"}, "nothing has provoked"),
    "no Ram to stand against": (e.Reacted, changed(rule="Death or Glory"), {"rule": "Advance"}, "nothing has provoked"),
    "a free counter-charge": (e.Reacted, dropped, {"rule": "The Best Defence"}, "not its assault phase"),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_event(forgery):
    kind, forge, fields, found = FORGERIES[forgery]

    assert found in tamper(kind, forge, among=legion_battles, **fields)


@pytest.mark.parametrize(
    "kind", ["Flat-out", "Ramming", "Embarking", "Hit & Run", "Remorseless Advance", "The Better Part of Valour"]
)
def test_a_move_that_is_too_long_even_though_its_event_allows_it(kind):
    assert "and is due" in tamper(e.Moved, pacing(0.1), among=legion_battles, rule=kind)


def test_passengers_spend_some_of_their_move_in_getting_out():
    def with_a_whole_move(event, _):
        model, (at,) = event.steps[-1]
        out = replace(event, steps=(*event.steps[:-1], Step(model, (far := at._replace(x=at.x + 9),))))
        return [out, e.Moved(event.unit, (Step(model, (far, far._replace(y=far.y + 5))),), 5, rule="Movement")]

    findings = tamper(e.Deployed, with_a_whole_move, among=legion_battles, rule="Disembarking")

    assert 'moves 5.00", and is due' in findings


def test_a_unit_embarks_only_from_beside_the_hull():
    findings = tamper(
        e.Withdrawn, lambda it, told: [sent_away(it.model, told), it], in_battle, among=legion_battles, rule="Embarking"
    )

    assert "may not embark: a model is" in findings


def test_a_character_joins_only_a_unit_that_it_stands_with():
    def afoot(event, told):
        return told.round > 0 and event.unit not in told.inside

    findings = tamper(
        e.Joined, lambda it, told: [sent_away(told.living[it.unit][0], told), it], afoot, among=legion_battles
    )

    assert "they are not in coherency" in findings


def test_a_wreck_is_solid():
    findings = tamper(e.Moved, into_the_wreck, is_a_wreck_in_place, among=legion_battles, rule="Movement")

    assert "stops inside a wall" in findings


def test_reserves_wait_for_their_roll():
    findings = tamper(e.Rolled, dropped, early, among=legion_battles, purpose="reserves", passed=1)

    assert "no roll calls for it" in findings


def test_a_legions_reaction_is_made_once_a_battle():
    def again_in_the_next_phase(event, told):
        return [event, e.PhaseEnded(), e.PhaseBegan(told.round, told.player, told.phase), event]

    assert "once a battle" in tamper(e.Reacted, again_in_the_next_phase, among=legion_battles, rule="Death Dealers")


def test_a_joined_character_is_destroyed_with_its_last_model():
    def had_joined(event, told):
        model = next(model for model, card in enumerate(told.muster.models) if card.unit == event.unit)
        return told.unit_of(model) != event.unit

    assert "Lord has lost its last model and is not" in tamper(e.Destroyed, dropped, had_joined, among=legion_battles)


@pytest.mark.parametrize(
    ("kind", "forge", "rule", "found"),
    [
        (e.Scored, dropped, "Giant Killer", "is due 2, and does not score"),
        (e.Scored, doubled, "Giant Killer", "scores 2, and is due 0"),
        (e.Moved, pacing(-11), "Zooming", "less than its Movement"),
        (e.Moved, pacing(11), "Zooming", 'and is due 20"'),
    ],
)
def test_a_forged_giant_or_flyer(kind, forge, rule, found):
    assert found in tamper(kind, forge, among=giants_battles, rule=rule)


@pytest.mark.parametrize(
    ("kind", "forge", "fields", "found"),
    [
        (
            e.Declared,
            preceded_by(lambda _: e.Noted("is Claimed", 0, 1, rule="Claiming Fortifications")),
            {},
            "cannot change sides",
        ),
        (e.Declared, preceded_by(lambda _: e.TerrainAdded(99, ROCK, rule="Defence Line")), {}, "is being deployed"),
        (e.WeaponUsed, changed(weapon="Bolter"), {"rule": "Bomb"}, "with a Bolter to drop"),
    ],
)
def test_a_forged_siege(kind, forge, fields, found):
    assert found in tamper(kind, forge, among=siege_battles, **fields)


def test_a_garrison_measures_from_its_building():
    def is_inside(event, told):
        return event.unit in told.inside

    findings = tamper(e.Declared, changed(inches=lambda it: it.inches - 1), is_inside, among=siege_battles)

    assert "from its target, not" in findings
