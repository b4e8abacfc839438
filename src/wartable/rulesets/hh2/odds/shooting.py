"""The ways in which a unit's models could shoot at a target."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import TypeAlias

from wartable.effects.attack import Attack
from wartable.engine.effects_battle import Facts
from wartable.engine.state import Unit
from wartable.odds.answer import Reason
from wartable.odds.loadouts import Loadout, Use, estimate
from wartable.odds.markers import Crowd, Scatter, under_a_blast, under_a_template
from wartable.odds.question import Question
from wartable.odds.volley import ONE_HIT, Beneath
from wartable.rulesets.hh2.attack_data import blast_diameter, shot
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.hits import spare_reroll
from wartable.rulesets.hh2.odds.quarry import Quarry
from wartable.rulesets.hh2.profiles import AVERTED_MOUNTS, Mount, Stat, WeaponProfile
from wartable.rulesets.hh2.shooting import speed_bands
from wartable.rulesets.hh2.shooting.flyers import altitude_facts
from wartable.rulesets.hh2.shooting.guns import Aiming, guns_of
from wartable.rulesets.hh2.shooting.markers import SCATTER
from wartable.rulesets.hh2.shooting.shots import licence
from wartable.rulesets.hh2.shooting.sighting import greatest_range, least_range, torrent
from wartable.rulesets.hh2.shooting.terms import FiringAct, FiringFact, Occasion
from wartable.rulesets.hh2.shooting.volleys import has_a_free_hand
from wartable.rulesets.hh2.terms import Fact
from wartable.table.measure import within

_HIT_ON_THE_SCATTER_DIE = 2 / 6

_Fired: TypeAlias = Callable[[Aiming, Sequence[speed_bands.Use]], tuple[Use, bool] | None]
"""A weapon's use after some others, and whether it is at full Ballistic Skill; None if it cannot be fired."""


def scatter_of(battle: HeresyBattle, model: int, mode: WeaponProfile, facts: Facts) -> Scatter:
    """How the marker of a weapon that is fired directly strays."""
    skill = battle.stat(model, Stat.BS, facts | {Fact.SHOOTING})
    return Scatter(_HIT_ON_THE_SCATTER_DIE, SCATTER, skill, bool(spare_reroll(battle, model, mode)))


def loadouts_of(quarry: Quarry, aimings: Sequence[Aiming], fired: _Fired) -> Iterator[Loadout]:
    """Each of a model's weapons is tried first, with as many of the best of the others as may follow it."""
    usable = {aiming: found[0] for aiming in aimings if (found := fired(aiming, ()))}
    best_first = sorted(usable, key=lambda aiming: -estimate(quarry.butt, usable[aiming]))
    for first in best_first:
        uses: list[Use] = []
        earlier: list[speed_bands.Use] = []
        for gun, mode in (first, *best_first):
            if has_a_free_hand(quarry.battle, gun, mode, earlier) and (found := fired((gun, mode), earlier)):
                uses.append(found[0])
                earlier.append(speed_bands.Use(gun, mode, found[1]))
        yield tuple(sorted(uses, key=lambda use: (use.volley, id(use))))


class Firing:
    """A unit whose models all see a target at one range. `allowed` has the weapons that it may choose from."""

    def __init__(self, unit: Unit, quarry: Quarry, question: Question, allowed: set[WeaponProfile]) -> None:
        self._battle, self._unit, self._quarry = quarry.battle, unit, quarry
        self._question, self._allowed = question, allowed
        self._facts = altitude_facts(quarry.battle, quarry.models[0]) | ({Fact.MOVED} if question.moved else set())
        self._use = cache(self._work_out_use)
        self.reasons: dict[str, Reason] = {}
        """Why each weapon that could not be fired could not."""

    def choices(self) -> list[list[Loadout]]:
        """For each kind of model, the sets of weapons that it could fire together."""
        battle = self._battle
        return [list(dict.fromkeys(self._loadouts(kind))) for kind in battle.kinds(self._unit)]

    def _loadouts(self, model: int) -> Iterator[Loadout]:
        guns = guns_of(self._battle, model)
        ahead = [gun for gun in guns if gun.weapon.mount not in AVERTED_MOUNTS] or guns
        aimings = [(gun, mode) for gun in guns for mode in gun.modes if mode in self._allowed]
        bearing = [each for each in aimings if self._bears(each, is_ahead=each[0] in ahead)]
        return loadouts_of(self._quarry, bearing, self._fired)

    def _bears(self, aiming: Aiming, *, is_ahead: bool) -> bool:
        (gun, mode), inches = aiming, self._question.range
        least = least_range(self._battle, gun, mode)
        most = greatest_range(self._battle, gun.model, mode, Occasion.SHOOTING_PHASE)
        if not is_ahead:
            self._refuse(mode, f"its {gun.weapon.mount} mount does not bear on a target ahead")
        elif not within(inches, most):
            self._refuse(mode, f'it reaches only {most:g}"')
        elif not within(least, inches):
            self._refuse(mode, f'it cannot fire within {least:g}"')
        return is_ahead and within(least, inches) and within(inches, most)

    def _fired(self, aiming: Aiming, earlier: Sequence[speed_bands.Use]) -> tuple[Use, bool] | None:
        gun, mode = aiming
        refusal, snap_rule = licence(self._battle, aiming, self._quarry.models[0], self._facts, earlier)
        if snap_rule and mode.template:
            refusal = f"{snap_rule} allows only Snap Shots, which a template cannot fire"
        if refusal:
            self._refuse(mode, refusal)
            return None
        of_the_shot = {
            Fact.SNAP_SHOT: bool(snap_rule),
            Fact.HALF_RANGE: within(self._question.range, mode.max_range / 2),
            FiringFact.FROM_A_TURRET: gun.weapon.mount is Mount.TURRET,
        }
        facts = self._facts | {fact for fact, holds in of_the_shot.items() if holds}
        return self._use(gun.model, mode, facts), not snap_rule

    def _refuse(self, mode: WeaponProfile, why: str) -> None:
        self.reasons.setdefault(mode.name, Reason(name=mode.name, why=why))

    def _work_out_use(self, model: int, mode: WeaponProfile, facts: Facts) -> Use:
        battle = self._battle
        models = tuple(each for each in self._unit.models if battle.kind(each) == battle.kind(model))
        return Use(
            mode.name, models, cache(partial(self._attack, model, mode, facts)), self._beneath(model, mode, facts)
        )

    def _attack(self, model: int, mode: WeaponProfile, facts: Facts, aspect: Hashable) -> Attack:
        usual = Stat.SIDE if self._battle.allows(model, FiringAct.STRIKE_THE_SIDE, facts, mode) else Stat.FRONT
        facing = Stat(self._question.facing.title()) if self._question.facing and usual is Stat.FRONT else usual
        return shot(self._battle, model, mode, self._quarry.foe(aspect, facing), facts)

    def _beneath(self, model: int, mode: WeaponProfile, facts: Facts) -> Beneath:
        battle, question = self._battle, self._question
        diameter = blast_diameter(battle, model, mode)
        if not (mode.template or diameter):
            return ONE_HIT
        if question.under is not None:
            return ((question.under, 1.0),)
        if mode.template:
            return under_a_template(self._crowd, mode.template, max(0.0, question.range - torrent(battle, model, mode)))
        return under_a_blast(self._crowd, diameter, scatter_of(battle, model, mode, facts))

    @cached_property
    def _crowd(self) -> Crowd:
        footprints = [self._battle.profiles[model].footprint for model in self._quarry.models]
        return Crowd.in_ranks(footprints, self._question.ranks, self._question.spacing)
