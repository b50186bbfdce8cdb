# What scripts/check-windows tries. Each check runs in an empty folder, and fails at the first step that does.

examples=$(dirname "$exe")/examples
deadfall() { wine "$exe" "$@"; }
on_linux() { "$root/build/deadfall" "$@"; }

# refused WORDS ARGUMENT...: the command exits 2, and its message holds the words.
refused() {
  local status=0
  deadfall "${@:2}" 2>refusal.txt || status=$?
  cat refusal.txt
  ((status == 2))
  grep -qF -- "$1" refusal.txt
}

# Tries a command for up to a minute, until it works.
eventually() {
  for _ in {1..300}; do
    "$@" && return
    sleep 0.2
  done
  return 1
}

# in_console ARGUMENTS: runs the program in a terminal, with standard input as the keyboard, and prints the screen.
in_console() { SHELL=/bin/sh TERM=xterm script -qec "exec wine '$exe' $*" /dev/null; }

check_nothing_to_install() {
  x86_64-w64-mingw32-objdump -p "$exe" | sed -n 's/.*DLL Name: //p' | sort -f | xargs >imports.txt
  diff imports.txt - <<<'ADVAPI32.dll KERNEL32.dll msvcrt.dll SHELL32.dll WS2_32.dll'
}

check_generate_lint_export() {
  deadfall generate dungeon --seed 7 --recipe crypt
  deadfall generate battlefield --seed 7
  deadfall validate --strict dungeon-7.json battlefield-7.json
  deadfall export dungeon-7.json -o level.glb -o level.sheet -o level.html
  on_linux validate --strict level.sheet
  file level.glb | grep 'glTF binary'
  deadfall generate dungeon --seed 7 --recipe crypt -o - | cmp - dungeon-7.json
  deadfall schema dungeon | cmp - "$examples/../schemas/dungeon.schema.json"
}

check_accents() {
  mkdir Höhle
  cp -r "$examples/kit" Höhle/Набор
  deadfall generate dungeon --seed 7 -o 'Höhle/洞窟 é.json'
  deadfall export 'Höhle/洞窟 é.json' --kit Höhle/Набор -o Höhle/Жук.obj
  grep -x 'mtllib Жук.mtl' Höhle/Жук.obj
  deadfall export 'Höhle/洞窟 é.json' -o Höhle/Жук.tmx
  deadfall validate Höhle/Жук.tmx
  cp "$examples/broken/careless-pass.json" Höhle/Straße.json
  (deadfall validate Höhle || true) | grep '^Höhle/Straße.json:'
  echo '{"ignore": ["Stra?e.json"]}' >Höhle/.deadfall.json
  deadfall validate Höhle
  refused 'Öde.json: cannot read it' stats Öde.json
}

check_backslashes_and_drives() {
  mkdir -p maps/old other
  ln -sfn "$PWD/other" "$WINEPREFIX/dosdevices/q:"
  cp "$examples/broken/careless-pass.json" maps/old
  (deadfall validate '.\maps\old\' --format sarif || true) | cmp - <(on_linux validate ./maps/old/ --format sarif)
  deadfall validate "$(winepath -w maps)" --baseline 'maps\accepted.json' --update-baseline
  grep -F '"old/careless-pass.json"' maps/accepted.json
  on_linux validate maps/old --baseline maps/accepted.json
  deadfall generate dungeon --seed 7 -o 'Q:\new\level.obj'
  grep -x 'mtllib level.mtl' other/new/level.obj
  # A mission on one drive has no relative path to a map on another.
  deadfall generate battlefield --seed 3 -o 'Q:\pass.json' --mission mission.json
  grep -F '"map_path": "Q:/pass.json"' mission.json
  deadfall validate mission.json
}

check_network_share() {
  mkdir -p share "$WINEPREFIX/dosdevices/unc/studio"
  ln -sfn "$PWD/share" "$WINEPREFIX/dosdevices/unc/studio/levels"
  deadfall generate battlefield --seed 3 -o '\\studio\levels\maps\pass.json' --mission '\\studio\levels\ambush.json'
  grep -F '"map_path": "maps/pass.json"' share/ambush.json
  deadfall validate '\\studio\levels\ambush.json'
}

check_wildcards() {
  for shard in 1 2; do deadfall sweep dungeon --seeds 1..10 --shard "$shard/2" -o "pièce-$shard.json"; done
  deadfall merge 'pièce-*.json' -o merged.json
  on_linux merge pièce-*.json -o - | cmp - merged.json
}

check_replacing() {
  deadfall generate dungeon --seed 1 -o level.json -o level.png
  deadfall generate dungeon --seed 2 -o level.png
  on_linux generate dungeon --seed 2 -o second.json -o second.png
  cmp level.png second.png
  cp level.json first.json
  refused 'holds something else' generate dungeon --seed 2 -o level.json
  refused 'would replace an input' export level.json -o LEVEL.JSON --force
  refused 'given twice' export level.json -o Höhle.glb -o HÖHLE.glb
  cmp level.json first.json
  chmod a-w level.json level.png
  refused read-only generate dungeon --seed 3 -o level.png
  deadfall generate dungeon --seed 2 -o level.json --force
  cmp level.json second.json
  [[ $(stat -c %A level.json) != *w* ]]
  [[ -z $(find . -name '*.tmp') ]]
}

check_fixing() {
  sed 's/"rooms"/"romos"/; s/$/\r/' "$examples/dungeons/cellar.json" >cellar.json
  deadfall validate cellar.json --fix
  sed 's/$/\r/' "$examples/dungeons/cellar.json" | cmp - cellar.json
}

# What PowerShell 5 makes of `deadfall ... > map.json`.
check_utf16() {
  iconv -t UTF-16 "$examples/dungeons/cellar.json" >map.json
  refused UTF-16 stats map.json
}

check_coordinate_systems() {
  need_packages gdal-bin
  local scan=(scan utm.tif --format json)
  gdal_translate -q -ot Float32 -co COMPRESS=ZSTD -scale 0 65535 0 32 -a_srs EPSG:32633 \
    -a_ullr 500000 5000400 500400 5000000 -outsize 200 200 "$examples/heightmaps/terraces.png" utm.tif
  refused 'give both --cell-size' "${scan[@]}"
  refused 'give both --cell-size' "${scan[@]}" --cell-size 2
  deadfall "${scan[@]}" --cell-size 2 --height-scale 1 | cmp - <(on_linux "${scan[@]}")
}

check_colour() {
  local red=$'\e\\[(1;)?31m'
  in_console stats Höhle.json </dev/null >screen.txt || true
  grep -aE "$red" screen.txt
  grep -a Höhle screen.txt
  NO_COLOR=1 in_console stats Höhle.json </dev/null >screen.txt || true
  [[ $(grep -acE "$red" screen.txt) == 0 ]]
}

check_progress_and_ctrl_c() {
  local status=0
  touch screen.txt
  # shellcheck disable=SC2094  # the left side watches what the right side writes
  (eventually grep -qa 'a.second' screen.txt && printf '\3' && eventually test -e sweep.json) |
    in_console sweep dungeon --seeds 1..100000 --jobs 2 -o sweep.json >screen.txt || status=$?
  # Linux keeps the low byte of STATUS_CONTROL_C_EXIT.
  ((status == 0x3A))
  grep '"partial": true' sweep.json
}

check_view() {
  cp "$examples/dungeons/cellar.json" Höhle.json
  wine "$exe" view Höhle.json --no-open >address.txt &
  server=$!
  trap 'kill "$server"' EXIT
  eventually grep http address.txt
  local address port
  address=$(<address.txt)
  port=${address//[^0-9:]/}
  has_revision() { (curl -sN -m 1 "${address}events" || true) | grep -E "\"revision\": ?$1"; }
  [[ $(curl -sf "$address") == *'<script'* ]]
  eventually has_revision 1
  # A save that keeps the size and falls in the same second is still noticed.
  touch -d '2020-01-01 00:00:00.1' Höhle.json
  eventually has_revision 2
  touch -d '2020-01-01 00:00:00.6' Höhle.json
  eventually has_revision 3
  refused 'cannot listen' view Höhle.json --no-open --port "${port##*:}"
}

check_powershell_completion() {
  if ! need_from_conda powershell pwsh; then
    echo "SKIPPED: powershell_completion needs pwsh, or micromamba to install it"
    return
  fi
  deadfall completion powershell >deadfall.ps1
  POWERSHELL_TELEMETRY_OPTOUT=1 pwsh -NoProfile -File "$root/tests/windows/completion.ps1" "$PWD/deadfall.ps1"
}
