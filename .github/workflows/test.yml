name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install OpenMP, for LightGBM and XGBoost
        if: runner.os == 'macOS'
        run: brew install libomp
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest -n auto

  build-download:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y nsis
      - run: python -m pip install -e ".[download]"
      - run: python -m tools.windows.build
      - uses: actions/upload-artifact@v4
        with:
          name: situcrete-windows
          path: dist/*.exe
          if-no-files-found: error

  test-download:
    needs: build-download
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          name: situcrete-windows
          path: dist
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest tools/windows/test_download.py
