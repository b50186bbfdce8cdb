#include <fmt/core.h>

#include <array>
#include <optional>

#include "libgen/dungeon/sheet/pictures.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"

namespace deadfall {
namespace {

// The character that a sheet has on the square `place`, or none where it has no such square.
char glyph_on(const Document& document, const Json& place) {
    const auto index = [&](std::size_t axis) { return static_cast<std::size_t>(place.at(axis).integer()); };
    const Span row = document.root["floors"].at(index(1))["rows"].at(index(2)).span();
    return index(0) < row.end - row.begin ? document.text[row.begin + index(0)] : '\0';
}

}  // namespace

std::vector<std::string> undrawn_entries(const Document& document) {
    struct Drawable {
        const char* list;
        const char* place;
        char glyph;
    };
    constexpr std::array<Drawable, 3> drawables{{{"stairs", "from", sheet::stairs_foot_glyph},
                                                 {"drops", "at", sheet::drop_glyph},
                                                 {"doors", "at", sheet::secret_door_glyph}}};
    std::vector<std::string> pointers;
    if (!is_sheet(document.text) || !document.diagnostics.empty()) return pointers;
    // Only the writer knows where a character can stand without changing how the tiles round it are read.
    std::optional<Document> redrawn;
    for (const auto& [list, place, glyph] : drawables) {
        const std::span<const Json> entries = document.root[list].items();
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const Json& entry = entries[index];
            const bool has_glyph = glyph != sheet::secret_door_glyph || entry["kind"] == "secret";
            if (!has_glyph || !sheet::is_tile(glyph_on(document, entry[place]))) continue;
            if (!redrawn) redrawn = parse_sheet({}, sheet_text(document.root));
            if (glyph_on(*redrawn, entry[place]) == glyph) pointers.push_back(fmt::format("/{}/{}", list, index));
        }
    }
    return pointers;
}

}  // namespace deadfall
