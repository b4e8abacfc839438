"""The odds page, which anyone may use, and the matchup page, which is the owner's."""

from collections.abc import Iterable
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Response

from wartable.armies.army import Army
from wartable.errors import BadInputError
from wartable.odds import wording
from wartable.odds.matchup import Matchup
from wartable.odds.question import FACINGS
from wartable.rulesets.armies import glossary
from wartable.rulesets.odds import attack_odds, calculator_of, matchup
from wartable.web.lobby import unit_form
from wartable.web.lobby.exchange import Visiting
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.library import Library, LibraryHere, rival_of, starter_weapons, starters
from wartable.web.lobby.start import matched_keys
from wartable.web.odds.circumstances import ATTACKS, filled_in, question_in
from wartable.web.odds.corners import TYPED, Corner
from wartable.web.server.dependencies import IsOwner, demand_owner
from wartable.web.server.pages import download

router = APIRouter()


@router.get("/odds")
def odds_page(visit: Visiting, library: LibraryHere, is_owner: IsOwner) -> Response:
    """A guest chooses from the starters, or types. A question that cannot be answered keeps its form."""
    menu = library.army_menu() if is_owner else {"Starter armies": starters()}
    armies = {key: army for shelf in menu.values() for key, army in shelf.items()}
    attacker = Corner.asked("attacker", visit.asked, armies, next(iter(starters())))
    corners = attacker, Corner.asked("target", visit.asked, armies, rival_of(attacker.army))
    context = _form(attacker.army) | {
        "menu": menu,
        "corners": corners,
        "typed": TYPED,
        "address": _address(corners, visit.asked),
        "shared": _address((corner.portable() for corner in corners), visit.asked),
    }
    try:
        question = question_in(visit.asked, calculator_of(attacker.army.ruleset).options)
        odds = attack_odds(*corners[0].fielded(), *corners[1].fielded(), question)
    except BadInputError as error:
        return visit.page("odds", problem=str(error), **context)
    return visit.page("odds", odds=odds, question=question, passages=list(wording.passages(odds)), **context)


@router.get("/matchup", dependencies=[Depends(demand_owner)])
def matchup_page(visit: Visiting, library: LibraryHere) -> Response:
    """Two armies' heat maps."""
    keys = matched_keys(visit.asked, library)
    query = urlencode([*zip(("army", "enemy"), keys, strict=True), *filled_in(visit.asked)])
    swapped = urlencode([*zip(("enemy", "army"), keys, strict=True), *filled_in(visit.asked)])
    context = _form(library.army(keys[0])) | {"menu": library.army_menu(), "keys": keys, "query": query}
    try:
        return visit.page("matchup", matchup=_matchup(library, visit.asked), swapped=swapped, **context)
    except BadInputError as error:
        return visit.page("matchup", problem=str(error), swapped=swapped, **context)


@router.get("/matchup.csv", dependencies=[Depends(demand_owner)])
def matchup_file(visit: Visiting, library: LibraryHere) -> Response:
    """The same, for a spreadsheet."""
    return download(_matchup(library, visit.asked).as_csv_file(), "matchup.csv")


def _matchup(library: Library, asked: Fields) -> Matchup:
    army, enemy = map(library.playable_army, matched_keys(asked, library))
    return matchup(army, enemy, question_in(asked, calculator_of(army.ruleset).options))


def _form(army: Army) -> dict[str, object]:
    words = {"glossary": glossary(army.ruleset), "armoury": starter_weapons(army.ruleset)}
    ruleset = {"ruleset": army.ruleset, "calculator": calculator_of(army.ruleset)}
    return words | ruleset | {"form": unit_form, "attacks": ATTACKS, "facings": FACINGS}


def _address(corners: Iterable[Corner], asked: Fields) -> str:
    return f"/odds?{urlencode([*(field for corner in corners for field in corner.fields()), *filled_in(asked)])}"
