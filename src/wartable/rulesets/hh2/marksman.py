"""The Wounds that one model's shooting is expected to take from a unit in the open. It is judged on parade."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from wartable.engine.analyst import RangeBand
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.odds.memory import remembered
from wartable.rulesets.hh2.attack_data import shot
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.forecasts import CROWD, IN_GENERAL, crowd, typical_hits, wounds_dealt
from wartable.rulesets.hh2.parade import STRUCK, Rank, on_parade, ranks
from wartable.rulesets.hh2.profiles import AVERTED_MOUNTS, ModelProfile, Stat, WeaponProfile
from wartable.rulesets.hh2.shooting.field_of_fire import UNLIMITED
from wartable.rulesets.hh2.shooting.flyers import altitude_facts
from wartable.rulesets.hh2.shooting.guns import Aiming, Gun
from wartable.rulesets.hh2.shooting.shots import licence
from wartable.rulesets.hh2.shooting.sighting import greatest_range, least_range
from wartable.rulesets.hh2.shooting.speed_bands import Use
from wartable.rulesets.hh2.shooting.terms import FiringAct, Occasion
from wartable.rulesets.hh2.shooting.volleys import has_a_free_hand
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.rulesets.hh2.terms import Fact, Quantity


class Marksman(NamedTuple):
    """A model of one rank of a unit, of which some facts are true, as it shoots at one facing of a target."""

    battle: HeresyBattle
    rank: Rank
    victim: Rank
    crowd: int
    facts: Facts
    facing: Stat

    @classmethod
    def of(cls, battle: HeresyBattle, rank: Rank, target: Unit, facts: Facts, facing: Stat) -> Self:
        """One who shoots at a unit as it now is. Its size matters only to a marker."""
        among = crowd(target) if _has_a_marker(battle.profiles[rank.model]) else CROWD
        return cls(battle, rank, ranks(battle, target, STRUCK)[0], among, facts, facing)

    def bands(self, guns: Sequence[Gun], sight: int | None = None) -> tuple[RangeBand, ...]:
        """What some of its weapons do at each range."""
        key = self._key, tuple([(gun.slot, gun.weapon.modes) for gun in guns]), sight
        return remembered(key, lambda: self._work_out_bands(guns, sight))

    def best(self, ranges: dict[Aiming, float]) -> float:
        """What it does with the weapons that bear at these ranges, firing the best first for as long as it may."""
        halved = {aiming: inches <= aiming[1].max_range / 2 for aiming, inches in ranges.items()}
        key = self._key, tuple([(gun.slot, mode, is_close) for (gun, mode), is_close in halved.items()])
        return remembered(key, lambda: self._work_out_best(halved))

    @property
    def _key(self) -> object:
        return self.rank.likeness, self.victim.likeness, self.crowd, self.facts, self.facing

    @property
    def _parade(self) -> HeresyBattle:
        return on_parade(self.battle, self.rank, self.victim)

    def _work_out_bands(self, guns: Sequence[Gun], sight: int | None) -> tuple[RangeBand, ...]:
        key = self.rank.likeness, tuple([(gun.slot, gun.weapon.modes) for gun in guns]), sight
        aimings = [(gun, mode) for gun in guns if gun.weapon.mount not in AVERTED_MOUNTS for mode in gun.modes]
        spans = remembered(key, lambda: [self._span(*aiming, sight) for aiming in aimings])

        def at(inches: float) -> float:
            bearing = (
                aiming for aiming, (least, _, most) in zip(aimings, spans, strict=True) if least < inches <= most
            )
            return self.best(dict.fromkeys(bearing, inches))

        return tuple(RangeBand(edge, at(edge)) for edge in sorted({edge for span in spans for edge in span if edge}))

    def _span(self, gun: Gun, mode: WeaponProfile, sight: int | None) -> tuple[float, float, float]:
        """A weapon's least range, the end of its half range, and its greatest."""
        parade, model = self._parade, self.rank.model
        sight = sight or parade.value(model, Quantity.SIGHT, UNLIMITED, IN_GENERAL | {Fact.SHOOTING})
        limit = UNLIMITED if parade.allows(model, FiringAct.FIRE_UNSEEN, IN_GENERAL, mode) else sight
        most = min(limit, greatest_range(parade, model, mode, Occasion.SHOOTING_PHASE))
        return least_range(parade, gun._replace(model=model), mode), min(most, mode.max_range / 2), most

    def _work_out_best(self, halved: dict[Aiming, bool]) -> float:
        parade = self._parade
        halved = {(gun._replace(model=self.rank.model), mode): close for (gun, mode), close in halved.items()}
        alone = {aiming: self._wounds(aiming, (), is_close=is_close) for aiming, is_close in halved.items()}
        earlier: list[Use] = []
        total = 0.0
        for aiming in sorted(alone, key=lambda each: -alone[each][0]):
            if has_a_free_hand(parade, *aiming, earlier, IN_GENERAL):
                wounds, is_aimed = self._wounds(aiming, earlier, is_close=halved[aiming]) if earlier else alone[aiming]
                if wounds:
                    total += wounds
                    earlier.append(Use(*aiming, is_aimed))
        return total

    def _wounds(self, aiming: Aiming, earlier: Sequence[Use], *, is_close: bool) -> tuple[float, bool]:
        """What a weapon does, and whether at its bearer's full Ballistic Skill."""
        parade, model, mode, victim = self._parade, self.rank.model, aiming[1], self.victim
        facts = self.facts | IN_GENERAL | altitude_facts(parade, victim.model)
        refusal, snap_rule = licence(parade, aiming, victim.model, facts, earlier)
        if refusal:
            return 0.0, False
        facts = facts.union([Fact.SNAP_SHOT] * bool(snap_rule), [Fact.HALF_RANGE] * is_close)

        def work_out() -> float:
            facing = Stat.SIDE if parade.allows(model, FiringAct.STRIKE_THE_SIDE, facts, mode) else self.facing
            foe = remembered((victim.likeness, victim.model, facing), lambda: self._foe(facing))
            return wounds_dealt(parade, shot(parade, model, mode, foe, facts), victim.model)

        wounds = remembered((self.rank.likeness, victim.likeness, mode, facts, self.facing), work_out)
        return wounds * typical_hits(parade, model, mode, self.crowd), not snap_rule

    def _foe(self, facing: Stat) -> Foe:
        return Foe.of(self._parade, [self.victim.model], IN_GENERAL, facing)


@lru_cache(maxsize=1024)
def _has_a_marker(profile: ModelProfile) -> bool:
    modes = [mode for weapon in profile.weapons for mode in weapon.modes]
    effects = (each.effect for mode in modes for rule in mode.rules for each in RULEBOOK.effects(rule))
    return any(mode.template for mode in modes) or any(effect.timing == Quantity.BLAST for effect in effects)
