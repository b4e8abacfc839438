"""What the two Legions that fought over Cthonia gain from fighting there."""

from collections.abc import Iterable

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.events import NotApplied, Noted
from wartable.engine.marks import Status
from wartable.engine.missions.mission import Prize, stakes_in
from wartable.engine.missions.stakes import Contest, Stake
from wartable.engine.state import Lasts, Unit
from wartable.engine.turns import score
from wartable.rulesets.heresy.presence import LEFT_OFF
from wartable.rulesets.hh2.battle import HeresyBattle
from wartable.rulesets.hh2.buildings.free_walls import WALL, free_walls, wall_of
from wartable.rulesets.hh2.buildings.garrison import CONTACT, on_the_battlements
from wartable.rulesets.hh2.campaign.effect import CampaignEffect, Scope, units_of_seat
from wartable.rulesets.hh2.cthonia_terms import A_CLAIM_MARKED_IN_STONE, ANCIENT_DOMAIN
from wartable.rulesets.hh2.missions.boarding import load
from wartable.rulesets.hh2.missions.mission import HeresyMission
from wartable.rulesets.hh2.missions.reserves.flanking import place_flanking_markers
from wartable.rulesets.hh2.mortalis.terms import ZONE_MORTALIS
from wartable.rulesets.hh2.profiles import Datasheet
from wartable.rulesets.hh2.seats import is_of, seats_led_by
from wartable.rulesets.hh2.special_rules.legions.terms import Legion


class _LegionsOwn(CampaignEffect):
    """A rule for every army whose Primary Detachment is of one Legion."""

    scope = Scope.EVERYONE
    legion: Legion
    in_corridors: str
    """Why it has no effect in a Zone Mortalis."""

    @property
    def seats(self) -> list[int]:
        """Those that have it."""
        return seats_led_by(self.setup, self.legion)

    def why_not(self, mission: HeresyMission) -> str:
        """It needs that Legion, and the open field."""
        if not self.seats:
            return f"no army's Primary Detachment is of the {self.legion}"
        return self.in_corridors if mission.setting == ZONE_MORTALIS.name else ""


class AncientDomain(_LegionsOwn):
    """The Sons of Horus know the ground."""

    id, name, legion = "ancient-domain", ANCIENT_DOMAIN, Legion.SONS_OF_HORUS
    effect = (
        "An army whose Primary Detachment is of the Sons of Horus may re-roll its attempt to Seize the Initiative, "
        "and its Reserves arrive on a 2+ instead of a 3+."
    )
    in_corridors = "a Zone Mortalis has no Reserve rolls, and no one Seizes the Initiative there"

    def at_muster(self, battle: HeresyBattle) -> None:
        """Every unit of such an army has it, whatever its Detachment."""
        for seat in self.seats:
            for unit in units_of_seat(battle, seat):
                battle.give(unit, Status(self.name, Lasts.BATTLE))


class AClaimMarkedInStone(_LegionsOwn):
    """The Imperial Fists build."""

    id, name, legion = "a-claim-marked-in-stone", A_CLAIM_MARKED_IN_STONE, Legion.IMPERIAL_FISTS
    effect = (
        "An army whose Primary Detachment is of the Imperial Fists may deploy a Fortified Wall of three Strongpoints "
        "in its Deployment Zone, for no points. It scores 1 VP if, as the last Game Turn ends, one of its Imperial "
        "Fists units is inside any of them or on its battlements."
    )
    in_corridors = "no Fortification can be raised in a Zone Mortalis"

    def over(self, mission: HeresyMission) -> HeresyMission:
        """The wall is offered once the zones are known."""
        return mission.with_step(self._offer_walls, before=place_flanking_markers)

    def issued(self) -> Iterable[tuple[int, Datasheet]]:
        """The Strongpoints."""
        return free_walls(self.setup)

    def at_muster(self, battle: HeresyBattle) -> None:
        """Until it is asked for, a wall is no part of its army."""
        for seat in self.seats:
            for strongpoint in _wall(battle, seat):
                battle.note(strongpoint, LEFT_OFF)

    def after_battle(self, battle: HeresyBattle) -> None:
        """One point for each wall that is held, however many of its Strongpoints are."""
        for seat in self.seats:
            if held := self._garrisons(battle, seat):
                units = tuple(dict.fromkeys(unit.id for _, unit in held))
                score(battle, self.setup.seats[seat].player, 1, rule=self.name, units=units)

    def prizes(self, battle: HeresyBattle, player: int) -> list[Prize]:
        """A garrison earns the point by staying, and an enemy denies it by razing the one Strongpoint held."""
        prizes = []
        for seat in self.seats:
            held = self._garrisons(battle, seat)
            for strongpoint, garrison in held[:1]:
                if garrison.player == player:
                    post = Prize(1, battle.field.position(strongpoint.models[0]).point, CONTACT, contest=Contest.NONE)
                    prizes.append(post._replace(at_the_end=True, only=(garrison.id,), by_any=True))
                elif all(other is strongpoint for other, _ in held):
                    prizes.append(Prize(1, unit=strongpoint.id))
        return prizes

    def stakes(self, battle: HeresyBattle, player: int) -> list[Stake]:
        """Each pays for itself."""
        return stakes_in(self.prizes(battle, player))

    def _offer_walls(self, battle: HeresyBattle) -> Procedure[None]:
        for seat in self.seats:
            player, wall = self.setup.seats[seat].player, _wall(battle, seat)
            if not battle.zones_of(player):
                why = "its army has no Deployment Zone in this mission"
                battle.tell(NotApplied(why, wall[0].id, rule=self.name))
                continue
            choices = [(Option(f"Deploy the {WALL}"), True), (Option("Do without it", Intent.PASS), False)]
            prompt = f"Will you deploy a {WALL} of {len(wall)} Strongpoints, for no points?"
            raises = yield from choose(choices, player=player, rule=self.name, prompt=prompt)
            text = f"{'will deploy' if raises else 'does without'} its free {WALL}"
            battle.tell(Noted(text, player=player, opens=True, rule=self.name))
            for strongpoint in wall if raises else ():
                del strongpoint.notes[LEFT_OFF.name]
                yield from load(battle, strongpoint, strongpoint.models[0], is_wanted=strongpoint is wall[0])

    def _garrisons(self, battle: HeresyBattle, seat: int) -> list[tuple[Unit, Unit]]:
        """Each Strongpoint of a seat's, with each friendly unit of the Legion that is in it or on it."""
        return [
            (strongpoint, unit)
            for strongpoint in filter(battle.on_table, _wall(battle, seat))
            for building in strongpoint.models
            for unit in (*battle.passengers(building), *on_the_battlements(battle, building))
            if unit.player == self.setup.seats[seat].player
            and any(is_of(battle.profiles[model], self.legion) for model in battle.kinds(unit))
        ]


def _wall(battle: HeresyBattle, seat: int) -> list[Unit]:
    return [battle.units[unit] for unit in battle.issued if battle.datasheets[unit].slot == wall_of(seat)[0].slot]
