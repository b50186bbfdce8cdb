#include "validators/targets.hpp"

#include <set>

#include "libgen/io/files.hpp"
#include "libgen/io/folders.hpp"
#include "libgen/load/game.hpp"

namespace deadfall {

const LintConfig& LintConfigs::of(const std::string& file) {
    const std::string path = chosen_.empty() ? nearest_settings(file).value_or("") : chosen_;
    const std::scoped_lock lock(mutex_);
    if (!by_path_.contains(path)) by_path_[path] = path.empty() ? LintConfig() : LintConfig(path);
    return by_path_[path];
}

LintRun run_of(const LintOptions& options, LintConfigs& configs) {
    GroundOptions ground = options.ground;
    ground.settings_file = options.config;
    return {ground, [&configs](const std::string& path) { return configs.of(path).rules_off(path); }};
}

LintTargets find_targets(const std::vector<std::string>& paths, LintConfigs& configs) {
    LintTargets targets;
    std::set<std::string> seen;
    const auto add = [&](const std::string& path, bool named) {
        std::string canonical = canonical_path(path);
        if (!seen.insert(canonical).second) return canonical;
        if (const LintConfig& config = configs.of(path); config.ignores(path)) {
            targets.ignored.push_back(canonical);
        } else {
            targets.files.push_back({path, named, &config});
        }
        return canonical;
    };
    for (const std::string& path : paths) {
        if (!is_folder(path)) add(path, true);
    }
    for (const std::string& path : paths) {
        if (!is_folder(path) || targets.by_folder.contains(path)) continue;
        const FolderContents contents = files_under(path);
        std::vector<std::string>& candidates = targets.by_folder[path];
        for (const std::string& file : contents.files) {
            if (is_text_extension(extension_of(file))) candidates.push_back(add(file, false));
        }
        for (const std::string& link : contents.broken_links) {
            if (!configs.of(link).ignores(link)) targets.broken_links.push_back(link);
        }
        targets.unreadable.insert(targets.unreadable.end(), contents.unreadable.begin(), contents.unreadable.end());
    }
    return targets;
}

}  // namespace deadfall
