"""Installs all that the checks need, and runs lint, types and tests. Any arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from environment import PROGRAMS, install, run

CHROMIUMS = "chromium-headless-shell", "chromium"
"""The browser tests prefer these to Playwright's own. The first has no windows, and so takes half the time."""


def install_from_debian(*packages: str) -> bool:
    """Install the first of some packages that can be had, where the system is Debian-like and the user is root."""
    if not (shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0):
        return False
    run("apt-get", "update", "-qq")
    command = "apt-get", "install", "-qq", "--yes", "--no-install-recommends"
    return any(subprocess.run([*command, package], check=False).returncode == 0 for package in packages)


def has_chromium() -> bool:
    """Whether the system has one."""
    return any(map(shutil.which, CHROMIUMS))


def install_the_systems_chromium() -> None:
    """Where there is none."""
    if not has_chromium():
        install_from_debian(*CHROMIUMS)


def check_browser_types() -> None:
    """Check the JSDoc types of the browser modules with `tsc`, which needs Node."""
    npm = shutil.which("npm") or (shutil.which("npm") if install_from_debian("npm") else None)
    if npm is None:
        print("NOT CHECKED: the browser modules' types. Install Node.js to check them.", file=sys.stderr)
        return
    run(npm, "ci", "--silent", "--no-audit", "--no-fund")
    run(npm, "run", "--silent", "check")


def check_the_source() -> None:
    """Lint, format, types and layers."""
    run(PROGRAMS / "ruff", "check")
    run(PROGRAMS / "ruff", "format", "--check")
    run(PROGRAMS / "mypy")
    run(PROGRAMS / "lint-imports")
    check_browser_types()


def run_the_tests() -> None:
    """First fetch what the browser needs, and compile the geometry."""
    if not has_chromium():
        run(PROGRAMS / "playwright", "install", "chromium")
    run(PROGRAMS / "python", "-c", "from wartable.table.warm_up import warm_up; warm_up()")
    # Each worker starts with one stretch of the tests, so that the battles which neighbours share are fought once.
    run(PROGRAMS / "pytest", "--quiet", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *sys.argv[1:])


def side_by_side(*chores: Callable[[], None]) -> None:
    """Do the chores at once, and then stop if any has failed."""
    with ThreadPoolExecutor() as threads:
        for chore in [threads.submit(each) for each in chores]:
            chore.result()


if __name__ == "__main__":
    side_by_side(lambda: install(".[dev]"), install_the_systems_chromium)
    side_by_side(check_the_source, run_the_tests)
