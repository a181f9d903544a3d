PYTHON ?= python3
BIN := .venv/bin

.PHONY: book test test-site bench lab lint

book: .venv/installed  # run every notebook and write the site to _build/html
	$(BIN)/course build

# The tests run one to a core, where threads of their own would only fight each other.
test: .venv/installed  # the tests, with nbval on every notebook
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --nbval --nbval-current-env -n auto --dist loadscope

test-site: book  # the published site in a browser, and as Colab, Binder and pip would use it
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest tests/site -n 2 --dist loadscope

bench: .venv/installed  # time our code beside its peers, for 10 to 15 minutes
	$(BIN)/python -m pip install --quiet -r requirements.txt -e ".[bench]"
	$(BIN)/python -m benchmarks.models
	$(BIN)/python -m benchmarks.calls
	$(BIN)/python -m benchmarks.grading
	$(BIN)/python -m benchmarks.building

lab: .venv/installed  # open the notebooks
	$(BIN)/jupyter lab

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
