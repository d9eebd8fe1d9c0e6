#!/usr/bin/env python3
"""Writes packaging/link-order.ld, from the functions that a door and a window really run.

    CARGO_PROFILE_RELEASE_STRIP=false cargo build --release
    xvfb-run scripts/link-order.py target/release/cchess

It needs valgrind, xdotool and nm.
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEAD = """\
/* scripts/link-order.py writes this file, and docs/contributing.md says why. A name that no longer
   exists does no harm. */
SECTIONS {
  .text.hot : {
"""
TAIL = """\
    /* Another game takes other paths through the rules and the search. */
    *(.text._ZN8shakmaty* .text._ZN6cchess5chess* .text._ZN6cchess6engine*)
    /* Every run begins with these, and with .init and .plt, which come next. */
    *(.text.startup*) *crt*.o(.text)
  }
} INSERT AFTER .text;

/* Jump tables and small constants would otherwise lie between large tables that are seldom read. */
SECTIONS {
  .rodata.hot : {
    *(.rodata.cst* .rodata.str* .rodata..Lswitch.table.*)
    *(.rodata._ZN8shakmaty* .rodata._ZN6cchess* .rodata._ZN4core* .rodata._R*)
  }
} INSERT AFTER .rela.plt;
"""
# Most of these are legal at their turn. The others are there to be refused.
MOVES = "e4 Nf3 Bc4 O-O d3 Nc3 h3 a3 Qe2 Be3 exd5 Nxe5 Kh1 b4 g4 Rg1".split()
# Under valgrind a program takes this many seconds to start, and the computer to move.
STARTING = 25
MOVING = 2


def start(words: list[str], profile: Path) -> "subprocess.Popen[bytes]":
    callgrind = ["valgrind", "--quiet", "--tool=callgrind", "--demangle=no", "--compress-strings=no"]
    command = [*callgrind, f"--callgrind-out-file={profile}", *words]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)


def run_door(program: str, home: str, profile: Path) -> None:
    drop_file = str(ROOT / "tests/fixtures/door/door32.sys")
    door = start([program, "door", drop_file, "--home", home], profile)
    assert door.stdin is not None
    for line in ["", "play computer 7", *MOVES, "board", "fen", "clock", "moves", "resign"]:
        time.sleep(MOVING)
        door.stdin.write(f"{line}\r".encode())
        door.stdin.flush()
    door.communicate()


def run_window(program: str, home: str, profile: Path) -> None:
    window = start([program, "--play", "hotseat", "--presenter", "software", "--home", home], profile)
    time.sleep(STARTING)
    subprocess.run(["xdotool", "search", "--name", "CCHESS", "windowfocus"], check=True)
    subprocess.run(["xdotool", "mousemove", "300", "300", "type", "--delay", "300", "e4\re5\r"], check=True)
    time.sleep(MOVING)
    window.terminate()
    window.communicate()


def pattern_of(symbol: str) -> str:
    """Returns a pattern that still matches when the hashes in the name have changed."""
    if symbol.startswith("_R"):
        return re.sub(r"Cs[0-9A-Za-z]{8,11}_|B[0-9A-Za-z]{1,2}_", "*", symbol)
    return re.sub(r"17h[0-9a-f]{16}E.*", "17h*", symbol)


def main(program: str) -> None:
    listing = subprocess.run(["nm", "--defined-only", program], capture_output=True, text=True, check=True)
    own = {line.split()[-1] for line in listing.stdout.splitlines()}
    patterns: list[str] = []
    for run in [run_door, run_window]:
        with tempfile.TemporaryDirectory() as home:
            profile = Path(home) / "profile"
            run(program, home, profile)
            called = set(re.findall(r"^c?fn=([^'\n]+)", profile.read_text(), re.MULTILINE))
        # What only the window runs comes first, so that all that a door needs lies together at the end.
        patterns = sorted({pattern_of(symbol) for symbol in called & own} - set(patterns)) + patterns
    # The compiler puts `.unlikely` before the name of a function that it expects to be rare.
    lines = [f"    *(.text.{pattern} .text.unlikely.{pattern})\n" for pattern in patterns]
    (ROOT / "packaging/link-order.ld").write_text(HEAD + "".join(lines) + TAIL)
    print(f"{len(patterns)} functions")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
