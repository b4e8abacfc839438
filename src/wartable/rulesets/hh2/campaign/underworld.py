"""Underworld Nexus: a Sinkhole from which Reserves come up."""

from functools import partial

import numpy as np

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import Noted
from wartable.engine.marks import Note, Status
from wartable.engine.missions.tokens import place_token
from wartable.engine.setting_down import table_centre
from wartable.engine.state import Lasts, Token, Unit
from wartable.rulesets.heresy.gateways import Gateway
from wartable.rulesets.hh2.apex import siting
from wartable.rulesets.hh2.apex.entrances import Hatch
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.campaign.effect import CampaignEffect, Scope
from wartable.rulesets.hh2.cthonia_terms import UNDERWORLD_NEXUS, CthoniaFact
from wartable.rulesets.hh2.facts import table_fact
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.missions.reserves.flanking import place_flanking_markers
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.rulesets.hh2.vehicles.terms import BULK
from wartable.table.kernels.layout import Floats
from wartable.table.measure import centre_of
from wartable.table.templates import SMALL_BLAST

SINKHOLE = "Sinkhole"
_BESIDE = 5.0
"""How far from an Objective marker it is suggested: near enough to reach it, and clear of those who hold it."""
_USED = Note("has used the Sinkhole", Lasts.TURN)


class _Sinkhole(Hatch):
    rule = UNDERWORLD_NEXUS


class UnderworldNexus(CampaignEffect):
    """The Sinkhole is a token, so it is no obstacle and cannot be attacked."""

    id, name, scope = "underworld-nexus", UNDERWORLD_NEXUS, Scope.ARMY
    effect = (
        'After the terrain and before any model is deployed, this army may place a 3" Sinkhole marker anywhere that '
        "is clear of terrain. Once in each Game Turn, one of its units may come on from Reserve by the marker's rim as "
        "if that were the table's edge. The unit must be all Infantry, with no Bulky model."
    )

    def why_not(self, mission: HeresyMission) -> str:
        """It needs Reserves."""
        return "a Zone Mortalis has no Reserves" if mission.setting == ZONE_MORTALIS.name else ""

    def over(self, mission: HeresyMission) -> HeresyMission:
        """It is placed just before the armies deploy."""
        return mission.with_step(self._open, before=place_flanking_markers)

    def at_muster(self, battle: HeresyBattle) -> None:
        """Its owner's units may count on it as Reserves are declared."""
        for unit in self.units(battle):
            battle.give(unit, Status(self.name, Lasts.BATTLE))

    def entrances(self, battle: HeresyBattle, unit: Unit) -> list[Gateway]:
        """The Sinkhole, for the first of its owner's units to use it in a turn."""
        token = battle.state.tokens.get(self._token)
        is_used = _USED.about(self._token).on(battle.state)
        if not token or is_used or unit not in self.units(battle) or not _fits(battle, unit):
            return []
        return [_Sinkhole.of(battle, siting.put_at(siting.disc(SMALL_BLAST), token.point), self._token)]

    def on_arrival(self, battle: HeresyBattle, unit: Unit, rule: str) -> None:
        """It serves one unit a turn."""
        if rule == self.name and unit in self.units(battle):
            battle.note(battle.state, _USED.about(self._token))

    @property
    def _token(self) -> str:
        """The Sinkhole's name, which has a number if it is not the only one."""
        alike = [rule for rule in self.setup.campaign_rules if rule.id == self.id]
        return f"{SINKHOLE} {alike.index(self.rule) + 1}" if len(alike) > 1 else SINKHOLE

    def _open(self, battle: HeresyBattle) -> Procedure[None]:
        choices = [(Option(f"Place the {SINKHOLE}"), True), (Option("Do without it", Intent.PASS), False)]
        prompt = f"Will you place a {SINKHOLE}?"
        if not (yield from choose(choices, player=self.player, rule=self.name, prompt=prompt, routine=True)):
            battle.tell(Noted(f"places no {SINKHOLE}", player=self.player, opens=True, rule=self.name))
            return
        barred = {"on any terrain": siting.ground_of(battle, range(len(battle.table.terrain)))}
        sites = siting.Siting(battle, self.name, SINKHOLE, siting.disc(SMALL_BLAST), barred)
        if point := (yield from sites.choose(self.player, f"Place the {SINKHOLE}", partial(self._appeal, battle))):
            place_token(battle, self._token, Token(point, SMALL_BLAST), rule=self.name, player=self.player)

    def _appeal(self, battle: HeresyBattle, points: Floats) -> Floats:
        """On the nearer side of the Objective that is hardest to reach on foot, and clear of other Sinkholes."""
        zone = battle.zone_of(self.player)
        home = [centre_of(zone.outline) if zone else table_centre(battle)]
        goals = siting.objectives(battle) or [table_centre(battle)]
        furthest = goals[int(siting.apart(np.array(goals), home).argmax())]
        detour = 2 * abs(siting.apart(points, [furthest]) - _BESIDE) + siting.apart(points, home)
        is_clear = siting.apart(points, (token.point for token in battle.state.tokens.values())) > _BESIDE
        return np.where(is_clear, -detour, -np.inf)


@table_fact(CthoniaFact.FITS_THE_SINKHOLE)
def _fits(battle: HeresyBattle, unit: Unit) -> bool:
    kinds = battle.kinds(unit)
    return all(battle.profiles[model].unit_type == "Infantry" and not battle.in_force(model, BULK) for model in kinds)
