"""The recipe for a cluster."""

import os
import signal
import sys
from pathlib import Path

import pandas as pd
from distributed import Client, LocalCluster, WorkerPlugin

import satoku

PARTITIONS = 8


class DiesOnce(WorkerPlugin):
    """Kills the first worker process that has finished a task and starts on another."""

    def __init__(self, flag):
        self.flag, self.started = flag, 0

    def transition(self, key, start, finish, **_):
        self.started += finish == "executing"
        if self.started == 2 and finish == "executing":
            try:
                self.flag.touch(exist_ok=False)
            except FileExistsError:
                return
            os.kill(os.getpid(), signal.SIGKILL)


def test_a_cluster_that_loses_a_worker_gives_the_same_table(tmp_path, monkeypatch):
    folders = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "examples")]
    monkeypatch.setattr(sys, "path", folders + sys.path)
    from label import label, label_all

    puzzles = [str(grid) for grid in satoku.generate(40 * PARTITIONS - 1, seed=5)] + ["no puzzle"]
    table, source = pd.DataFrame({"id": range(len(puzzles)), "puzzle": puzzles}), tmp_path / "in"
    source.mkdir()
    for part in range(PARTITIONS):
        table[part::PARTITIONS].to_parquet(source / f"{part}.parquet", index=False)

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        client.register_plugin(DiesOnce(tmp_path / "killed"))
        label_all(str(source), str(tmp_path / "out"))

    found = pd.read_parquet(tmp_path / "out").sort_values("id").reset_index(drop=True)
    assert (tmp_path / "killed").exists()
    pd.testing.assert_frame_equal(found, label(table), check_dtype=False)
