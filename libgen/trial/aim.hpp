#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/io/document.hpp"
#include "libgen/trial/ambush_sites.hpp"

// Aiming as one call: everything that the `aim` command finds out and decides.
namespace deadfall {

inline constexpr int default_ambush_sites = 5;
inline constexpr int most_ambush_sites = 50;
inline constexpr double least_aimed_loss = 0.01;
inline constexpr double least_aimed_radius_m = 1;
inline constexpr double longest_aimed_length_m = 100;  // of a kill zone's radius, and of a spread

struct AimSubject {
    const Battlefield& battlefield;
    const Document& file;              // the map's; of a bare heightmap, only `path` is set
    const Mission* mission = nullptr;  // with it, sites are ranked where the trap's enemies must march
    // The missions that play the map. No `ai` trap is written that one of them could never fire.
    std::vector<const Mission*> played_in;
};

// Each member is the flag of its name, and points are in the map's coordinates.
struct AimRequest {
    // With neither of these, sites are ranked.
    std::optional<MapPoint> target;
    std::optional<std::string> trap;  // the id of a trap to aim again, whose values replace the defaults

    std::optional<MapPoint> from;  // both or neither: a march to rank sites along, in place of the map's ways
    std::optional<MapPoint> to;
    std::optional<int> sites;

    std::optional<std::string> id;
    std::optional<Trigger> trigger;
    std::optional<int> owner;
    std::optional<double> radius_m;
    std::optional<double> spread_m;
    std::optional<int> boulders;
    std::optional<double> loss;  // the share of its health that the column should lose

    bool write = false;   // refuse a trap that should not go into the map, and give the edited file
    bool survey = false;  // list every release point round a given target, for a picture
};

struct AimReport {
    Trap wanted;  // what was asked for, with its defaults
    bool has_target = false;
    bool is_new = true;  // false for a trap that the map has already

    // The best first. Aiming at a given target makes at most one, with no `way`.
    std::vector<AmbushSite> sites;
    std::vector<MarchingWay> ways;      // along which sites were ranked
    Aim survey;                         // of a given target, whether or not it has an answer
    std::string reason;                 // why there is no site; else empty
    std::string help;                   // what to try then
    std::vector<std::string> notes;     // what was assumed
    std::vector<std::string> cautions;  // about the best site

    Json entry;  // the best trap as its map has it, or would; null if there is none
    // With `write` and a best trap: the whole map file with it in, for the caller to save.
    std::optional<std::string> edited_map;

    [[nodiscard]] const AimedTrap* best() const { return sites.empty() ? nullptr : &*sites.front().aim.best; }
};

// Writes nothing. Throws Error for a request that cannot be carried out, and does so before it searches if it can.
[[nodiscard]] AimReport aim(const AimSubject& subject, const AimRequest& request);

// What `aim --format json` prints.
[[nodiscard]] Json aim_json(const Battlefield& battlefield, const AimReport& report);
[[nodiscard]] const Shape& aim_output_shape();

}  // namespace deadfall
