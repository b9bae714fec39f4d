PYTHON ?= python3
SITE := .venv-site
DEV := .venv

.PHONY: site serve test verify lint format chromium

site: $(SITE)/installed
	$(SITE)/bin/mkdocs build --strict

serve: $(SITE)/installed
	$(SITE)/bin/mkdocs serve

test: chromium
	$(DEV)/bin/pytest -q -n auto --maxprocesses 4

verify: site chromium
	$(DEV)/bin/mkdocs-webmcp verify site

lint: $(DEV)/installed
	$(DEV)/bin/ruff check
	$(DEV)/bin/ruff format --check
	$(DEV)/bin/mypy
	$(DEV)/bin/deno fmt --check
	$(DEV)/bin/deno lint
	$(DEV)/bin/deno check mkdocs_webmcp sample_site

format: $(DEV)/installed
	$(DEV)/bin/ruff format
	$(DEV)/bin/deno fmt

chromium: $(DEV)/installed
	sh scripts/get-chromium.sh $(DEV)/bin/python

$(SITE)/installed: EXTRA := sample
$(DEV)/installed: EXTRA := dev
%/installed: pyproject.toml
	$(PYTHON) -m venv $*
	$*/bin/pip install --quiet --editable ".[$(EXTRA)]"
	touch $@
