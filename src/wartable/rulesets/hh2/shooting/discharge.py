"""One weapon fired by some models of a unit, from its hits to its casualties."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from wartable.dice import D3, D6
from wartable.effects.attack import Attack, Check, Wound
from wartable.engine.decisions import Procedure
from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.events import Noted, WeaponUsed
from wartable.engine.rolling import roll
from wartable.engine.state import Unit
from wartable.rulesets.hh2.attack_data import shot
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.garrison import buildings_beneath
from wartable.rulesets.hh2.buildings.terms import BLAST_SHIELD, BuildingFact
from wartable.rulesets.hh2.fixtures.standing import stand_down, stand_up
from wartable.rulesets.hh2.fixtures.strays import beneath_a_marker, in_the_line_of_fire
from wartable.rulesets.hh2.fixtures.terms import STRAY_SHOTS
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.hits import Bearers, count_shots, hits_and_ones, roll_to_hit
from wartable.rulesets.hh2.mortalis.unstable import shake_the_roof
from wartable.rulesets.hh2.profiles import Mount, WeaponProfile
from wartable.rulesets.hh2.shooting.barrage import Salvo, apocalyptic_barrage, multiple_barrage
from wartable.rulesets.hh2.shooting.cover import OBSCURED_ENOUGH, cover_from
from wartable.rulesets.hh2.shooting.field_of_fire import UNLIMITED, FieldOfFire
from wartable.rulesets.hh2.shooting.laying import RULE as TEMPLATE
from wartable.rulesets.hh2.shooting.laying import Laying
from wartable.rulesets.hh2.shooting.markers import BLAST, BlastAim, Landing
from wartable.rulesets.hh2.shooting.shots import Shot
from wartable.rulesets.hh2.shooting.sighting import facing_hit, greatest_range
from wartable.rulesets.hh2.shooting.spoilt_ground import spoil_ground
from wartable.rulesets.hh2.shooting.teardrops import beneath_template
from wartable.rulesets.hh2.shooting.terms import RANGED_IN, FiringAct, Occasion
from wartable.rulesets.hh2.shooting.vantage import vantage
from wartable.rulesets.hh2.terms import Fact
from wartable.rulesets.hh2.wounds import Exposure, inflict, roll_to_wound
from wartable.table.measure import Outline, Point, within
from wartable.table.sight import look
from wartable.table.templates import Teardrop

WALL_OF_DEATH_HITS = {Teardrop.TEMPLATE: D3, Teardrop.HELLSTORM: D6}

_Shell = tuple[Shot, BlastAim]


@dataclass
class Discharge:
    """Some shots of one weapon at one target, which may hit bystanders too."""

    battle: HeresyBattle
    lines: FieldOfFire
    occasion: Occasion
    shots: list[Shot]
    _hits: dict[int, Counter[Check[Wound]]] = field(default_factory=lambda: defaultdict(Counter))
    _attacks: dict[int, Attack] = field(default_factory=dict)
    """The weapon as it meets each unit that it has hit."""
    _shells: list[_Shell] = field(default_factory=list)
    """The shots of a barrage, which fall together once all are fired."""
    _craters: list[tuple[BlastAim, Point]] = field(default_factory=list)
    _strays: dict[int, list[Shot]] = field(default_factory=lambda: defaultdict(list))
    """The hits on each fixture that is not the target."""
    _origin: Point | None = None
    """Where cover is judged from, if not from the firers."""

    @property
    def _weapon(self) -> WeaponProfile:
        return self.shots[0].mode

    @property
    def _models(self) -> list[int]:
        return list(dict.fromkeys(each.model for each in self.shots))

    def resolve(self) -> Procedure[list[int]]:
        """Fire, and return the units that suffer an unsaved wound."""
        battle, firer = self.battle, self.lines.firer
        batches = []
        for batch in self._batches():
            bearers = yield from count_shots(battle, firer, [(each.model, each.attack) for each in batch])
            batches.append((batch[0], bearers))
        self._announce(sum(len(models) for _, bearers in batches for models in bearers.values()))
        for first, bearers in batches:
            yield from self._score_hits(first, bearers)
        yield from self._bombard()
        wounded = yield from self._wound()
        for unit, strays in self._strays.items():
            yield from self._strike_terrain(battle.units[unit], strays)
        for aim, centre in self._craters:
            spoil_ground(aim, centre)
            yield from shake_the_roof(aim, centre)
        return wounded

    def _wound(self) -> Procedure[list[int]]:
        battle, firer, wounded = self.battle, self.lines.firer, []
        for unit, hits in self._hits.items():
            if hits and battle.on_table(battle.units[unit]):
                exposure = self._exposure(battle.units[unit])
                caused = self._attacks[unit], (yield from roll_to_wound(battle, firer, hits))
                if (yield from inflict(battle, firer, [caused], exposure)):
                    wounded.append(unit)
        return wounded

    def _strike_terrain(self, fixture: Unit, strays: list[Shot]) -> Procedure[None]:
        stand_up(self.battle, fixture, self.lines.firer.player)
        self._hits.clear()
        for fired in strays:
            self._hit(fired, fixture.models, is_close=Fact.HALF_RANGE in fired.facts)
        yield from self._wound()
        yield from stand_down(self.battle, fixture)

    def _batches(self) -> list[list[Shot]]:
        """Shots roll together, unless each has its own marker or it matters which of them hits."""
        apart = [each for each in self.shots if not each.attack.to_hit or each.gun.weapon.mount is Mount.CO_AXIAL]
        together = [each for each in self.shots if each not in apart]
        return ([together] if together else []) + [[each] for each in apart]

    def _announce(self, dice: int) -> None:
        weapon, units = self._weapon, (self.lines.firer.id, self.lines.target.id)
        because = tuple(dict.fromkeys(f"Snap Shots: {each.snap_rule}" for each in self.shots if each.snap_rule))
        used = WeaponUsed(*units, weapon.name, tuple(self._models), dice, because=because, rule=weapon.type.value)
        self.battle.tell(used)

    def _score_hits(self, first: Shot, bearers: Bearers) -> Procedure[None]:
        on_target = self._hits[self.lines.target.id]
        self._attacks.setdefault(self.lines.target.id, first.attack)
        before = on_target.total()
        for attack, firers in bearers.items():
            if attack.to_hit:
                hits, ones = yield from hits_and_ones(self.battle, self.lines.firer, attack, firers)
                on_target.update(hits)
                self._go_wide(first, ones)
            else:
                for _ in firers:
                    yield from self._cover_an_area(first)
        if first.gun.weapon.mount is Mount.CO_AXIAL and on_target.total() > before:
            self.battle.give(self.battle.models[first.model], RANGED_IN)

    def _go_wide(self, fired: Shot, ones: int) -> None:
        battle, firer = self.battle, self.lines.firer
        if ones and battle.fixtures and (fixture := in_the_line_of_fire(battle, firer.player, self.lines.target)):
            battle.tell(Noted(f"is hit by stray shots: {ones}", fixture.id, rule=STRAY_SHOTS))
            self._strays[fixture.id] += [fired] * ones

    def _catch_terrain(self, fired: Shot, core: Outline, radius: float, hit: Callable[[], Collection[int]]) -> None:
        for fixture in beneath_a_marker(self.battle, self.lines.firer.player, core, radius, hit):
            self.battle.tell(
                Noted(f"is caught by the {fired.mode.name}", fixture.id, rule=BLAST if radius else TEMPLATE)
            )
            self._strays[fixture.id].append(fired)

    def _cover_an_area(self, fired: Shot) -> Procedure[None]:
        """One shot of a weapon that does not roll to hit, though it may have to roll to fire at all."""
        battle, firer = self.battle, self.lines.firer
        if battle.models[fired.model].slain or not (yield from roll_to_hit(battle, firer, fired.attack, [fired.model])):
            return
        if fired.aim is None:
            assert fired.mode.template is not None
            is_greater = battle.allows(fired.model, FiringAct.RAISE_A_GREATER_WALL, weapon=fired.mode)
            dice = D6 if is_greater else WALL_OF_DEATH_HITS[fired.mode.template]
            count = yield from roll(battle, firer, dice, "hits", rule="Wall of Death")
            self._hits[self.lines.target.id][fired.attack.to_wound] += count
        elif not isinstance(fired.aim, BlastAim):
            outline = yield from Laying(battle, fired.aim).fire()
            beneath = partial(beneath_template, battle, fired.model, outline)
            self._hit(fired, beneath(), is_close=Fact.HALF_RANGE in fired.facts)
            self._catch_terrain(fired, outline, 0.0, beneath)
        elif battle.allows(fired.model, FiringAct.FIRE_A_BARRAGE, weapon=fired.mode):
            self._shells.append((fired, fired.aim))
        else:
            self._explode(fired, fired.aim, (yield from fired.aim.fire()))

    def _bombard(self) -> Procedure[None]:
        """The shells of a barrage fall, the nearest gun's first."""
        shells = [shell for shell in self._shells if not self.battle.models[shell[0].model].slain]
        shells.sort(key=lambda shell: shell[1].sighting.nearest)
        if shells and self.battle.allows(shells[0][0].model, FiringAct.SATURATE, weapon=self._weapon):
            for _, group in groupby(shells, key=lambda shell: shell[0]):
                strikes = list(group)
                self._fall(strikes, (yield from apocalyptic_barrage(strikes[0][1], len(strikes))))
        elif shells:
            self._fall(shells, (yield from multiple_barrage([aim for _, aim in shells])))

    def _fall(self, shells: list[_Shell], salvo: Salvo) -> None:
        self._origin = self._origin or salvo.origin
        for (fired, aim), landing in zip(shells, salvo.landings, strict=False):
            self._explode(fired, aim, landing)

    def _explode(self, fired: Shot, aim: BlastAim, landing: Landing) -> None:
        if self.battle.allows(fired.model, FiringAct.STRIKE_FROM_THE_CENTRE, weapon=fired.mode):
            self._origin = self._origin or landing.centre
        inches = float(self.battle.field.gaps_to((landing.centre,), [vantage(self.battle, fired.model)])[0])
        for mode, beneath in aim.zones(landing).items():
            self._hit(replace(fired, mode=mode), beneath, is_close=within(inches, fired.mode.max_range / 2))
        self._catch_terrain(fired, (landing.centre,), aim.diameter / 2, partial(aim.beneath, landing.centre))
        self._craters.append((aim, landing.centre))

    def _hit(self, fired: Shot, beneath: Sequence[int], *, is_close: bool) -> None:
        """One hit for each model under a marker, worked out against its own unit and facing."""
        battle = self.battle
        facts = fired.facts | {Fact.HALF_RANGE} if is_close else fired.facts - {Fact.HALF_RANGE}
        present = [model for model in beneath if not battle.models[model].slain]
        present += [building for building in buildings_beneath(battle, present) if building not in present]
        struck = Counter(
            (battle.models[each].unit, facing_hit(battle, fired.model, fired.mode, each), self._shelter(fired, each))
            for each in present
        )
        for (unit, facing, shelter), count in struck.items():
            foe = Foe.of(battle, battle.units[unit].models, facing=facing)
            attack = self._attacks[unit] = shot(battle, fired.model, fired.mode, foe, facts | shelter)
            self._hits[unit][attack.to_wound] += count

    def _shelter(self, fired: Shot, model: int) -> Facts:
        """The fact that a model claims a Cover Save from a Blast-shield, if it does."""
        battle = self.battle
        if not BLAST_SHIELD.on(battle.state) or self._origin or Fact.IGNORES_COVER in fired.mode.special_rules:
            return NO_FACTS
        sight = look(battle.field, [vantage(battle, fired.model)], [model])
        is_obscured = sight.obscured[0, 0] >= OBSCURED_ENOUGH
        is_sheltered = is_obscured and battle.table.terrain[sight.behind[0, 0]].name == BLAST_SHIELD.name
        return frozenset({BuildingFact.BEHIND_A_BLAST_SHIELD}) if is_sheltered else NO_FACTS

    def _exposure(self, victim: Unit) -> Exposure:
        """A blast can wound any model of a unit; other weapons only those in sight and in range."""
        battle, lines, firers, fired = self.battle, self.lines, self._models, self.shots[0]
        exposure = Exposure(victim, lines.firer, out_of_reach="Out of Range & Out of Line of Sight")
        caught_charging = self.occasion is Occasion.OVERWATCH and victim is lines.target
        denied_by = self.occasion.value if caught_charging else ""
        if victim.id in self._strays:
            return exposure
        if self._origin and victim is not lines.firer:
            exposure.cover = cover_from(battle, self._origin, fired.model, victim, denied_by).get
            return exposure
        if victim is not lines.target:
            firers = [model for model in firers if model in lines.firer.models]
            if victim is lines.firer or not firers:
                return exposure
            lines = FieldOfFire(battle, lines.firer, victim)
        exposure.cover = lines.cover(firers, denied_by).get
        if not isinstance(fired.aim, BlastAim):
            is_wall_of_death = fired.mode.template and fired.aim is None
            inches = UNLIMITED if is_wall_of_death else greatest_range(battle, fired.model, fired.mode, self.occasion)
            is_guided = bool(battle.allows(fired.model, FiringAct.FIRE_UNSEEN, weapon=fired.mode))
            reach = lines.within_reach(inches, unseen=is_guided and self.occasion is Occasion.SHOOTING_PHASE)
            exposure.within_reach = lambda: reach
        return exposure
