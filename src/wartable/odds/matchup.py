"""Every unit of one army against every unit of another."""

import csv
import io
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from wartable.armies.army import Army
from wartable.armies.unit_names import labels
from wartable.odds.answer import mean
from wartable.odds.calculator import Cell

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")  # noqa: RUF001


class Entrant(Struct, frozen=True):
    """A unit in a matchup."""

    name: str
    points: float


class Pairing(Struct, frozen=True):
    """What one unit's attack is expected to do to another. A unit's points are spread evenly over its Wounds."""

    slain: float
    wounds_lost: float
    destroyed: float
    points: float
    per_point: float | None
    """For each point that the attacker costs; None if its list gives it none."""


class Heat(NamedTuple):
    """A figure as it is shown, and how high it is from 0 to 1."""

    text: str
    heat: float


class HeatMap(NamedTuple):
    """One figure for every pairing, with a row for each attacker."""

    title: str
    rows: list[list[Heat]]


class Matchup(Struct, frozen=True, kw_only=True):
    """`pairings[a][t]` is what attacker `a` does to target `t`."""

    attacker: str
    target: str
    attackers: tuple[Entrant, ...]
    targets: tuple[Entrant, ...]
    pairings: tuple[tuple[Pairing, ...], ...]
    unapplied: tuple[str, ...] = ()
    approximations: tuple[str, ...] = ()
    seconds: float = 0.0

    def heat_maps(self) -> list[HeatMap]:
        """Points destroyed, and the same for each point spent. Lists without points get Wounds instead."""
        if not any(target.points for target in self.targets):
            return [_heat_map("Wounds taken (the targets have no points)", self.pairings, "wounds_lost", 1)]
        maps = [_heat_map("Points destroyed", self.pairings, "points", 0)]
        if any(attacker.points for attacker in self.attackers):
            maps.append(_heat_map("Points destroyed per point spent", self.pairings, "per_point", 2))
        return maps

    def as_csv(self) -> str:
        """One row for each pairing."""
        text = io.StringIO()
        rows = csv.writer(text)
        headings = "attacker", "attacker_points", "target", "target_points", "slain", "wounds_lost", "destroyed"
        rows.writerow([*headings, "points_destroyed", "points_destroyed_per_point"])
        for attacker, row in zip(self.attackers, self.pairings, strict=True):
            for target, each in zip(self.targets, row, strict=True):
                figures = each.slain, each.wounds_lost, each.destroyed, each.points, each.per_point
                names = _as_text(attacker.name), attacker.points, _as_text(target.name), target.points
                rows.writerow([*names, *("" if figure is None else f"{figure:.6f}" for figure in figures)])
        return text.getvalue()

    def as_csv_file(self) -> bytes:
        """The same, with the byte-order mark without which Excel misreads accents."""
        return self.as_csv().encode("utf-8-sig")


def matchup_of(attackers: Army, targets: Army, grid: Sequence[Sequence[Cell]]) -> Matchup:
    """The matchup that a ruleset's grid comes to."""
    pairings = tuple(
        tuple(_pairing(cell, attacker.points, target.points) for cell, target in zip(row, targets.units, strict=True))
        for row, attacker in zip(grid, attackers.units, strict=True)
    )
    return Matchup(
        attacker=attackers.name,
        target=targets.name,
        attackers=_entrants(attackers),
        targets=_entrants(targets),
        pairings=pairings,
        approximations=tuple(dict.fromkeys(each for row in grid for cell in row for each in cell.approximations)),
    )


def _heat_map(title: str, pairings: Sequence[Sequence[Pairing]], figure: str, decimals: int) -> HeatMap:
    figures: list[list[float | None]] = [[getattr(each, figure) for each in row] for row in pairings]
    most = max(each or 0.0 for row in figures for each in row)
    rows = [
        [Heat(f"{each:.{decimals}f}", (each / most) ** 0.75) if each else Heat("-", 0.0) for each in row]
        for row in figures
    ]
    return HeatMap(title, rows)


def _entrants(army: Army) -> tuple[Entrant, ...]:
    return tuple(Entrant(label, unit.points) for label, unit in zip(labels(army), army.units, strict=True))


def _pairing(cell: Cell, spent: float, worth: float) -> Pairing:
    losses, lost = cell.losses, mean(cell.losses.wounds_lost)
    points = worth * lost / (losses.whole or len(losses.wounds_lost) - 1)
    return Pairing(mean(losses.slain), lost, losses.destroyed, points, points / spent if spent else None)


def _as_text(name: str) -> str:
    """A spreadsheet takes a cell that starts with an apostrophe as text, whatever follows."""
    return f"'{name}" if name.lstrip(" ").startswith(_STARTS_A_FORMULA) else name
