#include "libgen/dungeon/tiled/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/tiled/classes.hpp"
#include "libgen/dungeon/tiled/reading.hpp"

namespace deadfall::tiled {
namespace {

// Stands for the loft until the floors have been counted.
constexpr int loft_floor = -2;
constexpr const char* numbering_help = "name the groups `floor 0`, `floor 1` and so on, from the lowest up";

// The number in "floor 2", "Floor_2" or "floor 2: the crypt".
std::optional<std::int64_t> floor_named(std::string_view name) {
    constexpr std::string_view word = "floor";
    if (!name.starts_with(word)) return std::nullopt;
    name.remove_prefix(std::min(name.find_first_not_of(" _", word.size()), name.size()));
    return parse_integer(name.substr(0, name.find_first_not_of("0123456789", name.starts_with('-') ? 1 : 0)));
}

class LayerWalk {
public:
    Layers walk(const Json& map) {
        add_children({&map}, "");
        for (const auto& [number, group] : groups_) {
            if (number == static_cast<std::int64_t>(found_.floors.size())) {
                found_.floors.push_back(group);
                continue;
            }
            throw Fault{rule_id::tiled_map, (*group)["name"].span(),
                        fmt::format("the group {} is floor {}, where floor {} should come next",
                                    ticked((*group)["name"].text()), number, found_.floors.size()),
                        numbering_help};
        }
        if (found_.floors.size() > static_cast<std::size_t>(limits::dungeon_floors)) {
            throw too_large((*found_.floors.back())["name"].span(),
                            fmt::format("the map is past the limit of {} floors", limits::dungeon_floors));
        }
        if (groups_.empty()) found_.floors.push_back(&map);
        for (std::vector<Layer>* layers : {&found_.of_tiles, &found_.of_objects}) {
            for (Layer& layer : *layers) {
                if (layer.floor == no_floor && groups_.empty()) layer.floor = 0;
                if (layer.floor == loft_floor) layer.floor = static_cast<int>(found_.floors.size());
            }
        }
        return std::move(found_);
    }

private:
    int floor_of_group(const Json& group, std::string_view name, int outer_floor) {
        if (name == "loft") return loft_floor;
        const std::optional<std::int64_t> number = floor_named(name);
        if (!number) return outer_floor;
        if (!groups_.emplace(*number, &group).second) {
            throw Fault{rule_id::tiled_map, group["name"].span(), fmt::format("two groups are floor {}", *number),
                        numbering_help};
        }
        return static_cast<int>(std::clamp<std::int64_t>(*number, 0, limits::dungeon_floors));
    }

    void add_children(const Layer& group, const std::string& path) {
        constexpr std::size_t longest_path = 400;
        for (const Json& tree : (*group.tree)["layers"].items()) {
            const std::string name = lower_case(trimmed(tree["name"].text()));
            if (name == decor_class || lower_case(tree["class"].text()) == decor_class) continue;
            const std::string own_path = path + tree["name"].text();
            Layer layer{&tree, "layer " + ticked(own_path), group.floor,
                        group.offset_px + Vec2{number_in(tree, "offsetx"), number_in(tree, "offsety")}};
            if (tree["type"] == "tilelayer") {
                found_.of_tiles.push_back(std::move(layer));
            } else if (tree["type"] == "objectgroup") {
                found_.of_objects.push_back(std::move(layer));
            } else if (tree["type"] == "group") {
                layer.floor = floor_of_group(tree, name, group.floor);
                add_children(layer, own_path.size() < longest_path ? own_path + "/" : "");
            } else if (tree["type"] != "imagelayer") {
                throw within(layer.label, damaged(tree.span(), "it is of no type that a layer can have"));
            }
        }
    }

    Layers found_;
    std::map<std::int64_t, const Json*> groups_;
};

}  // namespace

Layers layers_of(const Json& map) { return LayerWalk().walk(map); }

void require_floor(const Layer& layer) {
    if (layer.floor != no_floor) return;
    throw Fault{
        rule_id::tiled_map, (*layer.tree)["name"].span(), "this layer is on no floor",
        "move it into a group with a name such as `floor 0`, or name it `decor` if it is no part of the dungeon"};
}

}  // namespace deadfall::tiled
