"""A damaged record opens as far as it can, and a full disk loses nothing that was saved."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from wartable.engine.record import DamagedRecordError, decode_record, read_record
from wartable.errors import BadInputError
from wartable.files import write_bytes

SAMPLE = Path(__file__).parents[1] / "engine" / "samples" / "version-1.record"
LINES = SAMPLE.read_bytes().splitlines(keepends=True)
START, NEXT, REST = b"".join(LINES[:21]), LINES[21], b"".join(LINES[22:])
"""The heading and twenty events, and what follows them."""
SPOILT = {
    "cut in a line": START + NEXT[:9],
    "cut between lines": START,
    "cut in a letter": START + b'{"event":"Noted","text":"\xc3',
    "never written": START + bytes(4096),
    "a byte that is no text": START + b'{"event":"Noted","text":"\x81"}\n' + REST,
    "a model that there is not": START + b'{"event":"Slain","model":999}\n' + REST,
    "both": START + b'{"event":"Slain","model":999}\n' + NEXT + NEXT[:9],
}


@pytest.mark.parametrize("content", SPOILT.values(), ids=SPOILT)
def test_a_damaged_record_is_told_up_to_the_damage(wartable, tmp_path, content):
    (path := tmp_path / "a.record").write_bytes(content)

    status, out, error = wartable("replay", path)

    assert status == 2
    assert "Victory points" in out
    assert "damaged" in error
    assert "Only the 20 events before that were read." in error


def test_a_damaged_record_is_drawn_and_audited_but_never_called_sound(wartable, tmp_path):
    (path := tmp_path / "a.record").write_bytes(START + NEXT[:9])

    status, out, _ = wartable("replay", path, "--audit", "--json", "--html", tmp_path / "a.html")

    told = json.loads(out)
    assert (status, told["sound"], told["findings"]) == (2, False, [])
    assert "line 22" in told["damage"]
    assert (tmp_path / "a.html").exists()
    assert "is sound" not in wartable("replay", path, "--audit")[1]


def test_an_unknown_event_may_be_a_newer_releases_and_those_before_it_are_kept():
    with pytest.raises(DamagedRecordError, match=r"line 22.*A newer wartable") as refusal:
        decode_record(START + b'{"event":"Tea"}\n' + REST, "a.record")

    assert refusal.value.sound.events == read_record(SAMPLE).events[:20]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_that_an_editor_has_saved_again_is_the_same(encoding):
    content = SAMPLE.read_text("utf-8").replace("\n", "\r\n").encode(encoding)

    assert decode_record(content, "a.record") == read_record(SAMPLE)


def test_a_file_that_finds_the_disk_full_leaves_the_one_before_it(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_bytes(path := tmp_path / "a.record", b"before")
    monkeypatch.setattr(os, "fsync", fail)

    with pytest.raises(BadInputError, match=r"a\.record: cannot be written: No space left"):
        write_bytes(path, b"after")
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"before")]


def test_any_command_that_finds_the_disk_full_says_so():
    script = (
        "import errno; from wartable.cli import main, army\n"
        "def fail(): raise OSError(errno.ENOSPC, 'No space left on device')\n"
        "army.starter_armies = fail; main.main()"
    )

    ended = subprocess.run([sys.executable, "-c", script, "army", "list"], capture_output=True, text=True, check=False)

    assert ended.returncode == 2
    assert ended.stderr.startswith("Error: The disk is full.")
