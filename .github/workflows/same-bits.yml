name: Same bits

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  hashes:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, generator: Unix Makefiles, simd: scalar sse4 avx2 }
          - { os: ubuntu-24.04-arm, generator: Unix Makefiles, simd: scalar neon }
          - { os: macos-15, generator: Unix Makefiles, simd: scalar neon }
          - { os: windows-2022, generator: Visual Studio 17 2022, simd: scalar sse4 avx2, folder: Release/ }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: >-
          cmake -S . -B build/hosted -G "${{ matrix.generator }}" -DCMAKE_BUILD_TYPE=Release
          -DVEER_PROGRAM=OFF -DVEER_TESTS=OFF -DVEER_EXAMPLES=OFF
      - run: cmake --build build/hosted --config Release --parallel 3 --target veer_hashes
      - name: Compare with the pinned hashes
        env:
          SETS: ${{ matrix.simd }}
          PROGRAM: build/hosted/bin/${{ matrix.folder }}veer_hashes
        run: |
          for simd in $SETS; do
            for threads in 1 7; do
              echo "$simd on $threads threads"
              "$PROGRAM" "$simd" "$threads" | tr -d '\r' | diff tests/matrix/hashes.txt -
            done
          done
