"""A research thread: its pack, artifact, deltas and transcript."""
