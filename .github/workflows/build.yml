# Every push is tested. A version tag, a weekly run or a run by hand also builds the installers, from freshly
# downloaded sources: `--release` refuses development data, so nothing made from it can be uploaded.
name: Test and build

on:
  push:
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * 1"

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  PYTHONUTF8: "1"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python scripts/test.py

  build:
    if: startsWith(github.ref, 'refs/tags/v') || contains(fromJSON('["schedule", "workflow_dispatch"]'), github.event_name)
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes
      - run: python scripts/build.py --download --release
      - run: python scripts/check_installs.py

      - name: Install, self-test and remove the .deb
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./dist/*.deb xvfb
          xvfb-run mtg-judge self-test
          sudo apt-get remove --yes mtg-judge

      - name: Install, self-test and uninstall
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $app = "$env:LOCALAPPDATA\Programs\MTG Judge"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          & "$app\mtg-judge.exe" self-test
          if ($LASTEXITCODE) { throw "The self-test failed" }
          & "$app\mtg-judge.exe" ask --no-model "How does trample work?"
          Start-Process "$app\uninstall.exe" /S -Wait
          if (Test-Path "$app\mtg-judge.exe") { throw "The program is still there" }
          if (-not (Test-Path "$env:LOCALAPPDATA\mtg-judge\notebook\notebook.sqlite")) { throw "The notebook is gone" }

      - name: Mount and self-test the .dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image" -nobrowse
          "$RUNNER_TEMP/image/MTG Judge.app/Contents/MacOS/mtg-judge" self-test
          hdiutil detach "$RUNNER_TEMP/image"

      - if: github.event_name != 'schedule'
        uses: actions/upload-artifact@v5
        with:
          name: mtg-judge-${{ runner.os }}
          path: dist/mtg-judge*
          if-no-files-found: error
