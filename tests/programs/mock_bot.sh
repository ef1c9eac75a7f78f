#!/bin/sh
# A bot that takes the first legal move, and misbehaves on request:
#   sh mock_bot.sh [DEED [WHEN [each_game]]]
# WHEN is `start`, `end`, `quit`, `always`, or the number of a turn (default: 3).

deed=$1
when=${2:-3}
each_game=$3
echo "$deed" >>starts.txt

spin() { while :; do :; done; }

misbehave() {
    case $deed in
    exit) echo "first words" >&2 && printf "last words" >&2 && exit 3 ;;
    leave) exit 0 ;;
    abandon) sleep 1000 & exit 4 ;;
    segfault) kill -SEGV $$ ;;
    close_stdout) exec >&- && sleep 1000 ;;
    close_stdin) exec <&- && echo "${legal%%,*}" && sleep 1000 ;;
    close_stderr) exec 2>&- ;;
    nonsense) printf 'pass\033[2J\n' ;;
    give_up) echo "error out of ideas" ;;
    twice) printf '%s\nleft\n' "${legal%%,*}" && read -r _ ;;
    deaf) exec yes up ;;
    long_line) yes | tr -d '\n' ;;
    no_newline) printf left && sleep 1000 ;;
    sleep) sleep 1000 ;;
    nap) sleep 1 ;;
    spin) spin ;;
    spin_in_child) (spin) ;;
    spin_in_orphan) ( (spin) &) && sleep 1000 ;;
    flood_stderr) yes noise >&2 ;;
    flood_stdout) yes '# noise' ;;
    burst) yes 'a line of noise' | head -c 3000000 >&2 && yes '# more' | head -n 500000 ;;
    talk) echo "# thinking" && echo "on stderr" >&2 && echo ;;
    hoard) hoard=$(yes | head -c 100000000) && echo "# ${#hoard}" ;;
    spawn) sleep 1000 & (setsid sleep 1000 &) && echo >>spawned.txt ;;
    spawn_and_sleep) deed=spawn && misbehave && sleep 1000 ;;
    esac
}

at() { [ "$when" != "$1" ] || misbehave; }

while read -r word fields; do
    case $word in
    arena) at start; echo "ready${each_game:+ each_game=true}" ;;
    game) turn=0; [ -z "$each_game" ] || echo ready ;;
    move)
        turn=$((turn + 1))
        legal=${fields#*legal=}
        legal=${legal%% *}
        at "$turn"; at always
        echo "${legal%%,*}"
        ;;
    end) at end ;;
    quit) at quit; echo "$deed" >>quits.txt; exit ;;
    esac
done
