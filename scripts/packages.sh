# Sourced by the other scripts: installs what they need, and says so.
# shellcheck shell=bash

# To build the program and to open its window.
# shellcheck disable=SC2034
readonly RUN_PACKAGES=(
  build-essential pkg-config libasound2-dev ca-certificates
  libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
)
readonly OLDEST_RUST=1.95

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed for you. Needed, by Debian's names: $*" >&2
    return
  fi
  local package
  local -a missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing system packages: ${missing[*]}" >&2
  as_root apt-get update -qq </dev/null >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

has_rust() {
  local version
  version=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) &&
    [[ -n $version ]] && printf '%s\n' "$OLDEST_RUST" "$version" | sort --version-sort --check=quiet
}

# Debian's own rustc is too old, so the toolchain comes from rustup.
need_rust() {
  PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
  has_rust && return
  if ! command -v rustup >/dev/null; then
    need_packages rustup || true
  fi
  if ! command -v rustup >/dev/null; then
    echo "CCHESS needs Rust $OLDEST_RUST or later. Install it from https://rustup.rs and run this again." >&2
    return 1
  fi
  echo "Installing Rust $OLDEST_RUST with rustup" >&2
  rustup toolchain install "$OLDEST_RUST" --profile minimal --component clippy,rustfmt >&2
  PATH="$(dirname "$(rustup which --toolchain "$OLDEST_RUST" cargo)"):$PATH"
}
