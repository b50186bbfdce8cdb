#include "libgen/generate/dungeon/marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "libgen/core/rng.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

constexpr std::size_t mark_digits = 8;

// The generator adds no keys of its own, so a thing that has any has been edited.
Mark mark_of_text(std::string_view text, const std::vector<JsonMember>& extra) {
    const std::uint64_t hash = stable_hash(text) + extra.size();
    return static_cast<Mark>(hash ^ (hash >> 32U));
}

std::string duct_text(const Duct& duct) {
    std::string text = "duct " + duct.id;
    for (const Square square : duct.path) text += square_text(square);
    return text;
}

}  // namespace

Mark mark_of(const Furniture& piece) {
    // A piece with neither of these keeps the mark that it had before there were any.
    const std::string later =
        (piece.facing ? std::to_string(static_cast<int>(*piece.facing)) : "") + joined(piece.loot, ",");
    // Adding 0 clears a negative zero, as saving does.
    return mark_of_text(
        fmt::format("furniture {} {} {} {} {} {} {}", piece.kind, square_text(piece.at), piece.offset_m.x + 0.0,
                    piece.offset_m.z + 0.0, piece.size_m.x, piece.size_m.y, piece.size_m.z) +
            later,
        piece.extra);
}

Mark mark_of(const Pack& pack) {
    return mark_of_text(fmt::format("pack {} {} {}", pack.id, square_text(pack.at), joined(pack.members.names, ",")),
                        pack.extra);
}

Mark mark_of(const Duct& duct) { return mark_of_text(duct_text(duct), duct.extra); }

Mark ambush_mark_of(const Duct& duct) {
    return mark_of_text(duct_text(duct) + joined(duct.ambush.names, ","), duct.extra);
}

Marks::Marks(const Dungeon& dungeon) {
    for (const Furniture& piece : dungeon.furniture) marks_.push_back(mark_of(piece));
    for (const Pack& pack : dungeon.packs) marks_.push_back(mark_of(pack));
    for (const Duct& duct : dungeon.ducts) {
        marks_.push_back(mark_of(duct));
        if (!duct.ambush.names.empty()) marks_.push_back(ambush_mark_of(duct));
    }
    std::sort(marks_.begin(), marks_.end());
}

Marks::Marks(std::string_view text) {
    for (; text.size() >= mark_digits; text.remove_prefix(mark_digits)) {
        Mark mark = 0;
        const char* const end = text.data() + mark_digits;
        if (std::from_chars(text.data(), end, mark, 16).ptr == end) marks_.push_back(mark);
    }
    std::sort(marks_.begin(), marks_.end());
}

bool Marks::has(Mark mark) const { return std::binary_search(marks_.begin(), marks_.end(), mark); }

Marks Marks::without(const Marks& others) const {
    Marks rest = *this;
    std::erase_if(rest.marks_, [&](Mark mark) { return others.has(mark); });
    return rest;
}

std::string Marks::text() const {
    std::string text;
    for (const Mark mark : marks_) text += fmt::format("{:08x}", mark);
    return text;
}

}  // namespace deadfall
