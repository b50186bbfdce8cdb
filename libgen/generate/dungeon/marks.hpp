#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"

// Tells what the generator laid from what a designer placed or changed. A generated file records a checksum, a
// mark, of each thing laid. Whatever has no mark there is the designer's, whichever version wrote the file.
namespace deadfall {

using Mark = std::uint32_t;

[[nodiscard]] Mark mark_of(const Furniture& piece);
[[nodiscard]] Mark mark_of(const Pack& pack);
// A duct's mark leaves out its ambush, which has one of its own.
[[nodiscard]] Mark mark_of(const Duct& duct);
[[nodiscard]] Mark ambush_mark_of(const Duct& duct);

class Marks {
public:
    // Of all the dungeon's furniture, packs, ducts and ambushes.
    explicit Marks(const Dungeon& dungeon);
    // From text(). What is not a mark is passed over.
    explicit Marks(std::string_view text);

    [[nodiscard]] bool has(Mark mark) const;
    [[nodiscard]] Marks without(const Marks& others) const;
    [[nodiscard]] std::string text() const;

private:
    std::vector<Mark> marks_;  // sorted
};

}  // namespace deadfall
