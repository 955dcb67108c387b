PYTHON ?= python3
VENV_PYTHON := .venv/bin/python
INSTALL := $(VENV_PYTHON) -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Only make's own command line counts: a stray SEED in the shell would replace costly tables.
option = $(if $(and $(findstring command line,$(origin $1)),$($1)),$2 $($1))
BUILD_OPTIONS := $(call option,THREADS,--threads) $(call option,EFFORT,--effort) \
	$(call option,SEED,--seed)

# `tables` is also a folder, so make must be told that it is not one.
.PHONY: tables tables-all test test-unit lint bench dictionary clean help

tables: .venv/.base  ## Build what is missing or out of date. Takes THREADS=N, EFFORT=K, SEED=N.
	@$(VENV_PYTHON) -m pokertables build $(BUILD_OPTIONS)

tables-all: .venv/.base  ## The same, with the extra tables too.
	@$(VENV_PYTHON) -m pokertables build --all $(BUILD_OPTIONS)

# In order, the explorer's files follow each other, and so share their browsers.
test: .venv/.dev tables  ## Build the tables, then run the tests.
	$(VENV_PYTHON) -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

test-unit: .venv/.dev  ## Run only the quick tests, which need no tables.
	$(VENV_PYTHON) -m pytest tests/unit --numprocesses auto --maxprocesses 4

lint: .venv/.dev .ci/node_modules  ## Run ruff, strict mypy and ESLint. Only this needs Node.
	$(VENV_PYTHON) -m ruff check .
	$(VENV_PYTHON) -m ruff format --check .
	$(VENV_PYTHON) -m mypy
	.ci/node_modules/.bin/eslint --config .ci/eslint.config.mjs pipeline/pokertables/explorer

bench: .venv/.bench tables  ## Time the builds, queries and commands beside their peers.
	$(VENV_PYTHON) benchmarks/run.py $(ONLY)

dictionary: .venv/.base  ## Rewrite tables/README.md and docs/flags.md from the declarations.
	$(VENV_PYTHON) -m pokertables.catalog.dictionary > tables/README.md
	$(VENV_PYTHON) -m pokertables.cli.reference > docs/flags.md

clean: .venv/.base  ## Remove the built tables, and nothing else.
	@$(VENV_PYTHON) -m pokertables clean

help:  ## List these targets.
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{printf "make %-11s %s\n", $$1, $$2}'

.venv/.base: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"pokertables needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/.dev .venv/.bench: .venv/.%: .venv/.base
	$(INSTALL) --editable '.[$*]'
	@touch $@

.ci/node_modules: .ci/package.json
	cd .ci && npm install --no-package-lock --ignore-scripts --no-audit --no-fund
	@touch $@
