PYTHON ?= python3
BIN := .venv/bin

.PHONY: test quick lint demo docs compatibility

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

test: .venv/installed
	$(BIN)/pytest $(PYTEST_ARGS)

quick: .venv/installed
	$(BIN)/pytest -q -n auto --dist loadfile -m "not real and not slow"

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict imagegen

demo: .venv/installed
	$(BIN)/imagegen render matrices/cuda.yaml --out build/demo
	$(BIN)/imagegen check --offline matrices/cuda.yaml
	@echo; echo "A hand-written Dockerfile that would fail an hour into CI:"; echo
	$(BIN)/imagegen check --offline -f examples/held-cudnn/Dockerfile; test $$? -eq 1

docs: compatibility
	$(BIN)/python -m tests.findings_page

compatibility: .venv/installed
	$(BIN)/imagegen table --format markdown > docs/compatibility.md
