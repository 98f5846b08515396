#!/usr/bin/env bash
# Tests slurm.sbatch on a one-node cluster in a network namespace of its own: one task
# is cancelled in mid-run and resubmitted. Needs root, and Debian's slurm-wlm and iproute2.
set -euo pipefail
cd "$(dirname "$0")/../.."
if [[ ${1:-} != --inside ]]; then
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  go build -o "$work/rewire" ./cmd/rewire
  unshare --net scripts/cluster/test-slurm.sh --inside "$work"
  exit
fi

work=$2 template=$PWD/scripts/cluster/slurm.sbatch host=$(hostname -s)
cd "$work"
chmod 755 . # munged insists that everyone can reach its socket
export PATH=$work:$PATH SLURM_CONF=$work/slurm.conf
ip link set lo up
ip address add 127.0.0.2/8 dev lo # getaddrinfo gives no address while there is only 127.0.0.1
mkdir state spool
mungekey --keyfile "$work/munge.key"
cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MailProg=/bin/true
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
CONF

# await COMMAND... waits a minute at most for the command to succeed.
await() {
  for _ in {1..1200}; do
    "$@" && return
    sleep 0.05
  done
  echo "gave up waiting for: $*"
  tail ./*.log
  return 1
}
idle() { [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]; }
drained() { [[ -z $(squeue --noheader) ]]; }

trap 'jobs -p | xargs kill; wait' EXIT
munged --foreground --key-file "$work/munge.key" --socket "$work/munge.socket" --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" 2>munged.log &
await test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D >slurmd.log 2>&1 &
await idle

echo '{algorithm: gossip, trials: 2000, sweep: {n: [100, 20000]}}' >sweep.yaml
job=$(sbatch --parsable --array=0-3 "$template" sweep.yaml 4 out)
await test -s out/shard-2/journal.log
scancel "${job}_2"
await drained
if rewire merge out/shard-* --out out/merged 2>merge.txt; then
  echo "merge took a cancelled shard"
  exit 1
fi
grep 'shard 2/4 .* is unfinished' merge.txt

sbatch --wait --array=2 "$template" sweep.yaml 4 out
rewire merge out/shard-* --out out/merged --quiet
rewire run sweep.yaml --out whole --quiet
for table in runs summary curves; do cmp "out/merged/$table.csv" "whole/$table.csv"; done
echo "PASS: the merged shards are the same bytes as one run"
