name: Wheels

on:
  push:
    tags: ["v*"]
  pull_request:
    paths:
      - .github/workflows/wheels.yml
      - pyproject.toml
      - Cargo.*
      - rust/**
      - scripts/index_readme.py
      - scripts/smoke.py
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        # Every wheel is run as well as built. GitHub is retiring its Intel Macs, so that one runs under Rosetta.
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, arch: x64 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, arch: arm64 }
          - { runner: macos-15, target: x86_64-apple-darwin, arch: x64 }
          - { runner: macos-15, target: aarch64-apple-darwin, arch: arm64 }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, arch: x64 }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc, arch: arm64 }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          architecture: ${{ matrix.arch }}
      - run: python scripts/index_readme.py "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          rust-toolchain: stable
          args: --release --locked --out dist
      - name: Run the wheel on the oldest Python
        run: |
          python -m pip install dist/*.whl
          python -I scripts/smoke.py
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
          architecture: ${{ matrix.arch }}
      - name: Run the wheel on the newest Python
        run: |
          python -m pip install dist/*.whl
          python -I scripts/smoke.py
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.target }}
          path: dist
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python scripts/index_readme.py "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          rust-toolchain: stable
          args: --out dist
      - name: Build from the sdist and run it
        run: |
          python -m pip install dist/*.tar.gz
          python -I scripts/smoke.py
      - uses: actions/upload-artifact@v7
        with:
          name: dist-sdist
          path: dist
          if-no-files-found: error

  test:
    if: github.ref_type == 'tag'
    uses: ./.github/workflows/test.yml

  release:
    name: Publish a GitHub release
    if: github.ref_type == 'tag'
    needs: [wheel, sdist, test]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Check that the tag is the package's version
        run: |
          if [ ! -f "dist/primeclimb-${GITHUB_REF_NAME#v}.tar.gz" ]; then
            echo "::error::The tag $GITHUB_REF_NAME is not the version in Cargo.toml"
            exit 1
          fi
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  pypi:
    name: Publish to PyPI
    # Off until the project owns its name there: see docs/releasing.md.
    if: vars.PUBLISH_TO_PYPI == 'true'
    needs: release
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
