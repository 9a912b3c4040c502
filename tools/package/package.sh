# shellcheck shell=bash disable=SC2154
# Writes the archive of the C and C++ library with the program. Sourced by ./dev package.

source tools/package/archive.sh

need "${program_packages[@]}"
build_target veer_program
compile release veer_shared

staged=build/package/$archive_name
rm -rf build/package
cmake --install build/release --prefix "$staged" >/dev/null
# The static library keeps its symbols, for the host's linker.
strip --strip-unneeded "$staged/bin/veer" "$staged"/lib*/libveer.so."$version"

manual=$staged/share/doc/veer
cp -r README.md CHANGELOG.md docs "$manual"
# These are compiled in, so their notices go along.
for package in libhwy-dev rapidjson-dev libxxhash-dev libcli11-dev; do
    notice=/usr/share/doc/$package/copyright
    if [[ -f $notice ]]; then
        install -D -m 644 "$notice" "$manual/notices/${package%-dev}"
    else
        say "There is no $notice. Add that library's notice before you pass the archive on."
    fi
done

tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --file "$archive" -C build/package "$archive_name"
say "Wrote $archive"
