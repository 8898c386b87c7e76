# Publishes the leaderboard and the entries' pages. It also fills the cache that pull requests read.
name: Site

on:
  push:
    branches: ["**"]
  # A round opens and closes without a push.
  schedule:
    - cron: "23 0 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site-${{ github.ref }}

jobs:
  build:
    # A trigger cannot name the default branch, whatever that is called, but a condition can.
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      # From here, the steps get caddie.
      - name: Fingerprint caddie's source
        id: source
        working-directory: ${{ github.workspace }}
        run: echo "key=$(git ls-tree HEAD src harness Cargo.toml Cargo.lock | git hash-object --stdin)" >> "$GITHUB_OUTPUT"
      - id: cache
        uses: actions/cache/restore@v6
        with:
          path: ${{ runner.temp }}/caddie
          key: caddie-${{ runner.os }}-${{ steps.source.outputs.key }}
      - name: Build caddie
        id: build
        if: steps.cache.outputs.cache-hit != 'true'
        working-directory: ${{ github.workspace }}
        run: cargo install --locked --path . --root "$RUNNER_TEMP/caddie"
      # From here, caddie is built.
      # Saved at once, since a job that fails saves nothing at its end.
      - if: steps.build.outcome == 'success'
        uses: actions/cache/save@v6
        with:
          path: ${{ runner.temp }}/caddie
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - run: echo "$RUNNER_TEMP/caddie/bin" >> "$GITHUB_PATH"
      # The site judges every past version of every entry, so their verdicts are kept between runs.
      - id: verdicts
        uses: actions/cache/restore@v6
        with:
          path: ${{ runner.temp }}/verdicts
          key: verdicts-${{ github.sha }}
          restore-keys: verdicts-
      - name: Write the site
        env:
          CADDIE_CACHE: ${{ runner.temp }}/verdicts
        # Exit code 1 is an entry that fails, which the site shows as such.
        run: caddie pages --setup --out "$RUNNER_TEMP/site" --format markdown >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
      - if: ${{ !cancelled() && steps.verdicts.outcome == 'success' && steps.verdicts.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v6
        with:
          path: ${{ runner.temp }}/verdicts
          key: verdicts-${{ github.sha }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  # No entry is compiled or run in the job that may write.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
