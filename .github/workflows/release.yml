name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

env:
  GH_TOKEN: ${{ github.token }}

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/build-static
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes target/grader-x86_64-linux*

  arm-linux:
    needs: linux
    runs-on: ubuntu-24.04-arm
    steps:
      - uses: actions/checkout@v4
      - run: .ci/build-static
      - run: gh release upload "$GITHUB_REF_NAME" target/grader-aarch64-linux*

  macos:
    needs: linux
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: cargo build --release --locked
      - run: target/release/grader doctor && target/release/grader verify --quick
      - run: cp target/release/grader grader-aarch64-macos && shasum -a 256 grader-aarch64-macos >grader-aarch64-macos.sha256
      - run: gh release upload "$GITHUB_REF_NAME" grader-aarch64-macos*
