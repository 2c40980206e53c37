"""Times the package beside the program: python python/benches/speed.py PUZZLES PROGRAM.

PUZZLES has a 9x9 on each line. If py-sudoku is installed, it is timed too.
"""

import functools
import importlib.util
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import numpy as np
import pyarrow as pa

import satoku

ROWS = 200_000
RUNS = 7
COMPLETIONS = 2000
COMPLETION_BYTES = 4000
SENTENCES = [
    "Row {} already has {}, {} and {}, so only a few digits are missing there.",
    "The cell r{}c{} cannot be {}, because box {} has one.",
    "That leaves no other place for {} in column {}.",
    "Hmm, this does not look right, so let me read the puzzle again.",
    "Suppose that r{}c{} = {}: then box {} runs into a contradiction.",
    "The candidates here are {} or {}, and we aren't sure yet.",
    "These two cells form a pair, which removes {} from the others.",
    "We are getting nearer to the solution.",
]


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


def compare(array: np.ndarray, lines: list[str], command: list[str], oracle: bool) -> None:
    command = command if oracle else [*command, "--no-oracle"]
    print("confirmed" if oracle else "without the oracle")
    calls: dict[str, Callable[[], object]] = {
        "the program": lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    }
    for name, rows in {"an array": array, "Arrow": pa.array(lines), "a list": lines}.items():
        for threads in (1, 2):
            call = functools.partial(satoku.solve_many, rows, oracle=oracle, threads=threads)
            calls[f"{name}, threads={threads}"] = call
    best(calls, len(array))


def scale(array: np.ndarray) -> None:
    """This comes before other work, which would raise the peak of the memory."""
    tenfold = np.tile(array, (10, 1, 1))
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    result = satoku.solve_many(tenfold, oracle=False, threads=1)
    growth = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    size = sum(map(sys.getsizeof, result.values()))
    print(f"input {tenfold.nbytes >> 20} MB, result {size >> 20} MB, growth {growth >> 10} MB")
    del result
    call = functools.partial(satoku.solve_many, tenfold, oracle=False, threads=1)
    best({"ten times the rows, no oracle": call}, len(tenfold))


def reward(puzzles: list[str]) -> None:
    """Times made-up completions, which reason at length and end in the right answer."""
    chance = random.Random(900)

    def reasoning() -> str:
        text = ""
        while len(text) < COMPLETION_BYTES:
            sentence = chance.choice(SENTENCES).format(*chance.sample(range(1, 10), 4))
            text += sentence + chance.choice([" ", " ", "\n", "\n\n"])
        return text

    forms = {
        "reward, with <think>": "<think>{}</think>\n<answer>{}</answer>",
        "reward, with <answer> alone": "{}\n<answer>{}</answer>",
        "reward, without tags": "{}\nThe solution is:\n{}",
    }
    solutions = satoku.solve_many(puzzles)["solution"]
    for name, form in forms.items():
        completions = [form.format(reasoning(), solution) for solution in solutions]
        call = functools.partial(satoku.reward, completions, puzzles, threads=1)
        assert set(call()) == {1.0}
        best({name: call}, len(puzzles))


def main(path: str, program: str) -> None:
    grids = np.array([grid.tolist() for grid in satoku.read(path)], np.uint8)
    array = satoku.shuffle_many(np.resize(grids, (ROWS, 9, 9)), seed=900)["puzzle"]
    scale(array)
    lines = [bytes(row).decode() for row in array.reshape(-1, 81) + ord("0")]
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lines, sep="\n", file=file, flush=True)
        for oracle in (False, True):
            compare(array, lines, [program, "-j1", file.name], oracle)
    reward(lines[:COMPLETIONS])
    best({"solve, confirmed": lambda: [satoku.solve(line) for line in lines[:5000]]}, 5000)
    if importlib.util.find_spec("sudoku"):
        from sudoku import Sudoku

        boards = array[:100].tolist()
        best({"py-sudoku": lambda: [Sudoku(3, 3, board=rows).solve() for rows in boards]}, 100)


if __name__ == "__main__":
    main(*sys.argv[1:])
