"""Timings beside other tools, and fuzzing. `make bench` and `make fuzz` run them."""
