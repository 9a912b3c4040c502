# shellcheck shell=bash disable=SC2154
# build_js builds the npm package's code into bindings/js/lib. Source this from the repository's root.

wasm_packages=("${program_packages[@]}" python3 clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32
    libclang-rt-19-dev-wasm32)

# link_module NAME: keeps of the library what the module's exports need. Its memory ends at 2 GiB, so that
# JavaScript never sees an address as negative.
link_module() {
    local module=build/wasm/js/$1.wasm
    clang++-19 --target=wasm32-wasi -mexec-model=reactor -o "$module" build/wasm/js/host.o build/wasm/src/libveer.a \
        -Wl,@bindings/js/src/generated/"$1"-exports.txt \
        -Wl,--export=malloc,--export=free,--export=__stack_pointer \
        -Wl,--export=veer_js_cast_callback,--export=veer_js_random_callback \
        -Wl,--export=veer_js_system_callback,--export=veer_js_command_callback,--export=veer_js_behavior_callback \
        -Wl,--allow-undefined-file=bindings/js/wasm/imports.txt,--wrap=sbrk,--strip-all,--compress-relocations \
        -Wl,--stack-first,-z,stack-size=1048576,--max-memory=2147483648
    node bindings/js/wasm/embed.mjs "$module" "bindings/js/lib/generated/$1-wasm.js"
    cp "bindings/js/src/generated/$1-wasm.d.ts" bindings/js/lib/generated
}

# Prints the licenses of the others' code in the modules.
wasm_notice() {
    local package
    for package in wasi-libc libhwy-dev rapidjson-dev libxxhash-dev; do
        printf '==== The WebAssembly modules hold code of %s ====\n\n' $package
        cat /usr/share/doc/$package/copyright || say "NOTICE lacks the license of $package."
    done
}

build_js() {
    need "${wasm_packages[@]}"
    need_node_modules
    say "Building the npm package"
    # The same build as ./dev matrix checks.
    configure wasm
    compile wasm veer

    rm -rf bindings/js/lib
    npm run --silent --workspace bindings/js types
    mkdir -p build/wasm/js
    clang++-19 --target=wasm32-wasi -std=c++20 -O2 -fno-exceptions -Iinclude -c bindings/js/wasm/host.cpp \
        -o build/wasm/js/host.o
    local list
    for list in bindings/js/src/generated/*-exports.txt; do
        link_module "$(basename "$list" -exports.txt)"
    done
}
