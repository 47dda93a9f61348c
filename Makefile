# Each target sets up what it needs in .venv, given Python 3.11 or later and Rust.
PYTHON ?= python3
# Paths are relative, or quoted, so that the clone's own path may have a space in it.
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python
RUST_SOURCES := Cargo.toml Cargo.lock rustfmt.toml benches/core.rs \
	$(shell find rust -type f -not -path 'rust/fuzz/corpus/*' -not -path 'rust/fuzz/target/*')
PYTHON_SOURCES := pyproject.toml $(shell find python -not -name '*.pyc' -not -name __pycache__)
export PYO3_PYTHON := $(CURDIR)/$(BIN)/python
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: play web docs test test-rust test-python browser lint lint-rust lint-python verify bench fuzz notices dist check-installs

play: .venv/package
	@$(BIN)/primeclimb play $(ARGS)

web: .venv/package
	@$(INSTALL) --requirements pyproject.toml --extra web
	@$(BIN)/primeclimb web $(ARGS)

docs: .venv/package .venv/tools
	$(BIN)/zensical serve --open $(ARGS)

# Much of a Rust build has one thread, so the two halves run side by side.
test: .venv/bin/uv
	@$(MAKE) --no-print-directory --jobs 2 test-python test-rust

test-rust: .venv/rust-tested

# This is skipped while no Rust file has changed since it last passed.
.venv/rust-tested: $(RUST_SOURCES) | .venv/bin/uv
	@$(MAKE) --no-print-directory lint-rust
	cargo test --locked --quiet -p primeclimb-core --lib
	@touch $@

test-python: lint-python
	@$(MAKE) --no-print-directory browser || echo "No Chromium could be installed, so the browser tests will skip."
	$(BIN)/pytest --quiet --numprocesses auto --dist worksteal

# The system's Chromium if it has one or we may install it, and otherwise Playwright's, which needs no root.
browser: .venv/tools
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| scripts/apt_install.sh chromium fonts-dejavu-core || $(BIN)/playwright install --no-shell chromium

lint: lint-rust lint-python

# Clippy links nothing, so it need not wait for libFuzzer's C++ to be built.
lint-rust: | .venv/bin/uv
	cargo fmt --all --check
	cargo fmt --check --manifest-path rust/fuzz/Cargo.toml
	cargo clippy --locked --quiet --workspace --all-targets --features criterion -- -D warnings
	CUSTOM_LIBFUZZER_PATH=/unused/libfuzzer.a cargo clippy --locked --quiet --manifest-path rust/fuzz/Cargo.toml --target-dir target -- -D warnings

LINTED_JS := $(addprefix python/primeclimb/web/static/js/,teacher highlights common/speech.js common/history.js table/tutorial.js)
lint-python: .venv/package .venv/tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/deno lint --quiet $(LINTED_JS)
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest primeclimb._core --mypy-config-file pyproject.toml

verify: .venv/package .venv/tools
	$(INSTALL) --group learners
	cargo test --locked --quiet -p primeclimb-core -p primeclimb-trainer -- --include-ignored
	scripts/apt_install.sh webkit2gtk-driver xvfb || echo "No WebKit could be installed, so its test will skip."
	$(BIN)/pytest --quiet --numprocesses auto -m slow
	$(BIN)/python scripts/check_installs.py lowest

bench: .venv/package .venv/tools
	$(BIN)/pytest --quiet benches --benchmark-columns=min,median,mean $(ARGS)
	cargo bench --locked -p primeclimb-core --bench core --features criterion

# The core has no unsafe code for a sanitizer to check, so this runs on stable Rust.
SECONDS ?= 60
fuzz:
	command -v cargo-fuzz || cargo install --locked cargo-fuzz
	for target in move_text rules_text state_text table_file; do \
		mkdir -p rust/fuzz/corpus/$$target; \
		split -l 1 tests/samples/states-v1.txt rust/fuzz/corpus/$$target/seed-; \
		cargo fuzz run --fuzz-dir rust/fuzz --sanitizer none $$target -- \
			-max_total_time=$(SECONDS) -dict=rust/fuzz/words.dict || exit; \
	done

# Run this when Cargo.lock changes what the extension is built from; a test says when.
notices:
	command -v cargo-bundle-licenses || cargo install --locked cargo-bundle-licenses
	cd rust/bindings && cargo bundle-licenses --format yaml --prefer MIT --output ../../THIRD-PARTY.yaml

dist: .venv/bin/uv
	$(INSTALL) 'maturin[zig]'
	rm -rf dist
	$(BIN)/maturin build --release --locked --sdist --zig --compatibility manylinux2014 --out dist

check-installs: dist
	$(BIN)/python scripts/check_installs.py

.venv/bin/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv maturin

# Everything runs against a built wheel, as it does for a user. An isolated build would get a new Python
# path each time, for which PyO3 compiles everything again.
.venv/package: $(RUST_SOURCES) $(PYTHON_SOURCES) | .venv/bin/uv
	@echo "Building primeclimb; the first time takes a minute or two."
	@$(INSTALL) --no-build-isolation-package primeclimb --reinstall-package primeclimb .
	@touch $@

# OpenSpiel's wheels come some time after each new Python, and building it needs Clang.
.venv/tools: pyproject.toml | .venv/bin/uv
	echo open-spiel | $(INSTALL) --requirements pyproject.toml --all-extras --group dev --excludes -
	@$(INSTALL) --requirements pyproject.toml --extra openspiel --only-binary open-spiel \
		|| echo "No wheel of OpenSpiel could be installed, so its tests will skip."
	@touch $@

include scripts/emulated/targets.mk
