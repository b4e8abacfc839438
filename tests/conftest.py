import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from wartable.lab.tuning import tune_process


def pytest_configure():
    tune_process()


@pytest.fixture(scope="module")
def close_soon():
    """Closes a server while the module's next test runs, since Uvicorn sleeps for a fifth of a second as it ends."""
    closings = []
    with ThreadPoolExecutor() as threads:
        yield lambda server: closings.append(threads.submit(server.close))
    for closing in closings:
        closing.result()


@pytest.fixture
def bot_file(tmp_path, monkeypatch):
    """Work in an empty folder, and write my_bot.py there. It is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield lambda source: (tmp_path / "my_bot.py").write_text(source, encoding="utf-8")
    sys.modules.pop("my_bot", None)
