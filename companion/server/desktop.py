"""The laptop's desktop: its browser, and a file on it that starts Companion."""

import os
import re
import shlex
import sys
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import platformdirs

_HOME = str(Path(__file__).parents[2])  # where `python -m companion` finds this installation


def exists() -> bool:
    """Without one, Python may start a text browser that takes over the terminal."""
    shown = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(shown or sys.platform in ("win32", "darwin")) and "SSH_TTY" not in os.environ


def browse(address: str) -> None:
    # For some browsers the call lasts until they are closed.
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def write_starter(options: Sequence[str]) -> None:
    name, content = starter(sys.platform, [sys.executable, "-m", "companion", *options])
    file = platformdirs.user_desktop_path() / name
    file.write_bytes(content)
    file.chmod(0o755)


def starter(platform: str, command: Sequence[str]) -> tuple[str, bytes]:
    """Its name and content. After a failure the window waits, so that the reason can be read."""
    if platform == "win32":
        home, *words = (f'"{word}"'.replace("%", "%%") for word in (_HOME, *command))
        return "Companion.cmd", f"@pushd {home}\r\n@{' '.join(words)} || pause\r\n".encode("oem")
    script = f"cd {shlex.quote(_HOME)} && {shlex.join(command)} || read -r enter"
    if platform == "darwin":
        return "Companion.command", f"#!/bin/sh\n{script}\n".encode()
    # The format unescapes twice: the value, and then each argument.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", script).replace("\\", "\\\\").replace("%", "%%")
    entry = f'Type=Application\nName=Companion\nTerminal=true\nExec=sh -c "{quoted}"\n'
    return "Companion.desktop", f"[Desktop Entry]\n{entry}".encode()
