PYTHON ?= python3
BIN := .venv/bin
# mypy and import-linter need the package in one folder. A clone without symbolic links gets a copy.
WHOLE := $(if $(wildcard src/shotline/daemon/*),src,build/whole)

.PHONY: demo test test-long check-slow lint bench models build/whole

demo: .venv/.runtime
	$(BIN)/shotline demo

test: .venv/.dev
	$(BIN)/pytest -n 2

test-long: .venv/.dev
	$(BIN)/pytest -n 2 -m 'long and not slow'

check-slow: .venv/.dev
	$(BIN)/pytest -m slow

lint: .venv/.dev $(WHOLE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	MYPYPATH=$(WHOLE) $(BIN)/mypy
	PYTHONPATH=$(WHOLE) $(BIN)/lint-imports

build/whole:
	rm -rf $@ && mkdir -p $@ && cp -R src/shotline $@
	for name in daemon kernels models simulator; do rm $@/shotline/$$name && cp -R $$name $@/shotline; done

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
