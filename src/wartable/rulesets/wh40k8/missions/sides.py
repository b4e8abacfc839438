"""The parts that players take in a mission's set-up, and the steps that settle who takes which."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from wartable.engine.decisions import Procedure
from wartable.engine.events import Noted
from wartable.engine.marks import Note
from wartable.engine.rolling import roll_off
from wartable.engine.setup import Setup
from wartable.engine.state import Lasts
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.terms import LEFT_OUT
from wartable.rulesets.wh40k8.profiles import Datasheet
from wartable.rulesets.wh40k8.terms import COMMAND_POINTS, FREE_REROLLS

_TAKEN_BY = Note("part taken by", Lasts.BATTLE)
_POWER_A_REROLL = 10
IS_THE_ATTACKER = "is the Attacker"
APPOINTED = "attacker"
"""The id of the campaign rule that says who is."""


class Side(StrEnum):
    """A player, as a mission speaks of them. Each comes with its opposite."""

    WINNER = "Winner"
    """Of the latest roll-off."""
    LOSER = "Loser"
    LAST_TO_PLACE = "Last to place a marker"
    NOT_LAST_TO_PLACE = "Not last to place a marker"
    FIRST_READY = "First to finish deploying"
    LAST_READY = "Last to finish deploying"
    ATTACKER = "Attacker"
    DEFENDER = "Defender"
    UNDERDOG = "Underdog"
    FAVOURITE = "Favourite"

    @property
    def opposite(self) -> "Side":
        """The other player's part."""
        return list(Side)[list(Side).index(self) ^ 1]

    def player(self, battle: Battle40k) -> int:
        """Who takes this part."""
        player = self.taken_by(battle)
        assert player is not None, f"an earlier step must settle who is '{self}'"
        return player

    def taken_by(self, battle: Battle40k) -> int | None:
        """Who takes this part, if that has been settled."""
        return _TAKEN_BY.about(self).of(battle.state)

    def appoint(self, battle: Battle40k, player: int) -> None:
        """Give a player this part, and their opponent its opposite."""
        battle.note(battle.state, _TAKEN_BY.about(self), player)
        battle.note(battle.state, _TAKEN_BY.about(self.opposite), battle.opponents(player)[0])


@dataclass(frozen=True)
class RollOff:
    """Settles the WINNER and the LOSER."""

    prize: str

    def __call__(self, battle: Battle40k) -> Procedure[None]:
        """Roll off."""
        Side.WINNER.appoint(battle, (yield from roll_off(battle, self.prize)))


def stronger_army_attacks(battle: Battle40k) -> Procedure[None]:
    """The army with the higher Power Level is the ATTACKER. Equal armies roll off."""
    return _find_the_attacker(battle, operator.gt)


def much_stronger_army_attacks(battle: Battle40k) -> Procedure[None]:
    """An army whose Power Level is a third higher than the other's is the ATTACKER. Otherwise they roll off."""
    return _find_the_attacker(battle, lambda higher, lower: higher > lower and 3 * higher >= 4 * lower)


def appointed_attacker(setup: Setup) -> int | None:
    """The player whom a campaign makes the ATTACKER, if it names one."""
    seats = (rule.seat for rule in setup.campaign_rules if rule.id == APPOINTED)
    return next((setup.seats[seat].player for seat in seats if seat is not None), None)


def _find_the_attacker(battle: Battle40k, settles_it: Callable[[int, int], bool]) -> Procedure[None]:
    if (appointed := appointed_attacker(battle.setup)) is not None:
        name_the_attacker(battle, appointed)
        return
    for unit, sheet in zip(battle.units, battle.datasheets, strict=True):
        if sheet.power != sheet.power_rating and not LEFT_OUT.on(unit):
            text = f"has no Power Rating in its list, and counts as {sheet.power_rating} by its points (house rule)"
            battle.tell(Noted(text, unit.id, rule="Power Level"))
    levels = power_levels(battle, operator.attrgetter("power_rating"))
    is_clear = settles_it(max(levels), min(levels))
    attacker = levels.index(max(levels)) if is_clear else (yield from roll_off(battle, "the attack"))
    why = f", at Power Level {levels[attacker]} against {levels[battle.opponents(attacker)[0]]}"
    name_the_attacker(battle, attacker, why, rule="Power Level")


def name_the_attacker(battle: Battle40k, player: int, why: str = "", *, rule: str = "The Armies") -> None:
    """Make a player the ATTACKER and their opponent the DEFENDER, and say so."""
    Side.ATTACKER.appoint(battle, player)
    battle.tell(Noted(IS_THE_ATTACKER + why, player=player, rule=rule))


@dataclass(frozen=True)
class FindTheUnderdog:
    """The weaker army is the UNDERDOG, with a Command re-roll for each full ten of the difference."""

    if_equal: Side
    in_command_points: bool = False
    """Whether it has Command Points in place of the re-rolls."""

    def __call__(self, battle: Battle40k) -> None:
        """Compare the armies as they have been set up."""
        levels = power_levels(battle)
        difference = max(levels) - min(levels)
        underdog = levels.index(min(levels)) if difference else self.if_equal.player(battle)
        Side.UNDERDOG.appoint(battle, underdog)
        text = f"is the Underdog, at Power Level {min(levels)} against {max(levels)}"
        note, name = (
            (COMMAND_POINTS, "bonus Command Point") if self.in_command_points else (FREE_REROLLS, "Command re-roll")
        )
        if bonus := difference // _POWER_A_REROLL:
            battle.tally(battle.state.players[underdog], note, bonus)
            text += f", and has {bonus} {name}{'s' * (bonus > 1)}"
        battle.tell(Noted(text, player=underdog, rule=Side.UNDERDOG.value))


def power_levels(battle: Battle40k, rating: Callable[[Datasheet], int] = lambda sheet: sheet.power) -> list[int]:
    """Each army's Power Level, without any unit that has been left out."""
    levels = [0] * len(battle.state.players)
    for unit in battle.units:
        levels[unit.player] += 0 if LEFT_OUT.on(unit) else rating(battle.datasheets[unit.id])
    return levels
