"""Meteoroid Debris, and the Stratagem that brings more of it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, product

from wartable.dice import D3, D6
from wartable.engine.answers import Fault
from wartable.engine.decisions import PlacePoint, Procedure, ask
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Note
from wartable.engine.missions.tokens import place_token, remove_token
from wartable.engine.state import Lasts, Token, Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.battlezones.hazards import suffer_d3, worth_to
from wartable.rulesets.wh40k8.missions.control import distances
from wartable.rulesets.wh40k8.missions.mission import MissionRule
from wartable.rulesets.wh40k8.missions.narrative.stratagems import MissionStratagem
from wartable.rulesets.wh40k8.stratagems import Stratagem
from wartable.rulesets.wh40k8.terms import Phase
from wartable.table.measure import TOLERANCE, Point, centre_of, closer_than
from wartable.table.templates import blast_outline

RULE, DIE = "Meteoroid Debris", "Debris die"
USUAL_DICE, MOST_DICE = 3, 6
REACH, APART = 6, 12
_GRID = 6
_BOMBARDING = Note("has called down an Orbital Bombardment", Lasts.PHASE)


@dataclass(frozen=True)
class MeteoroidDebris(MissionRule):
    """As their Shooting phase begins, a player places numbered dice, and rolls for the one on which debris falls."""

    def before_phase(self, battle: Battle40k) -> Procedure[None]:
        """It wounds friend and foe alike."""
        if battle.state.phase != Phase.SHOOTING:
            return
        player, aims = battle.state.active, dict[int, Point]()
        spots, count = list(_spots(battle, player)), MOST_DICE if _BOMBARDING.on(battle.state) else USUAL_DICE
        for number in range(1, count + 1):
            if not (spots := [spot for spot in spots if not _is_crowded(spot, aims.values())]):
                battle.tell(NotApplied(f"there is no room for {DIE} {number}", rule=RULE))
                break
            aims[number] = yield from _aim(battle, f"Place {DIE} {number} of {count}", spots, list(aims.values()))
            place_token(battle, f"{DIE} {number}", Token(aims[number], 2 * REACH), rule=RULE, player=player)
        gains = {number: _gain(battle, player, point) for number, point in aims.items()}
        face = yield from rolls.roll(battle, player, D6, "debris", rule=RULE, worth=lambda face: gains.get(face, 0.0))
        for number in aims:
            remove_token(battle, f"{DIE} {number}", "struck" if number == face else "missed", rule=RULE)
        for unit in _victims(battle, aims[face]) if face in aims else ():
            if battle.on_table(unit):
                battle.tell(Noted("is caught by falling debris", unit.id, rule=RULE))
                yield from suffer_d3(battle, unit, RULE, rolled_by=player)


@dataclass(frozen=True)
class OrbitalBombardment(MissionStratagem):
    """Six dice in place of three. It is listed before the debris that it adds to."""

    stratagem = Stratagem("Orbital Bombardment", 2)
    side = None
    gist = f"As your Shooting phase begins: place {MOST_DICE} dice for {RULE}, so that one is sure to be hit."

    def before_phase(self, battle: Battle40k) -> Procedure[None]:
        """It gains what the three next best spots would."""
        player = battle.state.active

        def gain() -> float:
            spots, taken = _spots(battle, player), list[Point]()
            for spot in spots:
                taken += [] if _is_crowded(spot, taken) else [spot]
            return sum(spots[spot] for spot in taken[USUAL_DICE:MOST_DICE]) / D6.sides

        prompt = f"Place {MOST_DICE} dice for {RULE}, and not {USUAL_DICE}?"
        if battle.state.phase == Phase.SHOOTING and (yield from self.offer(battle, player, prompt, gain)):
            battle.note(battle.state, _BOMBARDING)


def _aim(battle: Battle40k, prompt: str, spots: list[Point], others: list[Point]) -> Procedure[Point]:
    def check(point: Point) -> list[Fault]:
        if not battle.field.contains(point):
            return [Fault(RULE, "it must be on the battlefield")]
        return [Fault(RULE, f'it must be at least {APART}" from the other dice')] * _is_crowded(point, others)

    decision = PlacePoint(
        player=battle.state.active,
        rule=RULE,
        prompt=f'{prompt}. If its number is rolled, each unit within {REACH}" suffers D3 mortal wounds',
        check=check,
        candidates=spots,
        covers=lambda point: blast_outline(point, 2 * REACH),
    )
    return (yield from ask(decision)).point


def _is_crowded(point: Point, others: Iterable[Point]) -> bool:
    return any(closer_than(math.dist(point, other), APART) for other in others)


def _victims(battle: Battle40k, point: Point) -> list[Unit]:
    models = battle.field.standing()
    near = models[distances(battle, point, models.tolist()) <= REACH + TOLERANCE].tolist()
    return [battle.units[unit] for unit in sorted({battle.models[model].unit for model in near})]


def _gain(battle: Battle40k, player: int, point: Point) -> float:
    return sum(worth_to(battle, player, unit, D3.mean) for unit in _victims(battle, point))


def _spots(battle: Battle40k, player: int) -> dict[Point, float]:
    """Points on the enemy's units, between them and all over the table, best first, with what a hit would gain."""
    stakes = {each.id: worth_to(battle, player, each, D3.mean) for each in filter(battle.on_table, battle.units)}
    enemies = [
        centre_of([battle.field.position(model).point for model in unit.models]) for unit in battle.enemies_of(player)
    ]
    between = (centre_of(pair) for pair in combinations(enemies, 2) if math.dist(*pair) < 3 * REACH)
    grid = product(*(range(0, int(inches) + 1, _GRID) for inches in (battle.table.width, battle.table.depth)))
    points = ((round(float(x), 1), round(float(y), 1)) for x, y in (*enemies, *between, *grid))
    gains = {at: sum(stakes[unit.id] for unit in _victims(battle, at)) for at in filter(battle.field.contains, points)}
    return dict(sorted(gains.items(), key=lambda spot: -spot[1]))
