"""A mission of this edition: the engine's parts, and special rules that act as rounds, turns and phases go by."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.engine.decisions import Procedure
from wartable.engine.missions.mission import Mission
from wartable.engine.setup import Setup
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.terms import Exit
from wartable.table.marching import Steps

Step: TypeAlias = Callable[[Battle40k], Procedure[None] | None]
"""One step of a mission's set-up."""
_Part = TypeVar("_Part")


@dataclass(frozen=True)
class Mission40k(Mission[Battle40k]):
    """Each of its rules acts in turn, until one ends the battle."""

    team_games: bool = field(default=True, kw_only=True)
    matched_play: bool = False
    rules: tuple[MissionRule, ...] = ()

    def parts(self, kind: type[_Part]) -> list[_Part]:
        """Its steps, scoring parts and rules of one kind, in order."""
        return [part for part in (*self.set_up, *self.scoring, *self.rules) if isinstance(part, kind)]

    def issued(self, setup: Setup, player: int) -> Army | None:
        """The units that its rules add to a player's army."""
        lots = [lot for rule in self.rules if (lot := rule.issued(setup, player))]
        units = tuple(unit for lot in lots for unit in lot.units)
        weapons = {name: modes for lot in reversed(lots) for name, modes in lot.weapons.items()}
        return replace(lots[0], units=units, weapons=weapons) if lots else None

    def before_round(self, battle: Battle40k) -> Procedure[None]:
        """All that its rules do at the start of a battle round."""
        for rule in self.rules:
            yield from rule.before_round(battle) or ()

    def before_turn(self, battle: Battle40k) -> Procedure[None]:
        """All that its rules do at the start of a turn."""
        for rule in self.rules:
            yield from rule.before_turn(battle) or ()

    def before_phase(self, battle: Battle40k) -> Procedure[None]:
        """All that its rules do once a phase has begun."""
        for rule in self.rules:
            yield from rule.before_phase(battle) or ()

    def after_set_up(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """All that its rules do once a unit has been set up."""
        for rule in self.rules:
            if battle.on_table(unit):
                yield from rule.after_set_up(battle, unit) or ()

    def delays(self, battle: Battle40k, unit: Unit) -> Procedure[bool]:
        """Whether one of its rules keeps a unit from arriving in this turn."""
        for rule in self.rules:
            if (asking := rule.delays(battle, unit)) and (yield from asking):
                return True
        return False

    def way_out(self, battle: Battle40k, unit: Unit) -> Exit | None:
        """The edge by which one of its rules lets a unit leave."""
        return next(filter(None, (rule.way_out(battle, unit) for rule in self.rules)), None)

    def after_advance(self, battle: Battle40k, unit: Unit, steps: Steps) -> Procedure[None]:
        """All that its rules do once a unit has Advanced."""
        for rule in self.rules:
            if battle.on_table(unit):
                yield from rule.after_advance(battle, unit, steps) or ()

    def fixed_advance(self, battle: Battle40k, unit: Unit) -> Procedure[int]:
        """What one of its rules puts in place of a unit's roll to Advance; 0 if none does."""
        for rule in self.rules:
            if (asking := rule.fixed_advance(battle, unit)) and (rolled := (yield from asking)):
                return rolled
        return 0

    def on_move(self, battle: Battle40k, unit: Unit, steps: Steps) -> None:
        """Tell its rules of a move."""
        for rule in self.rules:
            rule.on_move(battle, unit, steps)

    def after_move(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """All that its rules do once a unit has had its move or its charge."""
        for rule in self.rules:
            if battle.on_table(unit):
                yield from rule.after_move(battle, unit) or ()

    def on_manifest(self, battle: Battle40k, unit: Unit) -> None:
        """Tell its rules of a psychic power."""
        for rule in self.rules:
            rule.on_manifest(battle, unit)

    def before_attacks(self, battle: Battle40k, unit: Unit, target: Unit) -> Procedure[None]:
        """All that its rules do before a unit's attacks at one target."""
        for rule in self.rules:
            yield from rule.before_attacks(battle, unit, target) or ()

    def before_bailing_out(self, battle: Battle40k, transport: int) -> Procedure[None]:
        """All that its rules do before the passengers leave a destroyed model."""
        for rule in self.rules:
            yield from rule.before_bailing_out(battle, transport) or ()

    def closing(self, battle: Battle40k) -> Procedure[bool]:
        """Whether one of its rules has done one more thing at the end of the phase."""
        for rule in self.rules:
            if (doing := rule.closing(battle)) and (yield from doing):
                return True
        return False

    def after_phase(self, battle: Battle40k, phase: str) -> Procedure[None]:
        """All that its rules do once a phase has ended."""
        for rule in self.rules:
            if battle.state.outcome is None:
                yield from rule.after_phase(battle, phase) or ()

    def after_turn(self, battle: Battle40k) -> Procedure[None]:
        """All that its rules do once a turn has been scored."""
        for rule in self.rules:
            if battle.state.outcome is None:
                yield from rule.after_turn(battle) or ()

    def after_round(self, battle: Battle40k) -> Procedure[None]:
        """All that its rules do at the end of a battle round."""
        for rule in self.rules:
            if battle.state.outcome is None:
                yield from rule.after_round(battle) or ()


def mission_of(battle: Battle40k) -> Mission40k:
    """The mission that is being played."""
    assert isinstance(battle.mission, Mission40k)
    return battle.mission
