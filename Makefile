# Each target sets up what it needs in .venv, with the versions in constraints.txt.
PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --quiet --constraint constraints.txt --editable

.PHONY: serve test lint pins

serve: .venv/has-app
	@exec $(BIN)/termreview serve --port $(PORT)

test: .venv/has-test
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(PYTEST_ARGS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs uv. Add UV_ARGS=--upgrade to move to the newest releases.
pins:
	uv pip compile pyproject.toml --extra server --extra test --extra lint --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt $(UV_ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-app: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing termreview's dependencies. This takes a few minutes, once."
	@$(INSTALL) . && touch $@

.venv/has-test: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[server,test]' && touch $@

.venv/has-lint: .venv/has-test
	$(INSTALL) '.[lint]' && touch $@
