name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev
      - run: cargo test --locked

  binary:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          # A binary needs the glibc that it was linked against, and this one has 2.28.
          - { os: ubuntu-latest, container: "almalinux:8" }
          - { os: macos-latest }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      # cpal's CoreAudio back end needs this version.
      MACOSX_DEPLOYMENT_TARGET: "14.2"
      # So that Windows needs no Visual C++ Redistributable.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - if: runner.os == 'Linux'
        run: |
          dnf install -y alsa-lib binutils gcc git
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo install --locked --path . --root dist
      - run: dist/bin/plus4 test programs
      - name: Check that it needs no glibc newer than 2.28
        if: runner.os == 'Linux'
        run: |
          needed=$(objdump -T dist/bin/plus4 | grep -oP 'GLIBC_2\.\K[0-9]+' | sort -n | tail -1)
          test "$needed" -le 28
      - name: Pack it
        run: |
          cp README.md LICENSE dist/bin
          archive=$PWD/plus4-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH
          cd dist/bin
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$archive.zip" .; else tar -czf "$archive.tar.gz" .; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: plus4-v*

  release:
    needs: [checks, test, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" plus4-v* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
