"""Reading a player's own mission, for whichever ruleset its file names."""

from pathlib import Path

from wartable.engine.missions.own.reader import heading_of
from wartable.engine.setup import OwnMission
from wartable.errors import naming
from wartable.file_kinds import FileKind, check_format, check_kind
from wartable.files import MEGABYTE, as_text, as_toml, checked, read_bytes
from wartable.rulesets.registry import RULESETS


def read_mission(path: str | Path) -> OwnMission:
    """The mission that a file describes. It can be given wherever a mission's id can."""
    return mission_in(read_bytes(Path(path), MEGABYTE), str(path))


def mission_in(content: bytes, source: str) -> OwnMission:
    """The mission in the content of a mission file, which has been found to be playable."""
    with naming(source):
        check_format(content, FileKind.MISSION)
    text = as_text(checked(content, source, MEGABYTE), source)
    document = as_toml(text, source)
    with naming(source):
        check_kind(document, FileKind.MISSION)
        own = OwnMission(heading_of(document).choice("ruleset", RULESETS), text)
    RULESETS[own.ruleset].kit.mission(own, source)
    return own
