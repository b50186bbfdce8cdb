#include "validators/map_diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/text.hpp"
#include "libgen/draw/before_and_after.hpp"
#include "libgen/dungeon/tiled/tiled.hpp"
#include "libgen/io/files.hpp"
#include "libgen/load/dungeon.hpp"
#include "validators/targets.hpp"

namespace deadfall {
namespace {

OpenedFile open_version(const std::string& path, const DiffOptions& options) {
    OpenedFile file = open_input(path, options.lint.ground);
    if (!options.as_path.empty() && is_tiled_map(path, file.document.text)) {
        // Its tilesets are read as it is opened.
        return open_bytes(options.as_path, std::move(file.document.text));
    }
    if (file.document.parsed) require_kind(file, {FileKind::Dungeon, FileKind::Battlefield, FileKind::Heightmap});
    if (!options.as_path.empty() && file.kind != FileKind::Heightmap) file.document.path = options.as_path;
    return file;
}

struct VersionFindings {
    std::vector<Finding> of_map;
    std::vector<Finding> of_missions;
    std::optional<LoadedBattlefield> checked;  // as the lint loaded it, since its ground is slow to build
};

VersionFindings findings_of_version(const OpenedFile& file, LintRun& run, LintConfigs& configs) {
    const auto settled = [&](const Document& document, Diagnostics found) {
        configs.of(document.path).apply(document.path, found);
        std::erase_if(found, [](const Diagnostic& one) { return one.severity == Severity::Note; });
        return findings_in(document, std::move(found));
    };
    Diagnostics found;
    VersionFindings findings;
    run.keep_map = [&](LoadedBattlefield loaded) { findings.checked = std::move(loaded); };
    for (RelatedFindings& mission : check_file(file, run, found)) {
        for (Finding& finding : settled(mission.document, std::move(mission.diagnostics)))
            findings.of_missions.push_back(std::move(finding));
    }
    run.keep_map = {};
    findings.of_map = settled(file.document, std::move(found));
    return findings;
}

Battlefield battlefield_of(const OpenedFile& file, VersionFindings& findings, const GroundOptions& ground) {
    return findings.checked ? std::move(findings.checked->battlefield) : load_battlefield(file, ground).battlefield;
}

// A finding is the same one if it has the same rule and severity and is about the same thing, whatever its words.
template <typename PlaceOfOld, typename PlaceOfNew>
void compare_findings(const std::vector<Finding>& before, const std::vector<Finding>& after, PlaceOfOld place_of_old,
                      PlaceOfNew place_of_new, MapDiff& diff) {
    using Identity = std::tuple<RuleId, Severity, std::optional<std::string>>;
    const auto identity = [](const Finding& finding, const auto& place_of) {
        return Identity{finding.diagnostic.rule, finding.diagnostic.severity, place_of(finding)};
    };
    std::map<Identity, int> surplus;  // of the old over the new
    for (const Finding& finding : before) ++surplus[identity(finding, place_of_old)];
    for (const Finding& finding : after) {
        if (--surplus[identity(finding, place_of_new)] < 0) diff.new_findings.push_back(finding);
    }
    for (const Finding& finding : before) {
        if (surplus[identity(finding, place_of_old)]-- > 0) diff.gone_findings.push_back(finding);
    }
}

template <typename Map>
MapChanges compare_maps(const Map& before, const Map& after, bool draw, MapDiff& diff) {
    MapChanges changes = changes_between(before, after);
    diff.effects = effects_between(before, after);
    if (draw) diff.picture = before_and_after(before, after, changes.list);
    return changes;
}

}  // namespace

bool MapDiff::has_new_error() const {
    return std::ranges::any_of(new_findings,
                               [](const Finding& one) { return one.diagnostic.severity == Severity::Error; });
}

MapDiff diff_maps(const std::string& old_path, const std::string& new_path, const DiffOptions& options) {
    const OpenedFile before = open_version(old_path, options);
    const OpenedFile after = open_version(new_path, options);
    const bool of_dungeons = after.kind == FileKind::Dungeon;
    if (before.kind != FileKind::Unknown && after.kind != FileKind::Unknown &&
        (before.kind == FileKind::Dungeon) != of_dungeons) {
        throw Error(fmt::format("{} is {}, and {} is {}", printable(old_path), name_of(before.kind),
                                printable(new_path), name_of(after.kind)),
                    "give two versions of one map");
    }
    LintConfigs configs(options.lint.config);
    LintRun run = run_of(options.lint, configs);
    VersionFindings old_findings = findings_of_version(before, run, configs);
    VersionFindings new_findings = findings_of_version(after, run, configs);

    MapDiff diff{.name = after.document.path};
    MapChanges changes;
    try {
        changes = of_dungeons ? compare_maps(load_dungeon(before.document).dungeon,
                                             load_dungeon(after.document).dungeon, options.draw, diff)
                              : compare_maps(battlefield_of(before, old_findings, run.ground),
                                             battlefield_of(after, new_findings, run.ground), options.draw, diff);
    } catch (const Error& error) {
        diff.not_compared = error;
    }
    const auto in_mission = [](const Finding& one) { return file_name_of(one.file) + one.anchor; };
    compare_findings(
        old_findings.of_map, new_findings.of_map,
        [&](const Finding& one) { return changes.follow(one.diagnostic.pointer); },
        [](const Finding& one) { return one.diagnostic.pointer; }, diff);
    compare_findings(old_findings.of_missions, new_findings.of_missions, in_mission, in_mission, diff);
    // A failure that no finding accounts for, such as a limit of the picture, must not pass for "nothing new".
    if (diff.not_compared && diff.new_findings.empty() && diff.gone_findings.empty()) throw Error(*diff.not_compared);
    diff.changes = std::move(changes.list);
    return diff;
}

}  // namespace deadfall
