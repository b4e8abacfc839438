"""The moves that a roll or a Reaction calls for."""

import math
from collections.abc import Iterator
from itertools import combinations, product, starmap
from typing import NamedTuple

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import Base, exceeds, length
from wartable.engine.audit.witness import Check
from wartable.rulesets.hh2.assault.terms import AssaultAct
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.witness import SHORTEST_CHARGE, HeresyWitness
from wartable.rulesets.hh2.movement.terms import JUMP_MOVEMENT, Going
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.legions.terms import Riposte
from wartable.rulesets.hh2.terms import FALLING_BACK, Act, Quantity
from wartable.rulesets.hh2.wargear_terms import GearAct
from wartable.table.measure import Position, point_along

DIFFICULT_TERRAIN = 2
_DICE = 2
"""For a Fall Back Move, and for Hit & Run."""
_KEEP_AWAY = 1
_BARELY_CLEAR = 1.6
"""The referee lengthens a flight by half inches."""
_VEHICLES_REACT = 6
_REMORSELESS_ADVANCE = 7
_WIND_REACH = 12


class Due(NamedTuple):
    """How far a move may go in the open, and through Difficult Terrain."""

    inches: int
    slowed: int

    @classmethod
    def anywhere(cls, inches: int) -> "Due":
        """A move that no terrain slows."""
        return cls(inches, inches)

    @classmethod
    def freely(cls, inches: int) -> "Due":
        """A move that is slowed as a normal one is."""
        return cls(inches, max(0, inches - DIFFICULT_TERRAIN))


class EarnedMoves(Check[HeresyWitness]):
    """Each may be made once, in the phase or the combat in which it is earned."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        self._earned: list[tuple[int, dict[str, Due]]] = []
        """Each is a unit, with the kinds of move of which it may make one."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Remember what earns a move, and judge the rolls that need a cause."""
        seen = self.witness
        match event:
            case events.PhaseBegan() | events.CombatBegan():
                self._earned = []
            case events.Reacted(rule=Riposte.CHASING_THE_WIND):
                self._scatter(event)
            case events.Reacted() if seen.living[event.unit] and (due := self._in_reaction(event.unit, event.rule)):
                self._earned.append((event.unit, {event.rule: due}))
            case events.Rolled(purpose="charge", unit=int(unit), total=int(total)):
                slowed = max(SHORTEST_CHARGE, sum(event.faces) + seen.charge_modifiers(unit)[-1] - DIFFICULT_TERRAIN)
                self._earned.append(
                    (unit, {names.CHARGE: Due(total, slowed), names.SURGE: Due.anywhere(-(-total // 2))})
                )
            case events.Rolled(purpose="fall back", unit=int(unit)):
                yield from self._fall_back(unit, event)
            case events.Rolled(rule=names.RENEWED_ZEAL, unit=int(unit)) if seen.has_stratagem(unit, event.rule):
                self._earned.append((unit, {event.rule: Due.anywhere(sum(event.faces[:1]) + 1)}))
            case events.Rolled(rule=names.HIT_AND_RUN, unit=int(unit)):
                if len(event.faces) != _DICE or not seen.allows(unit, AssaultAct.HIT_AND_RUN):
                    yield Fault(event.rule, f"{seen.name(unit)} is not due this roll")
                speed = min((seen.stat(model, Stat.M) for model in seen.kinds(unit)), default=0)
                self._earned.append((unit, {event.rule: Due.anywhere(sum(event.faces) + speed)}))

    def take(self, move: events.Moved) -> Due | None:
        """Use up the latest move of its kind that a unit has earned; None if it has none."""
        for earned in reversed(self._earned):
            if earned[0] == move.unit and move.rule in earned[1]:
                self._earned.remove(earned)
                due = earned[1][move.rule]
                if move.rule != names.FALL_BACK:
                    return due
                return Due.anywhere(max(due.inches + self._room_to_stand(move, due.inches), self._way_round(move)))
        return None

    def _way_round(self, move: events.Moved) -> int:
        """The length of a flight from combat that ends barely clear of the enemy, and so could be no shorter; or 0."""
        seen = self.witness
        enemies = [model for enemy in seen.fighting(move.unit) for model in seen.standing(enemy)]
        if exceeds(seen.distance(seen.standing(move.unit), enemies, seen.after(move)), _BARELY_CLEAR):
            return 0
        return max((math.ceil(length(path)) for _, path in seen.paths(move)), default=0)

    def _room_to_stand(self, move: events.Moved, inches: int) -> int:
        """An inch more for a flight from combat whose models would stop on each other if they went only so far."""
        seen = self.witness
        stops = (seen.base(model, Position(*point_along(path, inches))) for model, path in seen.paths(move))
        return int(bool(seen.fighting(move.unit)) and any(starmap(Base.overlaps, combinations(stops, 2))))

    def _in_reaction(self, unit: int, rule: str) -> Due | None:
        seen, kinds = self.witness, self.witness.kinds(unit)
        initiative = max(seen.printed(model, Stat.I) for model in kinds)
        match rule:
            case names.ADVANCE | names.WITHDRAW if seen.allows(unit, Going.DRIVE):
                mobile = (model for model in kinds if not seen.bar(model, Act.MOVE))
                each = (seen.value(model, Quantity.REACTION_MOVE, _VEHICLES_REACT) for model in mobile)
                return Due.anywhere(max(each, default=0))
            case names.ADVANCE | names.WITHDRAW | names.DISPLACE:
                return Due.anywhere(min(seen.value(model, Quantity.REACTION_MOVE, initiative) for model in kinds))
            case Riposte.FADE_TO_BLACK | Riposte.NO_PREY_ESCAPES:
                return Due.freely(initiative)
            case Riposte.REMORSELESS_ADVANCE:
                return Due.freely(_REMORSELESS_ADVANCE)
            case names.DISPLACEMENT:
                return Due.anywhere(2 * max(seen.stat(model, Stat.I) for model in kinds))
        return None

    def _scatter(self, reaction: events.Reacted) -> None:
        """Every friend near the enemy may move as far as its Movement."""
        seen, enemy = self.witness, self.witness.standing(reaction.against)
        for unit in seen.units_on_table():
            is_near = not exceeds(seen.distance(seen.standing(unit), enemy), _WIND_REACH)
            if is_near and seen.owner(unit) == seen.owner(reaction.unit):
                speed = max(seen.stat(model, Stat.M) for model in seen.kinds(unit))
                speed = max(speed, JUMP_MOVEMENT * seen.allows(unit, Going.JUMP))
                self._earned.append((unit, {reaction.rule: Due.freely(speed)}))

    def _fall_back(self, unit: int, roll: events.Rolled) -> Iterator[Fault]:
        seen, kinds = self.witness, self.witness.kinds(unit)
        least, most = (
            min((bound(model, Quantity.FALL_BACK_DICE, _DICE) for model in kinds), default=0)
            for bound in (seen.least, seen.value)
        )
        least = 1 if seen.allows(unit, GearAct.FALL_BACK_IN_ORDER) else least
        if roll.rule == seen.reaction_of(unit) == names.BRACE:
            least = most = 1
        gives_ground = roll.rule == seen.reaction_of(unit) == Riposte.BETTER_PART_OF_VALOUR
        if not (gives_ground or seen.has(unit, FALLING_BACK.name)) or not least <= len(roll.faces) <= most:
            yield Fault(names.FALL_BACK, f"{seen.name(unit)} is not due to Fall Back on {len(roll.faces)} dice")
        due = Due.anywhere(max(sum(roll.faces), self._to_get_clear(unit)))
        self._earned.append((unit, {roll.rule if gives_ground else names.FALL_BACK: due}))

    def _to_get_clear(self, unit: int) -> int:
        """A distance that is sure to take a unit past the enemies that it has been fighting; 0 if it has none."""
        seen = self.witness
        pairs = product(seen.standing(unit), [model for enemy in seen.fighting(unit) for model in seen.standing(enemy)])
        spans = (length((seen.positions[a], seen.positions[b])) + seen.radii[a] + seen.radii[b] for a, b in pairs)
        return max((math.ceil(span) + 2 * _KEEP_AWAY for span in spans), default=0)
