"""Installs wartable as a stranger would, outside the checkout, and tries a battle and the server in each install.

It needs uv and Git. The Git install is of the last commit, and the wheel is of the files as they are.
"""

import json
import os
import re
import shutil
import stat
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from environment import PROGRAMS, ROOT, run

ARMIES = "imperial-fists-1000", "sons-of-horus-1000"
PAGES = "/", "/new", "/armies", "/tables", "/missions", "/odds", "/lab", "/campaigns"
NOBODY = 65534
_ASSET = re.compile(r"""(?:(?:src|href)="/static|(?:from|import) "wartable)/([\w/-]+\.(?:js|css|svg))"(?! \*/|\))""")
"""What a page or a module loads. A module's comments import types, which are not shipped."""


def expect(condition: object, otherwise: str) -> None:
    """Stop, unless all is well."""
    if not condition:
        sys.exit(f"FAILED: {otherwise}")


@dataclass(frozen=True)
class Stranger:
    """Somebody who has an install, a folder of their own and a cache."""

    program: Path
    folder: Path
    cache: Path
    is_nobody: bool

    def launch(self, *words: str, **streams: Any) -> "subprocess.Popen[str]":
        """Start a command."""
        own = {"HOME": self.folder, "WARTABLE_HOME": self.folder / "data", "XDG_CACHE_HOME": self.cache}
        environment = os.environ | {name: str(path) for name, path in own.items()} | {"PYTHONIOENCODING": "utf-8"}
        user: dict[str, Any] = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if self.is_nobody else {}
        line: list[str | Path] = [self.program, *words]
        return subprocess.Popen(line, cwd=self.folder, env=environment, encoding="utf-8", **user, **streams)

    def says(self, *words: str) -> tuple[str, str]:
        """The output and the notices of a command that must succeed."""
        command = self.launch(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        output, notices = command.communicate()
        expect(command.returncode == 0, f"wartable {' '.join(words)}\n{notices}")
        return output, notices

    def try_a_battle(self) -> None:
        """Fight one, draw it and audit it."""
        _, notices = self.says("battle", *ARMIES, "--seed", "1", "--record", "a.record", "--html", "a.html")
        self.says("replay", "a.record", "--audit")
        compiling = next((line for line in notices.splitlines() if line.startswith("Compiling")), "Nothing to compile.")
        print(f"  battle: fought, drawn and audited. {compiling}")

    def try_the_server(self) -> None:
        """Fetch the lobby's pages and a campaign's, with all that they load."""
        self.says("campaign", "new", "onslaught", "Trial", "--side", "Ann", "--side", "Bob")
        with self._serving() as site:
            links = json.loads(self.says("campaign", "links", "Trial", "--url", site, "--json")[0])
            waiting = {links[0]["url"], *(site + page for page in PAGES)}
            fetched: set[str] = set()
            while waiting:
                fetched.add(url := waiting.pop())
                with build_opener(ProxyHandler({})).open(url, timeout=300) as response:
                    waiting |= {f"{site}/static/{each}" for each in _ASSET.findall(response.read().decode())} - fetched
        scripts = sum(url.endswith(".js") for url in fetched)
        expect(scripts, "no page loads a script")
        print(f"  play: {len(fetched)} pages and files fetched, {scripts} of them scripts.")

    @contextmanager
    def _serving(self) -> Iterator[str]:
        with self.launch("play", "--port", "0", "--no-browser", stdout=subprocess.PIPE) as server:
            try:
                greeting = server.stdout.readline() if server.stdout else ""
                expect(greeting.startswith("wartable is at "), "wartable play did not start")
                yield greeting.split()[-1].rstrip("/")
            finally:
                server.terminate()


class Trial:
    """Each install is a new environment in the same place, since Numba's cache serves only one path."""

    def __init__(self, folder: Path, uv: str) -> None:
        self._folder, self._uv, self._venv = folder, uv, folder / "environment"
        folder.chmod(0o755)
        self._is_nobody = self._can_be_nobody()
        self._cache = self._own_folder("cache")

    def wheel(self) -> Path:
        """Build an sdist, and from that a wheel, which must hold every file of the package and no other."""
        run(self._uv, "build", "--quiet", "--system-certs", "--python", sys.executable, "--out-dir", self._folder)
        (wheel,) = self._folder.glob("*.whl")
        with zipfile.ZipFile(wheel) as archive:
            held = {f"src/{name}" for name in archive.namelist() if ".dist-info/" not in name}
        listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "src", ":!*.d.ts"]
        wanted = set(subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").splitlines())
        expect(held == wanted, f"the wheel lacks {sorted(wanted - held)}, and has {sorted(held - wanted)} besides")
        print(f"{wheel.name}: {len(held)} files, {wheel.stat().st_size / 2**20:.1f} MB.")
        return wheel

    def install(self, requirement: str | Path, name: str) -> Stranger:
        """A new environment, and a new user of it."""
        if self._venv.exists():
            self.set_writable(True)
        run(self._uv, "venv", "--quiet", "--clear", "--python", sys.executable, self._venv)
        options = "--quiet", "--system-certs", "--link-mode=copy", "--python", self._venv
        run(self._uv, "pip", "install", *options, requirement)
        program = self._venv / PROGRAMS.name / "wartable"
        return Stranger(program, self._own_folder(name), self._cache, is_nobody=False)

    def set_writable(self, is_writable: bool) -> None:
        """Open or close the whole environment."""
        for path in (self._venv, *self._venv.rglob("*")):
            if not path.is_symlink():
                path.chmod(path.stat().st_mode | stat.S_IWUSR if is_writable else path.stat().st_mode & ~0o222)

    def try_all(self) -> None:
        """The read-only install goes first, so that nothing has been left in it by an earlier run."""
        stranger = replace(self.install(self.wheel(), "wheel"), is_nobody=self._is_nobody)
        self.set_writable(False)
        print(f"The wheel, read-only, as {'an unprivileged user' if self._is_nobody else 'you'}:")
        stranger.try_a_battle()
        stranger.try_the_server()
        print("The same, with a cache folder that cannot be written:")
        replace(stranger, cache=self._venv).try_a_battle()
        print("From Git:")
        stranger = self.install(f"git+{ROOT.as_uri()}", "git")
        stranger.try_a_battle()
        stranger.try_the_server()

    def _own_folder(self, name: str) -> Path:
        (folder := self._folder / name).mkdir()
        if self._is_nobody:
            shutil.chown(folder, NOBODY, NOBODY)
        return folder

    def _can_be_nobody(self) -> bool:
        if not hasattr(os, "geteuid") or os.geteuid() != 0:
            return False
        try:
            subprocess.run([Path(sys.executable).resolve(), "-c", ""], user=NOBODY, group=NOBODY, check=True)
        except PermissionError:
            print("NOT TRIED: read-only, since root may write anywhere and no other user may run this Python.")
            return False
        return True


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    installer = shutil.which("uv", path=PROGRAMS) or shutil.which("uv") or sys.exit("Run scripts/check.py first.")
    with tempfile.TemporaryDirectory(prefix="wartable-") as scratch:
        Trial(Path(scratch), installer).try_all()
