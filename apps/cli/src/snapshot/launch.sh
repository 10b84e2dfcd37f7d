# Starts a hook from its snapshot. Node cannot choose for itself: a snapshot that it cannot use stops it.
# The installed command reads this file with "$@" as NODE PROGRAM hook HOST, and runs those words if it returns.

PIEXIS_SNAPSHOT=${PIEXIS_HOME:-$HOME/.piexis}/snapshots/$4.blob
# A relative path would lead into the project.
case $PIEXIS_SNAPSHOT in /*) ;; "~"/*) PIEXIS_SNAPSHOT=$HOME${PIEXIS_SNAPSHOT#?} ;; *) return ;; esac
export PIEXIS_SNAPSHOT

# Node does not notice a damaged snapshot, or one from another build of its version. So a snapshot is given the
# modification time of its Node, and a change to either file parts them.
[ -O "$PIEXIS_SNAPSHOT" ] && [ ! "$PIEXIS_SNAPSHOT" -nt "$1" ] && [ ! "$PIEXIS_SNAPSHOT" -ot "$1" ] || return

# Most hooks end before a compiler has paid off, so only long work gets one. The snapshot keeps its own hash seed:
# input that is made to collide could only run into the deadline. `snapshot.ts` reads this line.
piexis_v8="--no-sparkplug --invocation-count-for-maglev=8000 --invocation-count-for-turbofan=20000 --no-rehash-snapshot"

piexis_node=$1
shift
"$piexis_node" $piexis_v8 --snapshot-blob "$PIEXIS_SNAPSHOT" -- "$@"
piexis_status=$?
case $piexis_status in 0 | 2) exit $piexis_status ;; esac

# A snapshot that is of no use ends before it reads the event. If that is gone, the hook has failed or crashed.
piexis_event=$(command -p cat)
[ -z "$piexis_event" ] && [ $piexis_status = 1 ] && exit 1
command -p rm -f "$PIEXIS_SNAPSHOT"
[ -z "$piexis_event" ] && exit $piexis_status
printf %s "$piexis_event" | "$piexis_node" "$@"
exit
