#!/usr/bin/env bash
# Starts the example's server and a client as a user would. Both must end by themselves, with the same hits.
set -euo pipefail
program=$1

exec 3< <(exec timeout 100 "$program" server --port 0 --speed 50)
server=$!
trap 'kill "$server" 2>/dev/null || true' EXIT
read -r address <&3
[[ $address == "listening on 127.0.0.1:"* ]]

client_says=$(timeout 100 "$program" client --port "${address##*:}" | tail -n 1)
read -r server_says <&3
wait "$server"
trap - EXIT
printf 'server: %s\nclient: %s\n' "$server_says" "$client_says"
[[ $server_says == "level over: "[1-9]*" hits" && $client_says == "$server_says" ]]
