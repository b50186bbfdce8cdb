// What the game silently does with the entries that shape the ground.
#include <fmt/core.h>

#include <algorithm>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/portable_math.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {

namespace {

// Such a ridge is there to bar the way, and nobody means it to be climbed.
bool is_wall_like(const Feature& hill) {
    constexpr double least_length_to_width = 2.5;
    if (hill.shape != HillShape::Blob) return hill.shape != HillShape::Mask;
    return std::min(hill.width_m, hill.depth_m) > 0 &&
           std::max(hill.width_m, hill.depth_m) >= least_length_to_width * std::min(hill.width_m, hill.depth_m);
}

void check_hills_have_entrances(const MapSurvey& survey, Reporter out) {
    for (const Feature& feature : survey.map.terrain) {
        if (feature.type != FeatureType::Hill || !feature.entrances.empty()) continue;
        out.add(feature.pointer + "/entrances",
                "this hill has no entrances, so the game cuts a ramp into its local -x side",
                R"(say where troops climb it, with "entrances": [{"x": X, "z": Z}] at its foot)")
            .severity = is_wall_like(feature) ? Severity::Note : Severity::Warning;
    }
}

constexpr Rule hill_without_entrance{
    .id = RuleId("hill-without-entrance"),
    .severity = Severity::Warning,
    .summary = "A hill has no `entrances`.",
    .why =
        "The game cuts a ramp into its local -x side unasked, and puts a stone cache at the top. For a long or shaped "
        "ridge, which is plainly a wall, this is a note.",
    .bad = R"({"terrain": [{"type": "hill", "x": 40, "z": 32, "radius": 12, "height": 7}]})",
    .mended =
        R"({"terrain": [{"type": "hill", "x": 40, "z": 32, "radius": 12, "height": 7, "entrances": [{"x": 28, "z": 32}]}]})",
    .setting = example::plain,
    .check = check_hills_have_entrances,
};

void check_shape_spaces(const std::string& name, const std::string& pointer, std::string_view instead,
                        Diagnostics& out) {
    reword(out, rule_id::unknown_value, pointer,
           fmt::format("the game does not trim the spaces round a `shape`, so it makes {}", instead),
           "take out the spaces")
        .fix = Fix{pointer, Part::Value, json_line(trimmed(name))};
}

void check_hill_shape(const Json& entry, const Feature& hill, Diagnostics& out) {
    const std::string& name = entry["shape"].text();
    const auto named = game::hill_shape_named(name);
    if (!named && game::hill_shape_named(trimmed(name))) {
        check_shape_spaces(name, hill.pointer + "/shape", "a blob", out);
    }
    if (named == HillShape::Path) check_xz_points(entry, hill.pointer, "points", out);
    if (named == HillShape::Path && hill.shape != HillShape::Path && entry["points"].size() < 2) {
        report(out, ignored_value, hill.pointer + "/points", "a path hill needs two `points`, so the game makes a blob",
               R"(give its centre line as "points": [{"x": X, "z": Z}, ...])");
    }
    if (named == HillShape::Mask && hill.shape != HillShape::Mask) {
        report(out, ignored_value, hill.pointer + "/cells", "this mask hill has no `cells`, so the game makes a blob",
               "list them as [x, z] cells or [z, x_from, x_to] rows");
    }
    const bool turns = hill.shape == HillShape::Arc || hill.shape == HillShape::Ring || hill.shape == HillShape::Elbow;
    if (turns && entry["arc"].is_number() && entry["arc"].number() != hill.arc_deg) {
        reword(out, rule_id::out_of_range, hill.pointer + "/arc",
               fmt::format("`arc` is {}, and the game uses {}", json_line(entry["arc"]), decimal(hill.arc_deg)),
               hill.shape == HillShape::Elbow ? "an elbow turns through 15 to 345 degrees" : "give 5 to 360 degrees");
    }
}

void check_feature(const Json& entry, const Feature& feature, Diagnostics& out) {
    const std::string& pointer = feature.pointer;
    const Shape& types = map_shape().field("terrain").shape.inner.front().field("type").shape;
    if (entry["type"].is_text() && !match_choice(entry["type"].text(), types)) {
        reword(
            out, rule_id::unknown_value, pointer + "/type",
            ticked(entry["type"].text()) + " is no terrain type, so the game makes a `flat` and levels the ground here",
            "use " + listed(types.choices, "or"));
        return;
    }
    for (const std::string_view axis : {"x", "z"}) {
        if (entry.has(axis) || feature.shape == HillShape::Path || feature.shape == HillShape::Mask ||
            feature.shape_fell_back)
            continue;
        reword(out, rule_id::missing_key, child_pointer(pointer, axis),
               fmt::format("this item of `terrain` has no `{}`, so the game uses `0`", axis),
               fmt::format("add `{}`, in the map's coord_system", axis));
    }
    if (feature.type == FeatureType::Hill) {
        check_xz_points(entry, pointer, "entrances", out);
        check_hill_shape(entry, feature, out);
    } else if (entry["entrances"].is_list() && entry["entrances"].size() > 0) {
        report(out, ignored_value, pointer + "/entrances", "only a hill has entrances, so the game cuts no ramp here",
               R"(make it "type": "hill", or take out `entrances`)")
            .part = Part::Key;
    }
    if (feature.type == FeatureType::Mountain && (feature.width_m > 0) != (feature.depth_m > 0)) {
        const std::string_view given = feature.width_m > 0 ? "width" : "depth";
        const std::string_view other = feature.width_m > 0 ? "depth" : "width";
        report(out, ignored_value, child_pointer(pointer, entry.has(other) ? other : given),
               fmt::format("a mountain's `{}` counts only with a `{}`, so the game sizes this one by its radius", given,
                           other),
               "give both, or only `radius`");
    }
    if (feature.type == FeatureType::Lake && feature.height_m != 0) {
        report(out, ignored_value, pointer + "/height",
               "a lake in `terrain` loses its `height`, and lies level with the ground",
               "move it into `lakes` to fix its level");
    }
}

void check_line(const Json& entry, const std::string& pointer, std::string_view what, bool kept, Diagnostics& out) {
    bool readable = true;
    for (const std::string_view end : {"start", "end"}) {
        if (entry.has(end)) readable &= check_pair(entry[end], child_pointer(pointer, end), "drops the point", out);
    }
    const std::span<const Json> waypoints = entry["waypoints"].items();
    for (std::size_t index = 0; index < waypoints.size(); ++index) {
        readable &= check_pair(waypoints[index], child_pointer(pointer + "/waypoints", index), "drops the point", out);
    }
    if (kept || !readable) return;
    report(out, dropped_entry, pointer + (entry.has("start") ? "/end" : "/start"),
           fmt::format("this {} has fewer than two different points, so the game drops it", what),
           "give it a `start` and an `end` that differ, each as [x, z]");
}

template <typename Thing>
Misread pointers_of(const std::vector<Thing>& things) {
    Misread pointers;
    for (const Thing& thing : things) pointers.insert(thing.pointer);
    return pointers;
}

void check_river(const Json& entry, const std::string& pointer, bool kept, Diagnostics& out) {
    const std::string& shape = entry["shape"].text();
    if (lower_case(shape) == "ring") {
        if (kept) return;
        report(out, dropped_entry, pointer + (entry["radius"].number() > 0 ? "/radius_z" : "/radius"),
               "this ring river has no radius above 0, so the game drops it", "give it a `radius`");
    } else if (lower_case(trimmed(shape)) == "ring") {
        check_shape_spaces(shape, pointer + "/shape", "no ring", out);
    } else if (constexpr std::string_view ring[]{"ring"}; closest(shape, ring)) {
        suggest(reword(out, rule_id::unknown_value, pointer + "/shape",
                       ticked(shape) + " is no river shape, so the game makes no ring", ""),
                shape, ring);
    } else {
        check_line(entry, pointer, "river", kept, out);
    }
}

void check_road(const Json& entry, const std::string& pointer, bool kept, Diagnostics& out) {
    check_line(entry, pointer, "road", kept, out);
    static const Shape drawn = shape::choice({"default", "rough", "stone", "paved"});
    const std::string& style = entry["style"].text();
    if (match_choice(style, drawn) || !closest(style, drawn.choices)) return;
    suggest(reword(out, rule_id::unknown_value, pointer + "/style",
                   "the game draws no road style called " + ticked(style), ""),
            style, drawn.choices);
}

void check_bridge(const Json& entry, const std::string& pointer, Diagnostics& out) {
    if (const double least_m = Bridge{}.width_m; entry["width"].is_number() && entry["width"].number() < least_m) {
        reword(out, rule_id::out_of_range, pointer + "/width",
               fmt::format("the game widens this bridge from {} to {} m", json_line(entry["width"]), least_m),
               "no bridge is narrower")
            .severity = Severity::Note;
    }
    for (const std::string_view end : {"start", "end"}) {
        if (entry.has(end)) {
            check_pair(entry[end], child_pointer(pointer, end), "puts this end of the bridge at the map's centre", out);
        } else {
            reword(out, rule_id::missing_key, child_pointer(pointer, end),
                   fmt::format("this bridge has no `{}`, so the game puts that end at the map's centre", end),
                   fmt::format(R"(add "{}": [X, Z])", end));
        }
    }
}

bool well_inside(const Lake& lake, Vec2 point) {
    // A natural shore wanders by up to 8%.
    constexpr double surely_wet_share = 0.92;
    const Vec2 along = portable::heading(portable::radians(lake.rotation_deg));
    const Vec2 offset = point - lake.centre;
    return length(Vec2{dot(offset, along) / lake.width_m, dot(offset, perpendicular(along)) / lake.depth_m}) <
           surely_wet_share / 2;
}

void check_lakes(const BattlefieldMap& map, Diagnostics& out) {
    for_each_entry(map.source, "", "lakes", [&](const Json& entry, const std::string& pointer) {
        for (const std::string_view key : {"width", "depth", "radius"}) {
            if (!entry[key].is_number() || entry[key].number() > 0) continue;
            if (key == "radius" && entry["width"].is_number() && entry["depth"].is_number()) continue;
            reword(out, rule_id::out_of_range, child_pointer(pointer, key),
                   fmt::format("`{}` is {}, so the game makes a lake {} m across", key, json_line(entry[key]),
                               key == "radius" ? "8" : "0.0001"),
                   "give a size in metres, above 0");
        }
    });
    for (const River& river : map.rivers) {
        const auto drowns = [&](const Lake& lake) {
            return std::all_of(river.points.begin(), river.points.end(),
                               [&](Vec2 point) { return well_inside(lake, point); });
        };
        const auto lake = std::find_if(map.lakes.begin(), map.lakes.end(), drowns);
        if (lake == map.lakes.end()) continue;
        report(
            out, ignored_value, river.pointer,
            fmt::format("this river lies wholly within the lake at {}, so the game trims it to nothing", lake->pointer),
            "lead it out of the lake, or take it out");
    }
}

void check_dropped(const BattlefieldMap& map, Diagnostics& out) {
    for (const std::string_view section : {"forests", "scouted_areas"}) {
        for_each_entry(map.source, "", section, [&](const Json& entry, const std::string& pointer) {
            if (!entry["radius"].is_number() || entry["radius"].number() > 0) return;
            report(out, dropped_entry, pointer + "/radius",
                   fmt::format("`radius` is {}, so the game drops this entry", json_line(entry["radius"])),
                   "give it a radius above 0");
        });
    }
    for (const std::string_view section : {"rafts", "fords"}) {
        const Misread kept = section == "rafts" ? pointers_of(map.rafts) : pointers_of(map.fords);
        for_each_entry(map.source, "", section, [&](const Json& /*entry*/, const std::string& pointer) {
            if (kept.contains(pointer)) return;
            report(out, dropped_entry, pointer + "/position",
                   "this entry has no position that the game reads, so it is dropped",
                   R"(add "position": [X, Z], or both `x` and `z`)");
        });
    }
}

}  // namespace

void check_landscape_fields(const BattlefieldMap& map, Diagnostics& out) {
    // Every object in `terrain` is a feature, in order.
    std::size_t next = 0;
    for_each_entry(map.source, "", "terrain", [&](const Json& entry, const std::string& /*pointer*/) {
        check_feature(entry, map.terrain[next++], out);
    });
    const Misread rivers = pointers_of(map.rivers);
    for_each_entry(map.source, "", "rivers", [&](const Json& entry, const std::string& pointer) {
        check_river(entry, pointer, rivers.contains(pointer), out);
    });
    const Misread roads = pointers_of(map.roads);
    for_each_entry(map.source, "", "roads", [&](const Json& entry, const std::string& pointer) {
        check_road(entry, pointer, roads.contains(pointer), out);
    });
    for_each_entry(map.source, "", "bridges",
                   [&](const Json& entry, const std::string& pointer) { check_bridge(entry, pointer, out); });
    check_lakes(map, out);
    check_dropped(map, out);
}

Rules landscape_field_rules() { return {&hill_without_entrance}; }

}  // namespace deadfall
