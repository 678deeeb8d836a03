# Each target sets up what it needs in .venv/ or .tools/.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
BENCH := .tools/bench

.PHONY: demo test test-windows lint docs bench fuzz

demo: .venv/.runs  ## Lint the broken fixture. Finding its errors is success.
	@$(BIN)/brenner-lint check fixtures/broken; test $$? -eq 1

test: .venv/.develops
	$(BIN)/pytest --numprocesses=auto -ra

test-windows:  ## The tests under Wine, or those named in ONLY.
	.ci/windows $(ONLY)

lint: .venv/.develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/brenner-lint check --as document --select number README.md docs/performance.md

docs: .venv/.develops  ## Write docs/rules.md, and the snapshot of each rule's example.
	$(BIN)/python -X utf8 -c "from brenner_lint.output.rule_docs import manual; print(manual(), end='')" > docs/rules.md
	BRENNER_LINT_SNAPSHOTS=write $(BIN)/pytest --quiet --numprocesses=auto tests -k test_example_makes_its_rule_fire

bench: $(BENCH)/.ready  ## All benchmarks, or those named in ONLY, such as ONLY=threads. Writes results.json.
	$(BENCH)/bin/pip install --quiet --no-deps --force-reinstall .
	PATH="$(CURDIR)/$(BENCH)/bin:$(CURDIR)/$(BENCH)/node_modules/.bin:$$PATH" python -m benchmarks $(ONLY)

fuzz: $(BENCH)/.ready  ## One target, such as ONLY=json, for DURATION seconds.
	$(BENCH)/bin/python -m benchmarks.fuzz $(ONLY) -max_total_time=$(or $(DURATION),600)

.venv/.runs: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.develops: .venv/.runs
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@

$(BENCH)/.ready: pyproject.toml
	$(PYTHON) -m venv $(BENCH)
	$(BENCH)/bin/pip install --quiet ".[bench]"
	npm install --silent --prefix $(BENCH) markdownlint-cli2
	@touch $@
