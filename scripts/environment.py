"""Makes the project's virtual environment. Like the scripts that use it, it needs only the standard library."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)
INSTALLER = "uv~=0.14.0"
"""It takes a minute less than pip."""


def run(*command: str | Path) -> None:
    """Run a command in the project's folder, and stop with its name if it fails."""
    status = subprocess.run(command, cwd=ROOT, check=False).returncode
    if status:
        sys.exit(f"{Path(command[0]).name} failed with status {status}.")


def install(requirement: str) -> None:
    """Install the project into `.venv`, unless it is there and `pyproject.toml` has not changed since."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"wartable needs Python {'.'.join(map(str, OLDEST_PYTHON))} or newer.")
    digest = hashlib.sha256(f"{requirement} {ROOT}".encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{digest[:16]}"
    if stamp.exists():
        return
    print(f"Installing into {VENV}", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    python = PROGRAMS / "python"
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", INSTALLER)
    options = "--quiet", "--system-certs", "--compile-bytecode"
    run(PROGRAMS / "uv", "pip", "install", *options, "--python", VENV, "--editable", requirement)
    run(python, "-m", "compileall", "-q", "-j0", "src")  # an editable install is not compiled
    stamp.touch()
