PYTHON  ?= python3
VENV    ?= .venv
WORKERS ?= auto
BIN     := $(VENV)/bin

.PHONY: demo test lint wheel clean

demo: $(VENV)/.product
	$(BIN)/dealer-assistant demo $(ARGS)

test: $(VENV)/.tools
	@sh tools/system-packages.sh
	@sh tools/rtsp-server.sh $(VENV)/rtsp
	@$(BIN)/python -m compileall -q assistant calibration  # Once, not in every process that a test starts.
	$(BIN)/pytest --numprocesses $(WORKERS) $(ARGS)

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(VENV)/.tools
	rm -rf dist
	$(BIN)/python -m build --wheel

clean:
	rm -rf $(VENV) dist

$(BIN)/python:
	$(PYTHON) tools/environment.py $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.tools: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt --editable '.[postgres]'
	touch $@ $(VENV)/.product
