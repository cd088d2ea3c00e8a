name: Bundles

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: ubuntu-24.04
            tools: sudo apt-get update && grep -v '^#' packaging/debian/run.txt | xargs sudo apt-get install -y
            install: sudo apt-get install -y ./dist/*.deb
            program: /usr/bin/scene-reader
          - system: windows-latest
            tools: choco install --no-progress tesseract innosetup
            install: ./dist/scene-reader-*-setup.exe //VERYSILENT //SUPPRESSMSGBOXES '//DIR=C:\SceneReader'
            program: C:/SceneReader/scene-reader.exe
          - system: macos-latest
            tools: brew install tesseract liblouis
            install: hdiutil attach dist/*.dmg
            program: /Volumes/Scene Reader/Scene Reader.app/Contents/MacOS/scene-reader
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: ${{ matrix.tools }}
      - run: uv run --frozen --no-dev --group bundle python packaging/bundle/build.py
      - run: ${{ matrix.install }}
      - run: uv run --no-sync python packaging/bundle/smoke.py "${{ matrix.program }}"
      - uses: actions/upload-artifact@v4
        with:
          name: scene-reader-${{ matrix.system }}
          path: |
            dist/*.deb
            dist/*-setup.exe
            dist/*.dmg
