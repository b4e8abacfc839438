"""Files that earlier releases wrote. They are never made again: whatever changes, they must still open.

Each database has a battle against the bot with a step to undo, one between friends with an umpire action waiting, and
one that is over. The export is the first of those, as its seat is given it.
"""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.engine.battles import play
from wartable.engine import record
from wartable.store import database
from wartable.store.database import FILE, Database
from wartable.store.games import GameStore
from wartable.store.saved import Participant
from wartable.web.replay import replay_page
from wartable.web.server.desk import Desk
from wartable.web.server.games import Games

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture(params=range(1, database.VERSION + 1))
def store(request, tmp_path):
    shutil.copy(SAMPLES / f"version-{request.param}.sqlite", tmp_path / FILE)
    with closing(Database(tmp_path)) as opened:
        yield GameStore(opened)


def test_a_database_of_every_version_has_all_that_was_saved_in_it(store):
    over, friends, alone = store.listed()

    assert (over.progress.outcome.winners, alone.progress.players[1]) == ((1,), Participant("greedy", bot=True))
    assert store.load(alone.id).undo
    assert store.load(friends.id).arrangements.proposal.awaiting == (1,)
    assert [store.seat(seat.secret).players for seat in store.seats(friends.id)] == [(0,), (1,), ()]


def test_its_games_can_be_shown_replayed_and_played_out(store):
    for listing in store.listed():
        desk, public = Desk(store, listing.id), Games(store).public_record(listing.id)

        assert desk.situation(store.seats(listing.id)[0], [], []).scenes
        assert listing.progress.mission in replay_page(public.setup, public.events)
        assert play(desk.sitting.game).outcome


@pytest.mark.parametrize("version", range(1, record.VERSION + 1))
def test_a_seats_export_of_every_version_can_be_imported_and_played_out(store, version):
    game = Games(store).adopt((SAMPLES / f"version-{version}.record").read_bytes(), "the sample")

    assert store.listing(game).progress.players == (Participant("Ann"), Participant("greedy", bot=True))
    assert store.listing(game).progress.round == 1
    assert play(Desk(store, game).sitting.game).outcome
