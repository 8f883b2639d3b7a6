#!/usr/bin/env bash
# Usage: sysroot.sh DIRECTORY ARCHITECTURE PACKAGE...
#
# Unpacks Debian packages of another architecture, and all that they depend on, into DIRECTORY.
# It uses this machine's sources of packages, but needs no root and changes nothing outside. The
# architecture `native` is this machine's own, and leaves out the dependencies that it has.
set -euo pipefail

readonly root=$1 architecture=$2
shift 2
readonly state=$root/var/lib/apt
readonly unpacked=$root/var/unpacked

# An apt with a state of its own, which runs none of this machine's hooks.
configure_apt() {
    local target=$architecture
    mkdir -p "$state"/{lists,archives}/partial
    if [[ $architecture == native ]]; then
        target=$(dpkg --print-architecture)
        cp /var/lib/dpkg/status "$state"
    fi

    touch "$state/status"
    cat >"$state/apt.conf" <<END
#clear APT::Architectures;
#clear APT::Update;
#clear DPkg;
APT::Architecture "$target";
APT::Architectures { "$target"; };
APT::Install-Recommends "false";
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state";
END
}

download() {
    apt-get -c "$state/apt.conf" -qq update
    apt-get -c "$state/apt.conf" -qq --yes --download-only --reinstall install "$@" >/dev/null
}

# `shlibs` says which package provides each library.
unpack() {
    local package
    for package in "$state"/archives/*.deb; do
        dpkg-deb --info "$package" shlibs >>"$root/var/shlibs" 2>/dev/null || true
    done
    printf '%s\0' "$state"/archives/*.deb |
        xargs -0 -P "$(nproc)" -I PACKAGE dpkg-deb --extract PACKAGE "$root"
    rm -rf "$state" "$root"/usr/share/{doc,man,locale}
}

# An absolute link would lead out to this machine's own files.
make_links_relative() {
    local link
    find "$root" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$root$(readlink "$link")" "$link"
    done
}

mkdir -p "$root/var"
touch "$unpacked"
if printf '%s\n' "$@" | grep -qvxFf "$unpacked"; then
    echo "dev: unpacking for $architecture: $*" >&2
    configure_apt
    download "$@"
    unpack
    make_links_relative
    printf '%s\n' "$@" >>"$unpacked"
fi
