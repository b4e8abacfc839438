"""Fire and Fury: what it does to those who move, and its Warlord Trait."""

from dataclasses import dataclass

import numpy as np

from wartable.engine.decisions import Procedure
from wartable.engine.marks import Note, Status
from wartable.engine.state import Lasts, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.facts import table_fact
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.missions.battlezones.hazards import run_a_risk
from wartable.rulesets.wh40k8.missions.battlezones.terms import NEAR_A_BRAVE_WARLORD
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.presence import has_a_model_within
from wartable.rulesets.wh40k8.missions.warlord import ExtraTrait, is_near_the_warlord
from wartable.rulesets.wh40k8.movement.going import crossing
from wartable.rulesets.wh40k8.terms import CHARGED, Phase
from wartable.table.marching import Steps
from wartable.table.measure import path_length
from wartable.table.terrain import Kind
from wartable.table.zones import Zone

BURNING_SKIES, EARTH_CRACKS = "Burning Skies", "The Earth Cracks"
SLOWED = Status(f"{EARTH_CRACKS} = Halve Move", Lasts.TURN, shown=True, label="Move halved")
_FLEW = Note("has flown through Burning Skies", Lasts.PHASE)
_CROSSED = Note("has moved over cracked earth", Lasts.PHASE)
_FEATURES = tuple(kind for kind in Kind if kind not in (Kind.HILL, Kind.ROAD))
_BRAVADO_REACH = 8


@dataclass(frozen=True)
class BurningSkies(MissionRule):
    """A unit that can FLY runs a risk whenever it moves in the Movement phase."""

    def on_move(self, battle: Battle40k, unit: Unit, steps: Steps) -> None:
        """One that only turns on the spot has not moved."""
        is_flying = battle.state.phase == Phase.MOVEMENT and battle.has(unit, Keyword.FLY)
        if is_flying and any(path_length(path) for _, path in steps):
            battle.note(unit, _FLEW)

    def after_move(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """It rolls once the move is over."""
        if unit.notes.pop(_FLEW.name, None):
            yield from run_a_risk(battle, unit, BURNING_SKIES, "is struck by burning wreckage")


@dataclass(frozen=True)
class TheEarthCracks(MissionRule):
    """Terrain features slow the units that start a turn in them, and may hurt those that charge through them."""

    def before_turn(self, battle: Battle40k) -> None:
        """One model that is wholly within a feature slows all its unit."""
        features = battle.table.pieces(*_FEATURES)
        for unit in battle.units_of(battle.state.active):
            touched = battle.field.in_terrain(unit.models, features).any(axis=0)
            outlines = (battle.table.terrain[features[at]].outline for at in np.flatnonzero(touched))
            is_within = any(has_a_model_within(battle, unit, Zone("", outline, ())) for outline in outlines)
            if is_within and not battle.has(unit, Keyword.FLY):
                battle.give(unit, SLOWED, rule=EARTH_CRACKS)

    def on_move(self, battle: Battle40k, unit: Unit, steps: Steps) -> None:
        """Any part of any base is enough."""
        is_on_foot = battle.state.phase == Phase.CHARGE and not battle.has(unit, Keyword.FLY)
        if is_on_foot and list(crossing(battle, steps, battle.table.pieces(*_FEATURES))):
            battle.note(unit, _CROSSED)

    def after_move(self, battle: Battle40k, unit: Unit) -> Procedure[None]:
        """It rolls once its charge move is over."""
        if unit.notes.pop(_CROSSED.name, None) and CHARGED.on(unit):
            yield from run_a_risk(battle, unit, EARTH_CRACKS, "stumbles into a fissure")


@dataclass(frozen=True)
class InsaneBravado(ExtraTrait):
    """Friends near the Warlord take no Morale tests."""

    status = Status("Insane Bravado = Emboldened by the Warlord", Lasts.BATTLE, label="Insane Bravado")
    gist = f'no Morale tests within {_BRAVADO_REACH}"'


@table_fact(NEAR_A_BRAVE_WARLORD)
def _is_emboldened(battle: Battle40k, model: int) -> bool:
    return is_near_the_warlord(battle, model, _BRAVADO_REACH)
