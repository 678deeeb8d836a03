"""Changing Parquet files."""

import pyarrow as pa
import pyarrow.parquet as pq


def change_table(path, change):
    pq.write_table(change(pq.read_table(path)), path)


def set_column(path, name, values):
    def change(table):
        if name not in table.column_names:
            return table.append_column(name, values)
        return table.set_column(table.column_names.index(name), name, values)

    change_table(path, change)


def set_first(path, name, value):
    """A value of another type makes the other rows null."""
    table = pq.read_table(path)
    rest = table[name].to_pylist()[1:] if name in table.column_names else [None] * (len(table) - 1)
    kept = [it if isinstance(it, type(value)) else None for it in rest]
    set_column(path, name, pa.array([value, *kept]))
