"""The options that `odds` and `matchup` share."""

from typing import Annotated, TypeAlias

import typer

from wartable.cli.output import warn
from wartable.errors import did_you_mean

_ATTACK = "The attack"
_WHAT_IF = "What if"
_MARKERS = "Blasts and templates (hh2, hh3)"
_TITANS = "Titans (hh3)"


def _option(name: str, panel: str, about: str, metavar: str | None = None) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(name, metavar=metavar, help=about, rich_help_panel=panel)
    return option


Range: TypeAlias = Annotated[float, _option("--range", _ATTACK, "Inches to the target.", "N")]
Melee: TypeAlias = Annotated[bool, _option("--melee", _ATTACK, "Close combat: the attacker's blows only.")]
Fight: TypeAlias = Annotated[bool, _option("--fight", _ATTACK, "A whole round of combat: both sides' blows.")]
Charged: TypeAlias = Annotated[bool, _option("--charged", _ATTACK, "The attacker charged. Implies --melee.")]
Moved: TypeAlias = Annotated[bool, _option("--moved", _ATTACK, "The attacker moved; in hh2, at Combat Speed.")]
Weapons: TypeAlias = Annotated[list[str] | None, _option("--weapon", _ATTACK, "Only this. Repeatable.", "NAME")]
Cover: TypeAlias = Annotated[
    str, _option("--cover", _ATTACK, "The target's Cover Save, such as 5+ (hh2, hh3).", "SAVE")
]
InCover: TypeAlias = Annotated[bool, _option("--in-cover", _ATTACK, "The target is in cover (wh40k8).")]
Facing: TypeAlias = Annotated[
    str, _option("--facing", _ATTACK, "The armour that is hit (hh2, hh3).", "front|side|rear")
]
Profile: TypeAlias = Annotated[
    str, _option("--profile", _TITANS, "The Profile aimed at; the Legs if left out.", "NAME")
]
Objective: TypeAlias = Annotated[
    str, _option("--objective", _TITANS, "A Strategic Objective, in place of the second army and unit.", "NAME")
]
AttackerRules: TypeAlias = Annotated[
    list[str] | None, _option("--attacker-rule", _WHAT_IF, "Such as 'Shred' or 'Re-roll hits (1)'. Repeatable.", "RULE")
]
TargetRules: TypeAlias = Annotated[
    list[str] | None,
    _option("--target-rule", _WHAT_IF, "Such as 'Shrouded (5+)' or 'To be hit (-1)'. Repeatable.", "RULE"),
]
Under: TypeAlias = Annotated[int | None, _option("--under", _MARKERS, "Models under each, without scatter.", "N")]
Ranks: TypeAlias = Annotated[int, _option("--ranks", _MARKERS, "The ranks that the target stands in.", "N")]
Spacing: TypeAlias = Annotated[float, _option("--spacing", _MARKERS, "Inches between the target's bases.", "N")]


def warn_of_unknown(added: tuple[str, ...], unapplied: tuple[str, ...], known: list[str]) -> None:
    """Tell of each added rule that has no effect, since it is likely to be misspelt."""
    for rule in added:
        if rule.strip().casefold() in map(str.casefold, unapplied):
            warn(f"the rule '{rule}' is not applied as it is written.{did_you_mean(rule, known)}")
