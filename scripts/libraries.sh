# Sourced after packages.sh, for a compiler that cannot link Debian's builds of our libraries. It builds them from
# Debian's sources into a prefix, where CMake finds them as it would in /usr. Each is built once.
#
# The caller sets `prefix`, and `toolchain` to the arguments that give CMake the compiler.

sources=$root/build-sources

# apt, with the source indexes of the Debian mirrors that it already uses. They are kept apart from the machine's own.
source_apt() {
  apt-get -qq -o "Dir::Etc::SourceList=$sources/apt/sources.list" -o Dir::Etc::SourceParts=- \
    -o "Dir::State::Lists=$sources/apt/lists" -o "Dir::Cache=$sources/apt" -o APT::Sandbox::User=root "$@"
}

# fetch_source PACKAGE: unpacks Debian's source package, patches applied, as $sources/PACKAGE.
fetch_source() {
  [[ -d $sources/$1 ]] && return
  if [[ ! -d $sources/apt/lists/updated ]]; then
    mkdir -p "$sources/apt/lists/partial"
    [[ $(apt-get indextargets 'Origin: Debian') ]] || as_root apt-get update -qq
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
      sort -u >"$sources/apt/sources.list"
    source_apt update
    mkdir "$sources/apt/lists/updated"
  fi
  local release download=$sources/download
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  rm -rf "$download"
  mkdir "$download"
  if ! (cd "$download" && source_apt source "$1" &>/dev/null); then
    echo "warning: the mirror lacks the newest source of $1, so $release's is used, without its latest update" >&2
    (cd "$download" && source_apt source "$1/$release" >/dev/null)
  fi
  mv "$download"/*/ "$sources/$1"
}

# copy_headers PACKAGE...: what installed -dev packages hold that suits any compiler, which is headers and CMake files.
copy_headers() {
  mkdir -p "$prefix"
  dpkg -L "$@" | grep -E '^/usr/(include/.*[.](h|hpp|inc)|.*/cmake/.*[.]cmake)$' | cut -d/ -f3- |
    (cd /usr && xargs cp --parents --update --preserve=timestamps -t "$prefix")
}

# describe_library NAME INCLUDE-FOLDER [LINKER-FLAGS]: for pkg-config.
describe_library() {
  mkdir -p "$prefix/lib/pkgconfig"
  printf 'Name: %s\nDescription: %s\nVersion: 0\nCflags: -I%s\nLibs: -L%s %s\n' "$1" "$1" "$2" "$prefix/lib" "${3:-}" \
    >"$prefix/lib/pkgconfig/$1.pc"
}

# use_header_of_httplib LINKER-FLAGS: the source package has the library whole in one header. The -dev package does not.
use_header_of_httplib() {
  fetch_source cpp-httplib
  describe_library cpp-httplib "$sources/cpp-httplib" "$1"
}

# build_library PACKAGE[/FOLDER] [CMAKE-ARGUMENT]...: FOLDER is where its CMakeLists.txt is, if not at the top.
build_library() {
  local package=${1%%/*}
  local folder=$prefix/builds/$package
  [[ -e $folder/installed ]] && return
  echo "Building $package" >&2
  fetch_source "$package"
  local own_build=$root/cmake/libraries/$package.cmake
  [[ ! -e $own_build ]] || cp "$own_build" "$sources/$package/CMakeLists.txt"
  mkdir -p "$folder"
  {
    cmake -S "$sources/$1" -B "$folder" -G Ninja "${toolchain[@]}" -DCMAKE_BUILD_TYPE=Release \
      -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache -DBUILD_SHARED_LIBS=OFF \
      -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DBUILD_TESTING=OFF -DCMAKE_INSTALL_PREFIX="$prefix" \
      -DCMAKE_INSTALL_LIBDIR=lib "${@:2}" &&
      cmake --build "$folder" --target install -j "$(nproc)"
  } &>"$folder/log" || { tail -n 30 "$folder/log" >&2 && return 1; }
  touch "$folder/installed"
}

# The libraries whose interfaces hold C++ standard types.
build_cxx_libraries() {
  build_library fmtlib -DFMT_DOC=OFF -DFMT_TEST=OFF
  build_library pugixml
  build_library tinyobjloader
  build_library tinygltf
}
