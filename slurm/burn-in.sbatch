#!/usr/bin/env bash
# sbatch --nodes=N burn-in.sbatch FOLDER [OPTIONS OF STRESS]
#
# Stresses every device of every node, and merges the reports into FOLDER/burn-in.json and
# FOLDER/burn-in.html. A node that dies leaves its last unfinished report, and the others go on.
#SBATCH --job-name=smallptcl-burn-in
#SBATCH --exclusive
#SBATCH --no-kill
#SBATCH --ntasks-per-node=1
set -euo pipefail
export SMALLPTCL=${SMALLPTCL:-smallptcl} FOLDER=${1:?the first argument is a folder for the results}
shift
export REPORTS=$FOLDER/job-$SLURM_JOB_ID
mkdir -p "$REPORTS"

# shellcheck disable=SC2317  # srun calls it
node() {
  exec "$SMALLPTCL" stress "$@" --json "$REPORTS/$SLURMD_NODENAME.json" \
    --evidence "$REPORTS/$SLURMD_NODENAME"
}
export -f node

srun --kill-on-bad-exit=0 --label bash -c 'node "$@"' node "$@" || true
status=0
"$SMALLPTCL" merge --allow-missing "$REPORTS"/*.json -o "$FOLDER/burn-in.json" \
  -o "$FOLDER/burn-in.html" || status=$?
for name in $(scontrol show hostnames "$SLURM_JOB_NODELIST"); do
  [[ -e $REPORTS/$name.json ]] && continue
  echo "$name left no report" >&2
  ((status != 0)) || status=3
done
exit "$status"
