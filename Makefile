PYTHON ?= python3
BIN := .venv/bin
PANGO_PACKAGES := libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
SUDO := $(if $(filter 0,$(shell id -u)),,sudo )

.PHONY: booklet test lint bench soak sample setup

booklet: setup ## make booklet SEED=heron ARGS="--paper half-letter"
	$(BIN)/prepkit new $(SEED) $(ARGS)

test: setup
	$(BIN)/pytest -q -n auto

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/python tests/benchmarks/bench.py $(ARGS)

soak: setup
	PYTHONPATH=tests $(BIN)/python tests/benchmarks/soak.py $(ARGS)

sample: setup
	$(BIN)/python tests/benchmarks/sample.py

setup: .venv/ready
	@$(BIN)/python -c "import weasyprint" >/dev/null 2>&1 || { \
	  if command -v apt-get >/dev/null; then \
	    install="$(SUDO)apt-get update && $(SUDO)apt-get install -y $(PANGO_PACKAGES)"; \
	  elif command -v brew >/dev/null; then install="brew install weasyprint"; \
	  else echo "Install Pango with your package manager, then run make again." >&2; exit 1; fi; \
	  echo "Pango is missing. Running: $$install"; sh -c "$$install"; }

.venv/ready: pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'prepkit needs Python 3.11 or later: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@
