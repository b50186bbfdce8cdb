#include <cstdint>
#include <cstdlib>

#include "libgen/io/byte_edit.hpp"
#include "validators/battlefield/checks.hpp"

// Any JSON can be checked as a map and as a mission. Every finding has words, and every fix leaves JSON behind.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace deadfall;
    const Document document = parse_json("no such folder/fuzz.json", {reinterpret_cast<const char*>(data), size});
    if (!document.parsed) return 0;
    // A file's name would lead the fuzzer out into the file system, and a large grid would only slow it down.
    constexpr double most_cells_a_side = 160;
    const Json& root = document.root;
    if (root.has("heightmap") || root.has("map_path") || root["grid"]["width"].number() > most_cells_a_side ||
        root["grid"]["height"].number() > most_cells_a_side) {
        return -1;
    }
    Diagnostics found;
    (void)check_map_file(document, {}, found);
    check_mission_file(document, {}, found);
    for (const Diagnostic& finding : found) {
        if (finding.message.empty() || finding.help.empty()) std::abort();
        if (!finding.fix) continue;
        const ByteEdit edit{span_of(document, finding.fix->pointer, finding.fix->part), finding.fix->replacement};
        if (!parse_json(document.path, apply_edits(document.text, {edit})).parsed) std::abort();
    }
    return 0;
}
