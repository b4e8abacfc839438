"""The front page, and the form that sets up a battle."""

import secrets
from typing import Any

from fastapi import APIRouter, Response

from wartable.armies.army import Army
from wartable.bots.registry import BOTS
from wartable.errors import BadInputError, unknown
from wartable.rulesets.armies import title_of
from wartable.rulesets.registry import RULESETS, ruleset_named, set_up
from wartable.rulesets.rivals import usual_starters
from wartable.store.saved import Listing, Participant
from wartable.web.lobby.exchange import Posted, Visiting, see
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.games import described
from wartable.web.lobby.library import Library, LibraryHere, rival_of, starters
from wartable.web.lobby.review import review
from wartable.web.lobby.seats import LINE_UPS, line_up_in, seat_field, seated_keys, seated_players
from wartable.web.lobby.tables import chosen_table, layout_in, sizes_of
from wartable.web.server.dependencies import GamesHere
from wartable.web.server.games import LONGEST_NAME, Games

BOT, ONE_SCREEN = "bot", "screen"
OPPONENTS = BOT, ONE_SCREEN, "friend"
DEFAULT_OPPONENT = "planner"
LARGEST_SEED = 2**53 - 1
_GAMES_ON_THE_FRONT_PAGE = 3

router = APIRouter()


@router.get("/")
def front_page(visit: Visiting, library: LibraryHere, games: GamesHere) -> Response:
    """A first battle with a starter army of one ruleset, and the games that are under way."""
    layout, ruleset = layout_in(visit.asked), ruleset_named(visit.asked.text("ruleset") or next(iter(RULESETS))).id
    unfinished = [each for each in games.listed() if isinstance(each, Listing) and not each.progress.outcome]
    return visit.page(
        "home",
        ruleset=ruleset,
        titles={each: title_of(each) for each in RULESETS},
        factions=_factions(ruleset),
        layout=layout,
        table=chosen_table(visit.asked, library, layout),
        games=[described(listing, games) for listing in unfinished[:_GAMES_ON_THE_FRONT_PAGE]],
    )


@router.get("/new")
def battle_form(visit: Visiting, library: LibraryHere) -> Response:
    """The form, filled in as its address says."""
    return visit.page("new", **_form(visit.asked, library))


@router.post("/new")
def start_battle(visit: Visiting, library: LibraryHere, games: GamesHere, posted: Posted) -> Response:
    """Start a battle, and go to the table; or, if several people each have a seat, to the links."""
    try:
        game = _create(posted, library, games)
    except BadInputError as error:
        return visit.refusal("new", error, **_form(posted, library))
    first, *others = games.links(game)
    return see(f"/games/{game}/links" if len(others) > 1 else first.path)


def _factions(ruleset: str) -> dict[str, dict[str, Army]]:
    """A ruleset's starters, smallest first, under their own name or else under the faction that their keys name."""
    sizes: dict[str, dict[str, Army]] = {}
    for key, army in sorted(starters().items(), key=lambda starter: round(starter[1].points, -2)):
        if army.ruleset == ruleset:
            sizes.setdefault(key.rstrip("-0123456789"), {})[key] = army

    def heading(faction: str) -> str:
        name, *others = {army.name for army in sizes[faction].values()}
        return faction.replace("-", " ").title() if others else name

    return {heading(faction): armies for faction, armies in sizes.items()}


def _create(fields: Fields, library: Library, games: Games) -> str:
    seed = fields.whole("seed", 0, LARGEST_SEED)
    line_up = line_up_in(fields)
    keys = seated_keys(fields, library, line_up) if line_up.is_a_crowd else army_keys(fields, library)
    armies = [library.playable_army(key) for key in keys]
    dice = secrets.randbelow(LARGEST_SEED) if seed is None else seed
    mission = fields.text("mission") or ruleset_named(armies[0].ruleset).roll_for_mission(
        dice, line_up.sides_of(armies)
    )
    setup = set_up(
        armies,
        teams=line_up.teams,
        seed=dice,
        mission=library.mission(mission),
        battlezone=fields.text("battlezone") or None,
        table=chosen_table(fields, library, layout_in(fields), mission),
    )
    players = seated_players(fields, line_up, DEFAULT_OPPONENT) if line_up.is_a_crowd else _players(fields)
    one_screen = "one screen" in fields if line_up.is_a_crowd else fields.text("opponent") == ONE_SCREEN
    return games.create(
        setup, players, one_screen=one_screen, own_dice="own dice" in fields, keep_seed=seed is not None
    )


def army_keys(fields: Fields, library: Library) -> tuple[str, str]:
    """The player's army and the enemy. Either that is not chosen is the mission's starter, or the other's match."""
    army, enemy = fields.text("army"), fields.text("enemy")
    ruleset = library.ruleset_with(fields.text("mission"))
    if ruleset and (own := library.mission_menu(ruleset)[fields.text("mission")].starters):
        army = army or next(key for key in own if key != enemy)
        return army, enemy or next(key for key in reversed(own) if key != army)
    army = army or (rival_of(library.army(enemy)) if enemy else _first_starter(ruleset))
    return army, enemy or rival_of(library.army(army))


def _first_starter(ruleset: str | None) -> str:
    return next(iter(usual_starters(ruleset) if ruleset else starters()))


def matched_keys(fields: Fields, library: Library) -> tuple[str, str]:
    """The armies that a form shows. When the player's is changed for one of another ruleset, so is the enemy."""
    army, enemy = army_keys(fields, library)
    own = library.army(army)
    return army, enemy if library.army(enemy).ruleset == own.ruleset else rival_of(own)


def _players(fields: Fields) -> tuple[Participant, Participant]:
    opponent, bot = fields.text("opponent") or BOT, fields.text("bot") or DEFAULT_OPPONENT
    if opponent not in OPPONENTS:
        raise unknown("opponent", opponent, OPPONENTS)
    names = fields.text("name") or "Player 1", fields.text("enemy name") or "Player 2"
    return Participant(names[0]), Participant(bot, bot=True) if opponent == BOT else Participant(names[1])


def _form(fields: Fields, library: Library) -> dict[str, Any]:
    line_up, layout = line_up_in(fields), layout_in(fields)
    keys = seated_keys(fields, library, line_up, mend=True) if line_up.is_a_crowd else matched_keys(fields, library)
    armies = [library.army(key) for key in keys]
    ruleset = ruleset_named(armies[0].ruleset)
    missions = line_up.missions(ruleset.id, library)
    mission = fields.text("mission") if fields.text("mission") in missions else None
    sides = [
        (key, review(army, mission and missions[mission].army_terms)) for key, army in zip(keys, armies, strict=True)
    ]
    armies = line_up.sides_of(armies)
    likely = missions.get(mission or ruleset.roll_for_mission(layout, armies)) or next(iter(missions.values()))
    table = chosen_table(fields, library, layout, mission or likely.id)
    objection = likely.venue.objection(table)
    return {
        "chosen": fields,
        "menu": library.army_menu(),
        "sides": sides,
        "line_ups": LINE_UPS,
        "line_up": line_up,
        "seat_field": seat_field,
        "seated": seated_players(fields, line_up, DEFAULT_OPPONENT),
        "missions": missions,
        "battlezones": ruleset.battlezones,
        "misfit": missions[mission].misfit(armies) if mission and not any(each.fault for _, each in sides) else "",
        "made_for_it": mission
        and not line_up.is_a_crowd
        and missions[mission].starters
        and set(missions[mission].starters) != set(keys),
        "bots": sorted(BOTS, key=lambda name: name != DEFAULT_OPPONENT),
        "tables": library.tables.stock().sound,
        "layout": layout,
        "table": table,
        "venue": likely.venue,
        "sizes": sizes_of(likely.venue),
        "unsuitable": objection and f"{likely.name if mission else 'The mission that is rolled for'} {objection}",
        "limits": {"seed": LARGEST_SEED, "name": LONGEST_NAME},
    }
