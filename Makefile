PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-long check-slow lint bench models

demo: .venv/.runtime
	$(BIN)/shotline demo

test: .venv/.dev
	$(BIN)/pytest -n 2

test-long: .venv/.dev
	$(BIN)/pytest -n 2 -m 'long and not slow'

check-slow: .venv/.dev
	$(BIN)/pytest -m slow

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python benchmarks/run.py

models: .venv/.runtime
	$(BIN)/shotline model rebuild --out models/shipped --spectra ../shared/data

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[dev]'
	touch $@ .venv/.runtime
