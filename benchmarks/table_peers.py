"""Writes an evidence_table, and checks it with other tools. Each exits 1 if a row fails.

The checks come from our row schema: types, nulls, enums, ranges, the InChIKey pattern, timestamps,
the unique key and the two plausibility conditions.
"""

import json
import sys
from pathlib import Path

SCHEMA = json.loads(
    (Path(__file__).parents[1] / "jsonschema/tables/evidence_table.json").read_text("utf-8")
)
COLUMNS = SCHEMA["properties"]
GROUP = 1_000_000


def _group(rng, start, rows, molecules):
    import numpy as np
    import pyarrow as pa
    import pyarrow.compute as pc

    def pick(options, indices=None):
        return pa.array(options).take(
            rng.integers(len(options), size=rows) if indices is None else indices
        )

    digits = np.frombuffer(b"0123456789abcdef", np.uint8)[rng.integers(16, size=(rows, 36))]
    digits[:, [8, 13, 18, 23]] = ord("-")
    kind, values = rng.integers(3, size=rows), pa.array(rng.uniform(300, 700, rows).round(1))
    times = pa.array(np.arange(start, start + rows) * 7 + 1_600_000_000, pa.timestamp("s"))
    return {
        "evidence_id": pa.array(digits.view("S36").ravel()).cast(pa.string()),
        "subject_inchikey": pick(molecules),
        "evidence_type": pick(COLUMNS["evidence_type"]["enum"], kind),
        "field": pick(["emission_sol", "qy_sol", "delta_gap"]),
        "value_num": values,
        "value": values.cast(pa.string()),
        "unit": pick(["nm", "eV", None]),
        "condition_state": pick(COLUMNS["condition_state"]["enum"]),
        "condition_solvent": pick(["hexane", "water", None]),
        "source_type": pick(COLUMNS["source_type"]["enum"], kind),
        "source_id": pa.array(rng.integers(10**6, size=rows)).cast(pa.string()),
        "timestamp": pc.strftime(times, "%Y-%m-%dT%H:%M:%SZ"),
        "timestamp_source": pick([None, "atb_qc", None], kind),
        "confidence": pick([1.0, 1.0, 0.8], kind),
        "extraction_method": pick(["manual", "atb_parser", "mineru"], kind),
        "quality_flag": pick(["OK"]),
        "quality_score": pick([1.0, 0.7, 0.3]),
    }


def write(path, rows):
    """Ids are random UUIDs and timestamps are all distinct, so nothing is sorted or repeats."""
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    rng = np.random.default_rng(0)
    letters = rng.integers(65, 91, size=(20_000, 14), dtype=np.uint8)
    molecules = [f"{row.tobytes().decode()}-UHFFFAOYSA-N" for row in letters]
    groups = (
        pa.table(_group(rng, start, GROUP, molecules)) for start in range(0, int(rows), GROUP)
    )
    first = next(groups)
    with pq.ParquetWriter(path, first.schema) as writer:
        writer.write_table(first)
        for group in groups:
            writer.write_table(group)


def read(path):
    import pyarrow.parquet as pq

    return sum(batch.num_rows for batch in pq.ParquetFile(path).iter_batches()) == 0


def duckdb(path):
    import duckdb

    faults = [
        "source_type in ('private_db', 'atb_cache') and confidence != 1",
        "source_type != 'atb_cache' and timestamp_source is not null",
        "try_cast(timestamp as timestamp) is null",
        "evidence_id = ''",
    ]
    for name, column in COLUMNS.items():
        faults += [f"{name} is null"] * ("null" not in column["type"])
        if "enum" in column:
            faults.append(f"{name} not in {tuple(filter(None, column['enum']))}")
        if "maximum" in column:
            faults.append(f"{name} not between {column['minimum']} and {column['maximum']}")
        if "pattern" in column:
            faults.append(f"not regexp_matches({name}, '{column['pattern']}')")
    counts = ", ".join(f"count(*) filter ({fault})" for fault in faults)
    query = f"select {counts}, count(*) - count(distinct evidence_id) from '{path}'"
    return any(duckdb.connect().execute(query).fetchone())


def pandera(path):
    import pandas as pd
    import pandera.pandas as pa

    def column(name, schema):
        checks = [pa.Check.str_length(min_value=1)] * ("minLength" in schema)
        if "enum" in schema:
            checks.append(pa.Check.isin(list(filter(None, schema["enum"]))))
        if "maximum" in schema:
            checks.append(pa.Check.in_range(schema["minimum"], schema["maximum"]))
        if "pattern" in schema:
            checks.append(pa.Check.str_matches(schema["pattern"]))
        if "format" in schema:
            checks.append(
                pa.Check(lambda it: pd.to_datetime(it, format="ISO8601", errors="coerce").notna())
            )
        type = float if "number" in schema["type"] else str
        return pa.Column(
            type, checks, nullable="null" in schema["type"], unique=name == SCHEMA["x-key"]
        )

    across = [
        pa.Check(lambda it: (it.source_type == "paper_doi") | (it.confidence == 1)),
        pa.Check(lambda it: (it.source_type == "atb_cache") | it.timestamp_source.isna()),
    ]
    columns = {name: column(name, schema) for name, schema in COLUMNS.items()}
    pa.DataFrameSchema(columns, across).validate(pd.read_parquet(path), lazy=True, inplace=True)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (write, read, duckdb, pandera)}
    sys.exit(int(bool(jobs[sys.argv[1]](*sys.argv[2:]))))
