# Usage: rtsp-server.sh FOLDER. Installs mediamtx there, for the tests of network cameras. Debian does not have it.
set -eu

if command -v mediamtx >/dev/null || [ -x "$1/bin/mediamtx" ]; then
    exit 0
fi
for installer in micromamba mamba conda; do
    command -v "$installer" >/dev/null || continue
    "$installer" create --quiet --yes --prefix "$(realpath "$(dirname "$1")")/$(basename "$1")" \
        --override-channels --channel conda-forge "mediamtx>=1.17,<2" >/dev/null && exit 0
done
echo "Not installed: mediamtx. The tests that need it will be skipped."
echo "Put it on the PATH, or install micromamba, which fetches it from conda-forge."
