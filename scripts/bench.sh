#!/usr/bin/env bash
# Times rewire on one core, beside the floor where there is one, and prints a Markdown table.
#
#   scripts/bench.sh [--ns3] [WORKLOAD...]
#
# A workload is the name of a file in scripts/bench; adversary=NAME; or inspect or detect,
# which make their own input. --ns3 also times ns-3, which needs g++ and Debian's
# libns3-dev. REPEATS (default 5) sets how many alternating runs each median is
# taken over. Needs GNU time.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

declare -A floor=(
  [min-flood-path]="flood 1024 100000" [min-flood-ring]="flood 1024 100000" [gossip-push]="push 1000000 10"
  [queue1]="flood 512 204800" [queue2]="flood 1024 102400"
)
declare -A ns3=()
if [[ ${1:-} == --ns3 ]]; then
  shift
  ns3=([min-flood-path]="path 1024 100000" [min-flood-ring]="ring 1024 100000" [gossip-push]="push 1000000 10")
  g++ -O3 -std=c++17 -o "$work/ns3" scripts/ns3/workloads.cc -lns3-core
fi
(($#)) || set -- min-flood-path min-flood-ring gossip-push queue1 queue2
go build -o "$work/rewire" ./cmd/rewire
go build -o "$work/floor" ./scripts/floor

# measure LOG COMMAND... appends "CPU-seconds peak-KiB" to a log.
measure() {
  local log=$work/$1.log
  shift
  env time -f '%U %S %M' -o "$work/time" "$@" >/dev/null
  awk '{ print $1 + $2, $3 }' "$work/time" >>"$log"
}

# median LOG COLUMN prints nothing for a log that does not exist.
median() {
  [[ ! -f $work/$1.log ]] || cut -d' ' -f"$2" "$work/$1.log" | sort -g | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'
}

# prepare WORKLOAD sets args to rewire's arguments.
prepare() {
  local run=(--jobs 1 --out "$work/out" --overwrite --quiet)
  case $1 in
  adversary=*) args=(run scripts/bench/adversary.yaml --set "$1" "${run[@]}") ;;
  inspect) # ten million unsorted contacts among 10,000 nodes
    awk 'BEGIN { print "time,u,v"; for (i = 0; i < 1e7; i++) print 20 * int(rand() * 5e4) "," int(rand() * 1e4) "," int(rand() * 1e4) }' >"$work/input"
    args=(inspect "$work/input")
    ;;
  detect) # a million replies
    awk 'BEGIN { for (i = 0; i < 1e6; i++) printf "[%.6f] 64 bytes from 192.0.2.1: icmp_seq=%d ttl=64 time=1 ms\n", 1.7e9 + i + rand() / 5, i % 65536 }' >"$work/input"
    args=(detect "$work/input" --out "$work/detect")
    ;;
  *) args=(run "scripts/bench/$1.yaml" "${run[@]}") ;;
  esac
}

echo '| Workload | CPU s | MiB | Floor s | × floor | ns-3 s | ns-3 ÷ rewire |'
echo '|---|--:|--:|--:|--:|--:|--:|'
for name; do
  rm -f "$work"/*.log
  prepare "$name"
  read -ra floor_args <<<"${floor[$name]:-}"
  read -ra ns3_args <<<"${ns3[$name]:-}"
  for ((i = 0; i < ${REPEATS:-5}; i++)); do
    measure rewire "$work/rewire" "${args[@]}"
    ((${#floor_args[@]} == 0)) || measure floor "$work/floor" "${floor_args[@]}"
    ((${#ns3_args[@]} == 0)) || measure ns3 "$work/ns3" "${ns3_args[@]}"
  done
  awk -v name="$name" -v cpu="$(median rewire 1)" -v kib="$(median rewire 2)" -v floor="$(median floor 1)" -v ns3="$(median ns3 1)" '
    function cell(show, format, value) { return show ? sprintf(format, value) : "" }
    BEGIN { printf "| `%s` | %.2f | %.0f | %s | %s | %s | %s |\n", name, cpu, kib / 1024, cell(floor, "%.2f", floor),
      cell(floor, "%.1f", floor ? cpu / floor : 0), cell(ns3, "%.1f", ns3), cell(ns3, "%.0f", ns3 / cpu) }'
done
