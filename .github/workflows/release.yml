# Builds the command, the wheels, the C library and the C# and npm packages, for a tag or on request.
# A tag gets them as a draft release. Nothing is published to a registry.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 8.0.x
      - run: rustup update --no-self-update stable
      - run: echo "RUNTIME=$(scripts/runtime-id)" >>"$GITHUB_ENV"

      - name: Build the command, and play a game between two processes
        run: |
          cargo install --locked --path crates/cli --root command
          export PATH="$PWD/command/bin:$PATH"
          gridwise demo >/dev/null
          gridwise halite play --seed 1 --size 32x32 --no-replay --no-logs --json \
            "gridwise halite bot greedy" "gridwise halite bot idle" >game.json
          python -c 'import json; assert json.load(open("game.json"))["stats"]["0"]["score"] > 5000'

      - name: Build the C library, and run the C# tests on it
        run: |
          scripts/package-c
          scripts/try-package csharp "$RUNNER_TEMP/csharp"

      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto

      - name: Try the wheel, and pack the rest
        run: |
          python -m pip install dist/*.whl
          (cd command && python -c 'from gridwise import path; assert path.PathMap(["..."]).find((0, 0), (2, 0))')
          cp LICENSE-* command/bin
          tar -czf "dist/gridwise-$RUNTIME.tar.gz" -C command/bin .
          tar -czf "dist/gridwise-c-$RUNTIME.tar.gz" -C target/c include lib LICENSE-APACHE LICENSE-MIT

      - uses: actions/upload-artifact@v5
        with:
          name: dist-${{ matrix.os }}
          path: dist
      - uses: actions/upload-artifact@v5
        with:
          name: runtimes-${{ matrix.os }}
          path: target/c/Gridwise/runtimes

  packages:
    needs: native
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 8.0.x
      - uses: actions/download-artifact@v6
        with:
          pattern: runtimes-*
          merge-multiple: true
          path: runtimes
      - run: |
          rustup update --no-self-update stable
          rustup target add wasm32-unknown-unknown
          scripts/package-web
          scripts/package-c runtimes
          mkdir dist
          cp target/web/gridwise.tgz target/c/*.nupkg dist
          tar -czf dist/gridwise-studio.tar.gz -C target/web studio
      - uses: actions/upload-artifact@v5
        with:
          name: dist-packages
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: packages
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
