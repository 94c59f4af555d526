#!/bin/sh
# Restarts a command when it fails, and waits longer each time.
#
# Docker's own restarts can come every ten seconds and cannot tell exit codes apart. Each shard's
# start takes one of the day's logins at Discord, and the bot will not connect once they run low.

first_pause=${FIRST_PAUSE:-5}
longest_pause=640
pause=$first_pause

# In the background, since a shell handles signals only between commands.
run() {
    "$@" &
    child=$!
    wait "$child"
}
trap 'kill -TERM "$child"; wait "$child"; exit 0' TERM INT

while true; do
    began=$(date +%s)
    run "$@"
    code=$?
    [ "$code" -eq 0 ] && exit 0
    if [ "$code" -eq 78 ]; then
        echo "A setting is wrong, so there will be no restart. Mend it, then start the container again." >&2
        while true; do run sleep 86400; done  # on an exit, Docker would start the container again
    fi
    [ $(($(date +%s) - began)) -gt "$longest_pause" ] && pause=$first_pause
    echo "Exit code $code. Restarting in $pause s." >&2
    run sleep "$pause"
    pause=$((pause * 2 > longest_pause ? longest_pause : pause * 2))
done
