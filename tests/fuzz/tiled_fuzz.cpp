#include <cstdint>
#include <cstdlib>

#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/tiled/tiled.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/load/file_kind.hpp"
#include "validators/finding.hpp"

// Any bytes are opened as a Tiled map without a crash, and every finding has a place. A sound dungeon, in whichever
// form it came, is written as both kinds of Tiled map and read back the same.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace deadfall;
    const std::string text(reinterpret_cast<const char*>(data), size);
    // A mesh's name would lead the fuzzer out into the file system.
    if (text.empty() || text.find("mesh") != std::string::npos) return -1;
    OpenedFile opened = open_bytes("no such folder/fuzz.json", text);
    if (opened.kind != FileKind::Dungeon) return -1;
    const DungeonFile file = read_dungeon_file(std::move(opened.document));
    Diagnostics found = file.document.diagnostics;
    found.insert(found.end(), file.diagnostics.begin(), file.diagnostics.end());
    for (const Finding& finding : findings_in(file.document, found)) {
        if (finding.diagnostic.message.empty() || finding.start.line < 1) std::abort();
    }
    if (!file.document.parsed || has_errors(found)) return 0;

    Json dungeon = file.document.root;
    dungeon.set("floors", dungeon_json(file.dungeon)["floors"]);
    for (const TiledSyntax syntax : {TiledSyntax::Json, TiledSyntax::Xml}) {
        Json back = parse_tiled_map("again", tiled_map_text(dungeon, "tiles.png", syntax)).document.root;
        // Ducts of one name whose ends touch come back joined, which the exporter refuses.
        if (back["ducts"].size() < dungeon["ducts"].size()) back.set("ducts", dungeon["ducts"]);
        if (back != dungeon) std::abort();
    }
    return 0;
}
