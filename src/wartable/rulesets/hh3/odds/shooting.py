"""The ways in which a unit's models could fire at a target, and the hits that each weapon's shots come to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, combinations_with_replacement, product

from wartable.dice import D6
from wartable.engine.answers import Fault
from wartable.engine.effects_battle import NO_FACTS
from wartable.engine.state import Unit
from wartable.odds.answer import Reason
from wartable.odds.loadouts import Loadout, Use
from wartable.odds.markers import Crowd, Scatter, under_a_blast, under_a_template
from wartable.odds.question import Question
from wartable.odds.volley import ONE_HIT, WIDE, Beneath, Landing
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.foe import is_aimed_high
from wartable.rulesets.hh3.attacks.shaping import Attack3e
from wartable.rulesets.hh3.odds.quarry import DistantQuarry, Quarry
from wartable.rulesets.hh3.odds.titan import astray
from wartable.rulesets.hh3.odds.uses import Armed, use_of
from wartable.rulesets.hh3.profiles import Mount, WeaponProfile
from wartable.rulesets.hh3.shooting.blasts import blast_diameter
from wartable.rulesets.hh3.shooting.guns import Gun, guns_of
from wartable.rulesets.hh3.shooting.manner import AIMED
from wartable.rulesets.hh3.shooting.shots import Shot, circumstances, licence, may_fire_together, target_facts, together
from wartable.rulesets.hh3.shooting.terms import FiringAct, FiringQuantity
from wartable.rulesets.hh3.titans.arcs import blind_within
from wartable.table.measure import within

AVERTED_MOUNTS = frozenset({Mount.HULL_REAR, Mount.HULL_LEFT, Mount.HULL_RIGHT, Mount.HULL_SIDE, Mount.REAR})
"""Those that do not bear on a target ahead."""
_ON_THE_SPOT, _SCATTERED = Scatter(1.0, D6, 0), Scatter(0.0, D6, 0)


def blast_on(quarry: Quarry, crowd: Crowd, diameter: int, attack: Attack3e) -> tuple[Beneath, Landing]:
    """The hits of each Hit Test that a Blast weapon passes, and of each that it fails."""
    stray = astray(attack.to_wound) if quarry.battle.is_titan(quarry.unit) else attack.to_wound
    return under_a_blast(crowd, diameter, _ON_THE_SPOT), (stray, under_a_blast(crowd, diameter, _SCATTERED))


def is_flyer(quarry: Quarry | DistantQuarry) -> bool:
    """Whether a target is one that only a Reaction can fire at."""
    return isinstance(quarry, Quarry) and "Flyer" in quarry.battle.profiles[quarry.models[0]].sub_types


class Firing:
    """A unit whose models all see a target at one range. `allowed` has the weapons that it may choose from."""

    def __init__(
        self, unit: Unit, quarry: Quarry | DistantQuarry, question: Question, allowed: set[WeaponProfile]
    ) -> None:
        self._battle, self._unit, self._quarry = quarry.battle, unit, quarry
        self._question, self._allowed = question, allowed
        self.armed: Armed = {}
        self.reasons: dict[str, Reason] = {}
        """Why each weapon that could not be fired could not."""

    def choices(self) -> list[list[Loadout]]:
        """For each kind of model, the sets of weapons that it could fire together."""
        battle = self._battle
        return [
            [tuple(map(self._use, together(battle, shots))) for shots in self._selections(model)]
            for model in battle.kinds(self._unit)
        ]

    def _selections(self, model: int) -> Iterable[Sequence[Shot]]:
        battle = self._battle
        aimings = ((gun, mode) for gun in guns_of(battle, model) for mode in gun.weapon.ranged_modes)
        shots = [shot for gun, mode in aimings if mode in self._allowed and (shot := self._shot(gun, mode))]
        if battle.allows(model, FiringAct.FIRE_EVERYTHING):
            return self._broadsides(shots)
        sizes = range(max(2, battle.value(model, FiringQuantity.WEAPONS, 1)), 0, -1)
        picks = (pick for size in sizes for pick in combinations(shots, size) if may_fire_together(battle, pick))
        return {tuple(shot.mode for shot in pick): pick for pick in picks}.values()

    def _broadsides(self, shots: list[Shot]) -> Iterator[list[Shot]]:
        """Every gun fires in one of its modes, but one that would drain the others may be left silent."""
        alike: dict[object, dict[Gun, list[Shot]]] = defaultdict(lambda: defaultdict(list))
        for shot in shots:
            alike[shot.gun.weapon.modes, shot.gun.weapon.part][shot.gun].append(shot)
        batteries = (self._ways_to_fire(list(guns.values())) for guns in alike.values())
        return filter(None, (list(chain(*ways)) for ways in product(*batteries)))

    def _ways_to_fire(self, guns: list[list[Shot]]) -> list[list[Shot]]:
        drains = all(self._battle.allows(shot.model, FiringAct.DRAIN_POWER, weapon=shot.mode) for shot in guns[0])
        picks = combinations_with_replacement(range(len(guns[0]) + drains), len(guns))
        return [[modes[mode] for modes, mode in zip(guns, pick, strict=True) if mode < len(modes)] for pick in picks]

    def _shot(self, gun: Gun, mode: WeaponProfile) -> Shot | None:
        battle, quarry = self._battle, self._quarry
        manner = AIMED._replace(snap=is_flyer(quarry))
        of_target = target_facts(battle, quarry.unit) if isinstance(quarry, Quarry) else NO_FACTS
        facts = licence(battle, gun, mode, manner, circumstances(battle, self._unit, manner), of_target)
        if isinstance(facts, Fault):
            why = f"{facts.reason} ({facts.rule})"
        elif not (why := self._why_it_cannot_bear(gun, mode)):
            return Shot(gun, mode, quarry.aim if isinstance(quarry, Quarry) else Aim(self._unit.id), facts)
        self.reasons.setdefault(mode.name, Reason(name=mode.name, why=why))
        return None

    def _why_it_cannot_bear(self, gun: Gun, mode: WeaponProfile) -> str:
        battle, quarry, inches = self._battle, self._quarry, self._question.range
        if isinstance(quarry, DistantQuarry):
            is_strategic = battle.allows(gun.model, FiringAct.FIRE_OFF_THE_TABLE, weapon=mode) and battle.is_titan(
                self._unit
            )
            return "" if is_strategic else "only a Titan's Strategic Weapons make Strategic Attacks"
        is_averted = gun.weapon.mount in AVERTED_MOUNTS and not self._question.weapons
        blind = blind_within(battle, gun.model, gun.weapon) if battle.is_titan(self._unit) else 0
        is_high = is_aimed_high(battle, quarry.aim)
        bars = {
            f"its {gun.weapon.mount} mount does not bear on a target ahead": is_averted,
            f'it reaches only {mode.max_range:g}"': not within(inches, mode.max_range),
            f'it cannot fire within {mode.min_range:g}"': not within(mode.min_range, inches),
            f'its mount cannot bear within {blind:g}"': blind and within(inches, blind),
            "a template cannot reach that Profile": mode.template and is_high,
        }
        return next((why for why, holds in bars.items() if holds), "")

    def _use(self, shot: Shot) -> Use:
        battle, attack = self._battle, self._quarry.attack(shot.model, shot.mode, shot.facts)
        models = tuple(each for each in self._unit.models if battle.kind(each) == battle.kind(shot.model))
        self.armed[attack] = shot.mode, shot.facts
        return use_of(battle, attack, models, *self._landings(shot, attack))

    def _landings(self, shot: Shot, attack: Attack3e) -> tuple[Beneath, Landing]:
        battle, quarry, question = self._battle, self._quarry, self._question
        diameter = blast_diameter(battle, shot.model, shot.mode)
        if isinstance(quarry, DistantQuarry) or not (shot.mode.template or diameter):
            return ONE_HIT, WIDE
        if question.under is not None:
            return ((question.under, 1.0),), WIDE
        crowd = Crowd.in_ranks(
            [battle.profiles[each].footprint for each in quarry.models], question.ranks, question.spacing
        )
        if shot.mode.template:
            return under_a_template(crowd, shot.mode.template, question.range), WIDE
        return blast_on(quarry, crowd, diameter, attack)
