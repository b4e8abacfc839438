"""Step 6 of a Shooting Attack: whom a Fire Group hits, by its dice, its Blast marker or its templates."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from wartable.engine.decisions import Option, Procedure, choose
from wartable.engine.events import NotApplied, WeaponUsed
from wartable.engine.state import Unit
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.attack_data import attack_of
from wartable.rulesets.hh3.attacks.foe import about_target, about_weapon
from wartable.rulesets.hh3.attacks.hits import Scored, count_dice, hits_from, plain_hits, roll_to_hit
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.facings import facings_seen
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.shooting import templates
from wartable.rulesets.hh3.shooting.blasts import BlastMarker, blast_diameter
from wartable.rulesets.hh3.shooting.fire_groups import FireGroup, is_unseen
from wartable.rulesets.hh3.shooting.terms import FiringQuantity
from wartable.rulesets.hh3.terms import Act
from wartable.rulesets.hh3.titan_profiles import Part
from wartable.rulesets.hh3.titans import condition
from wartable.table.templates import Teardrop

STRAY_BLAST = "Titans and Blast Markers"


@dataclass
class Discharge:
    """One Fire Group as it fires."""

    battle: Battle3e
    group: FireGroup
    hits: dict[Aim, Scored] = field(default_factory=dict)
    """On the target, and on any other unit that is caught."""
    misfires: Sequence[int] = ()

    def __post_init__(self) -> None:
        self._first = self.group.shots[0]
        self._unit = self.battle.unit_of(self._first.model)

    def fire(self) -> Procedure[None]:
        """Find the hits."""
        battle, (attack, shots), first = self.battle, self.group, self._first
        bearers = yield from count_dice(battle, self._unit, attack, (shot.model for shot in shots))
        models, because = tuple(shot.model for shot in shots), self._because()
        battle.tell(WeaponUsed(self._unit.id, first.aim.target, first.mode.name, models, len(bearers), because=because))
        if first.mode.template:
            yield from self._with_templates(first.mode.template, bearers)
        elif blast_diameter(battle, first.model, first.mode):
            yield from self._with_a_marker(bearers)
        else:
            hits = yield from roll_to_hit(battle, self._unit, attack, bearers, first.aim)
            self.misfires = hits.misfires
            self._score((yield from self._struck(battle.units[first.aim.target])), hits.naturals)

    def _because(self) -> tuple[str, ...]:
        first, is_snap = self._first, self.group.attack.snap and not self._first.mode.template
        facts = first.facts | about_target(self.battle, self.battle.units[first.aim.target]) | about_weapon(first.mode)
        hurried_by = is_snap and (first.hurried_by or self.battle.forbids(first.model, Act.AIM, facts, first.mode))
        reasons = (
            first.aim.part and f"at the {first.aim.part}",
            hurried_by and f"Snap Shots for {hurried_by}",
            is_unseen(first) and "out of sight",
        )
        return tuple(reason for reason in reasons if reason)

    def _with_templates(self, template: Teardrop, bearers: Sequence[int]) -> Procedure[None]:
        battle, firepower = self.battle, Counter(bearers)
        self.misfires = (yield from roll_to_hit(battle, self._unit, self.group.attack, bearers)).misfires
        shots_each = Counter(shot.model for shot in self.group.shots)
        for shot in self.group.shots:
            marks = [model for model in shot.marks if not battle.models[model].slain]
            if beneath := (yield from templates.lay(battle, shot.model, template, marks)):
                yield from self._cover(beneath, plain=firepower[shot.model] // shots_each[shot.model])
            else:
                battle.tell(NotApplied("it cannot be laid on the target", self._unit.id, rule=templates.RULE))

    def _with_a_marker(self, bearers: Sequence[int]) -> Procedure[None]:
        battle, first = self.battle, self._first
        marker = BlastMarker(battle, first.model, first.mode, first.aim.target)
        yield from marker.place()
        if is_unseen(first) and (dice := battle.value(first.model, FiringQuantity.INDIRECT_DICE, 0, weapon=first.mode)):
            for _ in bearers:
                centre = yield from marker.scatter_indirectly(dice)
                yield from self._cover(marker.land(centre), plain=1, strayed=centre != marker.aimed_at)
            return
        hits = yield from roll_to_hit(battle, self._unit, self.group.attack, bearers, first.aim)
        self.misfires = hits.misfires
        if hits.naturals:
            yield from self._cover(marker.land(marker.aimed_at), hits.naturals)
        if hits.misses:
            yield from self._cover(marker.land((yield from marker.scatter())), plain=hits.misses, strayed=True)

    def _cover(
        self, beneath: Sequence[int], naturals: Sequence[int] = (), *, plain: int = 0, strayed: bool = False
    ) -> Procedure[None]:
        """Each model beneath is worth so many hits on its unit."""
        for unit, count in Counter(self.battle.models[model].unit for model in beneath).items():
            aim = yield from self._struck(self.battle.units[unit], by_area=True, strayed=strayed)
            self._score(aim, [*naturals] * count, plain * count)

    def _score(self, aim: Aim, naturals: Sequence[int], plain: int = 0) -> None:
        first = self._first
        attack = attack_of(self.battle, first.model, first.mode, aim, first.facts)
        if scored := hits_from(attack, naturals) + plain_hits(attack, plain):
            self.hits[aim] = self.hits.get(aim, Counter()) + scored

    def _struck(self, unit: Unit, *, by_area: bool = False, strayed: bool = False) -> Procedure[Aim]:
        """The facing or the Profile of a unit that is hit."""
        battle, declared = self.battle, self._first.aim
        usual = declared if unit.id == declared.target else Aim(unit.id)
        if battle.is_titan(unit):
            return (yield from self._profile_beneath(unit)) if strayed else usual
        if not (battle.is_vehicle(unit) and (by_area or is_unseen(self._first))):
            return usual
        facings = {each for shot in self.group.shots for each in facings_seen(battle, [shot.model], unit.models[0])}
        return Aim(unit.id, Stat.SIDE if is_unseen(self._first) or len(facings) > 1 else facings.pop())

    def _profile_beneath(self, titan: Unit) -> Procedure[Aim]:
        """Its own player says where a marker that has scattered hits a Titan. The sturdiest Profile is suggested."""
        battle = self.battle

        def sturdiness(part: Part) -> tuple[bool, int, int]:
            left = condition.hull_points(battle, titan, part)
            return left > self.group.weapon.damage, condition.armour(battle, titan, part), left

        parts = sorted(condition.profiles(battle, titan), key=sturdiness, reverse=True)
        choices = [(Option(f"The {part}"), Aim(titan.id, part=part)) for part in parts]
        prompt = f"Choose where the scattered {self.group.weapon.name} hits {battle.name(titan)}"
        return choose(choices, player=titan.player, rule=STRAY_BLAST, prompt=prompt, unit=titan.id, routine=True)
