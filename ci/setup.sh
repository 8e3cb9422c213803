# shellcheck shell=bash
# Sourced by the other scripts: moves to the checkout, and installs what they need.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Debian's own Python, the one that its python3-* packages are for.
export PYTHON=/usr/bin/python3
export PYTHONDONTWRITEBYTECODE=1

is_installed() {
  local name
  for name in ${1//|/ }; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] && return 0
  done
  return 1
}

# Prints the first of the alternatives "a|b" that apt has, or else the first.
available_alternative() {
  local name
  for name in ${1//|/ }; do
    if apt-cache show "$name" 2>/dev/null | grep -q '^Filename:'; then
      echo "$name"
      return
    fi
  done
  echo "${1%%|*}"
}

# install_packages SECTION... installs what is missing of those sections of ci/packages.
install_packages() {
  local wanted missing=() names=() package as_root=()
  wanted=$(awk -v sections=" $* " '
    /^#/ { next }
    /^\[/ { keep = index(sections, " " substr($1, 2, length($1) - 2) " "); next }
    keep' ci/packages)
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If a step fails, install the likes of: ${wanted//$'\n'/ }" >&2
    return
  fi
  for package in $wanted; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing missing system packages with apt-get: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  "${apt[@]}" update
  for package in "${missing[@]}"; do
    names+=("$(available_alternative "$package")")
  done
  "${apt[@]}" install -y --no-install-recommends "${names[@]}" >/dev/null
}

# mask_services PACKAGE... keeps the daemons of packages that are about to be installed from
# starting. The tests run their own. One that is installed already is left alone.
mask_services() {
  local name as_root=()
  [[ -d /run/systemd/system ]] || return 0
  ((EUID == 0)) || as_root=(sudo)
  for name in "$@"; do
    is_installed "$name" || "${as_root[@]}" systemctl mask "$name.service"
  done
}

# install_conda_tools NAME... puts programs that Debian lacks on PATH, from conda-forge.
install_conda_tools() {
  local name prefix=${XDG_CACHE_HOME:-$HOME/.cache}/gauntlet-tools
  for name in "$@"; do
    PATH=$PATH:$prefix/$name/bin
    command -v "$name" >/dev/null && continue
    if ! command -v micromamba >/dev/null; then
      echo "$name is needed. Install it, or install micromamba so that it can be fetched." >&2
      return 1
    fi
    echo "Installing $name from conda-forge into $prefix" >&2
    micromamba create -y -q -p "$prefix/$name" -c conda-forge "$name" >/dev/null
  done
}

# build_preset NAME configures and builds one of the presets in CMakePresets.json.
build_preset() {
  cmake --preset "$1" --log-level=WARNING >/dev/null
  cmake --build --preset "$1" --parallel "$(nproc)"
}
