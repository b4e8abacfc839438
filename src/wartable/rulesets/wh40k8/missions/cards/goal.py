"""What a Tactical Objective asks for, and the player who is asked."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TypeAlias

from wartable.dice import Dice
from wartable.engine.marks import Note
from wartable.engine.missions.mission import Prize, stakes_in
from wartable.engine.missions.stakes import Stake
from wartable.engine.state import Lasts, Marker, Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.control import controllers
from wartable.rulesets.wh40k8.missions.warlord import warlord_of

Tiers: TypeAlias = tuple[tuple[int, Dice], ...]
"""Counts, from the least, each with what reaching it scores."""
_HELD = Note("held as the turn began", Lasts.TURN)
_HELD_BY_THE_WARLORD = Note("held by the Warlord as the turn began", Lasts.TURN)


@dataclass(frozen=True)
class Claimant:
    """A player as they try to achieve one card."""

    battle: Battle40k
    player: int
    since: int = 0
    """The turn in which the card was generated."""
    named_marker: int = 0
    """For a card that has a marker rolled for it."""
    by_the_warlord: bool = False
    """Whether nobody else may be used."""

    @property
    def is_own_turn(self) -> bool:
        """Whether it is this player's turn."""
        return self.battle.state.active == self.player

    @property
    def units(self) -> list[Unit]:
        """Their units on the table that may be used."""
        return [unit for unit in self.battle.units_of(self.player) if self.may_use(unit.id)]

    @property
    def only(self) -> tuple[int, ...] | None:
        """The units that may be used, if not all may."""
        if not self.by_the_warlord:
            return None
        warlord = warlord_of(self.battle, self.player)
        return () if warlord is None else (self.battle.models[warlord].unit,)

    def may_use(self, unit: int | None) -> bool:
        """Whether what a unit does counts. With None, whether what no unit does counts."""
        return self.only is None or unit in self.only

    def controls(self, marker: Marker) -> bool:
        """Whether they control a marker."""
        only = warlord_of(self.battle, self.player) if self.by_the_warlord else None
        return self.only != () and bool(controllers(self.battle, marker, self.player, only))

    def controlled(self, marker: Marker) -> bool:
        """Whether they controlled a marker as this turn began, and so as the last one ended."""
        return self._note(marker).on(self.battle.state.players[self.player])

    def remember_control(self) -> None:
        """Note the markers that they control as a turn begins."""
        for marker in filter(self.controls, self.battle.state.markers):
            self.battle.note(self.battle.state.players[self.player], self._note(marker))

    def _note(self, marker: Marker) -> Note:
        return (_HELD_BY_THE_WARLORD if self.by_the_warlord else _HELD).about(marker.id)


class Goal(ABC):
    """It is judged at the end of every turn."""

    @abstractmethod
    def told(self, claimant: Claimant) -> str:
        """How it scores, in a line."""

    @abstractmethod
    def reward(self, claimant: Claimant) -> Dice | None:
        """What it scores, if it is achieved as this turn ends."""

    @abstractmethod
    def chance(self, claimant: Claimant) -> float:
        """Roughly how likely it is to be achieved with one more turn of effort."""

    def markers(self, claimant: Claimant) -> list[Marker]:  # noqa: ARG002
        """The markers that it is about."""
        return []

    def credit(self, claimant: Claimant) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The markers and the units with which it has been achieved."""
        held = list(filter(claimant.controls, self.markers(claimant)))
        units = (unit for marker in held for unit in controllers(claimant.battle, marker, claimant.player))
        return tuple(marker.id for marker in held), tuple(filter(claimant.may_use, units))

    def prizes(self, claimant: Claimant) -> list[Prize]:  # noqa: ARG002
        """Where its points are."""
        return []

    def stakes(self, claimant: Claimant) -> list[Stake]:
        """The same in full."""
        return stakes_in(self.prizes(claimant), pays_once=True)


def reached(tiers: Tiers, count: int) -> Dice | None:
    """What a count scores."""
    return next((reward for least, reward in reversed(tiers) if count >= least), None)


def in_words(tiers: Tiers, deed: str, more: str = "for {} or more") -> str:
    """A line that gives the least reward for a deed, and then the greater ones."""
    higher = "; ".join(f"{reward} {more.format(least)}" for least, reward in tiers[1:])
    return f"{tiers[0][1]} VP: {deed}.{f' {higher}.' if higher else ''}"
