# This workflow passes actionlint, but it has never been run.
name: Check and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  check-and-build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux that is supported, since the application runs on none older than its builder.
          - { system: ubuntu-22.04, python: "3.11" }
          - { system: windows-2025, python: "3.13" }
          - { system: macos-15, python: "3.14" }
          - { system: macos-15-intel, python: "3.12" }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt

      - name: Install Qt's libraries, a desktop and PostgreSQL
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends binutils fonts-dejavu-core libdbus-1-3 \
            libegl1 libfontconfig1 libgl1 libglib2.0-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 \
            libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxkbcommon-x11-0 openbox postgresql \
            x11-xkb-utils xauth xdotool xvfb
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes

      # The corpora are not in the repository. With CI set, their tests would fail and not be skipped.
      - name: Lint and test
        run: |
          unset CI
          python check.py

      - name: Build the application
        if: ${{ !cancelled() }}
        id: build
        run: python packaging/build.py
      # An artifact keeps neither links nor the right to execute.
      - name: Pack it
        if: ${{ !cancelled() && steps.build.outcome == 'success' && runner.os != 'Windows' }}
        env:
          FOLDER: ${{ runner.os == 'macOS' && 'Nuhara.app' || 'Nuhara' }}
        run: tar -czf dist/Nuhara.tar.gz -C dist "$FOLDER"
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: Nuhara-${{ matrix.system }}
          path: |
            dist/Nuhara.tar.gz
            dist/*-setup.exe
          if-no-files-found: error
