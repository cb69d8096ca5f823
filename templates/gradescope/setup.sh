#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022 # the separate user that compiles submissions must be able to read the tools

# Gradescope's default image, Ubuntu 22.04, is too old for gpuquiz, so it gets a Debian of its own.
install_in_debian() {
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq
    # Not Ubuntu's debian-archive-keyring, which lacks the key; debootstrap then relies on HTTPS.
    apt-get install -y -qq --no-install-recommends debootstrap ca-certificates
    debootstrap --variant=minbase bookworm debian
    cp -a source debian/source
    [[ ! -L debian/proc ]] || rm debian/proc
    chroot debian /usr/bin/env PATH=/usr/local/bin:/usr/sbin:/usr/bin bash /source/install
    chroot debian apt-get clean
    # A container may mount neither /proc, where gpuquiz finds itself, nor /sys, where PoCL needs to
    # find a core.
    local -r topology=debian/sys/devices/system/cpu/cpu0/topology
    mkdir -p debian/proc/self "$topology"
    ln -s /usr/local/bin/gpuquiz debian/proc/self/exe
    echo 1 >"$topology/core_cpus"
}

command -v gpuquiz >/dev/null || install_in_debian

# Grading the references finds a faulty bank or assignment now, and not at the first submission.
declare -i status=0
echo '{"created_at": "2000-01-01T00:00Z", "assignment": {"due_date": "2000-01-01T00:00Z"}}' >on-time.json
bash source/grade source/bank/answers on-time.json trial.json >trial.log || status=$?
((status <= 1)) || cat trial.log
rm -f on-time.json trial.json trial.log
((status <= 1))
