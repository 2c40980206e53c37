"""Labels a Parquet data set of puzzles on a Dask cluster, a partition at a time."""

import dask.dataframe as dd
import pandas as pd

import satoku

LABELS = {"verdict": "string", "rating": "float64", "technique": "string"}


def label(rows: pd.DataFrame) -> pd.DataFrame:
    # Dask spreads the partitions over the cores, so each takes one thread.
    rated = satoku.rate_many(rows["puzzle"], threads=1)
    return rows.assign(**{name: rated[name] for name in LABELS}).astype(LABELS)


def label_all(source: str, target: str) -> None:
    puzzles = dd.read_parquet(source)
    puzzles.map_partitions(label, meta={**puzzles.dtypes, **LABELS}).to_parquet(target)
