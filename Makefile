PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Without arguments, the tests run two files at a time.
PYTEST = $(BIN)/pytest $(or $(ARGS),--numprocesses 2 --dist loadfile)
ENGINE := engine/_core.abi3.so
C_FILES := $(shell find engine/csrc -name '*.[ch]' -o -name build.py)
RESULTS ?= sampling timeline workers groups spam categories labelling labelling_keys \
	stress stress_variants importing browsing

.PHONY: run link test test-postgres lint bench results benchmarkable engine

run: $(VENV)/with-sample
	@$(MAKE) -s engine
	@$(BIN)/compressweb serve $(ARGS)

link: $(VENV)/with-sample
	@$(BIN)/compressweb link $(ARGS)

test: $(VENV)/with-dev
	@$(MAKE) -s engine
	$(PYTEST)

test-postgres: $(VENV)/with-dev
	@$(MAKE) -s engine
	$(BIN)/python -m tests.support.services $(PYTEST)

lint: $(VENV)/with-dev
	@$(MAKE) -s engine
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	COMPRESSWEB_HOME=build/home $(BIN)/mypy

bench: benchmarkable
	@$(BIN)/python -m benchmarks.wide "$(DATA)" $(ARGS)

results: benchmarkable
	@for name in $(RESULTS); do echo "== $$name"; $(BIN)/python -m benchmarks.$$name "$(DATA)" || exit; done

benchmarkable:
	@test -d "$(DATA)" || { echo "Give DATA=folder; docs/results.md lists its corpora."; exit 2; }
	@test -x /usr/bin/time && command -v bogofilter >/dev/null || \
		{ echo "Install GNU time and bogofilter first."; exit 2; }
	@$(MAKE) -s $(VENV)/with-bench engine

# Installing builds the engine. This builds it again after its C has changed.
engine: $(ENGINE)
$(ENGINE): $(C_FILES)
	$(BIN)/python setup.py --quiet build_ext --inplace --force

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

PINS = cat
# The sampling peer needs numba, which allows only an older NumPy.
$(VENV)/with-bench: PINS = grep -v '^numpy='

# One stamp for each extra in pyproject.toml, so that `make run` installs no test tools.
.PRECIOUS: $(VENV)/with-%
$(VENV)/with-%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Compressweb into $(VENV). This takes a minute or two, once."
	@$(PINS) constraints.txt | \
		$(BIN)/pip install --quiet --constraint /dev/stdin 'setuptools>=77' --editable '.[$*]'
	@$(BIN)/python -m compileall -q compressweb engine worker
	@touch $@
