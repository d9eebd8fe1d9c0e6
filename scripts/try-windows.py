#!/usr/bin/env python3
"""Tries the Windows zip under Wine, alone and against the Linux build.

Usage: scripts/try-windows.py dist/cchess-VERSION-windows.zip target/quick/cchess
It needs Debian's wine, wine64, gcc-mingw-w64-x86-64, xvfb, xdotool, socat and ngircd.
"""

import json
import os
import select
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
NGIRCD_SETTINGS = """
[Global]
Name = irc.test
Info = Test
Listen = 127.0.0.1
Ports = {port}
MotdPhrase = Hello
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir =
"""
DROP_FILE = Path(__file__).resolve().parent.parent / "tests/fixtures/door/door32.sys"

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


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Conversation:
    """A program that is spoken to in text, on its standard input and output."""

    def __init__(self, *words: str) -> None:
        pipe = subprocess.PIPE
        self.process = start(*words, stdin=pipe, stdout=pipe)
        self.unread = b""

    def hears(self, text: str) -> bool:
        assert self.process.stdout
        while select.select([self.process.stdout], [], [], 0)[0]:
            news = os.read(self.process.stdout.fileno(), 4096)
            if not news:
                break
            self.unread += news
        _, found, rest = self.unread.partition(text.encode())
        if found:
            self.unread = rest
        return bool(found)

    def ask(self, line: str, answer: str) -> None:
        print(line, end="\r\n", file=self.process.stdin, flush=True)
        until(f"the answer {answer!r} to {line!r}", lambda: self.hears(answer))

    def quit(self, what: str) -> None:
        print("quit", end="\r\n", file=self.process.stdin, flush=True)
        check(what, lambda: self.process.poll() == 0)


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
        # Not even a stray key may call a public server.
        CCHESS_FICS_SERVER="127.0.0.1:9",
        CCHESS_LICHESS_URL="http://127.0.0.1:9",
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


def try_lines(windows: tuple[str, str], linux_build: str) -> None:
    linux = (linux_build, "--headless", "--home", "home", "--id", "LIN", "--await", "WIN")
    starter = (*windows, "--mute", "--id", "WIN", "--start", "LIN")

    check("`ports` lists COM12", lambda: "COM12" in output(*windows, "ports"))
    waiting = Program(*linux, "--port", "./tty", "9600")
    play("COM12", Program(*starter, "COM12", "9600"), waiting)

    address = f"127.0.0.1:{free_port()}"
    waiting = Program(*linux, "--listen", address)
    play("TCP", Program(*starter, "--connect", f"tcp://{address}"), waiting)

    port = free_port()
    Path("ngircd.conf").write_text(NGIRCD_SETTINGS.format(port=port))
    start("ngircd", "--nodaemon", "--config", os.path.abspath("ngircd.conf"), stdout=subprocess.DEVNULL)
    until("the IRC server", lambda: is_listening(port))
    room = ("--connect", f"irc://127.0.0.1:{port}/chess")
    waiting = Program(*linux, *room)
    until("the channel", lambda: waiting.status()["online"])
    play("IRC", Program(*starter, *room), waiting)

    kept = Path("wine/drive_c/users")
    check("all three games are kept", lambda: len(list(kept.glob("*/AppData/*/cchess/**/*.SAV"))) == 3)


def try_computer(windows: tuple[str, str]) -> None:
    program = Program(*windows, "--mute", "--home", "computer", "--play", "computer", "--level", "2")
    program.run("click e2\nclick e4")
    check("the computer answers in the window", lambda: len(program.status()["moves"]) == 2)
    program.quit()

    engine = Conversation(*windows, "engine")
    engine.ask("uci", "uciok")
    engine.ask("setoption name Threads value 2\nposition startpos\ngo depth 6", "bestmove")
    engine.quit("`engine` searches on two threads")


def try_text(windows: tuple[str, str]) -> None:
    text = Conversation(*windows, "--text", "--home", "text", "--play", "computer", "--level", "1")
    text.ask("e4", "plays 1...")
    text.quit("`--text` plays the computer")

    for line in ("play computer 1\re4", "moves"):
        door = Conversation(*windows, "door", str(DROP_FILE), "--home", "door")
        until("the door's prompt", lambda: door.hears("> "))
        door.ask(line, "1. e4")
        door.quit(f"a caller of the door types {line!r}")

    port = free_port()
    host = Program(*windows, "--mute", "--home", "host", "--guest", "--listen", str(port))
    until("the wait for a guest", lambda: "Waiting for a call" in str(host.status()["screen"]))
    guest = Conversation("socat", "-", f"tcp:127.0.0.1:{port}")
    until("the guest's greeting", lambda: guest.hears("Press Enter."))
    for line, answer in [("", "Your name:"), ("bob", "Accept?"), ("yes", "Game on")]:
        guest.ask(line, answer)
    host.run("enter e4")
    until("our move at the guest's", lambda: guest.hears("1. e4"))
    guest.ask("e5", "1... e5")
    check("a guest plays on `--listen`", lambda: host.status()["moves"] == ["e2e4", "e7e5"])
    host.quit()


def try_kriegspiel(windows: tuple[str, str], linux_build: str) -> None:
    program = Program(*windows, "--mute", "--home", "krieg", "kriegspiel", "--play", "computer", "--level", "1")
    program.run("enter e2-e4")
    check("the computer answers in Kriegspiel", lambda: "Black moved" in str(program.status()["screen"]))
    program.quit()

    port = str(free_port())
    words = ("kriegspiel", "--text", "--home")
    white = Conversation(*windows, *words, "white", "--id", "WIN", "--start", "LIN", "--listen", port)
    until("the wait for a call", lambda: white.hears("Waiting for a call"))
    black = Conversation(linux_build, *words, "black", "--id", "LIN", "--connect", f"tcp://127.0.0.1:{port}")
    until("the offer of Kriegspiel", lambda: black.hears("yes or no"))
    black.ask("yes", "You play Black")
    until("the start of Kriegspiel", lambda: white.hears("You play White"))
    for ply, move in enumerate(SCHOLARS_MATE[:-1]):
        mover, other = (black, white) if ply % 2 else (white, black)
        mover.ask(move, "played")
        until(f"the call of {move}", lambda: other.hears("moved"))
    white.ask(SCHOLARS_MATE[-1], "checkmate")
    check("Kriegspiel to checkmate over TCP", lambda: black.hears("checkmate"))


def try_files(windows: tuple[str, str]) -> None:
    games = Path("wine/drive_c/My Games")
    games.mkdir()
    for name, move in [("A.PGN", "e4"), ("bø.pgn", "d4")]:
        (games / name).write_text(f"1. {move} *\n")
    converted = output(*windows, "convert", r"C:\My Games\*.pgn", "--to", "fen")
    check("a wildcard in a path with a blank", lambda: len(converted.splitlines()) == 2)
    (games / "mate.pgn").write_text("1. f3 e5 2. g4 Qh4# 0-1\n")
    output(*windows, "annotate", r"C:\My Games\mate.pgn", "-o", r"C:\My Games\noted.pgn")
    noted = games / "noted.pgn"
    check("`annotate` writes its scores", lambda: noted.exists() and "%eval" in noted.read_text())


def try_double_click(windows: tuple[str, str]) -> None:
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
        windows = ("wine", set_up_wine(archive))
        try_lines(windows, str(linux_build))
        try_computer(windows)
        try_text(windows)
        try_kriegspiel(windows, str(linux_build))
        try_files(windows)
        try_double_click(windows)


if __name__ == "__main__":
    main()
