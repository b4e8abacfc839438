"""Each Zone Mortalis mission's terms, written out apart from the missions that are played."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from wartable.engine import events
from wartable.engine.answers import Fault
from wartable.engine.audit.witness import Check
from wartable.engine.setup import Setup
from wartable.rulesets.hh2.audit import names
from wartable.rulesets.hh2.audit.own import plan_of
from wartable.rulesets.hh2.audit.witness import HeresyWitness
from wartable.table.measure import Point

COUNTER_STRIKE, CHAMPIONS, BLOOD_TOLL = "Counter Strike", "Champions of Renown", "Blood Toll"
SECTORS, QUARTERS, KILLS = "Sector Control", "Sweep and Clear", "Units Destroyed"
SEALED, ZONE = "Sealed Access Points", "The Defender's Zone"
STRATEGIUM, CORRUPTION = "Strategium Assault", "The Rewards of Corruption"
OBJECTIVE_ZONE = "Objective Zone"
_SECONDARY = COUNTER_STRIKE, CHAMPIONS, BLOOD_TOLL


class Brief(NamedTuple):
    """The pairs are the Attacker's and the Defender's. None is an edge that is Unavailable."""

    scored: tuple[str, ...]
    flank: tuple[int | None, int | None]
    opposing: tuple[int | None, int | None]
    starting: tuple[int, int] = (6, 6)
    attacker_is_first: bool = False
    is_a_flood: bool = False
    """Whether the Attacker comes by numbered Access Points, which earn their points, and cannot be struck first."""


BRIEFS = {
    "sector-control": Brief((SECTORS, *_SECONDARY), (1, 1), (3, 3)),
    "sweep-and-clear": Brief((QUARTERS, *_SECONDARY), (2, 2), (2, 2)),
    "strategium-assault": Brief(_SECONDARY, (1, 2), (3, None), (6, 8), attacker_is_first=True),
    "that-which-waits-below": Brief((KILLS, SEALED, ZONE, COUNTER_STRIKE), (1, None), (None, None), is_a_flood=True),
    "rewards-of-corruption": Brief((), (1, 1), (None, 3)),
}


def brief_of(setup: Setup) -> Brief | None:
    """A mission's terms, if it is fought in a Zone Mortalis. A player's own has those of its style."""
    if (plan := plan_of(setup)) is None:
        return BRIEFS.get(setup.mission)
    like = BRIEFS.get(plan.style.like.id)
    return like._replace(scored=tuple(part.kind for part in plan.scoring)) if like else None


class MortalisCheck(Check[HeresyWitness]):
    """A check that knows the players' roles, and which units count as one."""

    def __init__(self, witness: HeresyWitness) -> None:
        super().__init__(witness)
        brief = brief_of(witness.setup)
        assert brief is not None, "it is a check of a Zone Mortalis mission"
        self.brief = brief
        self.attacker = self.advantaged = 0
        self.heads: dict[int, int | None] = {
            unit: unit for unit, card in enumerate(witness.muster.units) if not card.neutral
        }
        """For each unit the one that it counts as: its leader for a Retinue, and None for a specialist in a squad."""

    @abstractmethod
    def judge(self, event: events.Event) -> Iterator[Fault]:
        """What is wrong with the next event."""

    def faults(self, event: events.Event) -> Iterator[Fault]:
        """Follow the set-up, and judge."""
        seen = self.witness
        match event:
            case events.Noted(text="is the Attacker", player=int(player)):
                self.attacker = player
            case events.Noted(player=int(player)) if event.text.endswith("Strategic Advantage"):
                self.advantaged = player
            case events.Joined(rule=names.RETINUE):
                self.heads[event.target] = self.heads.get(event.unit)
            case events.Joined() if any(map(seen.is_specialist, seen.living[event.unit])):
                self.heads[event.unit] = None
        return self.judge(event)

    def floods(self, player: int) -> bool:
        """Whether a player comes by numbered Access Points."""
        return self.brief.is_a_flood and player == self.attacker

    def open_points(self) -> list[Point]:
        """The numbered Access Points that are not Sealed."""
        return [token.point for name, token in self.witness.tokens.items() if name.startswith("Access Point")]
