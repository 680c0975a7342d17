PYTHON ?= python3
CONFIG ?= $(firstword $(wildcard /etc/streamhmm/home.toml) home.toml)
SERVICE := /opt/streamhmm
BIN := .venv/bin
TYPES := $(shell find streamhmm -name '*.pxd')
COMPILED := $(TYPES) $(wildcard $(TYPES:.pxd=.py)) $(shell find streamhmm -name '*.h')

.PHONY: demo test browser-test lint install clean

demo: .venv/product
	$(BIN)/streamhmm demo

test: .venv/product .venv/test-tools
	$(BIN)/pytest -n auto

browser-test: .venv/product .venv/dev-tools
	$(BIN)/pytest -m browser

lint: .venv/product .venv/dev-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The service cannot see home folders, so it gets an environment of its own.
install:
	$(PYTHON) -m venv $(SERVICE)
	$(SERVICE)/bin/pip install --quiet '.[phones]'
	$(SERVICE)/bin/streamhmm install --config '$(CONFIG)'

clean:
	rm -rf .venv build dist *.egg-info
	find streamhmm -name '*.so' -delete

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# A stale extension would hide edits to its source, so any change to one reinstalls.
.venv/product: pyproject.toml setup.py $(COMPILED) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/%-tools: pyproject.toml | .venv/product
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
