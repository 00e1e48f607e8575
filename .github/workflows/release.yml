# A tag such as v0.1.0 builds and publishes. Run by hand, it only builds.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  cli:
    strategy:
      matrix:
        # The oldest glibc on offer, so that the command runs on the most systems.
        include:
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, package-manager-cache: false }
      - run: rustup update stable
      - run: cargo xtask cli
      - run: dist/tollbar test policies
      - run: tar -czf "dist/tollbar-$PLATFORM.tar.gz" -C dist "$PROGRAM"
        env:
          PLATFORM: ${{ matrix.platform }}
          PROGRAM: ${{ runner.os == 'Windows' && 'tollbar.exe' || 'tollbar' }}
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.platform }}", path: dist/*gz }

  packages:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, package-manager-cache: false }
      - run: rustup update stable
      - run: cargo xtask crates
      - run: cargo xtask wheel
      - uses: actions/upload-artifact@v4
        with: { name: packages, path: dist/* }

  publish:
    if: github.event_name == 'push'
    needs: [cli, packages]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, package-manager-cache: false }
      - uses: actions/download-artifact@v5
        with: { path: dist, merge-multiple: true }
      - name: The tag names this version
        run: test -f "dist/tollbar-${GITHUB_REF_NAME#v}.tgz"
      - name: npm, the commands first
        run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          for file in ./dist/tollbar-cli-*.tgz "./dist/tollbar-${GITHUB_REF_NAME#v}.tgz"; do
            spec=$(tar -xzOf "$file" package/package.json | jq -r '.name + "@" + .version')
            # A run that failed halfway can be started again.
            [ -n "$(npm view "$spec" version || true)" ] || npm publish --access public "$file"
          done
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - run: pipx run twine upload --skip-existing dist/*.whl
        env:
          TWINE_USERNAME: __token__
          TWINE_PASSWORD: ${{ secrets.PYPI_TOKEN }}
      - run: rustup update stable && cargo publish --locked --workspace
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CRATES_TOKEN }}
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
