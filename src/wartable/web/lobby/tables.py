"""The pages that list, take in, edit and hand out tables."""

import secrets
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
from fastapi import APIRouter, Depends, Request, Response, UploadFile
from fastapi.responses import JSONResponse
from msgspec.structs import replace

from wartable.dice import derive_seed
from wartable.engine.ruleset import Ruleset
from wartable.errors import BadInputError
from wartable.files import checked
from wartable.rulesets.registry import RULESETS, ruleset_named
from wartable.table import bulkheads, fittings
from wartable.table.entries import MOST_ENTRIES
from wartable.table.generator import specimens
from wartable.table.table_file import LARGEST_FILE, faults_of, table_in
from wartable.table.table_writer import piece_entry, table_as_toml
from wartable.table.terrain import LONGEST_EDGE, SHORTEST_EDGE, Table
from wartable.table.tiles import TILES, Tile
from wartable.table.venues import OPEN_GROUND, Venue
from wartable.web.lobby.exchange import Visiting, see
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.library import Library, LibraryHere
from wartable.web.lobby.shelf import slug
from wartable.web.server.pages import download

LAYOUTS = 1_000_000
_CEILINGS = {"yes": True, "no": False}
_SORTS: dict[str, tuple[Ruleset, Venue]] = {ruleset.id: (ruleset, OPEN_GROUND) for ruleset in RULESETS.values()} | {
    mission.venue.name: (ruleset, mission.venue)
    for ruleset in RULESETS.values()
    for mission in ruleset.missions.values()
    if mission.venue is not OPEN_GROUND
}
"""What the editor generates terrain to suit: each ruleset's open ground, and every other venue."""

router = APIRouter(prefix="/tables")


def new_layout() -> int:
    """The number of a table to generate."""
    return secrets.randbelow(LAYOUTS)


def chosen_table(fields: Fields, library: Library, layout: int, mission: str = "") -> Table:
    """The kept table that a form names, or else the one that `--seed` would give for a layout's number.

    It suits a mission: the one given, or else the form's. A Zone Mortalis has the Ceiling that the form asks for.
    """
    ruleset, venue = _ruleset_and_venue(fields, library, mission or fields.text("mission"))
    if key := fields.text("table"):
        table = library.tables.get(key)
    else:
        usual = sizes_of(venue).get(fields.text("size"), venue.sizes[0])
        typed = (fields.number(edge, SHORTEST_EDGE, LONGEST_EDGE) for edge in ("width", "depth"))
        edges = [inches or default for inches, default in zip(typed, usual, strict=True)]
        table = venue.lay_out(derive_seed(layout, "table"), (max(edges), min(edges)), ruleset.terrain)
    ceiling = _CEILINGS.get(fields.text("ceiling")) if venue.may_have_ceiling else None
    return table if ceiling is None else replace(table, ceiling=ceiling)


def sizes_of(venue: Venue) -> dict[str, tuple[float, float]]:
    """The sizes that are offered for a sort of table, by the names that a form gives them."""
    return {f'{width:g}" by {depth:g}"': (width, depth) for width, depth in venue.sizes}


def _ruleset_and_venue(fields: Fields, library: Library, mission: str) -> tuple[Ruleset, Venue]:
    """Those of the sort of table that a form names, or else those of its army and a mission."""
    if sort := fields.text("ruleset"):
        return _SORTS.get(sort) or (ruleset_named(sort), OPEN_GROUND)
    army = fields.text("army") or fields.text("enemy")
    ruleset = library.army(army).ruleset if army else library.ruleset_with(mission) or next(iter(RULESETS))
    chosen = library.mission_menu(ruleset).get(mission)
    return ruleset_named(ruleset), chosen.venue if chosen else OPEN_GROUND


def layout_in(fields: Fields) -> int:
    """The layout that a form names, or a new one."""
    layout = fields.whole("layout", 0, LAYOUTS)
    return new_layout() if layout is None else layout


async def _sent_table(request: Request) -> Table:
    try:
        table = msgspec.json.decode(checked(await request.body(), "The table", LARGEST_FILE), type=Table)
    except msgspec.DecodeError as error:
        raise BadInputError(f"This is not a table: {error}.") from error
    if len(table.terrain) > MOST_ENTRIES:
        raise BadInputError(f"A table may have at most {MOST_ENTRIES} pieces.")
    return table


_SentTable: TypeAlias = Annotated[Table, Depends(_sent_table)]


@router.get("")
def list_tables(visit: Visiting, library: LibraryHere) -> Response:
    """The player's tables."""
    return visit.page("tables", stock=library.tables.stock())


@router.post("")
def take_in(visit: Visiting, library: LibraryHere, file: UploadFile) -> Response:
    """Keep a table file, and open it in the editor."""
    name = file.filename or "The file"
    try:
        table = table_in(file.file.read(), name)
        table = replace(table, name=table.name or Path(name).stem)
        return see(f"/tables/{library.tables.add(table.name, table)}")
    except BadInputError as error:
        return visit.refusal("tables", error, stock=library.tables.stock())


@router.get("/generated")
def generated(visit: Visiting, library: LibraryHere) -> Response:
    """A fresh table, as JSON."""
    return JSONResponse(msgspec.to_builtins(chosen_table(visit.asked, library, new_layout())))


@router.post("/faults")
def faults(table: _SentTable) -> dict[int, str]:
    """What is wrong with each piece of a table that could not be saved, by the piece's index."""
    return dict(faults_of([piece_entry(piece) for piece in table.terrain], table))


@router.get("/edit")
def edit_chosen(visit: Visiting, library: LibraryHere) -> Response:
    """The editor, on the table that a new battle's form has chosen."""
    table = chosen_table(visit.asked, library, layout_in(visit.asked))
    return _editor(visit, table, visit.asked.text("table"))


@router.post("/save")
def save(library: LibraryHere, table: _SentTable, key: str = "") -> Response:
    """Keep a table, in place of the one with a key if that is given. The answer is its key, or a problem."""
    try:
        if key:
            library.tables.put(key, table.name, table)
        return JSONResponse({"key": key or library.tables.add(table.name, table)})
    except BadInputError as error:
        return JSONResponse({"problem": str(error)})


@router.get("/{key}")
def edit(visit: Visiting, library: LibraryHere, key: str) -> Response:
    """The editor, on one of the player's tables."""
    return _editor(visit, library.tables.get(key), key)


@router.get("/{key}/file")
def table_file(library: LibraryHere, key: str) -> Response:
    """A table as a table file."""
    table = library.tables.get(key)
    return download(table_as_toml(table).encode(), f"{slug(table.name) or 'table'}.toml")


@router.post("/{key}/delete")
def delete(library: LibraryHere, key: str) -> Response:
    """Delete a table. Saved games have their own copies."""
    library.tables.remove(key)
    return see("/tables")


def _editor(visit: Visiting, table: Table, key: str) -> Response:
    start = {"key": key, "table": table, "specimens": specimens(seed=1), "fittings": fittings.specimens()}
    start |= {"tiles": {name: Tile(name).walls((0, 0)) for name in TILES}, "door": bulkheads.door((0, 0), (1, 0))}
    sorts = {name: venue for name, (_, venue) in _SORTS.items()}
    suited = next((name for name, venue in sorts.items() if not venue.objection(table)), "")
    return visit.page(
        "table", table=table, start=start, edges=(SHORTEST_EDGE, LONGEST_EDGE), sorts=sorts, suited=suited
    )
