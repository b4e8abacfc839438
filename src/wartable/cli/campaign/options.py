"""The arguments that the campaign commands share, and matching names as people type them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from wartable.armies.unit_names import best_fits
from wartable.errors import BadInputError, unknown
from wartable.typography import trimmed

if TYPE_CHECKING:
    from wartable.campaigns.questions import Option

CampaignArgument: TypeAlias = Annotated[
    str, typer.Argument(metavar="CAMPAIGN", help="Its id, or enough of its name.", show_default=False)
]
NumberArgument: TypeAlias = Annotated[
    int, typer.Argument(metavar="NUMBER", help="The question's, as `show` gives it.", show_default=False)
]
KindArgument: TypeAlias = Annotated[
    str, typer.Argument(metavar="KIND", help="See `wartable campaign kinds`.", show_default=False)
]
AsOption: TypeAlias = Annotated[
    str | None, typer.Option("--as", metavar="SECRET", help="Be a commander: give your link, or the end of it.")
]
PointsOption: TypeAlias = Annotated[int | None, typer.Option("--points", metavar="N", help="Each army's limit.")]
FileOption: TypeAlias = Annotated[
    Path | None, typer.Option("--file", metavar="FILE", help="Your own tree, matrix or map. See `campaign file`.")
]
ArmiesOption: TypeAlias = Annotated[
    list[str] | None, typer.Option("--army", metavar="WHO=ARMY", help="A commander's list. May be repeated.")
]


def is_correction(context: typer.Context) -> bool:
    """Whether a command is given under `correct`."""
    return context.parent is not None and context.parent.info_name == "correct"


def meant(typed: str, names: Sequence[str], what: str) -> int:
    """The index of the one name that fits what was typed."""
    fits = best_fits(typed, names)
    if not names:
        raise BadInputError(f"There is no {what} to choose here, so leave '{typed}' out.")
    if not fits:
        raise unknown(what, typed, names)
    if len(fits) > 1:
        raise BadInputError(f"'{typed}' could be any of: {', '.join(names[each] for each in fits)}. Name one.")
    return fits[0]


def option_meant(typed: str, options: Sequence["Option"], what: str = "option") -> str:
    """The id of the option that has that id, or else whose name fits."""
    if any(typed == each.id for each in options) and not typed.isdigit():
        return typed
    return options[meant(typed, [each.name for each in options], what)].id


def assigned(
    typed: Sequence[str] | None, commanders: Sequence[str], flag: str, default: str = ""
) -> Iterator[tuple[int, str]]:
    """The index of the commander and the value in each WHO=VALUE."""
    for each in typed or ():
        who, _, value = each.partition("=")
        if not (value := value.strip() or default):
            raise BadInputError(f"{flag} takes a commander's name, an equals sign and a value, not '{each}'.")
        yield meant(who, commanders, "commander"), value


def name_from(typed: str) -> str:
    """A new name, without stray spaces or any byte that the terminal's encoding has no letter for."""
    return trimmed(typed.encode(errors="replace").decode())
