"""Reactions: the points for them, who may make them, and what provokes them."""

from collections import Counter
from collections.abc import Iterator

from wartable.effects.in_force import modified
from wartable.effects.vocabulary import Trigger
from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.shapes import exceeds
from wartable.engine.audit.witness import Check
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.terms import AssaultTiming
from wartable.rulesets.hh3.audit import names
from wartable.rulesets.hh3.audit.witness import Witness3e
from wartable.rulesets.hh3.missions.terms import Arrival
from wartable.rulesets.hh3.movement.terms import Going
from wartable.rulesets.hh3.psychic.terms import NULLIFY
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.rulesets.hh3.terms import Act, Phase, Quantity, Timing

_POINTS_LIMITS = 1500, 3500, 5000
_REPOSITION_REACH = 12


class Reactions(Check[Witness3e]):
    """Each costs the reactive player a point, and no unit makes two in a turn."""

    def __init__(self, witness: Witness3e) -> None:
        super().__init__(witness)
        self._spent: Counter[int] = Counter()
        self._reacted: set[int] = set()
        self._arrived: set[int] = set()
        self._moved: set[int] = set()

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Judge a Reaction, and remember what might provoke one."""
        seen = self.witness
        match event:
            case events.PhaseBegan(phase=Phase.START):
                self._spent, self._reacted, self._arrived, self._moved = Counter(), set(), set(), set()
            case events.Deployed() if event.rule in names.ARRIVALS:
                self._arrived.add(event.unit)
            case events.Deployed() | events.Moved():
                self._moved.add(event.unit)
            case events.Reacted():
                if bar := self._bar(event) or ("" if self._is_provoked(event) else "nothing has provoked it"):
                    yield Fault(event.rule, f"{seen.name(event.unit)} may not react: {bar}")
                self._spent[seen.owner(event.unit)] += 1
                self._reacted.add(event.unit)

    def _bar(self, reaction: events.Reacted) -> str:
        seen, unit, player = self.witness, reaction.unit, self.witness.owner(reaction.unit)
        if not (seen.are_enemies(player, seen.player) and seen.are_foes(unit, reaction.against)):
            return "it is not an enemy's turn"
        if unit in self._reacted:
            return "it has already reacted in this turn"
        if self._spent[player] >= self._allotment(player):
            return "its player has no Reaction Point left"
        if reaction.rule == names.AIR_PATROL:
            return "" if seen.allows(unit, Arrival.PATROL) else "it is no Interceptor"
        if not seen.standing(unit):
            return "it is not on the table"
        is_for_a_combat = reaction.rule == names.HEROIC_INTERVENTION or self._has(
            reaction, AssaultTiming.AFTER_THE_LAST_STEP
        )
        if seen.has(unit, LOCKED.name) and not is_for_a_combat:
            return "it is locked in combat"
        return f"{rule} forbids it" if (rule := seen.forbids(unit, Act.REACT)) else ""

    def _is_provoked(self, reaction: events.Reacted) -> bool:
        seen, unit, enemy = self.witness, reaction.unit, reaction.against
        is_shot_at, is_charged = (seen.has_declared(rule, enemy, unit) for rule in (names.SHOOTING, names.CHARGE))
        is_movement = seen.phase == Phase.MOVEMENT
        core = {
            names.REPOSITION: lambda: (
                is_movement and enemy in self._moved and not exceeds(seen.apart(unit, enemy), _REPOSITION_REACH)
            ),
            names.DEATH_OR_GLORY: lambda: is_movement and seen.allows(enemy, Going.DRIVE),
            names.INTERCEPT: lambda: is_movement and enemy in self._arrived,
            names.AIR_PATROL: lambda: is_movement and enemy in self._arrived and seen.is_aloft(enemy),
            names.RETURN_FIRE: lambda: is_shot_at,
            names.OVERWATCH: lambda: is_charged,
            names.EVADE: lambda: is_charged and all(seen.may(model, Going.EVADE) for model in seen.kinds(unit)),
            names.HEROIC_INTERVENTION: lambda: seen.phase == Phase.ASSAULT and seen.has(unit, LOCKED.name),
            NULLIFY: lambda: isinstance(seen.rolled, events.Tested) and not seen.rolled.passed,
        }
        if reaction.rule in core:
            return core[reaction.rule]()
        moments = {
            Timing.ENEMY_MOVED: is_movement and enemy in self._moved,
            Timing.SHOT_AT: is_shot_at,
            Timing.BEFORE_CASUALTIES: is_shot_at,
            Timing.CHARGED: is_charged,
            AssaultTiming.AFTER_THE_LAST_STEP: unit in seen.fought,
        }
        return any(is_now and self._has(reaction, timing) for timing, is_now in moments.items())

    def _has(self, reaction: events.Reacted, timing: str) -> bool:
        """Whether a unit's own rules give it a Reaction at a timing point."""
        seen = self.witness
        effects = (each.effect for model in seen.kinds(reaction.unit) for each in seen.effects(model, timing))
        return any(isinstance(each, Trigger) and each.procedure == reaction.rule for each in effects)

    def _allotment(self, player: int) -> int:
        seen = self.witness
        limit = max(army.points_limit or army.points for army in seen.setup.armies)
        rules = {rule for owner, sheet in seen.sheets if owner == player for it in sheet.models for rule in it.rules}
        effects = (each for rule in sorted(rules) for each in RULEBOOK.effects(rule))
        bonuses = {each.rule: modified(0, [each]) for each in effects if each.effect.timing == Quantity.REACTION_POINTS}
        return 1 + sum(limit > step for step in _POINTS_LIMITS) + sum(bonuses.values())
