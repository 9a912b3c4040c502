# shellcheck shell=bash disable=SC2154
# The configurations of ./dev matrix, each a function check_NAME. $expected is the file of right hashes.

saves=build/matrix/saves
library=build/release/src/libveer.a

# Fused multiply-adds, and estimates of reciprocals, on x86-64 and AArch64.
inexact='\s(vfn?m(add|sub)\w*|v?(rcp|rsqrt)\w*|fn?m(add|sub)|fc?ml[as]|frecp[es]|frsqrt[es])\s'

# compare COMMAND...: runs veer_hashes, continuing from the native build's saves.
compare() {
    local output
    echo "Running $*"
    output=$("$@" --read-saves=$saves) || return
    if [[ $* == *--openings* ]]; then
        diff <(grep -v '/whole ' "$expected") <(tr -d '\r' <<<"$output")
    else
        diff "$expected" <(tr -d '\r' <<<"$output")
    fi
}

# exact_instructions OBJDUMP FILE...
exact_instructions() {
    local code
    code=$("$1" --disassemble --no-show-raw-insn "${@:2}") || return
    ! grep -E -m 5 "$inexact" <<<"$code"
}

# compare_x86 FOLDER COMMAND...: each instruction set and each number of threads once.
compare_x86() {
    compare "${@:2}" scalar 7 --openings
    compare "${@:2}" sse4 2 --openings
    compare "${@:2}" avx2 1
    exact_instructions objdump "$1"/src/libveer.a
}

check_gcc() {
    local simd threads
    for simd in scalar sse4 avx2; do
        for threads in 1 2 7; do
            compare build/release/bin/veer_hashes $simd $threads --openings
        done
    done
    compare build/release/bin/veer_hashes sse4 7
    compare build/release/bin/veer_hashes avx2 2
    exact_instructions objdump $library
}

check_clang() {
    build_preset clang veer_hashes
    compare_x86 build/clang build/clang/bin/veer_hashes
}

check_gcc_debug() {
    build_preset asan veer_hashes
    compare build/asan/bin/veer_hashes scalar 1 --openings
    compare build/asan/bin/veer_hashes sse4 7 --openings
    compare build/asan/bin/veer_hashes avx2 2 --openings
}

check_clang_debug() {
    build_preset tsan veer_hashes
    compare build/tsan/bin/veer_hashes scalar 2 --openings
    compare build/tsan/bin/veer_hashes avx2 7 --openings
}

# As a game's own CMake project builds it: each source alone, so that a missing include shows.
check_no_unity() {
    local folder=build/matrix/no-unity
    configure debug -B $folder -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DVEER_{SIMD,PROGRAM,TESTS,EXAMPLES}=OFF
    cmake --build $folder --parallel "$JOBS" --target veer_hashes
    compare $folder/bin/veer_hashes scalar 1 --openings
}

check_aarch64() {
    build_preset aarch64 veer_hashes
    compare qemu-aarch64 build/aarch64/bin/veer_hashes scalar 1 --openings
    compare qemu-aarch64 build/aarch64/bin/veer_hashes neon 2 --openings
    compare qemu-aarch64 build/aarch64/bin/veer_hashes neon 7 --openings
    exact_instructions aarch64-linux-gnu-objdump build/aarch64/src/libveer.a
}

check_mingw() {
    build_preset mingw veer_hashes
    use_wine
    compare_x86 build/mingw wine build/mingw/bin/veer_hashes.exe
}

check_wasm() {
    build_preset wasm veer_hashes
    compare node --no-warnings cmake/toolchains/run-wasi.mjs build/wasm/bin/veer_hashes scalar 1 --openings
    compare node --no-warnings cmake/toolchains/run-wasi.mjs build/wasm/bin/veer_hashes wasm 1
}

unlinked=(-G Ninja "-DCMAKE_"{C,CXX}"_COMPILER_FORCED=ON" -DCMAKE_PROJECT_INCLUDE="$PWD/tests/ports/unlinked.cmake")

# Without Microsoft's library nothing links, so the assembly of a sample is read.
check_clang_cl() {
    local folder=build/matrix/clang-cl
    rm -rf $folder
    CXX=clang-cl-19 CXXFLAGS=--target=arm64-pc-windows-msvc cmake -S tests/ports/clang_cl -B $folder "${unlinked[@]}" \
        -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=Release -DVEER_WERROR=ON
    cmake --build $folder
    grep -w fmul $folder/sum.asm
    grep -i 'msr\s*fpcr' $folder/float_guard.asm
    ! grep -E "$inexact" $folder/sum.asm
}

# Without Apple's library nothing compiles, so the plan of a universal build is read.
check_apple() {
    local folder=build/matrix/apple flags
    rm -rf $folder
    CC=clang-19 CXX=clang++-19 cmake -S . -B $folder "${unlinked[@]}" -DCMAKE_SYSTEM_NAME=Darwin \
        -DCMAKE_OSX_ARCHITECTURES='x86_64;arm64' -DCMAKE_OSX_SYSROOT=/ \
        -DCMAKE_{C,CXX}_COMPILER_TARGET=arm64-apple-macos \
        -DCMAKE_DISABLE_FIND_PACKAGE_Threads=ON -DVEER_{SCENE,PROGRAM,TESTS,EXAMPLES,INSTALL}=OFF
    mapfile -t flags < <(ninja -C $folder -t commands veer | grep -m 1 'simd/simd\.cpp' | grep -oE -e '-DVEER_HAS_\w+')
    sets_for() {
        clang++-19 --target="$1-apple-macos" "${flags[@]}" -E -dM src/simd/targets.hpp |
            sed -n 's/#define VEER_HAS_\(\w*\).*/\1/p' | sort | xargs
    }
    diff <(echo AVX2 SCALAR SSE4) <(sets_for x86_64)
    diff <(echo NEON SCALAR) <(sets_for arm64)

    echo "Xcode, which compiles the same groups as the release build, needs objects of different names"
    ar t $library >$folder/objects
    ! sort $folder/objects | uniq --repeated | grep .
}

# build_host NAME FLAG...: veer_hashes as a host's own build would make it, against the release library.
build_host() {
    printf '#include "%s"\n' tests/matrix/*.cpp |
        g++ -std=c++20 -I. -Iinclude "${@:2}" -x c++ - -x none $library -pthread -o "build/matrix/$1"
}

check_fast_math() {
    build_host fast-math -O2 -ffast-math -march=native -flto
    compare build/matrix/fast-math auto 7

    echo "Without the host's FloatGuard, functions must differ and nothing else may"
    local differences
    differences=$(compare build/matrix/fast-math auto 2 --openings --unguarded) && return 1
    grep '^> function/' <<<"$differences"
    ! grep -E '^[<>] (batch|scene)/' <<<"$differences"
}

check_no_exceptions() {
    build_host no-exceptions -O0 -fno-exceptions -fno-rtti
    compare build/matrix/no-exceptions auto 2
}

# The checks must notice when the library's trigonometry is compiled with fused multiply-adds.
check_planted_fault() {
    local object=build/matrix/fused.o errors=build/matrix/fused.errors hashes=build/matrix/fused.txt
    cat src/math/{trig,checked_trig}.cpp |
        g++ -std=c++20 -O2 -mfma -ffp-contract=fast -fno-math-errno -Iinclude -Isrc -c -x c++ - -o $object
    exact_instructions objdump $object && return 1
    # The library has the same functions in one object with others, and the first definition wins.
    build_host fused -O0 -Wl,--allow-multiple-definition $object
    build/matrix/fused auto 1 --openings >$hashes 2>$errors && return 1
    grep 'self_test.functions' $errors
    grep -vxFf "$expected" $hashes | grep '^function/trigonometry'
}
