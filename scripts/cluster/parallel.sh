#!/usr/bin/env bash
# Runs the shards of a scenario under GNU parallel, and merges them into DIR/merged:
#
#   parallel.sh SCENARIO SHARDS DIR [OPTION...]
#
# The options go to parallel. With "--sshloginfile HOSTS --workdir ." it uses machines
# that share this folder and this build of rewire. After a break, run it again.
set -euo pipefail
scenario=$1 shards=$2 dir=$3
shift 3
# A shard that found a violation exits 1. Whether each one finished is for merge to say.
seq 0 $((shards - 1)) | parallel --quote "$@" rewire run "$scenario" --shard "{}/$shards" --out "$dir/shard-{}" --jobs 1 --quiet || true
rewire merge "$dir"/shard-* --out "$dir/merged"
