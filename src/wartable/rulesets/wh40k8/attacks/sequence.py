"""Resolving attacks. Those that are alike are rolled together, but their wounds keep the order of their dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby

from wartable.effects.attack import ONE, Attack, Backfiring, Check, Wound
from wartable.effects.vocabulary import Roll
from wartable.engine.decisions import Procedure
from wartable.engine.events import NotApplied, Noted, WeaponUsed
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import rolls
from wartable.rulesets.wh40k8.attacks import hooks, numbers
from wartable.rulesets.wh40k8.attacks.attack_data import SLAIN_OUTRIGHT, Aim, at_strength, attack_of, take_aim
from wartable.rulesets.wh40k8.attacks.edge import Edge
from wartable.rulesets.wh40k8.attacks.forecasts import wounds_from
from wartable.rulesets.wh40k8.attacks.terms import Knacks
from wartable.rulesets.wh40k8.attacks.uses import Quarry, Use
from wartable.rulesets.wh40k8.attacks.worth import points_a_wound
from wartable.rulesets.wh40k8.attacks.wounds import WORTH_A_REROLL, inflict_mortal_wounds, slay_outright, suffer
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.casualties import standing
from wartable.rulesets.wh40k8.terms import Fact

__all__ = ["Use", "resolve", "volleys"]

STRENGTH_ROLL = "strength"


def resolve(battle: Battle40k, attacker: Unit, target: Unit, uses: Sequence[Use]) -> Procedure[None]:
    """Make some attacks on one unit, weapon by weapon. Weapons that overheat do so once all are resolved."""
    if not target.models:
        return
    overheated: list[tuple[int, Backfiring]] = []
    for aim, alike in volleys(battle, target, uses).items():
        for batch in [[use] for use in alike] if aim.strength.count else [alike]:
            if standing(battle, target) or attack_of(aim).backfire:
                overheated += yield from _Volley(battle, attacker, target, batch).resolve(aim)
    for model, heat in overheated:
        if heat.wound == SLAIN_OUTRIGHT:
            yield from slay_outright(battle, model, rule=heat.rule)
        elif not battle.models[model].slain:
            unit = battle.unit_of(model)
            count = yield from rolls.roll(battle, unit, heat.wound.damage, Roll.DAMAGE, rule=heat.rule)
            yield from inflict_mortal_wounds(battle, unit, count, rule=heat.rule, model=model)


def volleys(battle: Battle40k, target: Unit, uses: Sequence[Use]) -> dict[Aim, list[Use]]:
    """Some uses, gathered into those that can be rolled together."""
    quarry = Quarry.of(battle, target)
    aims: dict[object, Aim] = {}
    gathered: dict[Aim, list[Use]] = {}
    for use in uses:
        key = battle.kind(use.model), use.weapon, use.facts, battle.has_moved(use.model)
        if key not in aims:
            aims[key] = take_aim(battle, use, quarry)
        if use.attacks.count or use.attacks.plus:
            gathered.setdefault(aims[key], []).append(use)
    return gathered


class _Volley:
    """Attacks that are alike, from their number to their casualties."""

    def __init__(self, battle: Battle40k, attacker: Unit, target: Unit, uses: Sequence[Use]) -> None:
        self._battle, self._attacker, self._target, self._uses = battle, attacker, target, uses
        self._rolled: list[tuple[int, int]] = []
        """Each hit roll's use, by its index, and its natural face."""

    def resolve(self, aim: Aim) -> Procedure[list[tuple[int, Backfiring]]]:
        """Gives each model that is to suffer from its own weapon, once for each time."""
        battle, name = self._battle, aim.weapon.name
        strength = yield from rolls.roll(battle, self._attacker, aim.strength, STRENGTH_ROLL, rule=name)
        attack = attack_of(at_strength(aim, strength) if aim.strength.count else aim)
        bearers = yield from self._count(aim, is_risky=attack.backfire is not None)
        self._announce(aim, attack, len(bearers))
        hits = (yield from self._hit(attack.to_hit, bearers)) if attack.to_hit else [attack.to_wound] * len(bearers)
        if hits and standing(battle, self._target):
            yield from hooks.report_hits(battle, self._uses[0], self._target, len(hits), aim.facts)
            yield from suffer(battle, self._target, (yield from self._wound(hits)), self._attacker)
        if (heat := attack.backfire) is None:
            return []
        ones = Counter(bearer for bearer, face in self._rolled if face <= heat.on)
        return [(self._uses[at].model, heat) for at, count in ones.items() for _ in range(1 if heat.once else count)]

    def _count(self, aim: Aim, *, is_risky: bool) -> Procedure[list[int]]:
        """The use that makes each hit roll. Random numbers are rolled together, unless it matters whose they are."""
        battle, attacker, name = self._battle, self._attacker, aim.weapon.name
        each_attack = numbers.hit_rolls(battle, self._uses[0].model, aim.weapon, aim.facts)
        bearers: list[int] = []
        numbered = enumerate(self._uses)
        for (dice, _), run in groupby(numbered, key=lambda pair: (pair[1].attacks, is_risky and pair[0])):
            together = [at for at, _ in run]
            count = yield from rolls.roll(
                battle, attacker, numbers.repeated(dice, len(together)), Roll.SHOTS, rule=name
            )
            if each_attack != ONE:
                count = yield from rolls.roll(
                    battle, attacker, numbers.repeated(each_attack, count), Roll.SHOTS, rule=name
                )
            bearers += together[:1] * count
        return bearers

    def _announce(self, aim: Aim, attack: Attack, attacks: int) -> None:
        battle, target, knacks = self._battle, self._target, Edge(aim.effects).knacks
        models = tuple(use.model for use in self._uses)
        because = numbers.why_so_many(battle, models[0], aim.weapon, aim.facts)
        because += [knacks[knack] for knack in (Knacks.AUTO_HIT, Knacks.NO_DAMAGE) if knack in knacks]
        rules = tuple(dict.fromkeys(because))
        battle.tell(WeaponUsed(self._attacker.id, target.id, attack.weapon, models, attacks, not attack.ranged, rules))
        if attack.ranged and Fact.IN_COVER in aim.facts and Knacks.IGNORES_COVER in knacks:
            battle.tell(NotApplied(f"the attack ignores it ({knacks[Knacks.IGNORES_COVER]})", target.id, rule="Cover"))

    def _hit(self, to_hit: Check[Check[Wound]], bearers: list[int]) -> Procedure[list[Check[Wound]]]:
        """The wound roll of each hit. Those that a die brings come straight after its own."""
        rolled = yield from self._hit_rolls(to_hit, bearers)
        extra = [(bearer, roll) for bearer, hit in rolled if hit and hit.bonus for roll in hit.bonus.attacks]
        further = iter((yield from self._hit_rolls(extra[0][1], [bearer for bearer, _ in extra])) if extra else ())
        hits: list[Check[Wound]] = []
        for _, hit in rolled:
            hits += _with_its_hits(hit)
            for _ in hit.bonus.attacks if hit and hit.bonus else ():
                hits += _with_its_hits(next(further)[1])
        return hits

    def _hit_rolls(
        self, to_hit: Check[Check[Wound]], bearers: list[int]
    ) -> Procedure[list[tuple[int, Check[Wound] | None]]]:
        hit = next(filter(None, to_hit.outcomes), None)
        stake = self._stake(hit, hit.chance) if hit else None
        dice = yield from rolls.roll_check(self._battle, self._attacker, to_hit, bearers, stake=stake)
        self._rolled += [(die.bearer, die.natural) for die in dice]
        return [(die.bearer, die.outcome) for die in dice]

    def _wound(self, hits: list[Check[Wound]]) -> Procedure[list[Wound]]:
        """The wounds, in the order of their hits."""
        places: dict[Check[Wound], list[int]] = {}
        for at, hit in enumerate(hits):
            places.setdefault(hit, []).append(at)
        wounds: dict[int, Wound | None] = {}
        for check, indices in places.items():
            if not check.automatic:
                stake = self._stake(check, 1.0)
                dice = yield from rolls.roll_check(self._battle, self._attacker, check, indices, stake=stake)
                wounds |= {die.bearer: die.outcome for die in dice}
            elif wound := check.outcomes[0]:
                wounds |= dict.fromkeys(indices, wound)
                text = f"needs no wound roll for {len(indices)} of its hits"
                self._battle.tell(Noted(text, self._attacker.id, rule=", ".join(check.rules)))
        return [wound for _, wound in sorted(wounds.items()) if wound]

    def _stake(self, to_wound: Check[Wound], chance: float) -> Callable[[], float] | None:
        """What a die is worth that has some chance to lead to a wound, if a re-roll of it is to be thought of."""
        battle, target, wound = self._battle, self._target, next(filter(None, to_wound.outcomes), None)
        if wound is None or not target.models:
            return None
        if min(wound.damage.mean, battle.models[target.models[0]].wounds) <= WORTH_A_REROLL:
            return None
        return lambda: chance * wounds_from(battle, wound, target) * points_a_wound(battle, target)


def _with_its_hits(hit: Check[Wound] | None) -> list[Check[Wound]]:
    return [] if hit is None else [hit, *(hit.bonus.hits if hit.bonus else ())]
