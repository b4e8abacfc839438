"""An answer as sentences, charts and tables, for a terminal or a page to lay out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from wartable.odds.answer import Charge, Combat, Losses, Odds, at_least, likely, mean, percent

_STEPS = ("attacks", "hits", "wounds", "unsaved", "wounds_lost", "wasted")
_WORTH_TELLING = 0.005


class Verdict(NamedTuple):
    """A sentence. Every second piece of it is a figure."""

    pieces: tuple[str, ...]


class Bar(NamedTuple):
    """One value of a distribution, with its chances in words. `share` is the chance of at least so many."""

    value: int
    exactly: str
    at_least: str
    share: float


class Chart(NamedTuple):
    """The likely values of a distribution."""

    heading: str
    bars: list[Bar]


class Grid(NamedTuple):
    """A table whose columns hold numbers from one onwards."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    numbers_from: int = 1


class Remarks(NamedTuple):
    """Some lines under a heading."""

    heading: str
    lines: Sequence[str]


Passage: TypeAlias = Verdict | Chart | Grid | Remarks


def passages(odds: Odds) -> Iterator[Passage]:
    """The answer first, then how it came about, then what it leaves out."""
    yield from _outcome(odds)
    if odds.rolls:
        yield _rolls(odds)
        yield _funnel(odds)
    else:
        yield Verdict(("The attacker has no weapon that it can use.",))
    if odds.charge:
        yield from _charge(odds.charge)
    influences = [
        f"{each.wounds:+.2f}  {each.rule}{'' if each.of_attacker else ' (target)'}"
        for each in odds.influences
        if abs(each.wounds) >= _WORTH_TELLING
    ]
    slight = [each.rule for each in odds.influences if abs(each.wounds) < _WORTH_TELLING]
    remarks = {
        f"What each rule adds to the {odds.wounds_name} lost": influences
        + [f"Next to nothing: {', '.join(slight)}"] * bool(slight),
        "No effect here": [f"{each.name}: {each.why}" for each in odds.reasons],
        "Not applied": odds.unapplied,
        "Taken to be so": odds.assumptions,
        "Approximate": odds.approximations,
    }
    yield from (Remarks(heading, lines) for heading, lines in remarks.items() if lines)


def _outcome(odds: Odds) -> Iterator[Passage]:
    if odds.combat:
        yield _combat(odds.combat)
    yield from _losses("The target", odds)
    if (own := odds.own_losses) and odds.struck_back:
        yield from _losses("The attacker", own)
    elif own:
        lost, any_lost = f"{mean(own.wounds_lost):.2f} {own.wounds_name}", percent(1 - own.wounds_lost[0])
        yield Verdict(("To its own weapons the attacker loses ", lost, ". Chance of any: ", any_lost, "."))


def _losses(who: str, losses: Losses) -> Iterator[Passage]:
    models, wounds = len(losses.slain) - 1, len(losses.wounds_lost) - 1
    counts = {"models": ("Slain", losses.slain)} if models > 1 else {}
    if wounds > models or not counts:
        counts[losses.wounds_name] = f"{losses.wounds_name} lost", losses.wounds_lost
    means = " and ".join(f"{mean(each):.2f} of {len(each) - 1} {name}" for name, (_, each) in counts.items())
    yield Verdict((f"{who} loses on average ", means, ". Chance to be destroyed: ", percent(losses.destroyed), "."))
    if losses.milestones:
        yield Grid(("Chance that", ""), [(what, percent(chance)) for what, chance in losses.milestones])
    for heading, distribution in counts.values():
        tails = at_least(distribution)
        yield Chart(
            heading, [Bar(k, percent(distribution[k]), percent(tails[k]), tails[k]) for k in likely(distribution)]
        )
    if len(losses.models) > 1:
        rows = [(name, str(count), f"{slain:.2f}") for name, count, slain in losses.models]
        yield Grid(("Wounds go in turn to", "Models", "Slain"), rows)


def _rolls(odds: Odds) -> Grid:
    rows = [(it.weapon, f"{it.models} x {it.attacks}", it.to_hit, it.to_wound, it.saves) for it in odds.rolls]
    headings = "Weapon", "Attacks", "To Hit", odds.rolls[0].wound_roll.removeprefix("Roll "), "Saves"
    return Grid(headings, rows, numbers_from=len(headings))


def _funnel(odds: Odds) -> Grid:
    volleys = odds.funnel
    rows = [(volley.name, *(f"{getattr(volley, step):.2f}" for step in _STEPS)) for volley in volleys]
    if len(volleys) > 1:
        rows.append(("In all", *(f"{sum(getattr(volley, step) for volley in volleys):.2f}" for step in _STEPS)))
    heading = "If none is slain first" if odds.combat else "In this order" if len(volleys) > 1 else "On average"
    return Grid((heading, "Attacks", "Hits", "Wounds", "Unsaved", "Lost", "Wasted"), rows)


def _combat(combat: Combat) -> Grid:
    fates = {"Attacker": combat.attacker, "Target": combat.target}
    rows = [
        (side, *(percent(each) for each in (it.wins, combat.draws, it.breaks, it.swept) if each is not None))
        for side, it in fates.items()
    ]
    return Grid(("The combat", "Wins", "Draws", "Breaks", "Is swept")[: len(rows[0])], rows)


def _charge(charge: Charge) -> Iterator[Passage]:
    if not any(charge.by_inches):
        yield Verdict(("The attacker cannot charge.",))
        return
    yield Verdict((f'Chance to charge {charge.inches:g}" over open ground: ', percent(charge.chance), "."))
    shortest = max(inches for inches, chance in enumerate(charge.by_inches) if chance > 1 - 1e-9)
    span = range(shortest, len(charge.by_inches))
    yield Grid([f'{inches}"' for inches in span], [[f"{charge.by_inches[inches]:.0%}" for inches in span]], 0)
