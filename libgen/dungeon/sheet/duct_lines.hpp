#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "libgen/dungeon/sheet/drawing.hpp"

namespace deadfall::sheet {

// Matches the `duct` lines of a sheet with the ducts that its pictures draw. The drawing must outlive it.
class DuctLines {
public:
    explicit DuctLines(const SheetDrawing& drawing);

    // The entry for a line that starts with `letter` and has these `fields`, or nothing if that duct could not be
    // traced. Throws Fault.
    [[nodiscard]] std::optional<Json> entry_for_line(Word letter, Json fields);
    // An entry for each drawn duct that no line has taken.
    [[nodiscard]] std::vector<Json> unlisted_entries() const;

private:
    [[nodiscard]] std::size_t find_duct(Word letter, const Json* from) const;
    [[nodiscard]] Json entry_of(const std::vector<Square>& path, const Json& default_id, const Json& fields) const;

    const SheetDrawing& drawing_;
    std::vector<bool> listed_;  // for each drawn duct, whether a line has taken it
    std::map<char, std::vector<std::size_t>> ducts_by_letter_;
    std::multimap<std::pair<char, Square>, std::size_t> ducts_by_end_;
};

}  // namespace deadfall::sheet
