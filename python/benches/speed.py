"""Times the package beside the program: python python/benches/speed.py PUZZLES PROGRAM.

PUZZLES has a 9x9 on each line. If py-sudoku is installed, it is timed too.
"""

import importlib.util
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import numpy as np

import satoku

ROWS = 200_000
RUNS = 5


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best(calls: dict[str, Callable[[], object]], count: int) -> None:
    """Runs the calls in turn, and prints the best times of each for one of `count` puzzles."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in calls}
    for _ in range(RUNS):
        for name, call in calls.items():
            cpu, wall = cpu_seconds(), time.perf_counter()
            call()
            times[name].append((cpu_seconds() - cpu, time.perf_counter() - wall))
    for name, runs in times.items():
        cpu, wall = (1e6 * min(each) / count for each in zip(*runs, strict=True))
        print(f"{name:32} {cpu:10.3f} µs of CPU {wall:10.3f} µs")


def compare(array: np.ndarray, command: list[str], oracle: bool) -> None:
    command = command if oracle else [*command, "--no-oracle"]
    print("confirmed" if oracle else "without the oracle")
    calls: dict[str, Callable[[], object]] = {
        "the program": lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
        "solve_many": lambda: satoku.solve_many(array, oracle=oracle, threads=1),
        "solve_many, two threads": lambda: satoku.solve_many(array, oracle=oracle, threads=2),
    }
    best(calls, len(array))


def main(path: str, program: str) -> None:
    grids = np.array([grid.tolist() for grid in satoku.read(path)], np.uint8)
    array = satoku.shuffle_many(np.resize(grids, (ROWS, 9, 9)), seed=900)["puzzle"]
    lines = [bytes(row).decode() for row in array.reshape(-1, 81) + ord("0")]
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lines, sep="\n", file=file, flush=True)
        for oracle in (False, True):
            compare(array, [program, "-j1", file.name], oracle)
    tenfold = np.tile(array, (10, 1, 1))
    best(
        {
            "ten times the rows, no oracle": lambda: satoku.solve_many(
                tenfold, oracle=False, threads=1
            )
        },
        10 * ROWS,
    )
    best({"solve, confirmed": lambda: [satoku.solve(line) for line in lines[:5000]]}, 5000)
    if importlib.util.find_spec("sudoku"):
        from sudoku import Sudoku

        boards = array[:100].tolist()
        best({"py-sudoku": lambda: [Sudoku(3, 3, board=rows).solve() for rows in boards]}, 100)


if __name__ == "__main__":
    main(*sys.argv[1:])
