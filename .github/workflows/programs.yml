# Checks the bundled games and compares their screens with the snapshots beside them.
name: programs
on: [push, pull_request]
permissions:
  contents: read
jobs:
  programs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: cargo install --locked --no-default-features --path .
      - run: for listing in programs/*.bas; do plus4 check "$listing"; done
      - run: plus4 test programs
