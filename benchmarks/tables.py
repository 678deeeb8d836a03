"""The same checks of a large evidence_table by brenner-lint, pandera and DuckDB."""

import sys
from pathlib import Path

from benchmarks.timing import Command, once, side_by_side, target

PEERS = [sys.executable, str(Path(__file__).with_name("table_peers.py"))]
TABLE = "data/evidence_table.parquet"


def main(folder):
    large, small = folder / "large", folder / "small"
    for root, rows in ((large, 10_000_000), (small, 1_000_000)):
        (root / "data").mkdir(parents=True)
        once(Command([*PEERS, "write", TABLE, str(rows)], root))
    ours = ["brenner-lint", "check", "--no-cache", TABLE]
    commands = {"10 million rows": Command(ours, large), "1 million rows": Command(ours, small)}
    for peer in ("pandera", "duckdb", "read"):
        commands[f"{peer}, 10 million rows"] = Command([*PEERS, peer, TABLE], large)
    big, little, pandera, duckdb, _ = side_by_side(commands, 3).values()
    target("ours / pandera", big.seconds / pandera.seconds, 0.6)
    target("ours / DuckDB", big.seconds / duckdb.seconds, 1.5)
    target("MB", big.megabytes, 1000)
    target("10 million / 1 million", big.seconds / little.seconds, 12)
