name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  compilers:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/compilers

  other-machines:
    strategy:
      fail-fast: false
      matrix:
        machine: [macos-15, ubuntu-24.04-arm]
    runs-on: ${{ matrix.machine }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo run --locked -- doctor
      - run: cargo test --locked --test cli -- the_example_class the_built_in_assignments 'compilers::' 'runtime::'
