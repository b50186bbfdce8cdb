#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libgen/load/battlefield.hpp"
#include "libgen/view/page_data.hpp"

// From a file of any kind that can be viewed to its page's data. The lint's findings are added here, since libgen
// may not call the lint.
namespace deadfall {
struct ExportedMap;
}

namespace deadfall::cli {

struct ViewSubject {
    bool has_seeds = false;
    // Its resources include `view`, which has the findings. Only a recipe minds the seed, and it throws Error for one
    // that gives no map. It may be called from any thread.
    std::function<std::shared_ptr<const PageData>(std::uint64_t seed)> page_of;
    std::vector<std::string> ground_files;  // which other libraries may have read, unseen by files_read()
};

// Throws Error for a file of another kind, and at the first fault that leaves no map to show.
[[nodiscard]] ViewSubject view_subject(OpenedFile file, const GroundOptions& ground);
// The map must outlive the result.
[[nodiscard]] ViewSubject view_subject(const ExportedMap& map);

// The same, with its pages' scenes dressed in the kit, if that has any pieces.
[[nodiscard]] ViewSubject dressed(ViewSubject subject, const Kit& kit);

// Throws Error for a kind of file that has no map.
void require_viewable(const OpenedFile& file);

}  // namespace deadfall::cli
