PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: site serve test lint pins

site: $(VENV)/.bibsite
	$(BIN)/bibsite build

serve: $(VENV)/.bibsite
	$(BIN)/bibsite serve

test: $(VENV)/.test
	$(BIN)/python -m pytest -n auto

lint: $(VENV)/.lint
	$(BIN)/ruff check . .ci
	$(BIN)/ruff format --check . .ci
	$(BIN)/mypy
	$(BIN)/lint-imports

# The versions that the Pages workflows install. Pins that still fit stay; `make pins PINS=--upgrade` renews them all.
pins: $(VENV)/.lint
	$(BIN)/python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['build-system']['requires'], sep='\n')" \
	| $(BIN)/uv pip compile - pyproject.toml --extra csl --universal --python-version 3.11 $(PINS) \
		--quiet --no-header --no-annotate --output-file generator/bibsite/commands/init/starter/constraints.txt

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.bibsite: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
