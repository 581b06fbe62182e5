# For a version tag, builds the binaries, the wheels and the npm package, and attaches them to a draft release.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, platform: linux-x64, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, platform: linux-arm64, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, platform: darwin-arm64, target: aarch64-apple-darwin }
          - { runner: macos-latest, platform: darwin-x64, target: x86_64-apple-darwin }
          - { runner: windows-latest, platform: win32-x64, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: packaging/python
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out ../../dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/*.whl
  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          path: wheels
      - name: Take the binaries out of the wheels
        run: |
          mkdir dist native
          for folder in wheels/*; do
            platform=$(basename "$folder")
            cp "$folder"/*.whl dist
            unzip -j "$folder"/*.whl '*/scripts/*' -d "native/$platform"
            chmod +x "native/$platform"/*
            tar czf "dist/archdoc-$platform.tar.gz" LICENSE-* -C "native/$platform" .
          done
          (cd dist && ../packaging/npm/pack ../native)
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md dist/*
        env:
          GH_TOKEN: ${{ github.token }}
