"""The database, as a command opens it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from wartable.cli.output import warn
from wartable.files import home_folder
from wartable.store.database import Database


@contextmanager
def opened_database() -> Iterator[Database]:
    """The user's own, with a warning if it has had to be rebuilt."""
    with closing(Database(home_folder())) as database:
        if database.damaged_copy:
            warn(
                f"{database.path} was cut off or damaged. All that could be read has been kept, and the lists of games "
                f"and campaigns mark any that are not whole. The file as it was is now {database.damaged_copy}."
            )
        yield database
