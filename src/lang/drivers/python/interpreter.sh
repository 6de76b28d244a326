# shellcheck shell=sh
# Starts the driver on an interpreter that is a script, with the Python that the script's first line names.
read -r first <"$1"
# shellcheck disable=SC2086
exec ${first#??} python.py "$@"
