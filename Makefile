PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Without arguments, the tests run two files at a time.
PYTEST = $(BIN)/pytest $(or $(ARGS),--numprocesses 2 --dist loadfile)
ENGINE := engine/_core.abi3.so
C_FILES := $(shell find engine/csrc -name '*.[ch]' -o -name build.py)
BENCHMARKS ?= sampling timeline groups spam spam_pages categories labelling labelling_keys \
	stress importing browsing workers

.PHONY: run link test test-postgres lint bench engine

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

bench: $(VENV)/with-bench
	@test -d "$(DATA)" || { echo "Name the folder of corpora: make bench DATA=..."; exit 2; }
	@$(MAKE) -s engine
	@for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python -m benchmarks.$$name "$(DATA)" || exit; done

# Installing builds the engine. This builds it again after its C has changed.
engine: $(ENGINE)
$(ENGINE): $(C_FILES)
	$(BIN)/python setup.py --quiet build_ext --inplace --force

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# One stamp for each extra in pyproject.toml, so that `make run` installs no test tools.
.PRECIOUS: $(VENV)/with-%
$(VENV)/with-%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Compressweb into $(VENV). This takes a minute or two, once."
	@$(BIN)/pip install --quiet --constraint constraints.txt 'setuptools>=77' --editable '.[$*]'
	@$(BIN)/python -m compileall -q compressweb engine worker
	@touch $@
