#!/usr/bin/env bash
# Submits seven shards with the shipped script, and ends three of them in the middle of their games.
set -euo pipefail

until [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; do sleep 0.2; done

# Tells each task's process id, and then becomes the program.
cat >arena <<WRAPPER
#!/bin/sh
echo \$\$ >task-\${SLURM_ARRAY_TASK_ID:-none}.pid
exec '$ARENA' "\$@"
WRAPPER
chmod +x arena

# Holds a task still once it has saved a game, so that it cannot finish before its mishap.
catch() {
    until [[ $(wc -l 2>/dev/null <"out/shard-$1-of-7/games.csv") -gt 1 ]]; do sleep 0.01; done
    kill -STOP "$(<"task-$1.pid")"
}
catchers=()
for task in 2 4 6; do
    catch $task &
    catchers+=($!)
done

read -r _ array _ <<<"$(ARENA2048=./arena "$SUBMIT" --cpus-per-task=3 7 out arena.toml)"
wait "${catchers[@]}"

kill -KILL "$(<task-2.pid)"
# As pre-emption does.
scontrol requeue "${array}_4"
# As Slurm does shortly before the time limit. The run wakes once the signal has been passed on.
scancel --batch --signal=USR1 "${array}_6"
until grep -q '^ShdPnd:.*[1-9a-f]' "/proc/$(<task-6.pid)/status"; do sleep 0.05; done
kill -CONT "$(<task-6.pid)"

while [[ -n $(squeue --noheader) ]]; do sleep 0.2; done
cat out/merge.log

# Only a preparation finds that this board is too large, and the jobs that wait for it are dropped.
echo "players = [{ kind = 'perfect' }]" >perfect.toml
ARENA2048=$ARENA "$SUBMIT" 2 failed perfect.toml
ARENA2048=$ARENA ARENA2048_CACHE=$PWD/cache "$SUBMIT" 2 solved perfect.toml --set rules.size=2x2 --games 2

# The first command again finds nothing to play, and keeps the first results.
ARENA2048=./arena "$SUBMIT" --cpus-per-task=3 7 out arena.toml
while [[ -n $(squeue --noheader) ]]; do sleep 0.2; done
