import sys

import pytest


@pytest.fixture
def bot_file(tmp_path, monkeypatch):
    """Work in an empty folder, and write my_bot.py there. It is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield lambda source: (tmp_path / "my_bot.py").write_text(source, encoding="utf-8")
    sys.modules.pop("my_bot", None)
