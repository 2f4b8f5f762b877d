# Checks each push with the kit in .grader, and shows the marks in the run's summary.
name: Self-check

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: self-check-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check the work
        shell: bash
        run: |
          # A copy, since a repository that was made on Windows does not mark the program as one.
          install -m 755 .grader/grader "$RUNNER_TEMP/grader"
          echo "The marks are on this run's Summary page. The run fails unless they are full."

          # An error can quote the student's files, so the runner must take no line of it for a command.
          resume=$(od -An -N16 -tx1 /dev/urandom | tr -dc 0-9a-f)
          echo "::stop-commands::$resume"
          trap 'echo "::$resume::"' EXIT
          exec 2>&1
          "$RUNNER_TEMP/grader" check . --assignment .grader/rubrics/*.toml --for github >>"$GITHUB_STEP_SUMMARY"
