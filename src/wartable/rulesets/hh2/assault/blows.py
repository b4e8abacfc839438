"""The attacks of one Initiative step: where they are directed, and what they do."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wartable.effects.attack import Attack
from wartable.engine.decisions import Allocate, Option, Procedure, ask
from wartable.engine.events import WeaponUsed
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.assault.challenges import RULE as CHALLENGES
from wartable.rulesets.hh2.assault.challenges import opponent_of
from wartable.rulesets.hh2.assault.engagement import Engagement
from wartable.rulesets.hh2.assault.extra_attacks import crashed_into, impact, impact_hits, stomp_weapon, stomps
from wartable.rulesets.hh2.assault.foes import is_giant, meet
from wartable.rulesets.hh2.assault.melee_weapons import (
    FIRST_STEP,
    LAST_STEP,
    attack_with,
    can_use,
    further_attacks,
    initiative_step,
    number_of_attacks,
    wielded,
)
from wartable.rulesets.hh2.assault.prospects import weapon_worth
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.hits import count_shots, roll_to_hit
from wartable.rulesets.hh2.profiles import WeaponProfile
from wartable.rulesets.hh2.wounds import Exposure, inflict, roll_to_wound


class _Mark(NamedTuple):
    """What blows are aimed at: a unit, or the one model of it that is in a challenge with the striker."""

    unit: int
    duellist: int | None = None


class Blows:
    """All that one unit's models strike in one Initiative step."""

    def __init__(
        self, battle: HeresyBattle, unit: Unit, enemies: Sequence[Unit], engagement: Engagement, step: int
    ) -> None:
        self._battle, self._unit, self._engagement, self._step = battle, unit, engagement, step
        self._targets = engagement.targets(unit, enemies)
        self._attacks: dict[_Mark, list[tuple[int, Attack]]] = defaultdict(list)
        self._met: dict[_Mark, Foe | None] = {}

    def can_strike(self, model: int) -> bool:
        """Whether a model has an enemy to use its weapon on."""
        weapon = wielded(self._battle, model)
        return bool(self._marks(model, weapon) and number_of_attacks(self._battle, model, weapon))

    def direct(self, models: Sequence[int]) -> Procedure[None]:
        """Settle the attacks of the models whose step it is, and any made on impact, with limbs or underfoot."""
        battle = self._battle
        for model in self._unit.models if self._step == FIRST_STEP else ():
            self._crash(model)
        for model in models:
            weapon = wielded(battle, model)
            yield from self._aim(model, weapon, number_of_attacks(battle, model, weapon), self._marks(model, weapon))
        for model in self._unit.models:
            for limb, attacks in further_attacks(battle, model).items():
                if initiative_step(battle, model, limb) == self._step:
                    yield from self._aim(model, limb, attacks, self._marks(model, limb))
        for model in self._unit.models if self._step == LAST_STEP else ():
            yield from self._stomp(model)

    def strike(self) -> Procedure[None]:
        """Roll for the attacks. Their casualties stay on the table until the step is over."""
        battle, unit, rule = self._battle, self._unit, f"Initiative step {self._step}"
        for mark, attacks in self._attacks.items():
            if not battle.units[mark.unit].models:
                continue
            wounds = []
            for attack, bearers in (yield from count_shots(battle, unit, attacks)).items():
                models = tuple(dict.fromkeys(bearers))
                battle.tell(WeaponUsed(unit.id, mark.unit, attack.weapon, models, len(bearers), melee=True, rule=rule))
                landed = yield from roll_to_hit(battle, unit, attack, bearers)
                wounds.append((attack, (yield from roll_to_wound(battle, unit, landed))))
            yield from inflict(battle, unit, wounds, self._exposure(mark))

    def _crash(self, model: int) -> None:
        battle = self._battle
        if (struck := crashed_into(battle, model)) is None or (hits := impact_hits(battle, model)) is None:
            return
        mark = self._duel(model) or _Mark(battle.models[struck].unit)
        if victims := self._victims(mark):
            self._attacks[mark].append((model, impact(battle, model, hits, victims)))

    def _stomp(self, model: int) -> Procedure[None]:
        battle = self._battle
        if dice := stomps(battle, model):
            weapon = stomp_weapon(battle, model)
            if marks := [mark for mark in self._marks(model, weapon) if not is_giant(battle, self._victims(mark)[0])]:
                attacks = yield from roll(battle, self._unit, dice, "stomp", rule=weapon.name)
                yield from self._aim(model, weapon, attacks, marks)

    def _aim(self, model: int, weapon: WeaponProfile, attacks: int, marks: list[_Mark]) -> Procedure[None]:
        shares = yield from self._split(model, weapon, attacks, marks)
        for mark, share in zip(marks, shares, strict=True):
            if share and (foe := self._foe(mark)):
                self._attacks[mark].append((model, attack_with(self._battle, model, weapon, foe, share)))

    def _split(self, model: int, weapon: WeaponProfile, attacks: int, marks: list[_Mark]) -> Procedure[Sequence[int]]:
        """A model that is engaged with several units may share its attacks among them."""
        if len(marks) < 2 or not attacks:
            return [attacks] * len(marks)
        battle, targets = self._battle, [self._battle.units[mark.unit] for mark in marks]
        harms = [weapon_worth(battle, model, weapon, target, charging=False) for target in targets]
        decision = Allocate(
            player=self._unit.player,
            rule="Directing Attacks",
            prompt=f"Direct the {attacks} attacks of {battle.model_cards[model].name}",
            unit=self._unit.id,
            routine=True,
            options=[Option(battle.name(target), target=target.id, model=model) for target in targets],
            total=attacks,
            default=harms.index(max(harms)),
        )
        return (yield from ask(decision)).shares

    def _marks(self, model: int, weapon: WeaponProfile) -> list[_Mark]:
        duel = self._duel(model)
        marks = [duel] if duel else [_Mark(target.id) for target in self._targets.get(model, ())]
        return [mark for mark in marks if (foe := self._foe(mark)) and can_use(self._battle, model, weapon, foe.model)]

    def _duel(self, model: int) -> _Mark | None:
        opponent = opponent_of(self._battle, model)
        return None if opponent is None else _Mark(self._battle.models[opponent].unit, opponent)

    def _foe(self, mark: _Mark) -> Foe | None:
        if mark not in self._met:
            victims = self._victims(mark)
            self._met[mark] = meet(self._battle, victims) if victims else None
        return self._met[mark]

    def _victims(self, mark: _Mark) -> list[int]:
        if mark.duellist is None:
            return self._engagement.exposed(self._battle.units[mark.unit], self._unit)
        return [mark.duellist] if self._battle.models[mark.duellist].wounds else []

    def _exposure(self, mark: _Mark) -> Exposure:
        target = self._battle.units[mark.unit]
        return Exposure(
            target,
            self._unit,
            within_reach=lambda: self._victims(mark),
            out_of_reach="No Models Engaged in Combat" if mark.duellist is None else CHALLENGES,
            precious=self._engagement.touching(target, self._unit),
            linger=True,
        )
