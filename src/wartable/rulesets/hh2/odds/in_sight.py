"""The odds of a Shooting Attack in a battle, with the ranges, lines of sight and cover that the table gives."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache, partial

from msgspec import structs

from wartable.effects.attack import Attack
from wartable.engine.state import Unit
from wartable.odds.answer import Odds, Reason
from wartable.odds.loadouts import Loadout, Use, best_loadouts
from wartable.odds.markers import Crowd, under_a_blast
from wartable.odds.rolls import denials, rolls_of
from wartable.odds.volley import ONE_HIT, Beneath
from wartable.rulesets.hh2.attack_data import shot
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.foe import Foe
from wartable.rulesets.hh2.odds.gambles import with_gambles
from wartable.rulesets.hh2.odds.overheating import own_losses
from wartable.rulesets.hh2.odds.quarry import Quarry
from wartable.rulesets.hh2.odds.shooting import loadouts_of, scatter_of
from wartable.rulesets.hh2.shooting import speed_bands
from wartable.rulesets.hh2.shooting.discharge import WALL_OF_DEATH_HITS
from wartable.rulesets.hh2.shooting.field_of_fire import FieldOfFire
from wartable.rulesets.hh2.shooting.guns import Aiming, guns_of
from wartable.rulesets.hh2.shooting.markers import BlastAim
from wartable.rulesets.hh2.shooting.shots import Gunlayer, Shot
from wartable.rulesets.hh2.shooting.sighting import Sighting, greatest_range, sighting
from wartable.rulesets.hh2.shooting.terms import Occasion

_MARKERS = "Each marker is aimed at the middle of the target, which keeps its shape as it loses models."
_REACH = "Any weapon can wound any model that the longest reaches."


def shooting_odds(battle: HeresyBattle, unit: Unit, target: Unit, occasion: Occasion = Occasion.SHOOTING_PHASE) -> Odds:
    """What a unit does if it fires the weapons that serve it best, and its target makes no Reaction."""
    fusillade = _Fusillade(battle, FieldOfFire(battle, unit, target), occasion)
    quarry = fusillade.quarry
    uses, outcome = best_loadouts(quarry.butt, with_gambles(quarry.butt, fusillade.choices()))
    losses, used = outcome.losses, {use.volley for use in uses}
    silenced = (Reason(name=name, why=why) for name, why in fusillade.silenced.items() if name not in used)
    return Odds(
        **structs.asdict(structs.replace(losses, destroyed=0.0) if fusillade.hidden else losses),
        attacker=battle.name(unit),
        target=battle.name(target),
        rolls=rolls_of(quarry.butt, uses),
        funnel=outcome.funnel,
        own_losses=own_losses(unit, quarry, uses),
        reasons=(*silenced, *denials(quarry.butt, uses)),
        approximations=(*fusillade.approximations(used), *map(str, sorted(outcome.shortcuts))),
    )


class _Fusillade:
    """Every weapon of a unit that bears on a target, and the models of the target that they can wound."""

    def __init__(self, battle: HeresyBattle, lines: FieldOfFire, occasion: Occasion) -> None:
        self._battle, self._lines, self._occasion = battle, lines, occasion
        models = battle.standing(lines.target)
        self.silenced: dict[str, str] = {}
        self._layer = Gunlayer(battle, lines, occasion, Foe.of(battle, models), self.silenced)
        self._sightings: dict[Aiming, Sighting] = {
            (gun, mode): seen
            for model, visible in lines.ranges().items()
            for gun in guns_of(battle, model)
            for mode in gun.modes
            if (seen := sighting(battle, lines, visible, (gun, mode), occasion))
        }
        self._shots = [each for aiming in self._sightings if (each := self._lay(aiming, ()))]
        self._uses: dict[Hashable, Use] = {}
        exposed = {model for each in self._shots for model in self._reach(each)} or set(models)
        self.hidden = [model for model in models if model not in exposed]
        self.quarry = self._quarry([model for model in models if model in exposed])

    def choices(self) -> list[list[Loadout]]:
        """The sets of weapons that could be fired together, for each group of models that have the same ones."""
        aimings: dict[int, list[Aiming]] = defaultdict(list)
        for each in self._shots:
            aimings[each.model].append((each.gun, each.mode))
        alike: dict[tuple[Loadout, ...], list[int]] = defaultdict(list)
        for model, own in aimings.items():
            alike[tuple(dict.fromkeys(loadouts_of(self.quarry, own, self._fired)))].append(model)
        return [
            [tuple(use._replace(models=tuple(models)) for use in loadout) for loadout in loadouts]
            for loadouts, models in alike.items()
        ]

    def approximations(self, weapons: set[str]) -> list[str]:
        """The ways in which the odds of some weapons differ from what the dice would do."""
        shots = [each for each in self._shots if each.mode.name in weapons]
        has_markers = any(isinstance(each.aim, BlastAim) for each in shots)
        return [_MARKERS] * has_markers + [_REACH] * (len({frozenset(self._reach(each)) for each in shots}) > 1)

    def _quarry(self, exposed: list[int]) -> Quarry:
        """Wounds go to the rank and file before leaders, and first to those in the best cover."""
        battle, firers = self._battle, sorted({each.model for each in self._shots}) or self._lines.firer.models
        denied_by = self._occasion.value if self._occasion is Occasion.OVERWATCH else ""
        cover = self._lines.cover(firers, denied_by)

        def rank(model: int) -> tuple[bool, int]:
            return not battle.model_cards[model].leader, -(own.save if (own := cover[model]) else 7)

        return Quarry(battle, sorted(exposed, key=rank), cover.get, hidden=self.hidden)

    def _reach(self, fired: Shot) -> Sequence[int]:
        if isinstance(fired.aim, BlastAim) or (fired.mode.template and fired.aim is None):
            return self._lines.target.models
        inches = greatest_range(self._battle, fired.model, fired.mode, self._occasion)
        return self._lines.within_reach(inches, unseen=self._sightings[fired.gun, fired.mode].indirect)

    def _lay(self, aiming: Aiming, earlier: Sequence[speed_bands.Use]) -> Shot | None:
        return self._layer.lay(*aiming, self._sightings[aiming], earlier)

    def _fired(self, aiming: Aiming, earlier: Sequence[speed_bands.Use]) -> tuple[Use, bool] | None:
        if (fired := self._lay(aiming, earlier)) is None:
            return None
        key = fired.attack, (hits := self._beneath(fired))
        if key not in self._uses:
            self._uses[key] = Use(fired.mode.name, (fired.model,), cache(partial(self._attack, fired)), hits)
        return self._uses[key], not fired.snap_rule

    def _attack(self, fired: Shot, aspect: Hashable) -> Attack:
        return shot(self._battle, fired.model, fired.mode, self.quarry.foe(aspect, fired.facing), fired.facts)

    def _beneath(self, fired: Shot) -> Beneath:
        battle, aim, models = self._battle, fired.aim, self._battle.standing(self._lines.target)
        if isinstance(aim, BlastAim):
            crowd = Crowd(tuple((battle.profiles[model].footprint, battle.field.position(model)) for model in models))
            scatter = scatter_of(battle, fired.model, fired.mode, fired.facts)
            return under_a_blast(crowd, aim.diameter, scatter._replace(less=0) if aim.sighting.indirect else scatter)
        if aim:
            return ((sum(model in models for model in aim.beneath), 1.0),)
        return WALL_OF_DEATH_HITS[fired.mode.template].chances() if fired.mode.template else ONE_HIT
