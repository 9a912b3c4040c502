name: Tests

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
  debian:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - run: ./dev test

  # CMake fetches the libraries. Warnings are not errors here, since these compilers' warnings have not been seen yet.
  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-15, generator: Unix Makefiles }
          - { os: windows-2022, generator: Visual Studio 17 2022 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: >-
          cmake -S . -B build/hosted -G "${{ matrix.generator }}" -DCMAKE_BUILD_TYPE=Release -DVEER_RASTER=OFF
      - run: cmake --build build/hosted --config Release --parallel 3
      - run: ctest --test-dir build/hosted --build-config Release --parallel 3 --no-tests=error --output-on-failure
