#!/usr/bin/env python3
"""Writes packaging/link-order.ld, from the functions that a door and a window really run.

    cargo rustc --release --bin cchess -- -C strip=none -C link-arg=-Wl,--no-demangle,-Map=target/cchess.map
    xvfb-run scripts/link-order.py target/release/cchess target/cchess.map

It needs valgrind and xdotool, and the map as lld writes it.
"""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parent.parent
# The first pattern that matches a section places it. Code and constants take turns in the file, so
# that each part is a mapping of its own, and a page that is touched brings in no other part.
SCRIPT = Template("""\
/* scripts/link-order.py writes this file, and docs/contributing.md says why. A name that no longer
   exists does no harm. */
SECTIONS {
  /* These are never run, and differ only in their hashes from functions that are. */
  .text.idle : {
$idle
  }
  .rodata.large : {
$large
  }
  .text.door : {
    *(.text.startup*) *crt*.o(.text)
$door
  }
  .init : { KEEP(*(.init)) }
  .fini : { KEEP(*(.fini)) }
  .plt : { *(.plt) }
  .rodata.small : { *(.rodata .rodata.*) }
  .text.window : {
$window
  }
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }
  /* lld sorts the table for unwinding wrongly if code lies on both sides of it, so none may follow. */
  .text.rest : { *(.text .text.*) }
} INSERT AFTER .rela.plt;
""")
# Another game takes other paths through these, and tomorrow's code has new functions in them.
DOOR_MODULES = """
    shakmaty cchess::chess cchess::engine cchess::formats::sav cchess::host::door cchess::host::disk
    cchess::play::game cchess::play::games cchess::play::save cchess::app::core::archive
    cchess::app::core::computer cchess::app::core::wording::play cchess::app::text::door
    cchess::app::text::terminal cchess::app::text::narrator cchess::app::text::visitor
    cchess::app::text::view cchess::app::text::spoken cchess::app::text::error
""".split()
DOOR_TABLES = re.compile(r"shakmaty|cchess|\.cst|\.str")
# Most of these are legal at their turn. The others are there to be refused.
MOVES = "e4 Nf3 Bc4 O-O d3 Nc3 h3 a3 Qe2 Be3 exd5 Nxe5 Kh1 b4 g4 Rg1".split()
WORDS = "help board last moves pieces fen pgn clock takeback draw claim ansi a4 plain games".split()
FOOLS_MATE = [("Ann", "play Bob,f3,say hi"), ("Bob", "e5"), ("Ann", "g4"), ("Bob", "Qh4,results")]
# Under valgrind a program takes this many seconds to start, and the computer to move.
STARTING = 40
MOVING = 2
# Smaller functions and constants than these are not worth a line.
LEAST_IDLE_BYTES = 1024
LEAST_LARGE_BYTES = 8192


@dataclass
class Section:
    name: str
    size: int
    symbols: set[str]


def read_map(path: Path) -> list[Section]:
    sections: list[Section] = []
    for line in path.read_text().splitlines()[1:]:
        _, _, size, _, what = line.split(maxsplit=4)
        if section := re.search(r":\((.+)\)$", what):
            sections.append(Section(section[1], int(size, 16), set()))
        elif sections:
            sections[-1].symbols.add(what)
    return sections


def start(words: list[str], folder: Path) -> "subprocess.Popen[bytes]":
    callgrind = ["valgrind", "--quiet", "--tool=callgrind", "--demangle=no", "--compress-strings=no"]
    command = [*callgrind, f"--callgrind-out-file={folder}/profile.%p", *words, "--home", str(folder)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)


def call_door(program: str, folder: Path, alias: str, lines: list[str]) -> None:
    drop_file = folder / "door32.sys"
    usual = (ROOT / "tests/fixtures/door/door32.sys").read_bytes()
    drop_file.write_bytes(usual.replace(b"Rook Lifter", alias.encode()))
    door = start([program, "door", str(drop_file)], folder)
    assert door.stdin is not None
    for line in lines:
        door.stdin.write(f"{line}\r".encode())
        door.stdin.flush()
        time.sleep(MOVING)
    door.communicate()


def run_door(program: str, folder: Path) -> None:
    call_door(program, folder, "Bob", ["", "play computer 7", *MOVES, *WORDS, "resign", "members"])
    for alias, lines in FOOLS_MATE:
        call_door(program, folder, alias, lines.split(","))


def run_window(program: str, folder: Path) -> None:
    window = start([program, "--play", "hotseat", "--presenter", "software"], folder)
    time.sleep(STARTING)
    subprocess.run(["xdotool", "search", "--name", "CCHESS", "windowfocus"], check=True)
    subprocess.run(["xdotool", "mousemove", "300", "300", "type", "--delay", "300", "e4\re5\r"], check=True)
    time.sleep(MOVING)
    window.terminate()
    window.communicate()


def profile(run: Callable[[str, Path], None], program: str, functions: list[Section]) -> set[str]:
    """Returns the names of the sections whose functions are run."""
    called: set[str] = set()
    with tempfile.TemporaryDirectory() as folder:
        run(program, Path(folder))
        for path in Path(folder).glob("profile.*"):
            called.update(re.findall(r"^c?fn=([^'\n]+)", path.read_text(), re.MULTILINE))
    return {section.name for section in functions if section.symbols & called}


def pattern_of(section: str) -> str:
    """Returns a pattern that still matches when the hashes in the name have changed."""
    symbol = re.sub(r"^\.text\.(unlikely\.)?", "", section)
    if symbol.startswith("_R"):
        return re.sub(r"Cs[0-9A-Za-z]{8,11}_|B[0-9A-Za-z]{1,2}_|\.\d+$", "*", symbol)
    return re.sub(r"17h[0-9a-f]{16}E.*", "17h*", symbol)


def patterns_of_module(path: str) -> list[str]:
    """Returns the patterns of its functions, and of the traits' methods for its types."""
    parts = path.split("::")
    own = "".join(f"{len(part)}{part}" for part in parts)
    return [f"_ZN{own}*", f"_ZN*$LT${'..'.join(parts)}..*"]


def lines_for_patterns(patterns: set[str]) -> str:
    # The compiler puts `.unlikely` before the name of a function that it expects to be rare.
    return "\n".join(f"    *(.text.{it} .text.unlikely.{it})" for it in sorted(patterns))


def lines_for_sections(sections: list[Section]) -> str:
    return "\n".join(sorted({f"    *({section.name})" for section in sections}))


def main(program: str, link_map: str) -> None:
    sections = read_map(Path(link_map))
    functions = [it for it in sections if it.name.startswith(".text.")]
    by_door, by_window = profile(run_door, program, functions), profile(run_window, program, functions)
    door, window = ({pattern_of(name) for name in names} for names in [by_door, by_window])
    named, run = door | window, by_door | by_window
    alike = [it for it in functions if pattern_of(it.name) in named and it.name not in run]
    idle = [it for it in alike if it.size >= LEAST_IDLE_BYTES]
    large = [
        it
        for it in sections
        if it.size >= LEAST_LARGE_BYTES and it.name.startswith(".rodata.") and not DOOR_TABLES.search(it.name)
    ]
    modules = {pattern for path in DOOR_MODULES for pattern in patterns_of_module(path)}
    script = SCRIPT.substitute(
        idle=lines_for_sections(idle),
        large=lines_for_sections(large),
        door=lines_for_patterns(door | modules),
        window=lines_for_patterns(window - door),
    )
    (ROOT / "packaging/link-order.ld").write_text(script)
    print(f"A door runs {len(by_door)} functions, and a window {len(by_window)}.")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
