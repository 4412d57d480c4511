# shellcheck shell=bash
# Sourced by the other scripts.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

say() { printf '%s\n' "$*" >&2; }

have() { command -v "$1" > /dev/null; }

missing_packages() {
  local package
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package:$(dpkg --print-architecture)" \
      "$package:all" 2> /dev/null) == installed* ]]; then continue; fi
    if [[ " ${optional_packages[*]} " == *" $package "* &&
      -z $(apt-cache show "$package" 2> /dev/null) ]]; then continue; fi
    printf '%s ' "$package"
  done
}

# Installs those of the packages that are missing. Without apt it only lists them.
install_packages() {
  if ! have apt-get || ! have dpkg-query; then
    say "This is not Debian or Ubuntu, so nothing is installed for you. If the build fails, get"
    say "your system's equivalents of: $*"
    return
  fi

  local missing as_root=()
  read -ra missing <<< "$(missing_packages "$@")"
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! have sudo; then
      say "Packages are missing and there is no sudo. As root, run:"
      say "  apt-get update && apt-get install --no-install-recommends ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "Some packages are missing; updating apt's lists${as_root[*]:+ with sudo}."
  # One unreachable repository fails the update, and may well not be one that we need.
  "${as_root[@]}" apt-get update -qq >&2 || true
  read -ra missing <<< "$(missing_packages "$@")"
  say "Installing: ${missing[*]}"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-remove --no-install-recommends "${missing[@]}" >&2
}

# build_target TARGET [CMAKE OPTIONS]. A build folder made earlier keeps its generator.
build_target() {
  local generator=()
  if [[ ! -f $build/CMakeCache.txt ]] && have ninja; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "${@:2}" >&2
  cmake --build "$build" --parallel "$(nproc)" --target "$1" >&2
}

# build_for_windows TARGET [CMAKE OPTIONS]. Leaves one .zip of the program in the build folder.
build_for_windows() {
  install_packages "${build_packages[@]}" "${windows_packages[@]}"
  build_target "$1" --toolchain "$root/cmake/mingw-w64.cmake" --no-warn-unused-cli "${@:2}"
  rm -f "$build"/smallptcl-*.zip
  cmake -E chdir "$build" cpack >&2
}
