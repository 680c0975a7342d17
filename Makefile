PYTHON ?= python3
CONFIG ?= $(firstword $(wildcard /etc/streamhmm/home.toml) home.toml)
SERVICE := /opt/streamhmm
BIN := .venv/bin
TYPES := $(shell find streamhmm -name '*.pxd')
EXTENSIONS := $(shell find streamhmm -name '*.so')
KERNELS := $(TYPES) $(wildcard $(TYPES:.pxd=.py)) $(shell find streamhmm -name '*.h')
ORPHANS := $(filter-out $(TYPES:.pxd=.%) streamhmm/_memoryviews.%,$(EXTENSIONS))
# setuptools would pack whatever an earlier build left in these.
LEFTOVERS := build *.egg-info
# Tests already run on every core, where NumPy's own threads would only wait for each other.
export OPENBLAS_NUM_THREADS ?= 1

.PHONY: demo test browser-test install-test lint dist install clean bytecode $(ORPHANS)

demo: .venv/product
	$(BIN)/streamhmm demo

test: .venv/test-tools bytecode
	$(BIN)/pytest -n auto

browser-test: .venv/dev-tools bytecode
	$(BIN)/pytest -m browser

install-test: dist
	folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && $(PYTHON) -m venv "$$folder" \
		&& "$$folder/bin/pip" install --quiet dist/*.whl \
		&& INSTALLED_IN="$$folder" $(BIN)/pytest tests/installed.py

lint: .venv/dev-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The wheel is built from the sdist, so it proves both.
dist: .venv/dev-tools
	rm -rf dist $(LEFTOVERS)
	$(BIN)/python -m build --quiet

# The service cannot see home folders, so it gets an environment of its own. Root leaves no files here.
install:
	rm -rf $(LEFTOVERS)
	$(PYTHON) -m venv $(SERVICE)
	trap 'rm -rf $(LEFTOVERS)' EXIT && $(SERVICE)/bin/pip install --quiet '.[phones]'
	$(SERVICE)/bin/streamhmm install --config '$(CONFIG)'

clean:
	rm -rf .venv dist $(LEFTOVERS) $(EXTENSIONS)

# The tests start many processes, and PYTHONDONTWRITEBYTECODE would have each compile the package anew.
bytecode: .venv/product
	$(BIN)/python -m compileall -q streamhmm

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# An extension is imported in place of its source, so none may outlive a change to it.
.venv/product: pyproject.toml setup.py $(KERNELS) $(ORPHANS) | $(BIN)/pip
	@echo 'Installing and compiling: this takes about a minute on a PC, and longer on a Pi.'
	@rm -rf $@ $(LEFTOVERS) $(EXTENSIONS)
	$(BIN)/pip install --quiet --editable .
	touch $@

# By name, pip takes the copy that is installed already; by path, it would compile it again.
.venv/%-tools: pyproject.toml | .venv/product
	$(BIN)/pip install --quiet 'streamhmm[$*]'
	touch $@
