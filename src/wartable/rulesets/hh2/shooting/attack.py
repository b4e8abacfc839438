"""A Shooting Attack, from selecting a weapon to the last casualty."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from wartable.dice import D3, D6
from wartable.effects.attack import Attack, Check, Wound
from wartable.engine.decisions import Procedure
from wartable.engine.events import Declared, NotApplied, WeaponUsed
from wartable.engine.marks import Note
from wartable.engine.rolling import roll
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.hh2.attack_data import Foe, shot
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.casualties import LOST, LOST_TO_REACTIONS
from wartable.rulesets.hh2.hits import count_shots, roll_to_hit
from wartable.rulesets.hh2.routines import run_routines, triggered
from wartable.rulesets.hh2.shooting.field_of_fire import UNLIMITED, FieldOfFire
from wartable.rulesets.hh2.shooting.markers import BlastAim
from wartable.rulesets.hh2.shooting.selection import select_weapon
from wartable.rulesets.hh2.shooting.volleys import Armoury, Occasion, Shot
from wartable.rulesets.hh2.terms import Act, Timing
from wartable.rulesets.hh2.wounds import Exposure, inflict, roll_to_wound
from wartable.table.templates import Teardrop

SHOT_AT = Note("shot at", Lasts.TURN)
TOO_LADEN_TO_CHARGE = Note("fired a weapon that prevents a charge", Lasts.TURN)
WALL_OF_DEATH_HITS = {Teardrop.TEMPLATE: D3, Teardrop.HELLSTORM: D6}

_Hits = dict[int, Counter[Check[Wound]]]
"""Hits by the unit that suffers them."""


@dataclass
class ShootingAttack:
    """One unit shooting at another."""

    battle: HeresyBattle
    firer: Unit
    target: Unit
    occasion: Occasion = Occasion.SHOOTING_PHASE
    _aftermath: dict[int, list[str]] = field(default_factory=dict)

    def declare(self) -> None:
        """Name the target."""
        inches = round(self.battle.distance(self.firer, self.target), 3)
        self.battle.tell(Declared("shooting", self.firer.id, (self.target.id,), inches, rule="Choose a Target"))

    def fire(self) -> Procedure[None]:
        """Fire one weapon after another, for as long as the player wishes and there is one to fire."""
        battle = self.battle
        lost_before = {unit.id: LOST.of(unit) or 0 for unit in battle.units}
        armoury = Armoury(battle, FieldOfFire(battle, self.firer, self.target), self.occasion)
        while shots := (yield from select_weapon(armoury)):
            yield from self._volley(shots, armoury.lines)
        for weapon, why in armoury.silenced.items():
            battle.tell(NotApplied(why, self.firer.id, rule=weapon))
        if self.occasion is not Occasion.SHOOTING_PHASE:
            for unit in battle.units:
                if lost := (LOST.of(unit) or 0) - lost_before[unit.id]:
                    battle.tally(unit, LOST_TO_REACTIONS, lost)

    def conclude(self) -> Procedure[None]:
        """Take the tests that its wounds call for, once for each unit."""
        for unit, names in self._aftermath.items():
            yield from run_routines(self.battle, self.battle.units[unit], dict.fromkeys(names))

    def _volley(self, shots: list[Shot], lines: FieldOfFire) -> Procedure[None]:
        battle, weapon = self.battle, shots[0].mode
        models = list(dict.fromkeys(each.model for each in shots))
        if self.occasion is Occasion.SHOOTING_PHASE:
            battle.note(self.firer, SHOT_AT, self.target.id)
            if any(battle.forbids(model, Act.CHARGE_AFTER_FIRING, weapon=weapon) for model in models):
                battle.note(self.firer, TOO_LADEN_TO_CHARGE)
        after_wounding = triggered(
            each for model in models for each in battle.in_force(model, Timing.AFTER_WOUNDING, weapon=weapon)
        )
        bearers = yield from count_shots(battle, self.firer, [(each.model, each.attack) for each in shots])
        self._announce(shots, models, sum(map(len, bearers.values())))
        hits: _Hits = defaultdict(Counter)
        by_model = {each.model: each for each in shots}
        for attack, firers in bearers.items():
            if attack.to_hit:
                hits[self.target.id] += yield from roll_to_hit(battle, self.firer, attack, firers)
            else:
                for model in firers:
                    yield from self._cover_an_area(by_model[model], hits)
        for unit, suffered in hits.items():
            victim = battle.units[unit]
            if suffered and victim.models:
                exposure = self._exposure(victim, shots[0], models, lines)
                caused = self._against(victim, shots[0]), (yield from roll_to_wound(battle, self.firer, suffered))
                if (yield from inflict(battle, self.firer, [caused], exposure)):
                    self._aftermath.setdefault(unit, []).extend(after_wounding)

    def _announce(self, shots: list[Shot], models: list[int], dice: int) -> None:
        weapon, units = shots[0].mode, (self.firer.id, self.target.id)
        because = tuple(dict.fromkeys(f"Snap Shots: {each.snap_rule}" for each in shots if each.snap_rule))
        self.battle.tell(WeaponUsed(*units, weapon.name, tuple(models), dice, because=because, rule=weapon.type.value))

    def _cover_an_area(self, fired: Shot, hits: _Hits) -> Procedure[None]:
        """One shot of a weapon that does not roll to hit, though it may have to roll to fire at all."""
        battle = self.battle
        if battle.models[fired.model].slain:
            return
        if not (yield from roll_to_hit(battle, self.firer, fired.attack, [fired.model])):
            return
        if fired.aim is None:
            assert fired.mode.template is not None
            dice = WALL_OF_DEATH_HITS[fired.mode.template]
            count = yield from roll(battle, self.firer, dice, "hits", rule="Wall of Death")
            hits[self.target.id][fired.attack.to_wound] += count
            return
        beneath = (yield from fired.aim.fire()) if isinstance(fired.aim, BlastAim) else fired.aim.fire(battle)
        for unit, count in Counter(battle.models[model].unit for model in beneath).items():
            hits[unit][self._against(battle.units[unit], fired).to_wound] += count

    def _against(self, victim: Unit, fired: Shot) -> Attack:
        """A shot as it meets the target, or a bystander under its marker."""
        if victim is self.target:
            return fired.attack
        return shot(self.battle, fired.model, fired.mode, Foe.of(self.battle, victim.models), frozenset())

    def _exposure(self, victim: Unit, fired: Shot, firers: list[int], lines: FieldOfFire) -> Exposure:
        """A blast can wound any model of a unit; other weapons only those in sight and in range."""
        battle, exposure = self.battle, Exposure(victim, self.firer, out_of_reach="Out of Range & Out of Line of Sight")
        if victim is not self.target:
            firers = [model for model in firers if model in self.firer.models]
            if victim is self.firer or not firers:
                return exposure
            lines = FieldOfFire(battle, self.firer, victim)
        caught_charging = self.occasion is Occasion.OVERWATCH and victim is self.target
        exposure.cover = lines.cover(firers, denied_by=self.occasion.value if caught_charging else "").get
        if not isinstance(fired.aim, BlastAim):
            is_wall_of_death = fired.mode.template and fired.aim is None
            reach = lines.within_reach(UNLIMITED if is_wall_of_death else fired.mode.max_range)
            exposure.within_reach = lambda: reach
        return exposure
