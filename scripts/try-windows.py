#!/usr/bin/env python3
"""Plays the Windows zip, under Wine, against the Linux build.

Usage: scripts/try-windows.py dist/cchess-VERSION-windows.zip target/release/cchess
It needs Debian's wine, wine64, gcc-mingw-w64-x86-64, xvfb, xdotool and socat.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 60
SCHOLARS_MATE = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"]
# Rust's standard library imports this, and Wine 8 lacks it.
PROCESS_PRNG = """
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *p, unsigned long long n) { return SystemFunction036(p, n); }
"""

running = ExitStack()


def start(*words: str, **options: Any) -> "subprocess.Popen[str]":
    process = running.enter_context(subprocess.Popen(words, text=True, **options))
    running.callback(process.kill)
    return process


def output(*words: str) -> str:
    # Wine's server keeps the standard error of whatever started it, and is noisy when it ends.
    quiet = subprocess.DEVNULL
    return subprocess.run(words, text=True, stdout=subprocess.PIPE, stderr=quiet, timeout=300).stdout


def until(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {what}")
        time.sleep(0.1)


def check(what: str, holds: Callable[[], object]) -> None:
    until(what, holds)
    print("ok", what, flush=True)


def has_window(program: str) -> bool:
    return bool(output("xdotool", "search", "--onlyvisible", "--class", program))


class Program:
    def __init__(self, *words: str) -> None:
        self.process = start(*words, "--script", "-", stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def run(self, command: str) -> None:
        print(command, file=self.process.stdin, flush=True)

    def status(self) -> Any:
        self.run("status")
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())

    def quit(self) -> None:
        self.process.communicate("quit\n", timeout=PATIENCE_SECONDS)
        until("a clean exit", lambda: self.process.returncode == 0)


def play(route: str, windows: Program, linux: Program) -> None:
    """Windows has White, and moves by mouse."""
    until(f"the offer over {route}", lambda: linux.status()["question"])
    linux.run("key Y")
    for ply, move in enumerate(SCHOLARS_MATE):
        player = linux if ply % 2 else windows
        until(f"the turn for {move} over {route}", lambda: player.status()["phase"] == "our-turn")
        player.run(f"enter {move}" if ply % 2 else f"click {move[:2]}\nclick {move[2:]}")
    check(
        f"a game to checkmate over {route}",
        lambda: all(
            (status["moves"], status["result"]) == (SCHOLARS_MATE, "1-0")
            for status in (windows.status(), linux.status())
        ),
    )
    until("the last acknowledgement", lambda: "delivered" in str(windows.status()["screen"]))
    windows.quit()
    linux.quit()


def set_up_wine(archive: Path) -> str:
    server = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", stdout=subprocess.PIPE)
    assert server.stdout
    os.environ.update(
        DISPLAY=f":{server.stdout.readline().strip()}",
        WINEPREFIX=os.path.abspath("wine"),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml=",
        LC_ALL="C.UTF-8",
    )
    running.callback(output, "wineserver", "-k")
    zipfile.ZipFile(archive).extractall()
    folder = Path(archive.stem).resolve()
    Path("prng.c").write_text(PROCESS_PRNG)
    output("x86_64-w64-mingw32-gcc", "-shared", "prng.c", "-o", f"{folder}/bcryptprimitives.dll")
    start("socat", "pty,raw,echo=0,link=com", "pty,raw,echo=0,link=tty")
    key = r"HKLM\Software\Wine\Ports"
    output("wine", "reg", "add", key, "/v", "COM12", "/d", os.path.abspath("com"))
    # Wine reads its ports when it starts.
    output("wineserver", "-w")
    return str(folder / "cchess.exe")


def try_all(archive: Path, linux_build: str) -> None:
    windows = ("wine", set_up_wine(archive))
    linux = (linux_build, "--headless", "--home", "home", "--id", "LIN", "--await", "WIN")
    starter = (*windows, "--mute", "--id", "WIN", "--start", "LIN")

    check("`ports` lists COM12", lambda: "COM12" in output(*windows, "ports"))
    waiting = Program(*linux, "--port", "./tty", "9600")
    play("COM12", Program(*starter, "COM12", "9600"), waiting)

    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    waiting = Program(*linux, "--listen", address)
    play("TCP", Program(*starter, "--connect", f"tcp://{address}"), waiting)
    kept = Path("wine/drive_c/users")
    check("both games are kept", lambda: len(list(kept.glob("*/AppData/*/cchess/**/*.SAV"))) == 2)

    games = Path("wine/drive_c/My Games")
    games.mkdir()
    for name, move in [("A.PGN", "e4"), ("bø.pgn", "d4")]:
        (games / name).write_text(f"1. {move} *\n")
    converted = output(*windows, "convert", r"C:\My Games\*.pgn", "--to", "fen")
    check("a wildcard in a path with a blank", lambda: len(converted.splitlines()) == 2)

    start("wine", "start", "/unix", windows[1])
    check("a window, when started as by a double click", lambda: has_window("cchess.exe"))
    check("no console beside it", lambda: not has_window("conhost.exe"))
    gateway = Program(*windows)
    gateway.run("key Alt-F10")
    check("the gateway opens a command prompt", lambda: has_window("conhost.exe"))
    gateway.run("quit")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    archive, linux_build = (Path(word).resolve() for word in sys.argv[1:])
    with running:
        os.chdir(running.enter_context(tempfile.TemporaryDirectory()))
        try_all(archive, str(linux_build))


if __name__ == "__main__":
    main()
