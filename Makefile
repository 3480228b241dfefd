# Every target sets up .venv first. All that they need is Python 3.11 or later.
PYTHON ?= python3
MINUTES ?= 10
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint lint-viewer soundness transcripts benchmarks worldmap

demo: .venv/product
	$(BIN)/supplyline train skirmish --minutes $(MINUTES)

# One game compiles the rules first, or every worker would. Each worker's PyTorch keeps to one thread.
test: .venv/dev
	$(BIN)/supplyline play skirmish idle idle --games 1 > /dev/null
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-viewer:
	npm ci --silent
	npm run --silent lint

transcripts: .venv/dev
	$(BIN)/python -m tests.transcripts.write

benchmarks: .venv/benchmarks
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/strength.py
	$(BIN)/python benchmarks/world.py
	$(BIN)/python benchmarks/poland.py

worldmap: .venv/worldmap
	$(BIN)/python -m tools.worldmap "$(or $(SOURCES),$(error name the source folder: make worldmap SOURCES=FOLDER))"

.venv/product: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) torch
	$(INSTALL) --editable .
	touch $@

.venv/dev .venv/benchmarks .venv/worldmap: .venv/product
	$(INSTALL) --editable ".[$(@F)]"
	touch $@
