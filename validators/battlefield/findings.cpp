#include "validators/battlefield/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

// Approximate ground this near can change what a troop or a boulder does.
constexpr double doubt_margin_m = 4;
constexpr int doubt_samples = 16;

std::string_view parent_of(std::string_view pointer) { return pointer.substr(0, pointer.rfind('/')); }

// For a misspelt key, the pointer that it was meant to have.
std::string meant_pointer(const Diagnostic& finding) {
    if (finding.rule != rule_id::misspelt_key || !finding.fix) return finding.pointer;
    const std::string_view quoted = finding.fix->replacement;
    return child_pointer(parent_of(finding.pointer), quoted.substr(1, quoted.size() - 2));
}

void take_over(Diagnostic& particular, const Diagnostic& general) {
    if (general.pointer != particular.pointer) {
        particular.pointer = general.pointer;
        particular.part = general.part;
        particular.help = general.help;
        particular.fix = general.fix;
    } else if (general.fix && !particular.fix) {
        particular.fix = general.fix;
        particular.help = general.help;
    }
}

bool is_placing_key(std::string_view key) {
    for (const std::string_view placing : {"x", "z", "start", "end", "waypoints", "release", "target", "position"}) {
        if (key == placing) return true;
    }
    return false;
}

}  // namespace

Diagnostic& reword(Diagnostics& out, RuleId rule, std::string pointer, std::string message, std::string help) {
    Rule general;
    general.id = rule;
    general.severity = Severity::Warning;
    return report(out, general, std::move(pointer), std::move(message), std::move(help));
}

void merge_findings(Diagnostics general, Diagnostics particular, Diagnostics& out) {
    std::multimap<std::string, std::size_t, std::less<>> by_pointer;
    std::multimap<std::string, std::size_t, std::less<>> lacking;  // by the object that lacks the key
    for (std::size_t index = 0; index < general.size(); ++index) {
        const std::string meant = meant_pointer(general[index]);
        by_pointer.emplace(meant, index);
        if (meant != general[index].pointer) by_pointer.emplace(general[index].pointer, index);
        if (general[index].rule == rule_id::missing_key) lacking.emplace(parent_of(meant), index);
    }
    std::vector<bool> explained(general.size(), false);
    for (Diagnostic& finding : particular) {
        if (finding.severity == Severity::Note) continue;
        const auto [first, last] = by_pointer.equal_range(finding.pointer);
        for (auto match = first; match != last; ++match) {
            explained[match->second] = true;
            take_over(finding, general[match->second]);
        }
        const auto [first_lack, last_lack] = lacking.equal_range(finding.pointer);
        for (auto lack = first_lack; lack != last_lack; ++lack) explained[lack->second] = true;
    }
    for (std::size_t index = 0; index < general.size(); ++index) {
        if (!explained[index]) out.push_back(std::move(general[index]));
    }
    for (Diagnostic& finding : particular) out.push_back(std::move(finding));
}

bool suggest(Diagnostic& finding, std::string_view word, std::span<const std::string_view> known, Part part) {
    const auto meant = closest(word, known);
    if (!meant) return false;
    finding.help = "did you mean " + ticked(*meant) + "?";
    finding.part = part;
    finding.fix = Fix{finding.pointer, part, json_line(*meant)};
    return true;
}

Misread misread_entries(const Diagnostics& found) {
    Misread entries;
    for (const Diagnostic& finding : found) {
        if (finding.severity == Severity::Note) continue;
        const std::string meant = meant_pointer(finding);
        std::string entry;
        for (const std::string_view key : split(meant, '/')) {
            if (is_placing_key(key)) entries.insert(entry);
            if (!key.empty()) entry.append("/").append(key);
        }
        if (finding.rule == rule_id::wrong_type) entries.insert(finding.pointer);
    }
    return entries;
}

std::string MapSurvey::about(Vec2 point) const {
    const GridFrame frame = ground.frame();
    return where(frame.contains(point) ? frame.centre_of(frame.nearest_cell(point)) : point);
}

std::string_view MapSurvey::obstacle_at(Vec2 point) const {
    if (is_hole(ground.field.height_at(point))) return "a hole in the heightmap";
    if (ground.has_at(point, cell_flag::water)) return "water";
    if (ground.has_at(point, cell_flag::mountain)) return "a mountain";
    if (ground.has_at(point, cell_flag::hill)) return "a hill's flank";
    return ground.origin == GroundOrigin::Model || !map.rivers.empty() ? "a river's bank" : "ground too steep to walk";
}

const ApproximateRegion* MapSurvey::doubt_near(Vec2 from, Vec2 to, double margin_m) const {
    const double between_m = distance(from, to) / doubt_samples / 2;
    for (int sample = 0; sample <= (from == to ? 0 : doubt_samples); ++sample) {
        const Vec2 point = lerp(from, to, static_cast<double>(sample) / doubt_samples);
        if (const auto* region = approximate_near(ground, point, margin_m + between_m + doubt_margin_m)) return region;
    }
    return nullptr;
}

const ApproximateRegion* MapSurvey::doubt_round(LandId land) const {
    // Enough for any real map, and a bound on the work that a hostile one can buy.
    constexpr std::size_t most_regions_tried = 256;
    const std::size_t count = std::min(ground.approximate.size(), most_regions_tried);
    for (std::size_t index = 0; index < count; ++index) {
        const ApproximateRegion& region = ground.approximate[index];
        const double reach_m = distance(region.from, region.to) / 2 + region.radius_m + doubt_margin_m;
        const std::vector<LandId> lands = footing.lands_within(lerp(region.from, region.to, 0.5), reach_m);
        // A feature that lies wholly within one land cannot be what shuts that land off.
        if (lands.size() > 1 && std::binary_search(lands.begin(), lands.end(), land)) return &region;
    }
    return nullptr;
}

void MapSurvey::report(const Rule& rule, std::string pointer, const std::string& message, std::string help,
                       const ApproximateRegion* doubt) const {
    rest_on_ground(deadfall::report(out, rule, std::move(pointer), message, std::move(help)), ground, doubt);
}

void rest_on_ground(Diagnostic& finding, const Ground& ground, const ApproximateRegion* doubt) {
    finding.message += fmt::format(" (ground: {})", printable(ground.source));
    if (doubt == nullptr) return;
    finding.help += fmt::format(
        ". The ground near {} ({}) is approximate: for the exact ground, give the game's terrain_probe dump with "
        "--heightmap or --ground-dir",
        doubt->what, doubt->pointer);
    if (finding.severity != Severity::Error) return;
    finding.severity = Severity::Warning;
    finding.lowered = true;
}

}  // namespace deadfall
