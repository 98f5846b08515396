#!/usr/bin/env bash
# Runs one shard of a scenario for each task of a Slurm job array:
#
#   sbatch --array=0-99 slurm.sbatch SCENARIO 100 DIR
#   rewire merge DIR/shard-* --out DIR/merged
#
# merge names the shards that are missing or unfinished. Submit those again, as in
# --array=3,17 with the same arguments, and each carries on where it stopped.
#
#SBATCH --job-name=rewire
#SBATCH --cpus-per-task=1
#SBATCH --time=04:00:00
set -euo pipefail
# The total is an argument because SLURM_ARRAY_TASK_COUNT shrinks when tasks are resubmitted.
scenario=$1 shards=$2 dir=$3
# Unlike --jobs, this keeps the guard on memory.
export GOMAXPROCS=${SLURM_CPUS_PER_TASK:-1}
exec rewire run "$scenario" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$dir/shard-$SLURM_ARRAY_TASK_ID" --quiet
