# What the scripts share: the project's folder, its packages, and a build. To be sourced.
# shellcheck shell=bash

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# packages_for PURPOSE...: the packages in those rows of packages.txt.
packages_for() {
  local purpose package
  while read -r purpose package; do
    if [[ " $* " == *" $purpose "* ]]; then echo "$package"; fi
  done <"$root/scripts/packages.txt"
}

# install_packages PURPOSE...: installs those of them that are missing.
install_packages() {
  # Without dpkg the user installs the libraries, and CMake names any that is absent.
  command -v dpkg-query >/dev/null || return 0
  local package installed wanted missing=() as_root=()
  mapfile -t wanted < <(packages_for "$@")
  installed=$(dpkg-query -W -f '${Package}=${db:Status-Status} ' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    [[ " $installed" == *" $package=installed "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then as_root=(sudo); fi
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2; then
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
}

# The tools of web/package.json, which check and test the pages.
install_page_tools() {
  # Node from another source brings its own npm, and Debian's would conflict with it.
  command -v npm >/dev/null || install_packages node
  [[ $root/web/node_modules/.package-lock.json -nt $root/web/package-lock.json ]] ||
    npm ci --prefix "$root/web" --ignore-scripts --no-audit --no-fund </dev/null >&2
}

# is_configured FOLDER: for Ninja, and for this checkout rather than one it was copied from.
is_configured() {
  [[ -f $root/$1/build.ninja ]] &&
    grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$root/$1/CMakeCache.txt"
}

# configure PRESET [CMAKE_OPTION...]: says nothing unless it fails.
configure() {
  local log folder=build-$1 fresh=()
  if [[ $1 == release ]]; then folder=build; fi
  is_configured "$folder" || fresh=(--fresh)
  if ! log=$(cmake -S "$root" "${fresh[@]}" --preset "$@" 2>&1 </dev/null); then
    echo "$log" >&2
    return 1
  fi
}

# build FOLDER [TARGET...]: says nothing if all is up to date, and leaves standard output alone.
build() {
  local folder=$root/$1
  shift
  # Ninja's own default, two more jobs than cores, only costs memory here.
  flock "$folder" ninja -C "$folder" -j "$(nproc)" "$@" </dev/null |
    { grep --line-buffered -vE '^ninja: (Entering|no work)|Re-checking globbed' || true; } >&2
}
