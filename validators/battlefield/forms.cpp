// Lists and points in a form that the game does not read, wherever in a map or a mission they stand.
#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {

constexpr Rule dropped_entry{
    .id = RuleId("dropped-entry"),
    .summary = "The game drops an entry of a map or mission.",
    .why = "The file loads, with one log line at most, and play goes on without the thing that was meant to be there.",
    .bad = R"({"forests": [{"x": 20, "z": 20, "radius": 0}]})",
    .mended = R"({"forests": [{"x": 20, "z": 20, "radius": 8}]})",
    .setting = example::plain,
};

constexpr Rule ignored_value{
    .id = RuleId("ignored-value"),
    .severity = Severity::Warning,
    .summary = "A value has no effect where it stands.",
    .why = "The game passes over it without a word, so the map is not what its file seems to say.",
    .bad = R"({"terrain": [{"type": "mountain", "x": 32, "z": 32, "width": 40}]})",
    .mended = R"({"terrain": [{"type": "mountain", "x": 32, "z": 32, "width": 40, "depth": 20}]})",
    .setting = example::plain,
};

namespace {

constexpr Rule misread_point{
    .id = RuleId("misread-point"),
    .severity = Severity::Warning,
    .summary = "A point is written in a form that the game misreads.",
    .why = "Each list takes its points in one form only. In any other, the point silently lands somewhere else.",
    .bad = R"({"roads": [{"start": [5, 0, 30], "end": [60, 30]}]})",
    .mended = R"({"roads": [{"start": [5, 30], "end": [60, 30]}]})",
    .setting = example::plain,
};

std::string pair_text(const Json& x, const Json& z) { return fmt::format("[{}, {}]", json_line(x), json_line(z)); }

}  // namespace

void check_lists(const Json& root, const Shape& shape, Diagnostics& out) {
    // A flood of these would have no more to say, and check_shape() stops at its own limit.
    constexpr std::size_t most_in_a_list = 1000;
    for (const Field& section : shape.fields) {
        // For a fault in `structures` the game refuses the map, which reading it reports.
        if (section.shape.kind != Shape::Kind::List || section.key == "structures") continue;
        const Json& list = root[section.key];
        const std::string pointer = child_pointer("", section.key);
        if (list.is_object() && list.size() > 0) {
            report(out, dropped_entry, pointer,
                   fmt::format("`{}` is an object and not a list, so the game ignores all that it holds", section.key),
                   "put the entries between [ and ], even if there is only one");
        }
        std::size_t reported = 0;
        for (std::size_t index = 0; index < list.items().size() && reported < most_in_a_list; ++index) {
            if (list.at(index).is_object()) continue;
            ++reported;
            report(out, dropped_entry, child_pointer(pointer, index),
                   fmt::format("this entry of `{}` is not an object, so the game makes nothing of it", section.key),
                   "write it between { and } with its keys, or take it out");
        }
    }
}

bool check_pair(const Json& point, const std::string& pointer, std::string_view if_object, Diagnostics& out) {
    if (point.is_list() && point.size() == 2) return true;
    if (point.is_list() && point.size() > 2) {
        const std::string mended = pair_text(point.at(0), point.at(2));
        Diagnostic& found = report(out, misread_point, pointer,
                                   fmt::format("the game takes the second number for z, so this point is {}",
                                               printable(pair_text(point.at(0), point.at(1)))),
                                   "leave out the height: " + printable(mended));
        if (point.size() == 3 && point.at(1).is_number() && point.at(1).number() == 0) {
            found.fix = Fix{pointer, Part::Value, mended};
        }
        return false;
    }
    Diagnostic& found =
        report(out, dropped_entry, pointer, fmt::format("this is not an [x, z] pair, so the game {}", if_object),
               "write the point as [x, z]");
    if (point.size() == 2 && point["x"].is_number() && point["z"].is_number()) {
        found.fix = Fix{pointer, Part::Value, pair_text(point["x"], point["z"])};
        found.help = "write it as " + found.fix->replacement;
    }
    return false;
}

void check_xz_point(const Json& point, const std::string& pointer, Diagnostics& out) {
    if (!point.is_list()) return;
    Diagnostic& found = reword(out, rule_id::wrong_type, pointer,
                               "the game does not read a point that is a list here, so it is lost or lands at (0, 0)",
                               R"(write it as {"x": X, "z": Z})");
    if (point.size() != 2 || !point.at(0).is_number() || !point.at(1).is_number()) return;
    found.fix = Fix{pointer, Part::Value,
                    fmt::format(R"({{"x": {}, "z": {}}})", json_line(point.at(0)), json_line(point.at(1)))};
    found.help = "write it as " + found.fix->replacement;
}

void check_xz_points(const Json& entry, const std::string& pointer, std::string_view key, Diagnostics& out) {
    const std::span<const Json> points = entry[key].items();
    for (std::size_t index = 0; index < points.size(); ++index) {
        check_xz_point(points[index], child_pointer(child_pointer(pointer, key), index), out);
    }
}

Rules form_rules() { return {&dropped_entry, &ignored_value, &misread_point, &unknown_unit}; }

}  // namespace deadfall
