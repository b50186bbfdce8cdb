#include "libgen/mesh/kit/roles.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/mesh/kit/doorway.hpp"

namespace deadfall {
namespace {

constexpr double whole_cover = 0.9;

// Some kits build their walls and floors of whole cubes.
constexpr double deepest_block = 1.15;

bool is_panel(const Model& model) {
    const Vec3 size = model.size;
    return size.z < size.x * deepest_block && size.y > size.x * 0.4 && size.y < size.x * 3.1;
}

bool is_wall(const Model& model) { return is_panel(model) && seen_from_front(model).cover >= whole_cover; }

bool is_doorway(const Model& model) { return is_panel(model) && doorway_in(model).has_value(); }

bool is_tile(const Model& model) {
    const Vec3 size = model.size;
    return std::abs(size.x - size.z) < size.x * 0.15 && size.y < size.x * deepest_block &&
           seen_from_above(model).cover >= whole_cover;
}

bool is_upright(const Model& model) { return model.size.y > 1.5 * std::max(model.size.x, model.size.z); }

bool is_flight(const Model& model) {
    const double reach = model.size.z / 3;
    return top_at(model, 0, -reach).value_or(0) - top_at(model, 0, reach).value_or(0) > model.size.y / 4;
}

// A vent's plate has the hole in its middle, and a dinner plate has not.
bool is_open_in_the_middle(const Model& model) {
    return std::ranges::any_of(std::array<Vec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, [&](Vec2 way) {
        return !top_at(model, way.x * model.size.x / 10, way.z * model.size.z / 10);
    });
}

constexpr KitRole roles[] = {
    {"wall", "wall", "", "", is_wall},
    {"floor", "floor", "ground tile", "tile tiles", is_tile},
    {"ceiling", "ceiling", "", "tile tiles", is_tile},
    {"doorway", "doorway doorframe door archway arch opening", "entrance gate", "wall frame round square", is_doorway},
    {"door", "door", "gate", "leaf", [](const Model& model) { return is_wall(model) && !is_doorway(model); }},
    {"pillar", "pillar column", "post", "round square", is_upright},
    {"stairs", "stairs stair staircase steps", "", "", is_flight},
    {"key", "key", "keyring", "gold"},
    {"lever", "lever", "switch", "floor"},
    {"light", "torch sconce light", "lantern lamp candle", "mounted wall"},
    {"plate", "", "", "", is_open_in_the_middle},
    {"altar", "altar", "table"},
    {"barrel", "barrel", "keg cask"},
    {"bench", "bench", "pew table"},
    {"bones", "bones", "skeleton skull", "pile"},
    {"brazier", "brazier", "firepit cauldron", "fire"},
    {"bunk", "bunk bed", "cot", "frame single"},
    {"chest", "chest", "trunk", "treasure closed"},
    {"coffin", "coffin", "casket"},
    {"crate", "crate box", ""},
    {"rack", "rack", "shelves", "weapon weapons"},
    {"rubble", "rubble", "rocks debris", "pile"},
    {"safe", "safe", "strongbox cabinet box"},
    {"sarcophagus", "sarcophagus", "tomb coffin"},
    {"shelf", "shelf shelves bookcase bookshelf", ""},
    {"statue", "statue", "pillar column"},
    {"table", "table", "desk"},
    {"urn", "urn vase", "pot jar barrel"},
    {"tree", "tree", "pine", "pine oak"},
    // These are known only by their very names.
    {"secret_door"},
    {"lift"},
    {"hatch"},
    {"grate"},
    {"stripe"},
    {"rail"},
    {"rung"},
    {"boulder"},
    {"crib"},
    {"banner"},
    {"bridge"},
};

}  // namespace

std::span<const KitRole> kit_roles() { return roles; }

std::vector<std::string> words_of_file(const std::string& path) {
    std::vector<std::string> words(1);
    bool after_small_letter = false;
    for (const char byte : stem_of(path)) {
        const bool is_capital = byte >= 'A' && byte <= 'Z';
        const bool is_small = (byte >= 'a' && byte <= 'z') || static_cast<unsigned char>(byte) >= 0x80U;
        if (!is_small && (!is_capital || after_small_letter)) words.emplace_back();
        if (is_small || is_capital) words.back() += lower_case({&byte, 1});
        after_small_letter = is_small;
    }
    std::erase_if(words, [](const std::string& word) { return word.size() < 2; });
    return words;
}

bool has_word(std::string_view list, std::string_view word) {
    const std::vector<std::string_view> words = split(list, ' ');
    return std::ranges::find(words, word) != words.end();
}

}  // namespace deadfall
