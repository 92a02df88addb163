"""Prints pyproject.toml's dependencies, each pinned at the lowest version that it allows.

It runs before anything is installed, so it uses the standard library alone.
"""

import sys
import tomllib
from pathlib import Path


def floors():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    for requirement in project["dependencies"]:
        wanted, *marker = requirement.split(";")
        if ">=" not in wanted:
            sys.exit(f"pyproject.toml gives no lowest version for {requirement}")
        yield ";".join([wanted.replace(">=", "=="), *marker])


if __name__ == "__main__":
    print("\n".join(floors()))
