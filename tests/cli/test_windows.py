"""What Windows does otherwise, as far as it can be staged on any system."""

import asyncio
import errno
import io
import mimetypes
import re
import runpy
import sys
from importlib import resources
from pathlib import Path

import pytest
from fastapi import FastAPI

from wartable import files
from wartable.cli import army, main
from wartable.errors import BadInputError
from wartable.lab.shell import command_line
from wartable.web.server import app
from wartable.web.server.serving import server_for


@pytest.mark.parametrize(
    ("platform", "word", "quoted"),
    [
        ("win32", r"C:\Users\Zoë\a.run", r"C:\Users\Zoë\a.run"),
        ("win32", r"C:\My runs\a.run", r'"C:\My runs\a.run"'),
        ("win32", "Ann&Bob's(2).run", '"Ann&Bob\'s(2).run"'),
        ("linux", "my runs/a.run", "'my runs/a.run'"),
    ],
)
def test_a_printed_command_is_quoted_for_the_systems_shell(monkeypatch, platform, word, quoted):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        line = command_line(["wartable", "watch", word, 7])

    assert line == f"wartable watch {quoted} 7"


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_output_that_is_redirected_in_a_code_page_takes_any_name(wartable, small, monkeypatch, encoding):
    small.write_text(re.sub('name = ".*"', 'name = "Żar 戦"', small.read_text("utf-8"), count=1), encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(piped := io.BytesIO(), encoding))

    status, *_ = wartable("army", "show", small)

    assert (status, b"?ar ?" in piped.getvalue()) == (0, True)


@pytest.mark.parametrize(("platform", "filename"), [("win32", None), ("win32", "a:b"), ("linux", None)])
def test_an_invalid_argument_is_a_closed_pipe_only_on_windows(wartable, monkeypatch, platform, filename):
    def fail():
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument", filename)

    monkeypatch.setattr(army, "starter_armies", fail)
    monkeypatch.setattr(main, "_abandon_output", lambda: None)

    if (platform, filename) == ("win32", None):
        assert wartable("army", "list") == (1, "", "")
    else:
        with pytest.raises(OSError, match="Invalid argument"):
            wartable("army", "list")


@pytest.mark.parametrize(
    ("refused", "act"), [("replace", lambda path: files.write_bytes(path, b"after")), ("unlink", files.remove)]
)
def test_a_file_that_another_program_has_open_is_kept_and_the_player_is_told(tmp_path, monkeypatch, refused, act):
    def deny(*_, **__):
        raise PermissionError(errno.EACCES, "Access is denied")

    files.write_bytes(path := tmp_path / "battles.csv", b"before")
    monkeypatch.setattr(Path, refused, deny)

    with pytest.raises(BadInputError, match=r"battles\.csv: .* Access is denied\. Close any program that has it open"):
        act(path)
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"before")]


def test_no_static_file_takes_its_type_from_the_registry():
    served = {file.suffix for file in Path(resources.files("wartable.web") / "static").rglob("*.*")} - {".ts", ""}
    for suffix in served:
        mimetypes.add_type("text/plain", suffix)

    runpy.run_path(app.__file__)

    types = {suffix: mimetypes.guess_type(f"a{suffix}")[0] for suffix in served}
    assert types == {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def test_the_server_has_the_same_event_loop_on_every_system():
    assert server_for(FastAPI()).config.get_loop_factory() is asyncio.SelectorEventLoop
