"""A battle as one page, which replays it in a browser and needs nothing else."""

from collections.abc import Sequence

import msgspec

from wartable.engine.events import Event
from wartable.engine.narration.narrator import narrate
from wartable.engine.narration.summary import summarise
from wartable.engine.retelling import muster_of
from wartable.engine.setup import Setup
from wartable.web.assets import inlined_modules, inlined_styles
from wartable.web.scenes import cards_of, scenes_of
from wartable.web.templating import templates

_FOLDERS = ("common", "table", "story", "replay")


def replay_page(setup: Setup, events: Sequence[Event]) -> str:
    """The page's HTML. `static/replay/types.d.ts` describes the battle that is embedded in it."""
    muster = muster_of(events)
    battle = {
        "table": setup.table,
        "cards": cards_of(setup, muster),
        "scenes": list(scenes_of(setup, events, narrate(setup, events))),
    }
    return templates.get_template("replay.html").render(
        mission=muster.mission,
        summary=summarise(setup, events),
        battle=msgspec.to_builtins(battle),
        modules=inlined_modules(*_FOLDERS),
        styles=inlined_styles(*_FOLDERS),
    )
