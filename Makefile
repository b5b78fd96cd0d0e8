PYTHON ?= python3
BIN := .venv/bin

.PHONY: test lint demo

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

test: .venv/installed
	$(BIN)/pytest $(PYTEST_ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict imagegen

.PHONY: compatibility
compatibility: .venv/installed
	$(BIN)/imagegen table --format markdown > docs/compatibility.md
