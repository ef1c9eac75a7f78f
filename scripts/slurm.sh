#!/usr/bin/env bash
# Plays a tournament on Slurm: a job that prepares the entrants, an array of shards, and a merge.
#
#   slurm.sh [--SBATCH-OPTION=VALUE...] SHARDS DIR [ARGUMENT OF `arena2048 run`...]
#   slurm.sh --cpus-per-task=8 --time=4:00:00 20 results/big arena.toml --games 1000
#
# The results end up in DIR/merged. Running it again plays only what is missing. ARENA2048 names
# the program, if that is not `arena2048` on the PATH.
set -euo pipefail

# Slurm runs a copy of this file for each job, and says which function in the first argument.

submit() {
    local options=()
    while [[ ${1:-} == --* && $1 != --help ]]; do
        [[ $1 != --array* ]] || {
            echo "error: SHARDS sets the array; leave out $1" >&2
            exit 2
        }
        options+=("$1")
        shift
    done
    if [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
        sed -n '2,8s/^# \{0,1\}//p' "$0" >&2
        exit 2
    fi
    local shards=$1 dir=$2 arena preparation array merge
    [[ $dir != -* ]] || dir=./$dir
    shift 2
    arena=$(command -v "${ARENA2048:-arena2048}") || {
        echo "error: cannot find ${ARENA2048:-arena2048}; set ARENA2048 to the program's path" >&2
        exit 2
    }

    # A mistake in the config shows now, not after a night in the queue.
    prepare "$arena" --dry-run "$@"

    mkdir -p "$dir"
    local usual=(--parsable --requeue --open-mode=append --nodes=1 --ntasks=1 --kill-on-invalid-dep=yes)
    # In the name of an output file, % starts a pattern.
    local logs=${dir//%/%%}
    preparation=$(sbatch "${usual[@]}" --job-name=arena2048-prepare --output="$logs/prepare.log" \
        "${options[@]}" "$0" prepare "$arena" "$@")
    # --parsable prints the job's number, and may add ;CLUSTER.
    local prepared=afterok:${preparation%%;*}
    array=$(sbatch "${usual[@]}" --job-name=arena2048 --array="1-$shards" --signal=B:USR1@60 \
        --output="$logs/shard-%a.log" "${options[@]}" --dependency="$prepared" \
        "$0" play "$arena" "$shards" "$dir" "$@")
    # After any end of the array, not only a good one, so that what is missing gets listed.
    merge=$(sbatch "${usual[@]}" --job-name=arena2048-merge --output="$logs/merge.log" \
        "${options[@]}" --cpus-per-task=1 --dependency="$prepared,afterany:${array%%;*}" \
        "$0" merge "$arena" "$shards" "$dir")
    echo "Job ${array%%;*} plays $shards shards, and job ${merge%%;*} merges them in $dir/merged"
    echo "Job ${preparation%%;*} prepares the entrants first. If it fails, nothing is played: see $dir/prepare.log"
}

# This shard is past the last game of any plan. So it plays nothing, and only fills the cache with
# the tables that the entrants need.
prepare() {
    local arena=$1
    shift
    scratch=$(mktemp -d)
    trap 'rm -r "$scratch"' EXIT
    "$arena" run "$@" --shard 2000000000/2000000000 --out "$scratch/run" --resume --jobs 1 --quiet \
        >"$scratch/said" 2>&1 || {
        cat "$scratch/said" >&2
        exit 2
    }
}

# A task that is requeued, after pre-emption or a node's failure, goes on where it was.
play() {
    local arena=$1 shard=$SLURM_ARRAY_TASK_ID/$2 out=$3/shard-$SLURM_ARRAY_TASK_ID-of-$2
    shift 3
    local before run status=0 is_out_of_time=false
    before=$(games_in "$out")
    # The run and its bots inherit this, and so survive a USR1 that is sent to the whole job.
    trap '' USR1
    "$arena" run "$@" --shard "$shard" --out "$out" --resume --jobs "$SLURM_CPUS_ON_NODE" &
    run=$!
    trap 'kill "$run" || true' TERM
    trap 'is_out_of_time=true; kill "$run" || true' USR1
    # A trap ends the wait early, and only the last wait gives the run's own status.
    while kill -0 "$run" 2>/dev/null; do
        wait "$run" || true
    done
    wait "$run" || status=$?

    # Without progress, a game is longer than the time limit, and the task would return for ever.
    if $is_out_of_time && ((status != 0 && $(games_in "$out") > before)); then
        scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    fi
    exit "$status"
}

games_in() {
    { tail -n +2 "$1/games.csv" 2>/dev/null || true; } | wc -l
}

merge() {
    local arena=$1 shards=$2 dir=$3 folders=() record
    for record in "$dir"/shard-*-of-"$shards"/run.toml; do
        folders+=("${record%/run.toml}")
    done
    # Results are never overwritten, so those of an earlier submission move to merged.~1~.
    if [[ -e $dir/merged/run.toml ]]; then
        mkdir -p "$dir/merged.next"
        mv --no-target-directory --backup=numbered "$dir/merged.next" "$dir/merged"
    fi
    exec "$arena" merge "${folders[@]}" --out "$dir/merged"
}

case ${1:-} in
prepare | play | merge) "$@" ;;
*) submit "$@" ;;
esac
