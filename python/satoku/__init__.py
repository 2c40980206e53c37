"""A fast Sudoku solver for any block shape up to 32x32, with every verdict confirmed.

>>> import satoku
>>> satoku.solve("1..4..1..3..4..3").solution
'1234341223414123'

A puzzle is a Grid, a string in any layout that the program reads, nested lists with 0 or None for
a blank, or a NumPy array. Most functions take these keywords:

oracle   whether a SAT solver confirms the verdict
timeout  the seconds for each puzzle, after which the verdict is "unknown"
threads  how many to use; by default, all cores
blocks   the block shape, as in "2x3"
rules    further rules, as in ["diagonal", "cage 7 r1c1 r1c2"]
as_read  go on with a puzzle that has several solutions, though text beside it may state a rule
"""

from ._columns import Columns
from ._errors import (
    DecodeError,
    DisagreementError,
    Error,
    GenerateError,
    OptionError,
    ReadError,
    ReadWarning,
    UnreadError,
    UnsupportedError,
)
from ._many import canonical_many, count_many, rate_many, shuffle_many, solve_many, verify_many
from ._native import Grid
from ._native import __version__ as __version__
from ._one import (
    candidates,
    canonical,
    count,
    decode,
    encode,
    explain,
    generate,
    hint,
    rate,
    read,
    shuffle,
    solve,
    verify,
)
from ._results import Appraisal, Assessment, Candidates, Count, Explanation, Hint, Outcome, Step
from ._training import generate_many, reward

__all__ = [
    "Appraisal",
    "Assessment",
    "Candidates",
    "Columns",
    "Count",
    "DecodeError",
    "DisagreementError",
    "Error",
    "Explanation",
    "GenerateError",
    "Grid",
    "Hint",
    "OptionError",
    "Outcome",
    "ReadError",
    "ReadWarning",
    "Step",
    "UnreadError",
    "UnsupportedError",
    "candidates",
    "canonical",
    "canonical_many",
    "count",
    "count_many",
    "decode",
    "encode",
    "explain",
    "generate",
    "generate_many",
    "hint",
    "rate",
    "rate_many",
    "read",
    "reward",
    "shuffle",
    "shuffle_many",
    "solve",
    "solve_many",
    "verify",
    "verify_many",
]

# A pickle names a class by its module, and only this one is sure to stay.
for _name in __all__:
    if _name[0].isupper() and _name != "Grid":
        globals()[_name].__module__ = __name__
