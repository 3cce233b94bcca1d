# The README's two commands on each platform. `.ci/run` has the other checks.
name: systems

on: [push, pull_request]

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      JUDGE_TESTS_SKIP_NOTHING: 1
    steps:
      - uses: actions/checkout@v7
      - name: Select the Rust toolchain
        run: |
          rustup toolchain install 1.100 --profile minimal
          rustup default 1.100
      - name: Install clang and libc++
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y clang libc++-dev libc++abi-dev
      - run: cargo run --release
      - run: cargo test
