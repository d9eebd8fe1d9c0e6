#!/usr/bin/env python3
"""Plays seeded random games before `cchess referee` and the PyPI package `kriegspiel` at once.

Stops with status 1 at the first call on which they differ. Needs `pip install kriegspiel==1.7.3`.
"""

import argparse
import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any

import chess
import kriegspiel as ks

Reply = dict[str, Any]
Ask = Callable[[str], Reply]

THEIR_RULES = {"wild16": "wild16", "berkeley": "berkeley_any"}
CHECKS = {
    "CHECK_RANK": "rank",
    "CHECK_FILE": "file",
    "CHECK_LONG_DIAGONAL": "long-diagonal",
    "CHECK_SHORT_DIAGONAL": "short-diagonal",
    "CHECK_KNIGHT": "knight",
}
ENDS = {
    "CHECKMATE_WHITE_WINS": "checkmate",
    "CHECKMATE_BLACK_WINS": "checkmate",
    "DRAW_STALEMATE": "stalemate",
    "DRAW_INSUFFICIENT": "draw",
}
# The package draws a game after 2,000 quiet moves. Ours has no such rule, so stop short of it.
MAX_PLIES = 1999


def expected(answer: Any, rules: str) -> Reply:
    """The package's answer, in the words of `cchess referee`."""
    if answer.main_announcement.name in ("HAS_ANY", "NO_ANY"):
        return {"any": answer.main_announcement.name == "HAS_ANY"}
    if not answer.move_done:
        return {"legal": False}
    capture = None
    if answer.capture_at_square is not None:
        kind = answer.captured_piece_announcement
        capture = {
            "square": chess.square_name(answer.capture_at_square),
            "kind": None if kind is None else kind.name.lower(),
        }
    special = answer.special_announcement.name
    called = [answer.check_1.name, answer.check_2.name] if special == "CHECK_DOUBLE" else [special]
    end = ENDS.get(special)
    return {
        "legal": True,
        "capture": capture,
        "checks": sorted(CHECKS[name] for name in called if name in CHECKS),
        # At the end the package gives no count, where ours is 0.
        "tries": 0 if end and rules == "wild16" else answer.next_turn_pawn_tries,
        "end": end,
    }


def choose(game: Any, board: chess.Board, rng: random.Random) -> chess.Move | None:
    """A try, or None for "Any?". Most are plausible, and some favour the rare kinds of move."""
    offered = [question.chess_move for question in game.possible_to_ask]
    roll = rng.random()
    if roll < 0.15 and None in offered:
        return None
    if roll > 0.9:
        start = rng.choice(list(chess.SquareSet(board.occupied)))
        target = rng.choice([square for square in chess.SQUARES if square != start])
        promotes = board.piece_type_at(start) == chess.PAWN and not 8 <= target < 56
        return chess.Move(start, target, chess.QUEEN if promotes else None)
    moves: list[chess.Move] = [move for move in offered if move is not None]
    moves.sort(key=lambda move: (move.from_square, move.to_square, move.promotion or 0))
    rare = [move for move in moves if board.is_en_passant(move) or board.is_castling(move)]
    return rng.choice(rare if rare and roll > 0.6 else moves)


def play(ask: Ask, rules: str, seed: int, counts: Counter[str]) -> None:
    rng, board = random.Random(seed), chess.Board()
    game = ks.KriegspielGame(ruleset=THEIR_RULES[rules])
    if ask("new") != {"new": True}:
        sys.exit("cchess did not start a new game")
    while not game.game_over and board.ply() < MAX_PLIES:
        move = choose(game, board, rng)
        kind = ks.QuestionAnnouncement.ASK_ANY if move is None else ks.QuestionAnnouncement.COMMON
        theirs = expected(game.ask_for(ks.KriegspielMove(kind, move)), rules)
        line = "any" if move is None else move.uci()
        ours = ask(line)
        ours.get("checks", []).sort()
        if ours != theirs:
            sys.exit(f"{rules}, seed {seed}, {board.fen()}, {line}: {ours} against {theirs}")
        counts["calls"] += 1
        if move is not None and theirs["legal"]:
            facts = {
                "moves": True,
                "captures": theirs["capture"],
                "en passant": board.is_en_passant(move),
                "castlings": board.is_castling(move),
                "promotions": move.promotion,
                "checks": theirs["checks"],
                "double checks": len(theirs["checks"]) == 2,
                str(theirs["end"]): theirs["end"],
            }
            counts.update(name for name, holds in facts.items() if holds)
            board.push(move)


def compare(program: str, rules: str, games: int) -> Counter[str]:
    command = [program, "referee", "--rules", rules]
    counts: Counter[str] = Counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:

        def ask(line: str) -> Reply:
            assert run.stdin and run.stdout
            print(line, file=run.stdin, flush=True)
            reply: Reply = json.loads(run.stdout.readline())
            return reply

        for seed in range(games):
            play(ask, rules, seed, counts)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the cchess binary")
    parser.add_argument("--games", type=int, default=1000, help="under each rule set")
    args = parser.parse_args()
    for rules in THEIR_RULES:
        counts = compare(args.program, rules, args.games)
        tally = ", ".join(f"{count} {name}" for name, count in counts.most_common())
        print(f"{rules}: {args.games} games agree with kriegspiel {ks.__version__}: {tally}")


if __name__ == "__main__":
    main()
