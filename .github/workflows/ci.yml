# Each push runs .ci/run. Once a week, the tests also run on every simulator that the manual names.
name: ci
on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  checks:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init # the tests check that no process is left, so orphans must be reaped
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git make ca-certificates
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - run: bash .ci/run
      - run: make setup demo deb
      - uses: actions/upload-artifact@v7
        with:
          name: demo-and-package
          path: |
            build/demo
            gamevpi_*.deb

  versions:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init
    timeout-minutes: 360
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git make ca-certificates
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - run: make -j"$(nproc)" setup test-versions
