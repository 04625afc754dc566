# Installs the programs that some tests drive, where it can. Elsewhere those tests skip, and this says why.
set -eu

missing=""
command -v chromium >/dev/null || command -v chromium-browser >/dev/null ||
    command -v google-chrome >/dev/null || missing="$missing chromium"
command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || missing="$missing postgresql"
command -v openssl >/dev/null || missing="$missing openssl"
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    # shellcheck disable=SC2086
    if apt-get update -qq && apt-get install -y -qq $missing >/dev/null; then
        # The browser tests are much quicker with it, but only Debian has it.
        apt-get install -y -qq chromium-headless-shell >/dev/null || true
        exit 0
    fi
fi
echo "Not installed:$missing. The tests that need them will be skipped."
echo "On Debian or Ubuntu: sudo apt-get install$missing"
