#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "libgen/dungeon/tiled/entries.hpp"
#include "libgen/dungeon/tiled/ground.hpp"

namespace deadfall::tiled {

// Builds a dungeon's JSON form from the tree of a Tiled map, and remembers where in the map each part came from.
class DungeonTree {
public:
    // Adds to `out` the faults that it can read past, and throws Fault at any other. `map` must outlive it.
    DungeonTree(const Json& map, Assets& assets, Diagnostics& out);

    // False of a map whose tiles have yet to be given classes. What it then lacks would only bury that finding.
    [[nodiscard]] bool can_be_checked() const;
    [[nodiscard]] Json take_root();
    // Leads the message with the layer and the tile or object, if the pointer has them. `text` is the map's.
    void name_place(Diagnostic& finding, std::string_view text) const;

private:
    void read_objects(Assets& assets);
    void keep_or_report(MapObject object, const Layer* layer);
    void add_floors();
    void add_place(const ObjectClass& kind);
    void add_list(const ObjectClass& kind);
    [[nodiscard]] std::vector<const MapObject*> objects_of(const ObjectClass& kind) const;
    [[nodiscard]] Json duct_entry(const JoinedDuct& duct, const std::string& pointer);

    const Json& map_;
    Diagnostics& out_;
    Layers layers_;
    Ground ground_;
    Json root_;
    std::vector<MapObject> objects_;  // in the order of their ids, which Tiled keeps whatever is moved or raised
    std::size_t object_count_ = 0;
    std::size_t values_ = 0;
    std::size_t text_bytes_ = 0;
    std::set<std::string> unknown_classes_;
    std::map<std::string, std::string_view> labels_;  // by pointer
};

}  // namespace deadfall::tiled
