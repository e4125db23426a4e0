PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PARALLEL := $(if $(ARGS),,--numprocesses 2 --dist loadfile)
ENGINE := engine/_core.abi3.so
C_FILES := $(shell find engine/csrc -name '*.[ch]' -o -name build.py)

.PHONY: run link test test-postgres lint engine

run: $(VENV)/with-sample engine
	@$(BIN)/compressweb serve $(ARGS)

link: $(VENV)/with-sample
	@$(BIN)/compressweb link

test: $(VENV)/with-sample $(VENV)/with-test engine
	$(BIN)/pytest $(PARALLEL) $(ARGS)

test-postgres: $(VENV)/with-sample $(VENV)/with-test engine
	$(BIN)/python -m tests.support.services $(BIN)/pytest $(PARALLEL) $(ARGS)

lint: $(VENV)/with-test $(VENV)/with-lint engine
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	COMPRESSWEB_HOME=build/home $(BIN)/mypy

engine: $(ENGINE)

$(ENGINE): $(C_FILES) | $(VENV)/with-sample
	$(BIN)/python setup.py --quiet build_ext --inplace --force

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# One stamp for each extra in pyproject.toml, so that `make run` installs no test tools.
.PRECIOUS: $(VENV)/with-%
$(VENV)/with-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt 'setuptools>=77' --editable '.[$*]'
	@touch $@
