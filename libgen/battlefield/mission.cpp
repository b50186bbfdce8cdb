#include "libgen/battlefield/mission.hpp"

#include <algorithm>
#include <utility>

#include "libgen/battlefield/game_values.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

using namespace game;

// `point` is null where the file leaves it out.
MissionPoint read_mission_point(const Json& point, std::string pointer) {
    return {std::move(pointer), read_xz(point), !point["x"].is_number() || !point["z"].is_number()};
}

// Calls `read` for each object in the list `key` of `parent`, with the object's pointer.
template <typename Read>
void read_each(const Fields& parent, const std::string& pointer, std::string_view key, Read read) {
    const std::vector<Fields> entries = parent.objects(key);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (entries[index].json().is_object()) read(entries[index], child_pointer(child_pointer(pointer, key), index));
    }
}

Wave read_wave(const Fields& fields, const std::string& pointer, const Game& game) {
    const std::string_view trigger = fields.choice("trigger");
    Wave wave{.pointer = pointer,
              .timing_s = std::min(fields.number("timing"), limits::map_number),
              .after_previous = !trigger.starts_with("time"),
              .archetype = std::string(fields.choice("archetype")),
              .checkpoint = fields.text("convoy_checkpoint")};
    if (fields.has("phase")) wave.phase = fields.integer("phase");
    for (const Json& point : fields.value("entry_points").items()) {
        wave.entry_points.push_back(
            read_mission_point(point, child_pointer(pointer + "/entry_points", wave.entry_points.size())));
    }
    if (wave.entry_points.empty()) {
        wave.entry_points.push_back(read_mission_point(fields.json()["entry_point"], pointer + "/entry_point"));
    }
    std::size_t place = 0;
    read_each(fields, pointer, "composition", [&](const Fields& troops, const std::string& at) {
        const MissionPoint& entry = wave.entry_points[place++ % wave.entry_points.size()];
        const UnitType* kind = game.unit(troops.text("type"));
        if (kind != nullptr && troops.integer("count") > 0)
            wave.troops.push_back({at, kind, troops.integer("count"), entry});
    });
    return wave;
}

MissionOwner read_forces(const Fields& setup, MissionOwner owner, const Game& game) {
    owner.nation = setup.choice("nation");
    const auto position = [](const Fields& entry, const std::string& pointer) {
        return read_mission_point(entry.json()["position"], pointer + "/position");
    };
    read_each(setup, owner.pointer, "starting_units", [&](const Fields& troops, const std::string& at) {
        const UnitType* kind = game.unit(troops.text("type"));
        if (kind != nullptr && troops.integer("count") > 0)
            owner.troops.push_back({at, kind, troops.integer("count"), position(troops, at)});
    });
    read_each(setup, owner.pointer, "starting_buildings", [&](const Fields& building, const std::string& at) {
        const StructureType* kind = game.structure(building.json()["type"].text());
        if (kind != nullptr) owner.buildings.push_back({at, kind, position(building, at)});
    });
    if (!owner.is_ai) return owner;
    read_each(setup, owner.pointer, "waves",
              [&](const Fields& wave, const std::string& at) { owner.waves.push_back(read_wave(wave, at, game)); });
    return owner;
}

std::vector<MissionOwner> read_owners(const Fields& root, const Game& game) {
    const Fields player = root.object("player_setup");
    std::vector<MissionOwner> owners{
        read_forces(player, {"/player_setup", human_owner, player.integer("team_id"), false}, game)};
    int next_team = 1;
    for (const Fields& setup : root.objects("ai_setups")) {
        const std::size_t index = owners.size() - 1;
        const int team = setup.has("team_id") ? setup.integer("team_id") : next_team++;
        owners.push_back(
            read_forces(setup, {child_pointer("/ai_setups", index), owners.back().owner_id + 1, team, true}, game));
    }
    return owners;
}

Convoy read_convoy(const Fields& fields, const Game& game) {
    Convoy convoy{.wagons = fields.value("wagons").size(), .speed_m_s = fields.number("speed")};
    read_each(fields, "/convoy", "route", [&](const Fields& point, const std::string& at) {
        convoy.route.push_back({read_mission_point(point.json(), at), point.text("id")});
    });
    read_each(fields, "/convoy", "reinforcements", [&](const Fields& wave, const std::string& at) {
        convoy.reinforcements.push_back(read_wave(wave, at, game));
    });
    return convoy;
}

bool is_timer(const Json& trigger) { return trigger["type"].text() == "timer" && trigger["time"].is_number(); }

std::vector<TrapRelease> read_releases(const Json& events) {
    std::vector<TrapRelease> releases;
    for (std::size_t event = 0; event < events.items().size(); ++event) {
        const Json& trigger = events.at(event)["trigger"];
        const bool timed = is_timer(trigger);
        const std::span<const Json> actions = events.at(event)["actions"].items();
        for (std::size_t action = 0; action < actions.size(); ++action) {
            if (actions[action]["type"].text() != "rockfall") continue;
            releases.push_back({child_pointer(child_pointer("/events", event) + "/actions", action),
                                std::string(trimmed(actions[action]["trap"].text())),
                                timed ? std::optional(bounded(trigger["time"])) : std::nullopt});
        }
    }
    return releases;
}

bool skips_any(const Json& events) {
    const auto is_unknown = [](const Json& action) {
        return action["type"].text() != "rockfall" && action["type"].text() != "show_message";
    };
    return events.is_object() || std::any_of(events.items().begin(), events.items().end(), [&](const Json& event) {
               const std::span<const Json> actions = event["actions"].items();
               return !is_timer(event["trigger"]) || std::any_of(actions.begin(), actions.end(), is_unknown);
           });
}

}  // namespace

const MissionOwner* Mission::owner(int owner_id) const {
    if (owner_id < human_owner) return nullptr;
    const auto index = static_cast<std::size_t>(owner_id - human_owner);
    return index < owners.size() ? &owners[index] : nullptr;
}

bool Mission::is_one_team() const {
    const int team = owners.front().team_id;
    return owners.size() > 1 && team > 0 &&
           std::all_of(owners.begin(), owners.end(), [&](const MissionOwner& one) { return one.team_id == team; });
}

const Shape& mission_shape() { return built_in_game()->mission_shape(); }

Mission read_mission(Json root, std::shared_ptr<const Game> game) {
    Mission mission;
    mission.game = std::move(game);
    mission.source = std::move(root);
    const Fields fields(mission.source, mission.game->mission_shape());
    mission.title = fields.text("title");
    mission.map_path = fields.text("map_path");
    mission.owners = read_owners(fields, *mission.game);
    mission.releases = read_releases(mission.source["events"]);
    mission.skips_events = skips_any(mission.source["events"]);
    mission.objectives = read_mission_objectives(mission.source, *mission.game);
    if (fields.value("convoy").size() > 0) mission.convoy = read_convoy(fields.object("convoy"), *mission.game);
    return mission;
}

}  // namespace deadfall
