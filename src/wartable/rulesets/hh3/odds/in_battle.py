"""The odds of an attack in a battle, with the ranges, cover and damage that the table gives."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import structs

from wartable.engine.effects_battle import NO_FACTS, Facts
from wartable.engine.state import Unit
from wartable.odds.answer import Charge, Odds, Reason
from wartable.odds.loadouts import Loadout
from wartable.odds.markers import Crowd
from wartable.odds.volley import ONE_HIT, WIDE, Beneath, Landing
from wartable.rulesets.hh3.assault.melee_weapons import melee_aim
from wartable.rulesets.hh3.attacks.aim import Aim
from wartable.rulesets.hh3.attacks.defence import cover_of
from wartable.rulesets.hh3.attacks.shaping import NO_SAVE, Attack3e
from wartable.rulesets.hh3.battle import Battle3e
from wartable.rulesets.hh3.odds.combat import ALL_ENGAGED, fought, melee_weapons_of
from wartable.rulesets.hh3.odds.melee import Striking
from wartable.rulesets.hh3.odds.quarry import Quarry
from wartable.rulesets.hh3.odds.shooting import blast_on
from wartable.rulesets.hh3.odds.trial import Trial
from wartable.rulesets.hh3.odds.uses import Armed, use_of
from wartable.rulesets.hh3.shooting.blasts import blast_diameter
from wartable.rulesets.hh3.shooting.shots import Shot, quarry_name, together
from wartable.rulesets.hh3.shooting.templates import most_covered
from wartable.rulesets.hh3.terms import Act, Fact

_ALONE = "The two units fight alone."


def shooting_odds(battle: Battle3e, unit: Unit, aim: Aim, shots: Sequence[Shot]) -> Odds:
    """What some shots at one target do, if it makes no Reaction."""
    quarry = _as_it_stands(battle, aim, in_combat=False)
    found = Trial.of(unit, quarry, _Fusillade(quarry, together(battle, shots))).explained()
    return structs.replace(found, attacker=battle.name(unit), target=quarry_name(battle, aim))


def charge_odds(battle: Battle3e, unit: Unit, target: Unit, charge: Charge) -> Odds:
    """The round of combat that follows, if a charge is made."""
    facts = NO_FACTS if battle.forbids(unit, Act.CHARGE_IN_ORDER) else frozenset({Fact.CHARGED})
    return structs.replace(fight_odds(battle, unit, target, facts), charge=charge)


def fight_odds(battle: Battle3e, unit: Unit, target: Unit, facts: Facts = NO_FACTS) -> Odds:
    """One round of combat between two units."""
    quarry = _as_it_stands(battle, melee_aim(battle, target), in_combat=True)
    found = fought(
        Trial.of(unit, quarry, Striking(unit, quarry, melee_weapons_of(battle, [unit]), facts), in_order=True)
    )
    assumptions = *found.assumptions, ALL_ENGAGED, _ALONE
    return structs.replace(found, attacker=battle.name(unit), target=battle.name(target), assumptions=assumptions)


def _as_it_stands(battle: Battle3e, aim: Aim, *, in_combat: bool) -> Quarry:
    """Wounds go to the rank and file before leaders, and first to those in the best cover."""
    models = aim.models or battle.standing(battle.units[aim.target])
    cover = {model: None if in_combat else cover_of(battle, model) for model in models}

    def rank(model: int) -> tuple[bool, int]:
        return not battle.model_cards[model].leader, -(own.save if (own := cover[model]) else NO_SAVE)

    return Quarry(battle, aim, sorted(models, key=rank), cover.get, in_combat=in_combat)


class _Fusillade:
    """Shots that have been chosen already."""

    def __init__(self, quarry: Quarry, shots: Sequence[Shot]) -> None:
        self._battle, self._quarry, self._shots = quarry.battle, quarry, shots
        self.armed: Armed = {}
        self.reasons: dict[str, Reason] = {}

    def choices(self) -> list[list[Loadout]]:
        """The one loadout."""
        firers: dict[tuple[Attack3e, tuple[Beneath, Landing], int], list[int]] = defaultdict(list)
        for shot in self._shots:
            attack = self._quarry.attack(shot.model, shot.mode, shot.facts)
            self.armed[attack] = shot.mode, shot.facts
            firers[attack, self._landings(shot, attack), shot.gun.slot].append(shot.model)
        uses = (use_of(self._battle, attack, tuple(models), *hits) for (attack, hits, _), models in firers.items())
        return [[tuple(uses)]]

    def _landings(self, shot: Shot, attack: Attack3e) -> tuple[Beneath, Landing]:
        battle, models = self._battle, self._quarry.models
        if shot.mode.template:
            return ((most_covered(battle, shot.model, shot.mode.template, shot.marks), 1.0),), WIDE
        if diameter := blast_diameter(battle, shot.model, shot.mode):
            crowd = Crowd(tuple((battle.profiles[model].footprint, battle.field.position(model)) for model in models))
            return blast_on(self._quarry, crowd, diameter, attack)
        return ONE_HIT, WIDE
