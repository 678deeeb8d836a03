"""Coverage-guided fuzzing: `python -m benchmarks.fuzz TARGET [libFuzzer's options]`."""

import importlib
import pkgutil
import sys
from pathlib import Path

import atheris

READERS = (
    "citations",
    "formats",
    "matching",
    "prose",
    "quantities",
    "schema",
    "sources",
    "syntax",
    "toolchains",
)

# The product imports its modules on first need, which would be too late for them to be measured.
with atheris.instrument_imports(include=["brenner_lint"]):
    from brenner_lint.rules.registry import all_rules
    from tests.invariants import (
        check_copy,
        check_file,
        check_manuscript,
        check_match,
        check_quantities,
    )
    from tests.samples import COPIES, FILES, MANUSCRIPTS

    all_rules()
    for name in READERS:
        package = importlib.import_module(f"brenner_lint.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)

QUOTATION = (
    "gas … [it] fell below -4.5 mW\0The gas did not rise; pH fell be-\nlow −4·5 mW (β ≥ 10²)."
)
QUANTITIES = "About 5–7 µM, 8 × 10⁷, −3.2e-5, 12,400 or forty-two per cent in IL-6 [3]; 2.5-fold."


def _matcher(_, content):
    check_match(*content.decode(errors="ignore").partition("\0")[::2])


def _quantities(_, content):
    check_quantities(content.decode(errors="ignore"))


# Each target has its check, and its seeds by the name that the check is given.
TARGETS = {
    **{target: (check_file, seeds) for target, seeds in FILES.items()},
    **{target: (check_copy, seeds) for target, seeds in COPIES.items()},
    "manuscript": (check_manuscript, MANUSCRIPTS),
    "matcher": (_matcher, {"": QUOTATION}),
    "quantities": (_quantities, {"": QUANTITIES}),
}


def main(target="", *options):
    """An input's first byte picks the file that the rest stands in for."""
    if target not in TARGETS:
        sys.exit(f"the targets are {', '.join(TARGETS)}")
    (check, seeds), corpus = TARGETS[target], Path(".tools/fuzz", target)
    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(seeds.values()):
        (corpus / f"seed-{index}").write_bytes(bytes([index]) + seed.encode())
    names = list(seeds)

    def test(data):
        if data:
            check(names[data[0] % len(names)], data[1:])

    atheris.Setup(
        [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}-", "-timeout=10", *options], test
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
