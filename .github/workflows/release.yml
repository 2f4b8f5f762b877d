name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/build-static
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes target/grader-x86_64-linux target/grader-x86_64-linux.sha256
        env:
          GH_TOKEN: ${{ github.token }}
