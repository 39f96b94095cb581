PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet
# Without bytecode, each process that the tests start would compile the project anew.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
# 2.13.0 is the version that the figures in docs/neural.md were measured with.
TORCH ?= torch==2.13.0
WITH_TRANSFORMERS := kernels|keybert|sentence-transformers|tokenizers|tomlkit|transformers
# Markers cannot name a version of glibc or macOS, so the pins leave these parts out of some systems that can have them.
where_a_wheel_fits = $(PIP) --only-binary :all: -c requirements/dev.txt $(1) 2>/dev/null \
	|| echo "Going on without $(1), which $(2): pip got no wheel for this system. See docs/deployment.md."

.PHONY: run install test test-transformers quick lint docs requirements browser

## Serve on http://127.0.0.1:8000, worker included. More options: make run ARGS="--port 8080"
run: .venv/runtime
	$(BIN)/keyjury serve $(ARGS)

## An editable install with the extras, in .venv/
install: .venv/extras

test: install browser
	$(PYTEST) $(ARGS)

## The tests of hf: and keybert, which `make test` skips
test-transformers: .venv/transformers/installed
	PYTHONPATH=$(CURDIR)/.venv/transformers KEYJURY_TEST_TRANSFORMERS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest \
		tests/extractor/models/baselines/with_transformers tests/extractor/models/test_embedrank.py $(ARGS)

## Most of the tests, in about a minute: no browser, PyTorch or servers
quick: install
	$(PYTEST) --ignore tests/browser --ignore tests/extractor/models/neural \
		-m "not (corpus or installation or neural or services or slow)" $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

## Build the manual into site/. A broken link or anchor fails it.
docs: install
	$(BIN)/mkdocs build --strict

## Pin anew after a change of dependencies. Needs uv. Then check the pins with .ci/wheels.
requirements:
	uv pip compile -q --universal --python-version 3.11 --no-annotate --no-header pyproject.toml \
		-c requirements/constraints.txt -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-annotate --no-header pyproject.toml -c requirements.txt \
		--extra dev --extra oidc --extra postgres --extra redis -o requirements/dev.txt
	grep -v '^tokenizers==' requirements/dev.txt | uv pip compile -q --python-version 3.11 --no-annotate --no-header \
		pyproject.toml --extra keybert -c - | grep -E '^($(WITH_TRANSFORMERS))==' > requirements/transformers.txt

browser: install
	@command -v chromium-headless-shell || command -v chromium || command -v chromium-browser \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium; } \
		|| $(BIN)/playwright install --with-deps chromium

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("keyjury needs Python 3.11 or later. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml requirements.txt requirements/pke.txt | $(BIN)/python
	@echo "Installing keyjury into .venv/; the first time takes a minute or two."
	$(PIP) --no-deps --require-hashes -r requirements/pke.txt
	$(PIP) --no-deps -r requirements.txt
	$(PIP) --no-deps -e .
	@$(call where_a_wheel_fits,office-oxide,reads .doc files)
	@$(call where_a_wheel_fits,onnxruntime,runs embedrank)
	$(BIN)/python -c 'from extractor.tagging import ensure_tagger; ensure_tagger()'
	touch $@

.venv/extras: .venv/runtime requirements/dev.txt
	$(PIP) --no-deps -r requirements/dev.txt
	$(PIP) -c requirements/dev.txt $(TORCH) -e '.[neural]'
	touch $@

# transformers accepts no tokenizers 1.x, which the runtime pins. So it lies in a folder that only its tests see.
.venv/transformers/installed: requirements/transformers.txt | .venv/extras
	rm -rf $(@D)
	$(PIP) --no-deps --no-compile --target $(@D) -r $<
	touch $@
