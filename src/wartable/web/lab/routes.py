"""The pages that start runs, follow them and report on them."""

import secrets
from itertools import islice
from typing import Annotated, Any, TypeAlias

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from markupsafe import Markup

from wartable.bots.registry import BOTS
from wartable.errors import BadInputError, unknown
from wartable.lab.batch import Batch
from wartable.lab.release import release
from wartable.lab.report.titles import run_title
from wartable.rulesets.registry import ruleset_named
from wartable.web.lab.bench import Bench, Kept
from wartable.web.lab.errands import Download, Errands
from wartable.web.lobby.exchange import Posted, Visiting, see
from wartable.web.lobby.fields import Fields
from wartable.web.lobby.library import Library, LibraryHere
from wartable.web.lobby.review import review
from wartable.web.lobby.shelf import slug
from wartable.web.lobby.start import LARGEST_SEED, army_keys, matched_keys
from wartable.web.server.limits import MOST_BATTLES_IN_A_RUN
from wartable.web.server.pages import download, replay_html

USUAL_GAMES = 100
USUAL_BOT = "greedy"
_BOT_FIELDS = "bot", "enemy bot"
_NEW_SEEDS = 10**6
_BATTLES_LISTED = 200

router = APIRouter(prefix="/lab")


async def _bench(request: Request) -> Bench:
    bench: Bench = request.app.state.bench
    return bench


async def _errands(request: Request) -> Errands:
    errands: Errands = request.app.state.errands
    return errands


BenchHere: TypeAlias = Annotated[Bench, Depends(_bench)]
ErrandsHere: TypeAlias = Annotated[Errands, Depends(_errands)]


def _kept(bench: BenchHere, key: str) -> Kept:
    return bench.get(key)


Named: TypeAlias = Annotated[Kept, Depends(_kept)]


@router.get("")
def lab(visit: Visiting, library: LibraryHere, bench: BenchHere) -> Response:
    """The form, filled in as its address says, and the earlier runs."""
    return visit.page("lab", **_form(visit.asked, library, bench))


@router.post("")
def start(visit: Visiting, library: LibraryHere, bench: BenchHere, posted: Posted) -> Response:
    """Start a run, and go to its page."""
    try:
        keys = army_keys(posted, library)
        key = bench.start(_batch(posted, keys, library), list(keys), _games(posted) or USUAL_GAMES)
    except BadInputError as error:
        return visit.refusal("lab", error, **_form(posted, library, bench))
    return see(f"/lab/{key}")


@router.get("/{key}")
async def show(visit: Visiting, errands: ErrandsHere, kept: Named) -> Response:
    """A run's progress while it is being played, and its report once it is not."""
    report, battles = b"", []
    if kept.run.played and not kept.sitting:
        report = await errands.read(kept.run, "body")
        battles = await run_in_threadpool(lambda: list(islice(kept.run.results(0), _BATTLES_LISTED)))
    return visit.page("run", report=Markup(report.decode()), battles=battles, **_about(kept))


@router.get("/{key}/progress")
def progress(visit: Visiting, kept: Named) -> Response:
    """The part of that page that changes as battles are played."""
    return visit.page("run_progress", **_about(kept))


@router.get("/{key}/watch")
async def watch(visit: Visiting, errands: ErrandsHere, kept: Named) -> Response:
    """One of its battles, fought again."""
    run = kept.run
    if not run.played:
        raise BadInputError("The run has played no battle yet.")
    batch, number = visit.asked.whole("batch", 0, len(run.batches) - 1), visit.asked.whole("number", 0, run.played - 1)
    return replay_html(await errands.replay(run, batch or 0, number or 0))


@router.get("/{key}/download/{wanted}")
async def hand_out(errands: ErrandsHere, kept: Named, wanted: Download) -> Response:
    """The report as a file, or the rows for a spreadsheet."""
    return download(await errands.read(kept.run, wanted), f"{slug(run_title(kept.run.saved)) or 'run'}-{wanted}")


@router.post("/{key}/stop")
def stop(bench: BenchHere, key: str) -> Response:
    """Stop a run, keeping what has been played."""
    bench.stop(key)
    return see(f"/lab/{key}")


@router.post("/{key}/resume")
def resume(bench: BenchHere, posted: Posted, key: str) -> Response:
    """Play a run on to its goal, or to a new one."""
    bench.resume(key, _games(posted))
    return see(f"/lab/{key}")


@router.post("/{key}/delete")
def delete(bench: BenchHere, key: str) -> Response:
    """Delete a run."""
    bench.delete(key)
    return see("/lab")


def _games(fields: Fields) -> int | None:
    return fields.whole("battles", 1, MOST_BATTLES_IN_A_RUN)


def _batch(fields: Fields, keys: tuple[str, str], library: Library) -> Batch:
    bots = tuple(fields.text(name) or USUAL_BOT for name in _BOT_FIELDS)
    for bot in bots:
        if bot not in BOTS:
            raise unknown("bot", bot, BOTS)
    seed = fields.whole("seed", 0, LARGEST_SEED)
    batch = Batch(
        armies=tuple(map(library.playable_army, keys)),
        bots=bots,
        seed=secrets.randbelow(_NEW_SEEDS) if seed is None else seed,
        mission=library.mission(fields.text("mission")) or None,
        table=library.tables.get(fields.text("table")) if "table" in fields else None,
        ceiling=False if "no ceiling" in fields else None,
        battlezone=fields.text("battlezone") or None,
    )
    batch.unapplied()  # refuses what cannot be played
    return batch


def _about(kept: Kept) -> dict[str, Any]:
    saved = kept.run.saved
    return {
        "kept": kept,
        "title": run_title(saved),
        "most": MOST_BATTLES_IN_A_RUN,
        "is_old": saved.release != release(),
    }


def _form(fields: Fields, library: Library, bench: Bench) -> dict[str, Any]:
    keys = matched_keys(fields, library)
    armies = [library.army(key) for key in keys]
    ruleset = ruleset_named(armies[0].ruleset)
    return {
        "chosen": fields,
        "menu": library.army_menu(),
        "sides": [(key, review(army)) for key, army in zip(keys, armies, strict=True)],
        "missions": {key: each for key, each in library.mission_menu(ruleset.id).items() if each.players == len(keys)},
        "battlezones": ruleset.battlezones,
        "tables": library.tables.stock().sound,
        "bots": BOTS,
        "bot_fields": _BOT_FIELDS,
        "usual": {"battles": USUAL_GAMES, "bot": USUAL_BOT},
        "limits": {"seed": LARGEST_SEED, "battles": MOST_BATTLES_IN_A_RUN},
        "runs": bench.stock(),
        "title_of": run_title,
    }
