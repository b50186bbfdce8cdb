# Sourced after packages.sh, by the checks that run the Windows zip.

# unpack_windows FOLDER: makes the zip, unpacks it there, and sets `exe`. Wine keeps its files in build-windows.
unpack_windows() {
  need_packages "${wine_packages[@]}"
  "$root/scripts/package-windows" >&2
  unzip -q "$root"/build-windows/deadfall-*.zip -d "$1"
  exe=$(echo "$1"/deadfall-*/deadfall.exe)
  # Without a UTF-8 locale Wine mangles accents, and without its menu builder it leaves the user's desktop alone.
  export WINEPREFIX=$root/build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8 WINEDLLOVERRIDES='winemenubuilder.exe,mscoree,mshtml='
  mkdir -p "$WINEPREFIX"
  # The server outlives each run by half a minute, which spares the next one most of its start.
  wineserver --persistent=30 &>/dev/null || true
  wineboot &>/dev/null
}
