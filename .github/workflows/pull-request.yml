# Judges a pull request. It has a read-only token and no secrets, so it runs for forks too.
name: Pull request

on:
  pull_request:
    # An edit can point the pull request at another base.
    types: [opened, edited, synchronize, reopened, labeled, unlabeled]
  merge_group:

permissions:
  contents: read

concurrency:
  group: gate-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # The label vouches for what its giver saw, so any later event needs it given again. A merge
      # queue has no labels, and takes only pull requests that have passed this gate by themselves.
      MAINTAINER: ${{ github.event_name == 'merge_group' || (github.event.action == 'labeled' && github.event.label.name == 'maintainer') }}
      QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      # The judge comes from the base, so nothing of the pull request's is run.
      - name: Check out the base
        run: git worktree add --detach "$RUNNER_TEMP/base" "${QUEUE_BASE:-origin/$GITHUB_BASE_REF}"
      # From here, the steps get caddie.
      - name: Fingerprint caddie's source
        id: source
        working-directory: ${{ runner.temp }}/base
        run: echo "key=$(git ls-tree HEAD src harness Cargo.toml Cargo.lock | git hash-object --stdin)" >> "$GITHUB_OUTPUT"
      - id: cache
        uses: actions/cache@v6
        with:
          path: ${{ runner.temp }}/caddie
          key: caddie-${{ runner.os }}-${{ steps.source.outputs.key }}
      - name: Build caddie
        if: steps.cache.outputs.cache-hit != 'true'
        working-directory: ${{ runner.temp }}/base
        run: cargo install --locked --path . --root "$RUNNER_TEMP/caddie"
      - run: echo "$RUNNER_TEMP/caddie/bin" >> "$GITHUB_PATH"
      # From here, caddie is on PATH.
      - name: Install the base's compiler and Python, or those that a maintainer changes them to
        run: |
          course=$RUNNER_TEMP/base
          if [ "$MAINTAINER" = true ]; then course=$PWD; fi
          rustc=$(cd "$RUNNER_TEMP/base" && caddie setup --course "$course")
          echo "RUSTC=$rustc" >> "$GITHUB_ENV"
      - name: Run the conformance suite and the gate
        run: |
          flags=(--base "${QUEUE_BASE:-origin/$GITHUB_BASE_REF}" --browser --format markdown --annotate)
          if [ "$MAINTAINER" = true ]; then flags+=(--maintainer); fi
          caddie compare "${flags[@]}" >> "$GITHUB_STEP_SUMMARY"
