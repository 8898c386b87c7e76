      - id: cache
        uses: actions/cache@v6
        with:
          path: ${{ runner.temp }}/caddie
          key: caddie-${{ runner.os }}-[[version]]-[[revision]]
      - name: Install the pinned caddie
        if: steps.cache.outputs.cache-hit != 'true'
        # Away from the checkout, so that no cargo setting in it applies.
        working-directory: ${{ runner.temp }}
        run: >-
          cargo install caddie --locked --version "=[[version]]" --root "$RUNNER_TEMP/caddie"
          --git "[[url]]" --[[kind]] [[revision]]
      - run: echo "$RUNNER_TEMP/caddie/bin" >> "$GITHUB_PATH"

