"""Who defends, and the buildings that they are given."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from wartable.armies.army import Army
from wartable.armies.starters import army_in
from wartable.engine.events import Noted
from wartable.engine.missions.house_rules import Devised, HouseData, HouseRules
from wartable.engine.setup import Setup
from wartable.engine.state import Unit
from wartable.rulesets.wh40k8.battle import Battle40k
from wartable.rulesets.wh40k8.keywords import Keyword
from wartable.rulesets.wh40k8.lists.datasheets import keywords_of
from wartable.rulesets.wh40k8.missions.mission import mission_of
from wartable.rulesets.wh40k8.missions.mission_rule import MissionRule
from wartable.rulesets.wh40k8.missions.sides import appointed_attacker, name_the_attacker

RULE = "Fortifications"


class Stock(HouseData, frozen=True):
    """What the Defender has to build with in each expansion."""

    planetstrike: Annotated[
        tuple[Literal["Bastion", "Icarus Emplacement", "Quad-gun Emplacement"], ...], Meta(max_length=12)
    ]
    stronghold_assault: Annotated[tuple[Literal["Bunker", "Fortress"], ...], Meta(min_length=1, max_length=3)]
    defence_lines: Annotated[int, Meta(ge=0, le=12)]


STOCK = HouseRules(__package__, "defences.toml", Stock)
DEVISED_STOCK = Devised("the Defender's buildings", STOCK)


@dataclass(frozen=True)
class Defences(MissionRule):
    """The Defender has an expansion's buildings: those in their list, or else those in stock."""

    kinds: ClassVar[tuple[Keyword, ...]]

    def in_stock(self, stock: Stock) -> Iterable[str]:
        """The buildings that are given, by name."""
        raise NotImplementedError

    def defender(self, setup: Setup) -> int:
        """A campaign's; or else the army that has brought such buildings; or else the weaker; or else the second."""
        if (attacker := appointed_attacker(setup)) is not None:
            return 1 - attacker
        merits = [(not self._has_its_own(army), army.power, army.points) for army in setup.armies]
        return min(reversed(range(len(merits))), key=merits.__getitem__)

    def issued(self, setup: Setup, player: int) -> Army | None:
        """Only the Defender is given any."""
        if player != self.defender(setup) or self._has_its_own(setup.armies[player]):
            return None
        return buildings(*self.in_stock(STOCK.of(setup)))

    def _has_its_own(self, army: Army) -> bool:
        return any(keywords_of(model).intersection(self.kinds) for unit in army.units for model in unit.models)


def choose_the_defender(battle: Battle40k) -> None:
    """A step: the army that has the buildings is the DEFENDER."""
    (defences,) = mission_of(battle).parts(Defences)
    defender = defences.defender(battle.setup)
    name_the_attacker(battle, battle.opponents(defender)[0])
    if (issued := defences.issued(battle.setup, defender)) and issued.units:
        text = f"is given these to defend: {', '.join(unit.name for unit in issued.units)}"
        battle.tell(Noted(text, player=defender, rule=STOCK.of(battle.setup).marked(RULE)))


def buildings(*names: str) -> Army:
    """Some of the book's buildings, as a list."""
    printed = army_in(__package__, "buildings.toml")
    entries = {unit.name: unit for unit in printed.units}
    return replace(printed, units=tuple(entries[name] for name in names))


def is_any(battle: Battle40k, unit: Unit, kinds: Iterable[Keyword]) -> bool:
    """Whether a unit is a building of one of some kinds."""
    return any(battle.has(unit, kind) for kind in kinds)


def standing(battle: Battle40k, *kinds: Keyword) -> list[Unit]:
    """The buildings of some kinds that are on the table, whoever holds them."""
    return [unit for unit in battle.units if battle.on_table(unit) and is_any(battle, unit, kinds)]
