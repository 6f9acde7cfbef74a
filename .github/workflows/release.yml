name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # As root on Debian, the tests install their own browsers and database.
    container:
      image: node:22-bookworm
      options: --init
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: The tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: .ci/run

  package:
    strategy:
      matrix:
        include:
          - { target: win-x64, system: windows-latest }
          - { target: macos-arm64, system: macos-latest }
          - { target: macos-x64, system: macos-15-intel }
          - { target: linux-x64, system: ubuntu-latest }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: npm run package -- --target ${{ matrix.target }}
      - name: Teach a lesson from the zip
        run: GRIDROOM_TEST_ZIP="$(ls release/*.zip)" npx vitest run test/package/zip.test.ts
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: release/*.zip
          if-no-files-found: error

  publish:
    needs: [test, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip --verify-tag --notes 'docs/changelog.md has what you must do or know when you upgrade.'
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
