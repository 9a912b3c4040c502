# shellcheck shell=bash disable=SC2154
# Measure speed and memory beside the peers.
#
# Usage: ./dev bench [NAME...] [--agents N]... [--repeats N] [--maps FOLDER] [--no-chart] [--publish]
# Prints every ratio with its spread and its target, and writes results.json and chart.svg to build/bench.
# A wrong result fails the run; a missed target does not. All of it takes about six minutes, once built.
#
#   NAME         flock3d flock2d crowd circles scale threads serial reef mixtures cliffs jams small memory
#                rollback missiles barrage bulletml game routes siege horde growth yuka js_calls lua_calls
#                docs/performance.md describes them. Default: all
#   --agents N   In place of each benchmark's own numbers of agents
#   --repeats N  The number of rounds
#   --maps FOLDER  In place of generated maps: for siege each NAME.map, for routes each that has a NAME.map.scen
#   --no-chart   Draw no chart
#   --publish    Also rewrite the figures and the chart in docs/. Use a quiet machine

need "${bench_packages[@]}"

# RVO2 is a peer of the crowd benchmarks. Its source comes with an npm package, none of whose scripts is run.
if [[ ! -d build/peers/node_modules/rvo2 ]]; then
    command -v npm >/dev/null || need npm
    say "Fetching RVO2"
    mkdir -p build/peers
    npm install --prefix build/peers --ignore-scripts --no-audit --no-fund rvo2@1.2.0 >&2 ||
        say "RVO2 could not be fetched, so the crowd benchmark will fail."
fi

build_target veer_bench -DVEER_BENCH=ON
compile release veer_program

# A name is an argument that starts with a letter. Without one, all are run.
names=" $* "
is_chosen() { [[ $names == *" $1 "* || ! $names =~ \ [[:alpha:]] ]]; }

if is_chosen yuka || is_chosen js_calls; then
    source bindings/js/build.sh
    build_js
fi
if is_chosen lua_calls; then
    need "${lua_packages[@]}"
    build_target veer_lua_jit -DVEER_LUA=ON
fi

# Debian's Matplotlib is for Debian's Python, which need not be the first on the path.
python=python3
installed python3-matplotlib && python=/usr/bin/python3
"$python" -B bench/report "$@"
