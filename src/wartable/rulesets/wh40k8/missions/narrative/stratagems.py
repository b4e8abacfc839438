"""The Stratagems that come with a mission."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, TypeVar

from wartable.engine.decisions import Intent, Option, Procedure, choose
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8 import stratagems
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.sides import Side
from wartable.rulesets.wh40k8.stratagems import Stratagem

_Choice = TypeVar("_Choice")


@dataclass(frozen=True)
class MissionStratagem(MissionRule):
    """A rule that offers a Stratagem at its moment. Its player's panel lists it, and it has a standing order."""

    stratagem: ClassVar[Stratagem]
    side: ClassVar[Side | None]
    """Who may use it; None for any player."""
    gist: ClassVar[str]
    """When it is used and what it does, in a sentence."""

    def title(self, battle: Battle40k) -> str:
        """Its name and its price."""
        return f"{self.stratagem.name} ({stratagems.price(battle, self.stratagem)} CP)"

    def is_for(self, battle: Battle40k, player: int) -> bool:
        """Whether it is one of a player's."""
        return self.side is None or self.side.taken_by(battle) == player

    def is_open_to(self, battle: Battle40k, player: int) -> bool:
        """Whether it is one of a player's, and they can pay for it."""
        return self.is_for(battle, player) and stratagems.may_use(battle, player, self.stratagem)

    def offer(
        self, battle: Battle40k, player: int, prompt: str, gain: Callable[[], float], unit: Unit | None = None
    ) -> Procedure[bool]:
        """Whether a player pays for it, if it is open to them. It is expected to gain so many points' worth."""
        return self.is_for(battle, player) and (
            yield from stratagems.offer(battle, player, self.stratagem, prompt, gain, unit)
        )

    def offer_among(
        self, battle: Battle40k, player: int, prompt: str, uses: Iterable[tuple[str, Callable[[], float], _Choice]]
    ) -> Procedure[_Choice | None]:
        """The same with several uses, each a label, a gain and a value. None if it is not used."""
        if not self.is_open_to(battle, player):
            return None
        choices: list[tuple[Option, _Choice | None]] = [(Option("Keep the Command Points", Intent.PASS), None)]
        for label, gain, value in uses:
            choices.append((_option(battle, player, self.stratagem, label, gain), value))
        picked = yield from choose(choices, player=player, rule=self.stratagem.name, prompt=prompt)
        if picked is not None:
            stratagems.use(battle, player, self.stratagem)
        return picked


@dataclass(frozen=True)
class SlidingStratagem(MissionStratagem):
    """One that does more for each Command Point that is spent on it."""

    most: ClassVar[int]

    def title(self, battle: Battle40k) -> str:  # noqa: ARG002
        """Its name and its range of prices."""
        return f"{self.stratagem.name} (1-{self.most} CP)"

    def offer_up_to(
        self, battle: Battle40k, player: int, prompt: str, label: Callable[[int], str], gain: Callable[[int], float]
    ) -> Procedure[int]:
        """How many times over a player pays its cost; 0 if they do not use it."""
        choices = [(Option("Keep the Command Points", Intent.PASS), 0)]
        for times in range(1, self.most + 1) if self.is_for(battle, player) else ():
            if stratagems.may_use(battle, player, dearer := self.stratagem._replace(cost=times)):
                choices.append((_option(battle, player, dearer, label(times), partial(gain, times)), times))
        if paid := (yield from choose(choices, player=player, rule=self.stratagem.name, prompt=prompt)):
            stratagems.use(battle, player, self.stratagem._replace(cost=paid))
        return paid


def _option(battle: Battle40k, player: int, stratagem: Stratagem, label: str, gain: Callable[[], float]) -> Option:
    return Option(
        f"{label} ({stratagems.price(battle, stratagem)} CP)",
        Intent.SUPPORT,
        forecast=lambda: stratagems.net_of_cost(battle, player, stratagem, gain()),
    )


def points_left(battle: Battle40k, unit: Unit) -> float:
    """What a unit is worth, by the Wounds that it still has."""
    return battle.datasheets[unit.id].points_a_wound * sum(model.wounds for model in battle.models_of(unit))
