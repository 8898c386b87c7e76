# Judges a pull request. It has a read-only token and no secrets, so it runs for forks too.
name: Pull request

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: gate-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      # The judge and its compiler come from the base, so nothing of the pull request's is run.
      - name: Check out the base
        run: git worktree add --detach "$RUNNER_TEMP/base" "origin/$GITHUB_BASE_REF"
      # From here, the steps get caddie.
      - name: Fingerprint caddie's source
        id: source
        working-directory: ${{ runner.temp }}/base
        run: echo "key=$(git ls-tree HEAD src harness Cargo.toml Cargo.lock | git hash-object --stdin)" >> "$GITHUB_OUTPUT"
      - id: cache
        uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/caddie
          key: caddie-${{ runner.os }}-${{ steps.source.outputs.key }}
      - name: Build caddie
        if: steps.cache.outputs.cache-hit != 'true'
        working-directory: ${{ runner.temp }}/base
        run: cargo install --locked --path . --root "$RUNNER_TEMP/caddie"
      - run: echo "$RUNNER_TEMP/caddie/bin" >> "$GITHUB_PATH"
      # From here, caddie is on PATH.
      - name: Install the base's compiler
        working-directory: ${{ runner.temp }}/base
        run: |
          rustc=$(caddie setup)
          echo "RUSTC=$rustc" >> "$GITHUB_ENV"
      - name: Run the conformance suite and the gate
        env:
          # The label vouches for what its giver saw, so a later push needs it given again.
          MAINTAINER: ${{ github.event.action == 'labeled' && github.event.label.name == 'maintainer' }}
        run: |
          flags=(--base "origin/$GITHUB_BASE_REF" --format markdown --annotate)
          if [ "$MAINTAINER" = true ]; then flags+=(--maintainer); fi
          caddie compare "${flags[@]}" >> "$GITHUB_STEP_SUMMARY"
