# Sourced by a check that needs a server of its own. It makes the folder $work, and cleans up when the check ends.

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
started=
trap 'for pid in $started; do kill "$pid" && wait "$pid" || true; done; rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

# Starts the jar that was built, or the program in LEDGER_COMMAND, on loopback. The arguments go to `serve`.
start_server() {
  if [ -n "${LEDGER_COMMAND:-}" ]; then
    set -- "$LEDGER_COMMAND" serve "$@"
  else
    set -- java -XX:TieredStopAtLevel=1 -jar "$root/ledger-app/server/target/ledger.jar" serve "$@"
  fi
  # An empty environment, so that no setting can point the server at a real database.
  (cd "$work" && exec env -i PATH="$PATH" "$@" --host 127.0.0.1 --port 0 >serve.out 2>serve.err) &
  server=$!
  started="$started $server"
}

# Sets $url.
wait_for_server() {
  waited=0
  until grep -qs 'listening on' "$work/serve.out"; do
    if ! kill -0 "$server" || [ "$waited" -ge 180 ]; then
      echo "the server did not start: $(cat "$work/serve.err")" >&2
      exit 1
    fi
    waited=$((waited + 1))
    sleep 1
  done
  url=$(sed -n 's/.*listening on //p' "$work/serve.out")
}

key_of() { cat "$work/ledger-data/keys/$1.key"; }
