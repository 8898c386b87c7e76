# Tests caddie itself. A change to entries alone is for the gate to judge.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
    paths-ignore: ["golf/*/entries/*"]

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          # The library is tested against the commit of its release.
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      # The runner's own Chrome has the sandbox profile that Ubuntu asks for.
      - run: CADDIE_BROWSER=google-chrome .ci/run
