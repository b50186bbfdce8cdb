# Sourced by the other scripts: the Debian packages that each job needs, and how they are installed and built with.
# shellcheck disable=SC2034  # each script uses only some of the lists

program_packages=(g++ cmake ninja-build ccache pkg-config libcli11-dev nlohmann-json3-dev libfmt-dev libstb-dev
  libdeflate-dev libpng-dev libtiff-dev libgeotiff-dev libproj-dev libpugixml-dev libtbb-dev libtinyobjloader-dev
  libtinygltf-dev libfast-float-dev libutfcpp-dev libcpp-httplib-dev libzstd-dev fonts-dejavu-core)
test_packages=(catch2 librapidcheck-dev librecast-dev python3-jsonschema gdal-bin assimp-utils godot3-server chromium
  parallel graphviz git locales patch zsh tiled)
lint_packages=(clang-format-19 clang-tidy-19 shellcheck flake8)
packaging_packages=(dpkg-dev file)
clang_packages=(clang-19 libclang-rt-19-dev libc++-19-dev libc++abi-19-dev)
windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev zip)
wine_packages=(wine wine64 unzip curl bsdutils)
benchmark_packages=(gdal-bin python3-numpy python3-pil time)

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs those of the packages that are missing. Without apt it can only name them.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    [[ -e $root/build/build.ninja ]] || echo "There is no apt here. Install what these Debian packages hold: $*" >&2
    return
  fi
  local installed package missing=()
  installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  patiently as_root env LC_ALL=C apt-get update -qq
  patiently as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Runs an apt command, again and again for as long as another program holds one of apt's locks. apt's own
# DPkg::Lock::Timeout covers only one of the three.
patiently() {
  local said told=
  until said=$("$@" 2>&1); do
    if [[ $said != *"Could not get lock"* ]]; then
      echo "$said" >&2
      return 1
    fi
    [[ $told ]] || echo "Waiting for another program to finish with apt" >&2
    told=yes
    sleep 3
  done
}

# Node may have come from somewhere other than apt.
need_node() {
  command -v npm >/dev/null || need_packages nodejs npm
}

# The viewer's type checker, linter and browser driver, in viewer/node_modules, where editors look for them too.
need_viewer_tools() {
  need_node
  cmp -s "$root/viewer/package-lock.json" "$root/viewer/node_modules/installed.json" && return
  echo "Installing the npm packages of viewer/package.json" >&2
  npm ci --prefix "$root/viewer" --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error >&2
  cp "$root/viewer/package-lock.json" "$root/viewer/node_modules/installed.json"
}

# The tools of tests/package.json, in the given build folder.
need_node_tools() {
  need_node
  cmp -s "$root/tests/package.json" "$1/node_modules/installed.json" && return
  echo "Installing the npm packages of tests/package.json in $1" >&2
  mkdir -p "$1"
  cp "$root/tests/package.json" "$1/"
  npm install --prefix "$1" --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error >&2
  cp "$root/tests/package.json" "$1/node_modules/installed.json"
}

# need_from_conda PACKAGE PROGRAM: puts a program that Debian lacks on the PATH. Fails if there is no micromamba.
need_from_conda() {
  PATH=$PATH:$root/build/$1/bin
  command -v "$2" >/dev/null && return
  command -v micromamba >/dev/null || return
  echo "Installing $1 in build/$1" >&2
  micromamba create -q -y -p "$root/build/$1" -c conda-forge "$1" >&2 || exit
}

# Builds the program in build/, and says nothing if it is up to date. Standard output is left to the program.
build_program() {
  need_packages "${program_packages[@]}"
  need_node
  mkdir -p "$root/build"
  (
    flock 9
    [[ -e $root/build/build.ninja ]] || cmake -S "$root" --preset release
    cmake --build "$root/build" --target deadfall |
      sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d'
  ) 9>"$root/build/.lock" >&2
}
