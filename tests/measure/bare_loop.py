"""Plays the games of a JSON file with nothing but Python: new globals and built-ins for each game,
no limits and no referee. It prints the seconds that the loop alone takes."""

import builtins
import json
import sys
import time
from pathlib import Path
from typing import Any


def play(source: str, games: list[list[int]]) -> None:
    code = compile(source, "entry.py", "exec")
    for game in games:
        names: dict[str, Any] = {"__builtins__": vars(builtins).copy()}
        exec(code, names)
        engine = names["f"]
        for click in game:
            engine(click)


source, games = (Path(path).read_text(encoding="utf-8") for path in sys.argv[1:])
parsed = json.loads(games)
started = time.perf_counter()
play(source, parsed)
print(time.perf_counter() - started)
