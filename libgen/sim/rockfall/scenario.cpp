#include "libgen/sim/rockfall/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/battlefield/game/game.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/sim/rockfall/rules.hpp"
#include "libgen/terrain/routes.hpp"

namespace deadfall {
namespace {

std::string help_towards(std::string_view word, std::vector<std::string_view> known, std::string_view otherwise) {
    constexpr std::size_t most_listed = 8;
    if (const auto guess = closest(word, known)) return "did you mean " + ticked(*guess) + "?";
    std::sort(known.begin(), known.end());
    known.erase(std::unique(known.begin(), known.end()), known.end());
    if (known.empty() || known.size() > most_listed) return std::string(otherwise);
    std::vector<std::string> names;
    for (const std::string_view name : known) names.push_back(ticked(name));
    return "use " + listed(names, "or");
}

// Reads a scenario whose shape is known to be right.
class RockfallScenarioReader {
public:
    RockfallScenarioReader(const Battlefield& battlefield, Diagnostics& out)
        : battlefield_(&battlefield), field_(battlefield), out_(&out) {}

    RockfallScenario read(const Fields& file, std::vector<Expectation> expectations) {
        setup_ = {.traps = battlefield_->traps,
                  .frame = battlefield_->map.frame,
                  .jitter_seed = static_cast<std::uint64_t>(file.integer("jitter_seed"))};
        for (const Fields& owner : file.objects("owners")) add_owner(owner);
        for (const Fields& troop : file.objects("troops")) add_troop(troop);
        RockfallScenario scenario{.title = file.has("name") ? file.text("name") : battlefield_->map.name,
                                  .setup = setup_,
                                  .expectations = std::move(expectations),
                                  .duration = ticks_in(file.number("duration_s"))};
        std::size_t orders = 0;
        for (const Fields& step : file.objects("steps")) {
            const RockfallStep& added = scenario.steps.emplace_back(read_step(step, scenario.steps.size()));
            orders += added.troops.size() * (1 + added.order.via.size());
        }
        if (orders > most_scenario_orders) {
            report("/steps", fmt::format("{} orders are over the limit of {}", orders, most_scenario_orders),
                   "each troop of a group counts, once for each place that it is sent to");
        }
        for (std::size_t index = 0; index < scenario.expectations.size(); ++index) {
            check_values(scenario.expectations[index], child_pointer("/expect", index) + "/with");
        }
        return scenario;
    }

private:
    void report(std::string pointer, std::string message, std::string help, Severity severity = Severity::Error) {
        out_->push_back({rule_id::invalid_value, severity, std::move(pointer), std::move(message), std::move(help)});
    }

    void add_owner(const Fields& owner) {
        const int id = owner.integer("id");
        const auto same = [&](const Owner& other) { return other.id == id; };
        if (std::any_of(setup_.owners.begin(), setup_.owners.end(), same)) {
            report(child_pointer("/owners", setup_.owners.size()) + "/id", fmt::format("owner {} is listed twice", id),
                   "remove one of the two");
        }
        setup_.owners.push_back({id, owner.integer("team"), owner.boolean("ai"), owner.boolean("undead")});
    }

    void add_troop(const Fields& troop) {
        const std::string pointer = child_pointer("/troops", setup_.troops.size());
        const std::string& id = troop.text("id");
        const std::string& group = troop.text("group");
        const auto clashes = [&](const Troop& other) {
            return other.id == id || other.group == id || other.id == group;
        };
        if (id.empty() || std::any_of(setup_.troops.begin(), setup_.troops.end(), clashes)) {
            report(pointer + "/id", ticked(id) + " does not name this troop alone",
                   "give it an id that no other troop or group has");
        }
        const TroopKind kind = kind_of(troop, pointer);
        const Mover mover = mover_of(setup_.owners, troop.integer("owner"), kind.moves_as);
        const Vec2 start = standing_place(troop.value("at"), pointer + "/at", field_.navigation().of(mover));
        setup_.troops.push_back({id, group, troop.integer("owner"), kind, start});
    }

    TroopKind kind_of(const Fields& troop, const std::string& pointer) {
        const Game& game = *battlefield_->map.game;
        const std::string& type = troop.text("type");
        const std::optional<TroopKind> known = troop_kind_of(game, type);
        if (!known) {
            std::vector<std::string_view> types;
            for (const auto& [name, unit] : game.units) {
                if (unit.figures_for({})) types.emplace_back(name);
            }
            report(pointer + "/type", "the game's data has no figures for a troop of " + ticked(type),
                   help_towards(type, types, "give it some under `game` in .deadfall.json"));
        }
        TroopKind kind = known.value_or(field_.column_kind());
        if (troop.has("soldiers")) kind.soldiers = troop.integer("soldiers");
        if (troop.has("health")) kind.health = troop.integer("health");
        if (troop.has("speed_m_s")) kind.speed_m_s = troop.number("speed_m_s");
        return kind;
    }

    Vec2 place(const Json& point, const std::string& pointer) {
        const MapFrame& frame = setup_.frame;
        const Vec2 at = frame.to_world({point.at(0).number(), point.at(1).number()});
        if (!frame.contains(at)) {
            const Vec2 half = battlefield_->ground.frame().half_extent_m();
            report(pointer, frame.text_of(at) + " is off the map",
                   fmt::format("in its `{}` coordinates it runs from {} to {}", name_of(frame.system),
                               frame.text_of(-half), frame.text_of(half)));
        }
        return at;
    }

    // As in the game, a troop on blocked ground is moved off it.
    Vec2 standing_place(const Json& point, const std::string& pointer, const Reachability& reach) {
        const Vec2 at = place(point, pointer);
        const std::optional<Barrier> barrier = reach.barrier_at(at);
        if (!barrier || !setup_.frame.contains(at)) return at;
        const std::string blocked = fmt::format("no troop can stand at {}", setup_.frame.text_of(at));
        const auto moved =
            nearest_walkable(reach.open_cells(), at, off_blocked_ground_cells * field_.ground().field.cell_m);
        if (moved) {
            report(pointer, blocked + ", so this one starts at " + setup_.frame.text_of(*moved),
                   "move it clear of " + barrier->what, Severity::Warning);
        } else {
            report(pointer, blocked + " or near it", "move it clear of " + barrier->what);
        }
        return moved.value_or(at);
    }

    std::vector<TroopId> troops_named(const std::string& name, const std::string& pointer) {
        std::vector<TroopId> troops;
        std::vector<std::string_view> known;
        for (std::size_t index = 0; index < setup_.troops.size(); ++index) {
            const Troop& troop = setup_.troops[index];
            if (troop.id == name || (troop.group == name && !name.empty())) troops.emplace_back(index);
            known.push_back(troop.id);
            if (!troop.group.empty()) known.push_back(troop.group);
        }
        if (troops.empty()) {
            report(pointer, "no troop or group is named " + ticked(name), help_towards(name, known, "see `troops`"));
        }
        return troops;
    }

    std::string trap_id(const std::string& id, const std::string& pointer, Severity severity = Severity::Warning) {
        std::vector<std::string_view> known;
        for (const Trap& trap : setup_.traps) known.push_back(trap.id);
        if (std::find(known.begin(), known.end(), id) == known.end()) {
            report(pointer, "the map has no trap " + ticked(id),
                   help_towards(id, known, "`deadfall simulate MAP` lists its traps"), severity);
        }
        return id;
    }

    Proximity read_when(const Fields& when, const std::string& pointer) {
        Proximity proximity{.troops = troops_named(when.text("troop"), pointer + "/troop"),
                            .within_m = when.number("within_m")};
        if (when.has("near") == when.has("in_reach_of")) {
            report(pointer, "`when` needs one of `near` and `in_reach_of`", "give either a place or a trap's id");
        } else if (when.has("near")) {
            proximity.near = place(when.value("near"), pointer + "/near");
        } else {
            proximity.in_reach_of = trap_id(when.text("in_reach_of"), pointer + "/in_reach_of");
        }
        return proximity;
    }

    // Whether the step has a key that its command takes. Any other mismatch is reported.
    bool gives(const Fields& step, const std::string& pointer, std::string_view key, bool taken, bool needed) {
        const std::string& command = step.text("command");
        if (step.has(key) && !taken) {
            report(child_pointer(pointer, key), fmt::format("{} takes no `{}`", command, key), "remove it");
        } else if (!step.has(key) && taken && needed) {
            out_->push_back({rule_id::missing_key, Severity::Error, pointer, fmt::format("{} needs `{}`", command, key),
                             fmt::format("add `{}` to this step", key)});
        }
        return step.has(key) && taken;
    }

    RockfallStep read_step(const Fields& file, std::size_t index) {
        const std::string pointer = child_pointer("/steps", index);
        const auto* name =
            std::find(rockfall_command_names.begin(), rockfall_command_names.end(), file.text("command"));
        const auto command = static_cast<RockfallCommand>(name - rockfall_command_names.begin());
        const bool moves = command == RockfallCommand::Move;
        const bool triggers = command == RockfallCommand::TriggerRockfall;
        RockfallStep step{.at = ticks_in(file.number("at_s")), .order = {.command = command}};
        if (file.has("when")) step.when = read_when(file.object("when"), pointer + "/when");
        if (gives(file, pointer, "troop", !triggers, true)) {
            step.troops = troops_named(file.text("troop"), pointer + "/troop");
        }
        if (gives(file, pointer, "zone_id", triggers, true)) {
            step.order.trap_id = trap_id(file.text("zone_id"), pointer + "/zone_id");
        }
        if (gives(file, pointer, "to", moves, true)) step.order.to = place(file.value("to"), pointer + "/to");
        if (gives(file, pointer, "via", moves, false)) {
            for (const Json& point : file.value("via").items()) {
                step.order.via.push_back(place(point, child_pointer(pointer + "/via", step.order.via.size())));
            }
        }
        return step;
    }

    // Nothing for a field that is not a name or one of a few words.
    [[nodiscard]] std::optional<std::vector<std::string_view>> possible_values(std::string_view field) const {
        if (field != "troop" && field != "group") return rockfall_event_words(field);
        std::vector<std::string_view> names;
        for (const Troop& troop : setup_.troops) {
            const std::string& name = field == "troop" ? troop.id : troop.group;
            if (!name.empty()) names.push_back(name);
        }
        return names;
    }

    // An expectation of a value that no event can have would pass `"at_most": 0` for ever.
    void check_values(const Expectation& expectation, const std::string& pointer) {
        for (const auto& [field, value, span] : expectation.with.members()) {
            const std::string at = child_pointer(pointer, field);
            const std::string word = value.is_text() ? value.text() : json_line(value);
            if (field == "trap" && expectation.event != "order_refused") {
                // One that needs an event fails by itself, and the run then shows what happened instead.
                trap_id(word, at, expectation.at_least > 0 ? Severity::Warning : Severity::Error);
            }
            const auto known = possible_values(field);
            if (!known || std::find(known->begin(), known->end(), value.text()) != known->end()) continue;
            const auto in_group = [&](const Troop& troop) { return troop.group == word; };
            const bool group_meant =
                field == "troop" && std::any_of(setup_.troops.begin(), setup_.troops.end(), in_group);
            report(at, fmt::format("no event's `{}` can be {}", field, ticked(word)),
                   group_meant ? "that is a group: write `group` for `troop`"
                               : help_towards(word, *known, "see `troops`"));
        }
    }

    const Battlefield* battlefield_;
    Playfield field_;
    Diagnostics* out_;
    RockfallSetup setup_;
};

// Nothing if the file is of a newer format or the wrong shape.
std::optional<std::vector<Expectation>> checked_expectations(const Json& root, Diagnostics& out) {
    if (auto refusal = newer_format(root, "scenario", scenario_format)) {
        out.push_back(std::move(*refusal));
        return std::nullopt;
    }
    Diagnostics found;
    check_shape(root, rockfall_scenario_shape(), Dialect::Settings, found);
    out.insert(out.end(), found.begin(), found.end());
    if (has_errors(found)) return std::nullopt;
    return read_expectations(Fields(root, rockfall_scenario_shape()), rockfall_event_types(), out);
}

}  // namespace

void check_rockfall_scenario(const Json& root, Diagnostics& out) { checked_expectations(root, out); }

RockfallScenario read_rockfall_scenario(const Json& root, const Battlefield& battlefield, Diagnostics& out) {
    auto expectations = checked_expectations(root, out);
    if (!expectations) return {};
    return RockfallScenarioReader(battlefield, out)
        .read(Fields(root, rockfall_scenario_shape()), std::move(*expectations));
}

}  // namespace deadfall
