"""`okiya solve`. It runs without settings, so it must not touch the database or translate."""

import codecs
import io
import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand

from games.rules.errors import Malformed, RulesError
from games.rules.game import Json
from games.rules.okiya.garden import CELL_NAMES
from games.rules.okiya.position import FullBoard, Position
from games.rules.okiya.solver import kernel, solve

LONGEST_LINE = 1000  # characters; a whole game takes 64
LONGEST_ECHO = 80
BATCH = 40  # lines that arrive together, for which the compiled solver is worth waiting
RESULTS = {0: "first", 1: "second", None: "draw"}
BOM, UNDECODABLE = "\ufeff", "\ufffd"


class Command(BaseCommand):
    help = (
        "Read positions such as 'e4b97ca3815062df d2 c1' from standard input, one a line, "
        "and print the result of best play for each as JSON."
    )
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--full-board",
            choices=[rule.value for rule in FullBoard],
            default=FullBoard.DRAW.value,
            help="if the 16th tile makes no shape: a draw (the default), or the opener is blocked",
        )

    def handle(self, *args: str, full_board: str, **options: Any) -> None:
        arriving = iter(partial(os.read, sys.stdin.fileno(), io.DEFAULT_BUFFER_SIZE), b"")
        failed = False
        try:
            for line in read_lines(map(prepare_for, arriving)):
                reply = answer(line, FullBoard(full_board))
                failed |= "error" in reply
                self.stdout.write(json.dumps(reply))
                self.stdout.flush()
        except BrokenPipeError:
            # The reader has all it wants. Python flushes again at exit, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            sys.exit(130)
        if failed:
            sys.exit(1)


def prepare_for(chunk: bytes) -> bytes:
    """A batch would starve the thread that loads the compiled solver, so let that go first."""
    if max(chunk.count(b"\n"), chunk.count(b"\r")) >= BATCH:
        kernel.wait()
    return chunk


def answer(line: str, full_board: FullBoard) -> Json:
    try:
        position = parse(line, full_board)
    except RulesError as error:
        text = line.strip()
        echo = text if len(text) <= LONGEST_ECHO else text[:LONGEST_ECHO] + "..."
        return {"position": echo, "error": str(error)}
    verdict = solve(position)
    return {
        "position": str(position),
        "result": RESULTS[verdict.winner],
        "tiles_left": verdict.tiles_left,
        "best": None if verdict.best is None else CELL_NAMES[verdict.best],
    }


def parse(line: str, full_board: FullBoard) -> Position:
    if len(line) > LONGEST_LINE:
        raise Malformed(f"The line is longer than {LONGEST_LINE} characters.")
    if UNDECODABLE in line:
        raise Malformed("The line is not readable text. Save the file as UTF-8.")
    return Position.parse(line, full_board)


def read_lines(chunks: Iterator[bytes]) -> Iterator[str]:
    """Each line that is not blank, as soon as it ends or proves too long.

    `TextIOWrapper` will not do: it holds a line that ends in CR until it sees what follows.
    """
    line, skipping = "", False
    for text in decode(chunks):
        # CRLF becomes a line end and a blank line. Files joined by `cat` have a BOM each.
        for piece in io.StringIO(text.replace("\r", "\n").replace(BOM, "")):
            ended = piece.endswith("\n")
            if not skipping:
                line = (line + piece.removesuffix("\n")).lstrip()
                if line and (ended or len(line) > LONGEST_LINE):
                    yield line
                    line, skipping = "", True
            if ended:
                skipping = False
    if line:
        yield line


def decode(chunks: Iterator[bytes]) -> Iterable[str]:
    """A position is ASCII, as the start of JSON is, so two bytes settle UTF-8 or UTF-16."""
    start = b""
    while len(start) < 2 and (chunk := next(chunks, b"")):
        start += chunk
    return codecs.iterdecode(chain([start], chunks), json.detect_encoding(start[:2]), "replace")
