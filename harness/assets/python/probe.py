"""Says what this Python is, and which files it needs. Any Python 3 can read this far."""

import sys

if sys.implementation.name != "cpython" or sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("it is not CPython 3.11 or later")

import json
import os

# The first have libraries of their own. The rest are the driver's, whose bytecode is written now.
for module in ["zlib", "binascii", "decimal", "math", "ast", "signal", "typing"]:
    __import__(module)


def mapped_files() -> list[str]:
    """The program and its libraries, on a system that tells."""
    try:
        with open("/proc/self/maps", encoding="utf-8") as maps:
            return sorted({line[line.index("/") : -1] for line in maps if "/" in line})
    except OSError:
        return []


facts = {
    # That of a virtual environment would look for the environment's files.
    "program": os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
    "version": ".".join(map(str, sys.version_info[:3])),
    "identity": sys.version,
    "module_folders": sys.path,
    "mapped_files": mapped_files(),
}
print(json.dumps(facts))
