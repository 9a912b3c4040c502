# shellcheck shell=bash disable=SC2154
# For ./dev package --check: uses the npm tarball as a game would, outside the checkout.

[[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || need chromium
need_node_modules
root=$PWD
cp -r bindings/js/test/game/. "$outside"
cd "$outside" || exit
npm install --silent --offline --no-audit --no-fund "$dist/veer-steering-$version.tgz"

say "Checking a game's types, and running it in Node"
"$root/node_modules/.bin/tsc"
hash=$(node --input-type=module -e 'import { play } from "./out/game.js"; console.log(play());')

say "Running it in Chromium, through Vite"
node "$root/bindings/js/test/through-vite.js" "${CHROMIUM:-$(command -v chromium)}" "$hash"

say "Weighing its bundles"
node "$root/bindings/js/test/weigh.js"
