"""What this edition's checks all need to remember of a battle."""

from wartable.engine import events
from wartable.engine.audit.obstacles import Leeway
from wartable.engine.audit.shapes import area, exceeds
from wartable.engine.setup import Setup
from wartable.rulesets.hh2 import charts
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.declarations import Declarations
from wartable.rulesets.hh2.fixtures.sorts import stance
from wartable.rulesets.hh2.fixtures.terms import UNDER_ATTACK
from wartable.rulesets.hh2.missions.terms import CANNOT_CHARGE, INFILTRATED, SCOUTED
from wartable.rulesets.hh2.movement.terms import Going
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.special_rules.legions.terms import Riposte
from wartable.rulesets.hh2.terms import RAN, REGROUPED, Act, Quantity
from wartable.rulesets.hh2.vehicles.terms import DISEMBARKED, Carriage
from wartable.rulesets.hh2.wargear_terms import DISPLACING
from wartable.table.terrain import Kind, Terrain

SHORTEST_CHARGE, LONGEST_CHARGE = 2, 12
_GUN_REACH = 1
_UNDERFOOT = "Infantry", "Cavalry"
_UNSHOWN = {
    names.RUN: RAN,
    names.REGROUPING: REGROUPED,
    names.MOVING_ON: CANNOT_CHARGE,
    names.NEXUS: CANNOT_CHARGE,
    names.DROP_POD: CANNOT_CHARGE,
    names.SUBTERRANEAN: CANNOT_CHARGE,
    names.REINFORCEMENTS: CANNOT_CHARGE,
    names.COUNTER_ASSAULT: CANNOT_CHARGE,
    names.TUNNEL: CANNOT_CHARGE,
    names.INFILTRATE: INFILTRATED,
    names.SCOUT: SCOUTED,
}
"""The statuses that no event announces, by the kind of move or arrival that brings each."""


def _id_of(stratagem: str) -> str:
    return stratagem.lower().removeprefix("the ").replace(" ", "-")


class HeresyWitness(Declarations):
    """It follows combats, and what each model has done this turn."""

    def __init__(self, setup: Setup, muster: events.Mustered) -> None:
        super().__init__(setup, muster)
        self.combat: tuple[int, ...] = ()
        """The units of the close combat that is being fought, or being left."""
        self._combats: dict[int, tuple[int, ...]] = {}
        self._claimants: dict[int, int] = {}
        self._installed: dict[int, Terrain] = {}
        """The added terrain that each spare fixture has become."""
        self.deploys_first: int | None = None
        self.goes_first: int | None = None
        """This and the last are known only where a player has chosen them."""

    def follow(self, event: events.Event) -> None:
        """Take in the next event."""
        match event:
            case events.PhaseBegan() if (event.round, event.player) != (self.round, self.player):
                self._forget_the_turn()
            case events.Moved() | events.Deployed() if event.rule in _UNSHOWN:
                self._imply(event.unit, _UNSHOWN[event.rule].name)
            case events.Deployed() if event.unit in self.inside:
                if not self.may(self.inside[event.unit], Carriage.LAUNCH_A_CHARGE):
                    self._imply(event.unit, DISEMBARKED.name)
            case events.CombatBegan():
                self.combat = event.units
                self._combats |= dict.fromkeys(event.units, event.units)
            case events.Rolled(rule=names.HIT_AND_RUN, unit=int(unit)):
                self.combat = self._combats.get(unit, ())
            case events.PhaseEnded():
                self.combat, self._combats = (), {}
            case events.Noted(rule=names.FIRST_CUT, text="deploys first"):
                self.deploys_first = event.player
            case events.Noted(rule=names.FIRST_CUT, text="takes the first turn"):
                self.goes_first = event.player
        self._follow_claims(event)
        self._follow_fixtures(event)
        super().follow(event)

    def owner(self, unit: int) -> int:
        """A unit's player, who may have Claimed it."""
        return self._claimants.get(unit, super().owner(unit))

    def declarers(self, stratagem: str) -> list[int]:
        """The players who have a Campaign Stratagem, by its name."""
        return [player for player in self.players if self.setup.has_campaign_rule(_id_of(stratagem), player)]

    def has_stratagem(self, unit: int, stratagem: str) -> bool:
        """Whether a unit is in the army of the player, or of the ally, who declared one."""
        seat = self.setup.seat_of(unit) if self.setup.commands else self.muster.units[unit].player
        return any((each.id, each.seat) == (_id_of(stratagem), seat) for each in self.setup.campaign_rules)

    def units_present(self) -> list[int]:
        """The units on the table or inside a model that is, other than Fortifications."""
        units = *self.units_on_table(), *self.passengers(*self.positions)
        return [unit for unit in units if not self.is_fortification(unit)]

    def stronghold(self, unit: int) -> int | None:
        """The Building on the table that a unit is in."""
        model = self.inside.get(unit, -1)
        return model if model in self.positions and self.is_fortification(self.unit_of(model)) else None

    def vantages(self, unit: int) -> list[list[int]]:
        """Each group of models from which a unit might fire: its own, its Building, or a gunner at a Defence Line."""
        if standing := self.standing(unit):
            return [standing]
        if (building := self.stronghold(unit)) is not None:
            return [[building]]
        if not (self.is_fortification(unit) and self.living[unit]):
            return []
        pits = [area(piece.outline) for piece in self.added_terrain.values() if piece.kind is Kind.DEBRIS]
        friends = (model for model in self.positions if not self.are_foes(unit, self.unit_of(model)))
        return [[model] for model in friends if not all(exceeds(self.base(model).gap(pit), _GUN_REACH) for pit in pits)]

    def fighting(self, unit: int) -> list[int]:
        """A unit's enemies in the combat that is being fought, if it is in it."""
        return [other for other in self.combat if unit in self.combat and self.are_foes(unit, other)]

    def leeway(self, move: events.Moved) -> Leeway:
        """A unit leaves a combat through those that it fought, one that flies crosses anything, and champions swap."""
        unit, displaces = move.unit, DISPLACING.name if move.rule == names.DISPLACEMENT else ""

        def may(act: str) -> bool:
            return any(self.may(model, act, (displaces,)) for model in self.kinds(unit))

        pursuers = self.fighting(unit) if move.rule in (names.FALL_BACK, names.HIT_AND_RUN) else ()
        troops = self._troops_against(unit) if may(Going.STEP_OVER_TROOPS) else []
        return Leeway(
            units=range(len(self.living)) if may(Going.PASS_OVER_MODELS) else [*pursuers, *troops],
            impassable_terrain=may(Act.PASS_OVER_TERRAIN) or self.is_dragged(move),
            swaps=move.rule == names.CHALLENGE,
        )

    def is_dragged(self, move: events.Moved) -> bool:
        """Whether a move is the pull of a Grav-mine, which has a check of its own wherever there is one."""
        return move.rule == names.GRAV_MINES and bool(self.terrain(Kind.GRAV_MINE))

    def may_stop_on_impassable_terrain(self, unit: int) -> bool:
        """Whether a unit hovers."""
        return self.allows(unit, Going.LAND_ON_IMPASSABLE_TERRAIN)

    def charge_modifiers(self, unit: int) -> range:
        """What a unit might add to a Charge roll in the open."""
        kinds, ends = self.kinds(unit), []
        initiative = min((self.printed(model, Stat.I) for model in kinds), default=0)
        for bound in (self.least, self.value):
            speed = min((bound(model, Stat.M, self.printed(model, Stat.M)) for model in kinds), default=0)
            bonus = min((bound(model, Quantity.CHARGE, LONGEST_CHARGE) - LONGEST_CHARGE for model in kinds), default=0)
            bonus += initiative * (self.reaction_of(unit) == Riposte.BEST_DEFENCE)
            ends.append((charts.charge_modifier(speed) or 0) + bonus)
        return range(min(ends), max(ends) + 1)

    def run_distance(self, unit: int) -> int:
        """The most that Running can add to a unit's move."""
        kinds = self.kinds(unit)
        pacemakers = [model for model in kinds if self.may(model, Act.LEAD_THE_RUN)] or kinds
        return min((self.value(model, Quantity.RUN, self.stat(model, Stat.I)) for model in pacemakers), default=0)

    def _troops_against(self, unit: int) -> list[int]:
        troops = (self.unit_of(model) for model in self.positions if self.profiles[model].unit_type in _UNDERFOOT)
        return [other for other in troops if self.are_foes(unit, other)]

    def _follow_claims(self, event: events.Event) -> None:
        match event:
            case events.Noted(rule=names.CLAIMING, unit=int(unit), player=int(player)):
                self._claimants[unit] = player

    def _follow_fixtures(self, event: events.Event) -> None:
        """A fixture stands, as an enemy of the active player, while it is under attack."""
        match event:
            case events.TerrainAdded(terrain=added):
                spares = (unit for unit, it in self.fixtures.items() if it.piece is None and it.sort.kind is added.kind)
                if (spare := next((unit for unit in spares if unit not in self._installed), None)) is not None:
                    self._installed[spare] = added
            case events.StatusChanged(status=UNDER_ATTACK.name, unit=int(unit)) if unit in self.fixtures:
                piece, model = self.fixtures[unit].piece, len(self.wounds) - len(self.living) + unit
                terrain = self._installed.get(unit) if piece is None else self.setup.table.terrain[piece]
                self.living[unit] = []
                self.positions.pop(model, None)
                if event.on and terrain:
                    self.living[unit], self.positions[model] = [model], stance(terrain)
                    self._claimants[unit] = next(it for it in self.players if self.are_enemies(it, self.player))

    def _forget_the_turn(self) -> None:
        lasting = INFILTRATED.name, SCOUTED.name
        self.unshown = {model: tuple(each for each in had if each in lasting) for model, had in self.unshown.items()}
