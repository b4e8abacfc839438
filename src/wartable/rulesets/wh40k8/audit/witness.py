"""A battle of this edition as its events tell it, with what its armies' lists say of each model."""

from collections.abc import Iterator, Mapping, Sequence

from wartable.effects.rulebook import RuleEffect
from wartable.effects.vocabulary import Allow, Aura, Effect, Modify
from wartable.engine import events
from wartable.engine.audit.shapes import SLACK
from wartable.engine.audit.witness import Witness
from wartable.engine.setup import Setup
from wartable.rulesets.wh40k8.abilities.terms import Timed
from wartable.rulesets.wh40k8.deeds import Fight
from wartable.rulesets.wh40k8.lists.datasheets import fielded
from wartable.rulesets.wh40k8.missions.battlezones.fire_and_fury import SLOWED
from wartable.rulesets.wh40k8.missions.battlezones.psychic_maelstrom import POSSESSION
from wartable.rulesets.wh40k8.missions.cities.terms import HUNKERED_DOWN
from wartable.rulesets.wh40k8.missions.crucible.dhorak_pass import SURESHOTS
from wartable.rulesets.wh40k8.missions.mission import Mission40k
from wartable.rulesets.wh40k8.missions.sides import IS_THE_ATTACKER, Side
from wartable.rulesets.wh40k8.phrases import ABILITIES
from wartable.rulesets.wh40k8.profiles import Band, WeaponProfile
from wartable.rulesets.wh40k8.psychic.terms import Power
from wartable.rulesets.wh40k8.terms import ADVANCED, CHARGED, ENGAGEMENT_RANGE, FELL_BACK, Phase
from wartable.rulesets.wh40k8.transports.terms import CAPTURED_FORTRESS
from wartable.table.measure import Position
from wartable.table.zones import Zone

_KNOWN_STATUSES = {each.label or each.name for each in (ADVANCED, CHARGED, FELL_BACK, HUNKERED_DOWN, SLOWED, SURESHOTS)}
"""Those that excuse nothing that the audit checks."""


class Witness40k(Witness):
    """It judges no condition: a model has the benefit of any ability that it has, or that an aura could give it."""

    def __init__(self, setup: Setup, muster: events.Mustered, mission: Mission40k) -> None:
        super().__init__(setup, muster)
        self.mission, self.matched_play = mission, mission.matched_play
        self.sides: dict[Side, int] = {}
        """Who is the Attacker and who the Defender, once that has been told."""
        self._captors: dict[int, int] = {}
        self._zones_claimed: set[tuple[int, int]] = set()
        self.sheets = [
            sheet for at, army in enumerate(setup.armies) for sheet in fielded(army, mission.issued(setup, at))
        ]
        self.profiles = [profile for sheet in self.sheets for profile in sheet.models]
        own = (each.effect for profile in set(self.profiles) for each in _effects(profile.rules))
        self._auras: list[Effect] = [effect.gives for effect in own if isinstance(effect, Aura)]
        self._may_order_a_fight = {
            card.player
            for card, sheet in zip(muster.units, self.sheets, strict=False)
            if any(_orders_a_fight(each.effect) for model in set(sheet.models) for each in _effects(model.rules))
        }

    def follow(self, event: events.Event) -> None:
        """Take in the next event."""
        super().follow(event)
        match event:
            case events.Noted(unit=int(unit), player=int(player)) if event.rule in (CAPTURED_FORTRESS, POSSESSION):
                self._captors[unit] = player
            case events.ZoneClaimed():
                self._zones_claimed.add((event.player, event.zone))
            case events.Noted(player=int(player)) if event.text.startswith(IS_THE_ATTACKER):
                defender = next(other for other in self.players if self.are_enemies(player, other))
                self.sides = {Side.ATTACKER: player, Side.DEFENDER: defender}

    def owner(self, unit: int) -> int:
        """A unit's player, who may have captured it."""
        return self._captors[unit] if unit in self._captors else super().owner(unit)

    def zones_of(self, player: int) -> list[Zone]:
        """All of a player's deployment zones."""
        return [zone for at, zone in enumerate(self.zones) if (player, at) in self._zones_claimed]

    def muster_is_true(self) -> bool:
        """Whether the muster lists the armies' own models."""
        listed = [(card.name, card.wounds, card.footprint) for card in self.muster.models]
        return listed == [(profile.name, profile.wounds, profile.footprint) for profile in self.profiles]

    def is_a(self, unit: int, keyword: str) -> bool:
        """Whether any model that a unit was mustered with has a keyword."""
        return any(keyword in profile.keywords for profile in self.sheets[unit].models)

    def band(self, model: int) -> Band:
        """The row of a model's damage track that it is on."""
        return self.profiles[model].band(self.wounds[model])

    def is_bewitched(self, model: int) -> bool:
        """Whether a power or an ability has left a status on a model. Events do not say what it does."""
        marks = *self._marks.get((self.unit_of(model), None), ()), *self.statuses_on(model)
        return not _KNOWN_STATUSES.issuperset(marks)

    def is_time_to_fight(self, unit: int) -> bool:
        """Whether it is the Fight phase, or a unit's army has an order or a power that makes a unit fight at once."""
        return self.phase == Phase.FIGHT or self.owner(unit) in self._may_order_a_fight

    def effects_at(self, model: int, timing: str, weapon: WeaponProfile | None = None) -> list[Effect]:
        """All that might apply to a model at a timing point."""
        rules = *self.profiles[model].rules, *(weapon.rules if weapon else ())
        effects = *(each.effect for each in _effects(rules)), *self._auras
        return [effect for effect in effects if not isinstance(effect, Aura) and effect.timing == timing]

    def may(self, model: int, act: str, weapon: WeaponProfile | None = None) -> bool:
        """Whether anything might allow a model something."""
        return self.is_bewitched(model) or any(isinstance(each, Allow) for each in self.effects_at(model, act, weapon))

    def unit_may(self, unit: int, act: str) -> bool:
        """The same for any model of a unit."""
        return any(self.may(model, act) for model in self.living[unit])

    def at_most(self, model: int, quantity: str, base: float, weapon: WeaponProfile | None = None) -> float:
        """The most that abilities might make of a quantity."""
        if self.is_bewitched(model):
            return float("inf")
        changes = [each for each in self.effects_at(model, quantity, weapon) if isinstance(each, Modify)]
        base = max([base, *(each.to for each in changes if each.to is not None)])
        return base * max([1, *(each.times for each in changes)]) + sum(max(0, each.add) for each in changes)

    def slays_outright(self, loss: events.Slain) -> bool:
        """Whether a casualty's rule is one that needs no wounds: any but a weapon's of the unit that caused it."""
        weapons = () if loss.by is None else {each for model in self.sheets[loss.by].models for each in model.weapons}
        return all(mode.name != loss.rule for weapon in weapons for mode in weapon.modes)

    def enemies_near(self, models: Sequence[int], inches: float, at: Mapping[int, Position] | None = None) -> set[int]:
        """The enemy units that are within a distance of some models."""
        at = at or self.positions
        pairs = ((model, other) for model in models for other in self.near(model, inches, at))
        return {
            self.unit_of(other)
            for model, other in pairs
            if self.are_enemies(self.owner(self.unit_of(model)), self.owner(self.unit_of(other)))
            and self.distance([model], [other], at) <= inches
        }

    def surely_engaged_with(self, unit: int, at: Mapping[int, Position] | None = None) -> set[int]:
        """The enemy units that are within 1" of a unit, beyond any doubt that rounding leaves."""
        at = at or self.positions
        return self.enemies_near([model for model in self.living[unit] if model in at], ENGAGEMENT_RANGE - SLACK, at)


def _orders_a_fight(effect: Effect) -> bool:
    deeds = effect.deeds if isinstance(effect, Timed) else (effect.deed,) if isinstance(effect, Power) else ()
    return any(deed.has(Fight) for deed in deeds)


def _effects(rules: Sequence[str]) -> Iterator[RuleEffect]:
    return (each for written in rules for each in ABILITIES.effects(written))
