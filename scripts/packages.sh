# Sourced by the other scripts: installs what they need, and says so.
# shellcheck shell=bash

# To build the program and to open its window.
# shellcheck disable=SC2034
readonly RUN_PACKAGES=(
  build-essential pkg-config libasound2-dev ca-certificates
  libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
)
readonly OLDEST_RUST=1.95
readonly WINDOWS=x86_64-pc-windows-gnu
# shellcheck disable=SC2034
readonly MINGW=gcc-mingw-w64-x86-64-win32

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

has_windows_target() {
  [[ -d $(rustc --print target-libdir --target "$WINDOWS") ]]
}

rust_source_prefix() {
  realpath -m "${CARGO_TARGET_DIR:-target}/rust-src-$(rustc --version | cut -d ' ' -f 2)"
}

# Takes the target from rustup, or else the source of the standard library from conda-forge.
need_windows_target() {
  local prefix
  prefix=$(rust_source_prefix)
  if has_windows_target || [[ -d $prefix/lib/rustlib/src ]]; then
    return 0
  fi
  echo "Installing Rust's $WINDOWS target with rustup" >&2
  timeout 120 rustup target add "$WINDOWS" >&2 && has_windows_target && return 0
  if command -v micromamba >/dev/null; then
    echo "Installing the source of Rust's standard library from conda-forge into $prefix" >&2
    micromamba create -qy -p "$prefix" --override-channels -c conda-forge "rust-src=${prefix##*-}" >&2 && return 0
  fi
  echo "Rust's $WINDOWS target is missing, and neither rustup nor micromamba could supply it." >&2
  return 1
}

# Without the target, Cargo builds the standard library from that source.
cargo_for_windows() {
  if has_windows_target; then
    cargo "$@"
  else
    RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort \
      __CARGO_TESTS_ONLY_SRC_ROOT=$(rust_source_prefix)/lib/rustlib/src/rust/library cargo "$@"
  fi
}
