"""Installs wartable into `.venv` and opens the tabletop. Any arguments go to `wartable play`."""

import signal
import subprocess
import sys

from environment import PROGRAMS, install

if __name__ == "__main__":
    install(".")
    with subprocess.Popen([PROGRAMS / "wartable", "play", *sys.argv[1:]]) as server:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the server too, which needs a moment to stop
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    sys.exit(server.returncode)
