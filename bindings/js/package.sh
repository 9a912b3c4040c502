# shellcheck shell=bash disable=SC2154
# For ./dev package: writes the npm tarball.

source bindings/js/build.sh
build_js

# npm takes the license only from the package's own folder.
stage=build/wasm/js/package
rm -rf $stage
mkdir -p $stage
cp -r LICENSE bindings/js/{README.md,lib} $stage
wasm_notice >$stage/NOTICE
node -e 'const { scripts, devDependencies, ...manifest } = require("./bindings/js/package.json");
    console.log(JSON.stringify(manifest, null, 2))' >$stage/package.json
npm pack --silent --pack-destination "$dist" "./$stage" >/dev/null
[[ -f $dist/veer-steering-$version.tgz ]] || fail "the version in bindings/js/package.json is not $version."
