#!/usr/bin/env bash
# sbatch --ntasks=N render.sbatch FOLDER [SCENE AND OPTIONS]
#
# Each task renders one share of the samples, and the shares are merged into FOLDER/picture.png and
# FOLDER/picture.exr. Submitted again with as many tasks, it goes on from the films in FOLDER.
#SBATCH --job-name=smallptcl-render
#SBATCH --requeue
set -euo pipefail
export SMALLPTCL=${SMALLPTCL:-smallptcl} FOLDER=${1:?the first argument is a folder for the results}
shift
mkdir -p "$FOLDER"

# shellcheck disable=SC2317  # srun calls it
share() {
  local shard=$((SLURM_PROCID + 1)) resume=()
  local film=$FOLDER/$shard-of-$SLURM_NTASKS.film
  [[ -e $film ]] && resume=(--resume "$film")
  exec "$SMALLPTCL" "$@" "${resume[@]}" --shard "$shard/$SLURM_NTASKS" -o "$film"
}
export -f share

status=0
srun --kill-on-bad-exit=0 --label bash -c 'share "$@"' share "$@" || status=$?
"$SMALLPTCL" merge "$FOLDER"/*-of-"$SLURM_NTASKS".film -o "$FOLDER/picture.png" \
  -o "$FOLDER/picture.exr"
exit "$status"
