"""A campaign as it is stored. Add fields with defaults, and change none."""

from datetime import datetime

from msgspec import Struct

from wartable.campaigns.answers import Answer
from wartable.campaigns.charter import Charter

VERSION = 1
"""Of the stored format. Raise it for a change that an older wartable would misread or refuse as damaged."""


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An answer to the question with some key. It replaces any earlier one."""

    key: str
    answer: Answer | None
    """None strikes the earlier one out."""
    by: int
    at: datetime
    prompt: str
    """The question, by which the entry is known if a correction means that it is no longer asked."""


class Campaign(Struct, frozen=True, forbid_unknown_fields=True):
    """A charter, and a journal that is only ever added to."""

    charter: Charter
    journal: tuple[Entry, ...] = ()

    def standing_entries(self) -> dict[str, Entry]:
        """The latest answer under each key, unless it is struck out."""
        latest = {entry.key: entry for entry in self.journal}
        return {key: entry for key, entry in latest.items() if entry.answer is not None}
