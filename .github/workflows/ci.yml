# Tests on three systems, and attaches the programs and the single page to a tagged release.
# This file passes actionlint, but has not been run.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, program: noughts }
          - { os: macos-latest, name: macos-arm64, program: noughts }
          - { os: windows-latest, name: windows-x86_64, program: noughts.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && rustup default stable
      - run: cargo test --locked --workspace
      - if: github.ref_type == 'tag'
        run: |
          cargo build --locked --release
          mkdir noughts
          cp "target/release/${{ matrix.program }}" README.md LICENSE-MIT LICENSE-APACHE noughts
          cp crates/panel/assets/OFL.txt noughts/LICENSE-FONTS
          tar -czf "noughts-${{ matrix.name }}.tar.gz" noughts
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: noughts-*.tar.gz

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && rustup default stable
      - run: web/build
      - run: npm ci --prefix web
      - run: CHROMIUM=$(command -v google-chrome) node web/test.mjs dist
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: dist/noughts.html

  release:
    if: github.ref_type == 'tag'
    needs: [test, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
