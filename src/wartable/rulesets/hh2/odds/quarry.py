"""A unit under attack, as both the attacker's dice and the odds meet it."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import groupby
from typing import cast

from wartable.odds.exact import Butt
from wartable.odds.target import Survivors, Target
from wartable.rulesets.hh2.assault.foes import meet
from wartable.rulesets.hh2.attack_terms import PRECISION
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.defence import Cover
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.odds.victims import victim, wounds_name
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import Act, Fact
from wartable.rulesets.hh2.vehicles.damage_terms import SHIELDS_LOST, DamageQuantity
from wartable.rulesets.hh2.wargear_terms import GearAct


class Quarry:
    """Some models of one unit. Wounds go to those that the rules force them on, and otherwise to the last listed."""

    def __init__(
        self,
        battle: HeresyBattle,
        models: Sequence[int],
        cover: Callable[[int], Cover | None] = lambda _: None,
        *,
        in_combat: bool = False,
        hidden: Sequence[int] = (),
    ) -> None:
        """Models that are `hidden` count towards the unit's characteristics, and take no wounds."""
        self.battle, self.models, self.unit = battle, models, battle.unit_of(models[0])
        self._in_combat, self._hidden = in_combat, hidden
        self._looks: dict[Hashable, tuple[int, ...]] = {}
        self.foe = cache(self._foe)
        in_turn = sorted(models, key=lambda model: (self._turn(model), -models.index(model)))
        alike = groupby(in_turn, lambda model: (battle.kind(model), battle.models[model].wounds, cover(model)))
        self._runs = [list(run) for _, run in alike]
        self._is_uniform = len({self._look([model]) for model in (*(run[0] for run in self._runs), *hidden)}) == 1
        victims = tuple(victim(battle, run[0], cover(run[0]))._replace(models=len(run)) for run in self._runs)
        first = in_turn[0]
        shields = battle.value(first, DamageQuantity.SHIELDS, 0) - (SHIELDS_LOST.of(battle.models[first]) or 0)
        picked_out_by = "" if battle.forbids(self.unit, GearAct.BE_PICKED_OUT) else PRECISION
        name = wounds_name(battle, first)
        self.butt = Butt(
            Target(victims, shields * (not in_combat), picked_out_by, Fact.SAVED_FIRST, self._aspect, name)
        )

    def standing(self, survivors: Survivors) -> list[int]:
        """The models that are left."""
        return sorted(
            model for run, left in zip(self._runs, survivors, strict=True) for model in run[len(run) - left :]
        )

    def _turn(self, model: int) -> float:
        wounds = self.battle.models[model].wounds
        is_forced = wounds < self.battle.model_cards[model].wounds and not self.battle.allows(model, Act.LEAD)
        return wounds if is_forced else float("inf")

    def _look(self, models: Sequence[int]) -> Hashable:
        """The majority characteristics that an attack is rolled against."""
        return tuple(self.battle.majority(models, stat) for stat in (Stat.T, Stat.WS)[: 1 + self._in_combat])

    def _aspect(self, survivors: Survivors) -> tuple[int, ...]:
        """Some models that look to an attack as these survivors do."""
        if self._is_uniform:
            return tuple(self.models)
        standing = [*self.standing(survivors), *self._hidden]
        return self._looks.setdefault(self._look(standing), tuple(standing))

    def _foe(self, aspect: Hashable, facing: Stat) -> Foe:
        models = cast(tuple[int, ...], aspect)
        return (
            meet(self.battle, models, facing=facing) if self._in_combat else Foe.of(self.battle, models, facing=facing)
        )
