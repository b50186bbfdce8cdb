#include "libgen/trial/aim_request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "libgen/battlefield/trap_edit.hpp"
#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

template <typename Number>
void require_within(std::string_view flag, std::optional<Number> value, double least, double most) {
    if (!value || (*value >= least && *value <= most)) return;
    throw Error(fmt::format("{} is {}, and must be from {} to {}", flag, *value, least, most));
}

void require_on_map(std::string_view what, Vec2 point, const MapFrame& frame) {
    if (frame.contains(point)) return;
    throw Error(
        fmt::format("{} {} is off the map in its `{}` coordinates", what, frame.text_of(point), name_of(frame.system)),
        frame.extent_text());
}

std::string checked_id(std::string_view id, const BattlefieldMap& map, const std::optional<Trap>& existing) {
    if (id.empty()) throw Error("--id is empty");
    if (printable(id) != id) throw Error("--id " + ticked(id) + " is not plain text");
    if (is_hill_cache_id(id)) throw Error("--id " + ticked(id) + " is an id that the game gives to hill caches");
    const Trap* holder = trap_called(map, id);
    if (holder != nullptr && (!existing || holder->pointer != existing->pointer)) {
        throw Error("the map already has a trap called " + ticked(id),
                    "choose another --id, or aim that trap again with --trap");
    }
    return std::string(id);
}

// As the rule `ai-trap-never-fires` has it.
void require_that_it_can_fire(const AimSubject& subject, const Trap& trap) {
    if (subject.played_in.empty() && trap.owner_id <= 0) {
        throw Error("--write needs an --owner above 0 for an `ai` trap, since a neutral one never fires");
    }
    const std::vector<UndeadZone>& zones = subject.battlefield.map.undead_zones;
    if (std::any_of(zones.begin(), zones.end(), [&](const UndeadZone& zone) { return zone.owner_id == trap.owner_id; }))
        return;
    for (const Mission* mission : subject.played_in) {
        const MissionOwner* owner = mission->owner(trap.owner_id);
        const auto fires = [&](const TrapRelease& release) { return release.trap_id == trap.id; };
        if (owner != nullptr && owner->is_ai) continue;
        if (std::any_of(mission->releases.begin(), mission->releases.end(), fires)) continue;
        throw Error(fmt::format("an `ai` trap of owner {} never fires in the mission {}, where that owner is no AI",
                                trap.owner_id, ticked(mission->title)),
                    "give one of its AIs as --owner: they are 2, 3 and so on, in the order of `ai_setups`");
    }
}

}  // namespace

void check_request(const AimRequest& request, const MapFrame& frame) {
    const bool has_target = request.target || request.trap;
    if (has_target && request.sites) throw Error("--sites ranks targets, so leave out --target and --trap");
    if (request.from.has_value() != request.to.has_value()) throw Error("a march needs both --from and --to");
    if (has_target && request.from) {
        throw Error("--from and --to give a march to rank targets along, so leave out --target and --trap");
    }
    if (request.from) require_on_map("--from", frame.to_world(*request.from), frame);
    if (request.to) require_on_map("--to", frame.to_world(*request.to), frame);
    require_within("--sites", request.sites, 1, most_ambush_sites);
    require_within("--owner", request.owner, neutral_owner, std::numeric_limits<int>::max());
    require_within("--radius", request.radius_m, least_aimed_radius_m, longest_aimed_length_m);
    require_within("--spread", request.spread_m, 0, longest_aimed_length_m);
    require_within("--boulders", request.boulders, 1, most_boulders);
    require_within("--loss", request.loss, least_aimed_loss, 1);
}

std::optional<Trap> trap_to_aim_again(const AimSubject& subject, const AimRequest& request) {
    if (!request.trap) return std::nullopt;
    const std::string_view id = trimmed(*request.trap);
    const BattlefieldMap& map = subject.battlefield.map;
    if (const Trap* trap = trap_called(map, id)) return *trap;
    if (auto trap = unstaged_trap_called(map, id)) return trap;
    if (is_hill_cache_id(id)) {
        throw Error(ticked(id) + " cannot be aimed: the game places hill caches itself",
                    "change its hill or entrance, or add a trap with --target X,Z --trigger claim");
    }
    std::vector<std::string_view> ids;
    for (const Trap& trap : map.traps) ids.emplace_back(trap.id);
    const auto meant = closest(id, ids);
    throw Error(fmt::format("{} has no trap called {}", printable(subject.file.path), ticked(id)),
                meant ? "did you mean " + ticked(*meant) + "?"
                      : "`deadfall simulate` lists a map's traps, and --target X,Z aims a new one");
}

// Places and lengths are rounded as they will be written, so that the figures are those of the trap in the file.
Trap wanted_trap_of(const BattlefieldMap& map, const AimRequest& request, const std::optional<Trap>& existing) {
    Trap trap = existing.value_or(Trap{.id = free_trap_id(map)});
    if (request.id) trap.id = checked_id(trimmed(*request.id), map, existing);
    if (const auto& target = request.target) {
        trap.target = map.frame.to_world({rounded(target->x, trap_places), rounded(target->z, trap_places)});
    }
    require_on_map("the target", trap.target, map.frame);
    trap.trigger = request.trigger.value_or(trap.trigger);
    trap.owner_id = request.owner.value_or(trap.owner_id);
    if (request.radius_m) trap.radius_m = rounded(*request.radius_m, trap_places);
    if (request.spread_m) trap.spread_m = rounded(*request.spread_m, trap_places);
    trap.boulders = request.boulders.value_or(trap.boulders);
    return trap;
}

void check_writable(const AimSubject& subject, const AimRequest& request, const Trap& wanted,
                    const std::optional<Trap>& existing) {
    if (!subject.file.parsed) {
        throw Error(printable(subject.file.path) + " is a heightmap, which cannot hold a trap",
                    "start a map for it with `deadfall export HEIGHTMAP -o map.json`, and aim on that");
    }
    if (!existing) require_room_for_trap(subject.file);
    if (wanted.trigger == Trigger::Ai) {
        require_that_it_can_fire(subject, wanted);
        return;
    }
    const bool keeps_its_terms = existing && existing->trigger == wanted.trigger;
    if (wanted.owner_id > 0 || wanted.trigger == Trigger::Claim || keeps_its_terms || request.owner) return;
    throw Error("--write needs --owner, since a neutral trap crushes the defenders too",
                "give the defenders' player_id, use --trigger claim, or ask for a neutral trap with --owner=-1");
}

}  // namespace deadfall
