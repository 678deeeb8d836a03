from tests.incremental.tangled import tangled  # noqa: F401
