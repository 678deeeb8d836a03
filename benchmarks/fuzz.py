"""Coverage-guided fuzzing: `python -m benchmarks.fuzz TARGET [libFuzzer's options]`."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["brenner_lint"]):
    from brenner_lint.formats import finding_values, transcript  # noqa: F401
    from brenner_lint.matching import search  # noqa: F401
    from brenner_lint.rules.registry import all_rules
    from brenner_lint.schema import messages  # noqa: F401
    from tests.invariants import SAMPLES, VALID, check_file, check_match

    all_rules()

QUOTATION = (
    "gas … [it] fell below -4.5 mW\0The gas did not rise; pH fell be-\nlow −4·5 mW (β ≥ 10²)."
)


def main(target, *options):
    """An input's first byte picks the file that the rest stands in for."""
    if target not in (*SAMPLES, "matcher"):
        sys.exit(f"the targets are {', '.join(SAMPLES)} and matcher")
    corpus, paths = Path(".tools/fuzz", target), SAMPLES.get(target, [])
    corpus.mkdir(parents=True, exist_ok=True)
    seeds = [bytes([index]) + (VALID / path).read_bytes() for index, path in enumerate(paths)]
    for index, seed in enumerate(seeds or [QUOTATION.encode()]):
        (corpus / f"seed-{index}").write_bytes(seed)

    def test(data):
        if not paths:
            check_match(*data.decode(errors="ignore").partition("\0")[::2])
        elif data:
            check_file(paths[data[0] % len(paths)], data[1:])

    atheris.Setup(
        [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}-", "-timeout=10", *options], test
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
