#include "libgen/mesh/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

constexpr std::size_t longest_id_bytes = 40;
constexpr std::size_t longest_name_bytes = 80;

// Godot's importer acts on a name that ends in one of these, even with digits after it: it would turn
// furniture of the kind `wagon_wheel` into a vehicle's wheel.
constexpr std::array<std::string_view, 12> import_hints{"_noimp",       "_col",   "_convcol", "_colonly",
                                                        "_convcolonly", "_rigid", "_navmesh", "_vehicle",
                                                        "_wheel",       "_occ",   "_occonly", "_alpha"};

bool ends_in_import_hint(const std::string& name) {
    const std::string stem = lower_case(name.substr(0, name.find_last_not_of("0123456789_") + 1));
    return std::any_of(import_hints.begin(), import_hints.end(),
                       [&](std::string_view hint) { return stem.ends_with(hint); });
}

// One word with no punctuation, so that it cannot end an OBJ statement or split a Godot node path.
std::string one_word(std::string_view text, std::size_t most_bytes) {
    std::string name;
    for (const char byte : printable(text)) {
        const auto code = static_cast<unsigned char>(byte);
        if (!continues_a_character(byte) && name.size() >= most_bytes) break;
        const bool plain = code >= 0x80U || (byte >= '0' && byte <= '9') || (byte >= 'a' && byte <= 'z') ||
                           (byte >= 'A' && byte <= 'Z');
        name.push_back(plain ? byte : '_');
    }
    return name;
}

std::string safe_name(std::string_view text) {
    std::string name = one_word(text, longest_name_bytes);
    if (ends_in_import_hint(name)) name += "_node";
    return name.empty() ? "unnamed" : name;
}

}  // namespace

std::string name_part(std::string_view id) { return one_word(id, longest_id_bytes); }

std::string UniqueNames::take(std::string_view text) {
    std::string wanted = safe_name(text);
    int& count = uses_[wanted];
    if (++count == 1) return wanted;
    while (!uses_.try_emplace(fmt::format("{}_{}", wanted, count), 1).second) ++count;
    return fmt::format("{}_{}", wanted, count);
}

}  // namespace deadfall
