"""The forms in which a player makes an army of starter units or built-in ones, and alters it."""

from collections.abc import Callable
from http import HTTPStatus
from threading import Lock
from typing import Any

from fastapi import APIRouter, HTTPException, Response
from msgspec.structs import replace

from wartable.armies import limits
from wartable.armies.army import Army
from wartable.errors import BadInputError, unknown
from wartable.rulesets.armies import catalogue, glossary, picked
from wartable.web.lobby import army_edits as edits
from wartable.web.lobby import unit_form
from wartable.web.lobby.exchange import Posted, Visiting, see
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.library import Library, LibraryHere, starter_weapons, starters
from wartable.web.lobby.unit_form import Draft

router = APIRouter(prefix="/armies")
_changing = Lock()


@router.get("/new")
def new_army_form(visit: Visiting) -> Response:
    """A starter's units, to begin an army with."""
    return visit.page("pick_units", key="", army=None, **_starters_to_copy(visit.asked.text("from"), starters()))


@router.post("/new")
def new_army(library: LibraryHere, posted: Posted) -> Response:
    """Keep an army of the units ticked, with its starter's army rules."""
    source, indices = _ticked(posted)
    army = replace(edits.only(source, indices), name=posted.text("name") or "My army")
    return see(f"/armies/{library.armies.add(army.name, army)}")


@router.get("/new/pick")
def new_pick_form(visit: Visiting) -> Response:
    """The built-in units, to begin an army with."""
    return visit.page("pick_built_in", key="", army=None, **_built_in(_ruleset_with_picks(), visit.asked))


@router.post("/new/pick")
def new_army_of_a_pick(library: LibraryHere, posted: Posted) -> Response:
    """Keep an army of one built-in unit."""
    army = _picked(_ruleset_with_picks(), posted)
    army = replace(army, name=posted.text("name") or army.units[0].name, faction=army.units[0].faction)
    return see(f"/armies/{library.armies.add(army.name, army)}")


@router.get("/{key}/pick")
def pick_form(visit: Visiting, library: LibraryHere, key: str) -> Response:
    """The built-in units, to add to an army."""
    army = library.armies.get(key)
    shown = _built_in(army.ruleset, visit.asked)
    return visit.page("pick_built_in", key=key, army=army, edition=edits.edition(army), **shown)


@router.post("/{key}/pick")
def add_pick(library: LibraryHere, posted: Posted, key: str) -> Response:
    """Add a built-in unit."""
    before = _change(library, key, posted, lambda army: edits.with_copies(army, _picked(army.ruleset, posted), [0]))
    return see(f"/armies/{key}", f"unit-{len(before.units)}")


@router.get("/{key}/units")
def add_units_form(visit: Visiting, library: LibraryHere, key: str) -> Response:
    """A starter's units, to add to an army."""
    army = library.armies.get(key)
    offered = {name: starter for name, starter in starters().items() if starter.ruleset == army.ruleset}
    alike = max(offered, key=lambda name: (len({*offered[name].rules} & {*army.rules}), len(offered[name].units)))
    shown = _starters_to_copy(visit.asked.text("from") or alike, offered)
    return visit.page("pick_units", key=key, army=army, edition=edits.edition(army), **shown)


@router.post("/{key}/units")
def add_units(library: LibraryHere, posted: Posted, key: str) -> Response:
    """Add the units ticked."""
    before = _change(library, key, posted, lambda army: edits.with_copies(army, *_ticked(posted)))
    return see(f"/armies/{key}", f"unit-{len(before.units)}")


@router.get("/{key}/details")
def details_form(visit: Visiting, library: LibraryHere, key: str) -> Response:
    """The form for what belongs to an army as a whole."""
    army = library.armies.get(key)
    return visit.page("army_details", key=key, army=army, edition=edits.edition(army), glossary=glossary(army.ruleset))


@router.post("/{key}/details")
def save_details(library: LibraryHere, posted: Posted, key: str) -> Response:
    """Change an army's name, allegiance, limits and rules."""

    def change(army: Army) -> Army:
        return replace(
            army,
            name=posted.text("name") or army.name,
            allegiance=posted.text("allegiance"),
            faction=posted.text("faction"),
            points_limit=posted.whole("points limit", 0, limits.MOST_POINTS_FOR_A_UNIT) or 0,
            reinforcement_points=posted.whole("reinforcement points", 0, limits.MOST_POINTS_FOR_A_UNIT) or 0,
            command_points_spent=posted.whole("command points spent", -limits.MOST_RATING, limits.MOST_RATING) or 0,
            rules=posted.texts("rule"),
        )

    _change(library, key, posted, change)
    return see(f"/armies/{key}")


@router.get("/{key}/units/{index}")
def edit_unit_form(visit: Visiting, library: LibraryHere, key: str, index: int) -> Response:
    """A unit's form."""
    army = library.armies.get(key)
    draft = Draft.of(army, _unit_index(army, index))
    return visit.page("unit", draft=draft, edition=edits.edition(army), **_unit_context(key, army, index))


@router.post("/{key}/units/{index}")
def edit_unit(visit: Visiting, library: LibraryHere, posted: Posted, key: str, index: int) -> Response:
    """Save a unit, or show its form again: with a model more or fewer, or with what is wrong."""
    army = library.armies.get(key)
    draft = Draft.typed(posted, len(army.units))
    context = _unit_context(key, army, _unit_index(army, index)) | {"edition": posted.text("edition")}
    if (changed := draft.with_models_as_asked(posted)) is not None:
        return visit.page("unit", draft=changed, **context)

    def change(army: Army) -> Army:
        army = edits.with_unit(army, index, draft.unit, draft.profiles(), starter_weapons(army.ruleset))
        unit_form.check_unit(army, index)
        return edits.in_order(army)

    try:
        _change(library, key, posted, change)
    except BadInputError as error:
        return visit.refusal("unit", error, draft=draft, **context)
    return see(f"/armies/{key}", f"unit-{index}")


@router.post("/{key}/units/{index}/copy")
def copy_unit(library: LibraryHere, posted: Posted, key: str, index: int) -> Response:
    """Add a unit's twin at the end of its army."""
    before = _change(library, key, posted, lambda army: edits.with_copies(army, army, [_unit_index(army, index)]))
    return see(f"/armies/{key}", f"unit-{len(before.units)}")


@router.post("/{key}/units/{index}/delete")
def delete_unit(library: LibraryHere, posted: Posted, key: str, index: int) -> Response:
    """Take a unit out of its army."""
    _change(library, key, posted, lambda army: edits.without_unit(army, _unit_index(army, index)))
    return see(f"/armies/{key}", f"unit-{max(index - 1, 0)}")


def _change(library: Library, key: str, posted: Fields, change: Callable[[Army], Army]) -> Army:
    """Change an army that is still as a form showed it, and give it as it was."""
    with _changing:
        army = library.armies.get(key)
        if posted.text("edition") != edits.edition(army):
            raise BadInputError(f"{army.name} has changed since this page was opened. Open the army again.")
        library.armies.put(key, army.name, change(army))
    return army


def _unit_index(army: Army, index: int) -> int:
    if index not in range(len(army.units)):
        raise HTTPException(HTTPStatus.NOT_FOUND, f"{army.name} has no such unit. It may have been removed.")
    return index


def _unit_context(key: str, army: Army, index: int) -> dict[str, Any]:
    return {
        "key": key,
        "army": army,
        "index": index,
        "form": unit_form,
        "glossary": glossary(army.ruleset),
        "armoury": edits.merged(starter_weapons(army.ruleset), army.weapons),
    }


def _starters_to_copy(chosen: str, offered: dict[str, Army]) -> dict[str, Any]:
    """The starters to choose among, and the one whose units are shown: to begin with, the first ruleset's largest."""
    first = next(iter(offered.values())).ruleset
    usual = max(offered, key=lambda name: (offered[name].ruleset == first, offered[name].points))
    source = chosen if chosen in offered else usual
    return {"offered": offered, "source": source}


def _ruleset_with_picks() -> str:
    return next(army.ruleset for army in starters().values() if catalogue(army.ruleset).units)


def _built_in(ruleset: str, asked: Fields) -> dict[str, Any]:
    """A ruleset's built-in units, and the one whose options are shown: the first, until another is chosen."""
    units = catalogue(ruleset).units
    entry = catalogue(ruleset).entry(asked.text("unit") or next((each.name for each in units), ""))
    return {"offered": units, "entry": entry}


def _picked(ruleset: str, posted: Fields) -> Army:
    options = posted.under("option")
    return picked(ruleset, posted.text("unit"), {key: options.text(key) for key in options})


def _ticked(posted: Fields) -> tuple[Army, list[int]]:
    if (source := starters().get(posted.text("from"))) is None:
        raise unknown("starter army", posted.text("from"), starters())
    if not (indices := [index for index in range(len(source.units)) if str(index) in posted.texts("unit")]):
        raise BadInputError("No unit is ticked. Go back, and tick the units to copy.")
    return source, indices
