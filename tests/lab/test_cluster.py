import os
import signal
import socket
from threading import Event

import pytest
from distributed import Client, LocalCluster

from tests.lab.troublemakers import skirmish
from wartable.errors import BadInputError, WartableError
from wartable.lab import cluster as cluster_module
from wartable.lab.cluster import Cluster, play_battle
from wartable.lab.workers import Fixture

LOOPBACK = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None, "scheduler_port": 0}
NO_PAGES = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}


def local_cluster(workers, **options):
    return LocalCluster(n_workers=workers, **{"threads_per_worker": 1} | LOOPBACK | NO_PAGES | options)


def play(address, games, warn=pytest.fail, patience=10):
    return Cluster(address, warn, patience).play([skirmish()], (Fixture(0, n) for n in range(games)), Event())


def test_a_cluster_that_loses_a_worker_gives_the_same_results_as_one_process():
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        before = set(client.run(os.getpid).values())
        playing = play(cluster.scheduler_address, 16)
        results = [next(playing) for _ in range(3)]

        os.kill(victim := min(before), signal.SIGTERM)
        results += playing

        assert victim not in client.run(os.getpid).values()
    assert results == list(skirmish().play_all(16, jobs=1))


def test_a_scheduler_with_no_workers_is_refused():
    with local_cluster(0) as cluster, pytest.raises(BadInputError, match="has no workers"):
        next(play(cluster.scheduler_address, 1, patience=1))


def test_so_is_an_address_where_no_scheduler_listens():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))

        with pytest.raises(BadInputError, match="No Dask scheduler answers"):
            next(play(f"tcp://127.0.0.1:{silent.getsockname()[1]}", 1, patience=0.2))


def test_a_scheduler_that_is_lost_ends_the_batch_and_spare_threads_are_warned_of():
    warnings = []
    with local_cluster(1, processes=False, threads_per_worker=2) as cluster:
        playing = play(cluster.scheduler_address, 1000, warnings.append, patience=1)
        next(playing)

    with pytest.raises(WartableError, match="was lost"):
        list(playing)
    assert "--nthreads 1" in warnings[0]


def test_a_worker_with_another_wartable_is_refused(monkeypatch):
    here = os.getpid()
    monkeypatch.setattr(cluster_module, "release", lambda: "0.2" if os.getpid() == here else "0.1")

    with local_cluster(1) as cluster, pytest.raises(BadInputError, match=r"has wartable 0\.1, and this is 0\.2"):
        next(play(cluster.scheduler_address, 1))


def test_so_is_one_that_joins_late():
    with pytest.raises(BadInputError, match="Install the same wartable"):
        play_battle("0.0.1", b"", 0)
