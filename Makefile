# Each target sets up what it needs in .venv.
PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11,\
	$(shell $(name) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))' 2>/dev/null && echo $(name))))
BIN := .venv/bin
# More than the cores, since many tests wait for a process.
WORKERS ?= 4
# Each test loads the extensions anew, and would otherwise compile them too.
unexport PYTHONDONTWRITEBYTECODE
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: run demo test test-all lint bench catalogue

run: .venv/run.installed
	@$(BIN)/guildle

demo: .venv/demo.installed
	@$(BIN)/guildle demo

test: .venv/dev.installed
	$(BIN)/pytest --numprocesses $(WORKERS) -m "not slow"

test-all: .venv/dev.installed
	$(BIN)/pytest --numprocesses $(WORKERS)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.installed
	$(BIN)/python -m bench $(ONLY)

catalogue: .venv/dev.installed
	$(BIN)/python -m tools.catalogue

EXTRAS_demo := [demo]
EXTRAS_dev := [demo,dev,metrics,postgres]

.venv/%.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv ..."
	@$(INSTALL) ".$(EXTRAS_$*)"
	@touch $@

$(BIN)/pip:
	$(or $(PYTHON),$(error Guildle needs Python 3.11 to 3.14)) -m venv .venv
