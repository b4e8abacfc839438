"""The odds of an attack, laid out for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from wartable.cli.output import safe, stdout
from wartable.odds.answer import Charge, Combat, Funnel, Losses, Odds, at_least, likely, mean, percent
from wartable.odds.question import Question

_BAR_WIDTH = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"
_STEPS = ("attacks", "hits", "wounds", "unsaved", "wounds_lost", "wasted")


def odds_sheet(odds: Odds, question: Question) -> Group:
    """The answer first, then how it came about, then what it leaves out."""
    title = Text.assemble(safe(odds.attacker, "bold"), " against ", safe(odds.target, "bold"), safe(f": {question}"))
    return Group(title, *(Padding(part, (1, 0, 0, 0), expand=False) for part in _parts(odds, question)))


def remarks(heading: str, lines: Iterable[str]) -> Iterator[Group]:
    """Some lines under a heading; nothing if there are none."""
    if listed := [Padding(safe(line), (0, 0, 0, 2), expand=False) for line in lines]:
        yield Group(Text(heading, "bold"), *listed)


def _parts(odds: Odds, question: Question) -> Iterator[RenderableType]:
    if odds.combat:
        yield _combat(odds.combat)
    yield from _losses("The target" if odds.own_losses else "On average it", odds)
    if odds.own_losses and odds.combat:
        yield from _losses("The attacker", odds.own_losses)
    elif odds.own_losses:
        any_lost = percent(1 - odds.own_losses.wounds_lost[0])
        yield Text(f"To its own weapons the attacker loses {_summary(odds.own_losses)}. Chance of any: {any_lost}.")
    if odds.rolls:
        rows = [
            (each.weapon, f"{each.models} x {each.attacks}", each.to_hit, each.to_wound, each.saves)
            for each in odds.rolls
        ]
        yield _table(("Weapon", "Attacks", "To hit", "To wound", "Saves"), rows, numbers_from=5)
        yield _funnel(odds.funnel, "If none is slain first" if question.fight else "In this order")
    else:
        yield Text("The attacker has no weapon that it can use.", "yellow")
    if odds.charge:
        yield _charge(odds.charge)
    influences = (f"{it.wounds:+.2f}  {it.rule}{'' if it.of_attacker else ' (target)'}" for it in odds.influences)
    yield from remarks("What each rule adds to the Wounds lost", influences)
    yield from remarks("No effect here", (f"{each.name}: {each.why}" for each in odds.reasons))
    yield from remarks("Not applied", odds.unapplied)
    yield from remarks("Taken to be so", odds.assumptions)
    yield from remarks("Approximate", odds.approximations)


def _summary(losses: Losses) -> str:
    models, wounds = mean(losses.slain), mean(losses.wounds_lost)
    return f"{models:.2f} models{'' if abs(models - wounds) < 1e-9 else f' and {wounds:.2f} Wounds'}"


def _losses(who: str, losses: Losses) -> Iterator[RenderableType]:
    models, wounds = len(losses.slain) - 1, len(losses.wounds_lost) - 1
    figures = [f"{mean(losses.slain):.2f} of {models} models"] * (models > 1 or wounds == 1)
    figures += [f"{mean(losses.wounds_lost):.2f} of {wounds} Wounds"] * (wounds > models)
    yield Text.assemble(
        f"{who} loses ",
        (" and ".join(figures), "bold"),
        ". Chance to be destroyed: ",
        (percent(losses.destroyed), "bold"),
        ".",
    )
    if models > 1 or wounds == 1:
        yield _chart("Slain", losses.slain)
    if wounds > models:
        yield _chart("Wounds lost", losses.wounds_lost)
    if len(losses.models) > 1:
        rows = [(name, str(count), f"{slain:.2f}") for name, count, slain in losses.models]
        yield _table(("Wounds go first to", "Models", "Slain"), rows)


def _chart(heading: str, distribution: Sequence[float]) -> Table:
    tails = at_least(distribution)
    rows = [(str(k), percent(distribution[k]), percent(tails[k]), _bar(tails[k])) for k in likely(distribution)]
    table = _table((heading, "Exactly", "At least", ""), rows, numbers_from=0)
    table.columns[-1].justify, table.columns[-1].style, table.columns[-1].no_wrap = "left", "cyan", True
    return table


def _bar(share: float) -> str:
    whole, eighths = divmod(round(share * _BAR_WIDTH * 8), 8)
    return "#" * whole if stdout.options.ascii_only else "█" * whole + _EIGHTHS[eighths].strip()


def _funnel(volleys: Sequence[Funnel], heading: str) -> Table:
    rows = [(volley.name, *(f"{getattr(volley, step):.2f}" for step in _STEPS)) for volley in volleys]
    if len(volleys) > 1:
        rows.append(("In all", *(f"{sum(getattr(volley, step) for volley in volleys):.2f}" for step in _STEPS)))
    return _table((heading if len(volleys) > 1 else "", "Attacks", "Hits", "Wounds", "Unsaved", "Lost", "Wasted"), rows)


def _combat(combat: Combat) -> Table:
    fates = {"Attacker": combat.attacker, "Target": combat.target}
    rows = [(side, *map(percent, (it.wins, combat.draws, it.breaks, it.swept))) for side, it in fates.items()]
    return _table(("The combat", "Wins", "Draws", "Breaks", "Is swept"), rows)


def _charge(charge: Charge) -> RenderableType:
    if not any(charge.by_inches):
        return Text("The attacker cannot charge.")
    shortest = max(inches for inches, chance in enumerate(charge.by_inches) if chance > 1 - 1e-9)
    span = range(shortest, len(charge.by_inches))
    table = _table(
        [f'{inches}"' for inches in span], [[f"{charge.by_inches[inches]:.0%}" for inches in span]], numbers_from=0
    )
    return Group(Text(f'Chance of a {charge.inches:g}" charge over open ground: {percent(charge.chance)}'), table)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], numbers_from: int = 1) -> Table:
    table = Table(box=None, pad_edge=False)
    for number, heading in enumerate(headings):
        table.add_column(heading, justify="right" if number >= numbers_from else "left")
    for row in rows:
        table.add_row(*map(safe, row))
    return table
