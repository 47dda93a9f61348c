# Arm under qemu-user and Windows under Wine, on x86-64 Debian with micromamba. All but Debian's packages go in here:
EMULATED ?= target/emulated
ABSOLUTE := $(abspath $(EMULATED))
CONDA := micromamba create --quiet --yes --override-channels --channel conda-forge
CROSS := PATH="$(ABSOLUTE)/rust/bin:$$PATH" CARGO_TARGET_DIR="$(ABSOLUTE)/build" CARGO_PROFILE_RELEASE_LTO=off

.PHONY: test-arm test-windows windows-packages windows-install

$(EMULATED)/rust:
	$(CONDA) --prefix "$(ABSOLUTE)/rust" rust=1.94 rust-src rust-std-aarch64-unknown-linux-gnu

SOLVE ?= duel:pawns=1
ARM := $(CROSS) CARGO_BUILD_TARGET=aarch64-unknown-linux-gnu \
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
FINGERPRINT := cargo run --locked --quiet --profile test -p primeclimb-core --example fingerprint -- $(SOLVE)

test-arm: | $(EMULATED)/rust
	scripts/apt_install.sh qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
	$(ARM) cargo test --locked --quiet -p primeclimb-core --lib -- $(ARGS)
	$(FINGERPRINT) > $(EMULATED)/x86-64.txt
	$(ARM) $(FINGERPRINT) > $(EMULATED)/arm64.txt
	diff $(EMULATED)/x86-64.txt $(EMULATED)/arm64.txt
	@echo "The same bits on both:" && cat $(EMULATED)/arm64.txt

WINDOWS := $(EMULATED)/python
WINE := WINEPREFIX="$(ABSOLUTE)/wine" scripts/emulated/wine.sh

test-windows: windows-install
	$(WINE) $(WINDOWS)/python.exe -m pytest --quiet $(ARGS)

windows-install: $(EMULATED)/windows-tools | $(EMULATED)/rust $(EMULATED)/wine
	$(CROSS) RUSTC_BOOTSTRAP=1 $(BIN)/maturin build --release --locked --target x86_64-pc-windows-gnu \
		-Zbuild-std --out $(EMULATED)/dist
	$(WINE) $(WINDOWS)/python.exe -m pip install --quiet --no-index --no-deps --force-reinstall \
		--no-warn-script-location --find-links $(EMULATED)/dist primeclimb

# numpy 2 calls functions of the C library that Wine 8 lacks.
$(EMULATED)/windows-tools: pyproject.toml | .venv/bin/uv $(WINDOWS)
	$(INSTALL) maturin
	$(BIN)/uv pip install --quiet --python-platform windows --python-version 3.11 --target $(WINDOWS)/Lib/site-packages \
		--requirements pyproject.toml --all-extras --group dev pip 'numpy<2'
	cp scripts/emulated/sitecustomize.py $(WINDOWS)/Lib/site-packages
	@touch $@

$(WINDOWS):
	$(CONDA) --prefix "$(ABSOLUTE)/python" --platform win-64 python=3.11

$(EMULATED)/wine: | windows-packages
	$(WINE) winecfg -v win10
	x86_64-w64-mingw32-gcc -shared -o $@/drive_c/windows/system32/bcryptprimitives.dll scripts/emulated/process_prng.c

windows-packages:
	scripts/apt_install.sh wine wine64 gcc-mingw-w64-x86-64-win32
