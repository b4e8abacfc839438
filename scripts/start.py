"""Installs wartable into `.venv` and fights a battle. Any arguments go to `wartable battle`."""

import subprocess
import sys

from environment import PROGRAMS, install

if __name__ == "__main__":
    install(".")
    sys.exit(
        subprocess.run(
            [PROGRAMS / "wartable", "battle", "--html", "replay.html", *sys.argv[1:]], check=False
        ).returncode
    )
