name: ci
on: [push, pull_request]
permissions:
  contents: read
jobs:
  readme:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git make ca-certificates
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$PWD"
      - run: make setup demo
      - run: make setup test
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: demo
          path: build/demo
