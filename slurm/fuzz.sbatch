#!/usr/bin/env bash
# sbatch --ntasks=N fuzz.sbatch FOLDER [OPTIONS OF FUZZ]
#
# Each task fuzzes one share of the programs. The findings gather in FOLDER/findings, and the reports
# are merged into FOLDER/fuzz.json and FOLDER/fuzz.html. Submitted again, it goes on to new programs.
#SBATCH --job-name=smallptcl-fuzz
set -euo pipefail
export SMALLPTCL=${SMALLPTCL:-smallptcl} FOLDER=${1:?the first argument is a folder for the results}
shift
export REPORTS=$FOLDER/job-$SLURM_JOB_ID
mkdir -p "$REPORTS"

share() {
  local shard=$((SLURM_PROCID + 1))
  exec "$SMALLPTCL" fuzz "$@" --shard "$shard/$SLURM_NTASKS" -o "$FOLDER/findings" \
    --json "$REPORTS/$shard.json"
}
export -f share

# The merge gives the status, and a task that left no report is a missing shard there.
srun --kill-on-bad-exit=0 --label bash -c 'share "$@"' share "$@" || true
"$SMALLPTCL" merge --allow-missing "$REPORTS"/*.json -o "$FOLDER/fuzz.json" -o "$FOLDER/fuzz.html"
