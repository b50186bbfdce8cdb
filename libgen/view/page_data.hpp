#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "libgen/io/document.hpp"

// All that the viewer's page shows of one map but the lint's findings. viewer/src/data.ts gives each form.
namespace deadfall {

struct DungeonFile;
struct Kit;
struct LoadedBattlefield;
struct MissionFile;
struct RockfallScenario;
struct VentScenario;

struct PageData {
    // It throws Error if it cannot be made, and may be called from any thread.
    using Resource = std::function<std::string()>;

    Json view;
    // By name. The page asks for most of them only when they are wanted, so a save need not wait for them.
    std::map<std::string, Resource, std::less<>> resources{{"dressed", [] { return std::string(); }}};
    // The resource `dressed`, which is empty until it is set to this.
    std::function<std::string(const Kit& kit)> scene_in;
    // Where on the map a fault in that file lies, if anywhere.
    std::function<std::optional<Vec3>(const std::string& file, const Diagnostic& fault)> locate;
};

// The file must have been read with no error. A document with no path is of a map that is in no file.
[[nodiscard]] PageData dungeon_page(const std::shared_ptr<const DungeonFile>& file,
                                    const VentScenario* scenario = nullptr);
// Throws GroundLimitError.
[[nodiscard]] PageData battlefield_page(const std::shared_ptr<const LoadedBattlefield>& loaded,
                                        const MissionFile* mission = nullptr,
                                        const RockfallScenario* scenario = nullptr);

}  // namespace deadfall
