#include "libgen/sim/vent/scenario.hpp"

#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

using shape::required;

struct CommandForm {
    std::string_view name;
    std::string_view needs;
    std::string_view may_have;
};

constexpr std::array<CommandForm, 8> commands{{{"Walk", "to"},
                                               {"ClimbUp", "duct"},
                                               {"ClimbDown", "duct"},
                                               {"Crawl", "duct", "backwards"},
                                               {"Throw", "lever"},
                                               {"Wait", "for_s"},
                                               {"Stop"},
                                               {"Reload"}}};

Shape square_shape() { return dungeon_shape().field("start").shape; }

Shape step_shape() {
    constexpr double farthest_m = 20'000;
    std::vector<std::string_view> names;
    for (const CommandForm& command : commands) names.push_back(command.name);
    return shape::object({
        required("command", shape::choice(names, true), "The order to give. It waits for those given before it."),
        {"at_s", shape::number(0, longest_run_s), "The earliest time to give it.", 0},
        {"when",
         shape::object({required("near", square_shape(), "A square: [x, floor, z]."),
                        {"within_m", shape::number(0, farthest_m), "How near to the middle of its floor.", 2}}),
         "Wait for the party to come somewhere."},
        {"to", square_shape(), "For Walk: the square, [x, floor, z]."},
        {"duct", shape::text(), "For ClimbUp, ClimbDown and Crawl: the duct's id."},
        {"backwards", shape::boolean(), "For Crawl: from the last square of its path to the first.", false},
        {"lever", shape::text(), "For Throw: the lever's id."},
        {"for_s", shape::number(0, longest_run_s), "For Wait: how long."},
    });
}

void refuse(std::string pointer, std::string message, std::string help, Diagnostics& out) {
    out.push_back({.rule = rule_id::invalid_value,
                   .pointer = std::move(pointer),
                   .message = std::move(message),
                   .help = std::move(help)});
}

void check_step(const Fields& step, const std::string& pointer, Diagnostics& out) {
    const auto form = std::find_if(commands.begin(), commands.end(),
                                   [&](const CommandForm& it) { return it.name == step.choice("command"); });
    if (form == commands.end()) return;
    if (!form->needs.empty() && !step.json().has(form->needs)) {
        out.push_back({.rule = rule_id::missing_key,
                       .pointer = pointer,
                       .message = fmt::format("{} needs `{}`", form->name, form->needs),
                       .help = "add it to this step"});
    }
    for (const std::string_view key : {"to", "duct", "backwards", "lever", "for_s"}) {
        if (!step.json().has(key) || key == form->needs || key == form->may_have) continue;
        refuse(child_pointer(pointer, key), fmt::format("{} takes no `{}`", form->name, key), "remove it", out);
    }
}

class ScenarioReader {
public:
    ScenarioReader(const Dungeon& dungeon, Diagnostics& out) : dungeon_(dungeon), out_(out) {}

    PartyStart party(const Fields& fields) {
        PartyStart start{dungeon_.start};
        if (fields.has("at")) start.at = open_square(fields.value("at"), "/party/at");
        for (const Json& key : fields.value("keys").items()) {
            const std::string pointer = child_pointer("/party/keys", start.keys.size());
            KeyId held = named(dungeon_.keys, "key", key.text(), pointer);
            // Each time that a used-up key is named, it is the next with that id.
            for (std::size_t next = 0; held.valid() && next < dungeon_.keys.size(); ++next) {
                const bool is_taken = std::ranges::count(start.keys, held) > 0;
                if (is_taken && dungeon_.keys[next].used_up && dungeon_.keys[next].id == key.text()) held = KeyId(next);
            }
            start.keys.push_back(held);
        }
        return start;
    }

    VentStep step(const Fields& fields, const std::string& pointer) {
        VentStep step{.command = fields.choice("command"), .at = ticks_in(fields.number("at_s"))};
        if (fields.has("when")) {
            const Fields when = fields.object("when");
            step.near_m = dungeon_.centre_m(square(when.value("near"), pointer + "/when/near"));
            step.within_m = when.number("within_m");
        }
        if (step.command == "Walk") {
            step.order.to = open_square(fields.value("to"), pointer + "/to");
        } else if (step.command == "Wait") {
            step.order = {.kind = PartyOrder::Kind::Wait, .ticks = ticks_in(fields.number("for_s"))};
        } else if (step.command == "Throw") {
            step.order = {.kind = PartyOrder::Kind::Throw,
                          .lever = named(dungeon_.levers, "lever", fields.text("lever"), pointer + "/lever")};
        } else if (fields.has("duct")) {
            step.order = crawl_order(fields, pointer + "/duct");
        } else {
            step.kind = step.command == "Stop" ? VentStep::Kind::Stop : VentStep::Kind::Reload;
        }
        return step;
    }

    // An expectation of a thing that the dungeon lacks would pass `"at_most": 0` for ever. One that needs an event
    // fails by itself, and the run then shows what happened instead.
    void check_names(const Expectation& expectation, const std::string& pointer) {
        if (expectation.at_least > 0) return;
        for (const JsonMember& member : expectation.with.members()) {
            const std::string at = child_pointer(pointer, member.key);
            const std::string word = member.value.is_text() ? member.value.text() : json_line(member.value);
            if (member.key == "duct") named(dungeon_.ducts, "duct", word, at);
            if (member.key == "key") named(dungeon_.keys, "key", word, at);
            if (member.key == "lever") named(dungeon_.levers, "lever", word, at);
            if (member.key == "stairs") named(dungeon_.stairs, "flight", word, at);
            if (member.key == "drop") named(dungeon_.drops, "drop", word, at);
            if (member.key == "member" && find_monster(dungeon_.monsters, word) == nullptr) {
                refuse(at, "the dungeon has no monster " + ticked(word), "give the name of one of an ambush's members",
                       out_);
            }
            if ((member.key == "direction" || member.key == "position") && word != "up" && word != "down") {
                refuse(at, fmt::format("no event's `{}` can be {}", member.key, ticked(word)), "use `up` or `down`",
                       out_);
            }
        }
    }

private:
    PartyOrder crawl_order(const Fields& fields, const std::string& pointer) {
        PartyOrder order{.kind = PartyOrder::Kind::Crawl,
                         .duct = named(dungeon_.ducts, "duct", fields.text("duct"), pointer),
                         .forwards = !fields.boolean("backwards")};
        if (!order.duct.valid() || fields.choice("command") == "Crawl") return order;
        const Duct& duct = dungeon_.ducts[order.duct.index()];
        if (!vent_of(dungeon_, duct)) {
            refuse(pointer, fmt::format("the duct {} has no ceiling vent", ticked(duct.id)), "use Crawl", out_);
        }
        order.forwards = starts_with_vent(dungeon_, duct) == (fields.choice("command") == "ClimbUp");
        return order;
    }

    template <typename Item>
    Id<Item> named(const std::vector<Item>& items, std::string_view noun, const std::string& id, std::string pointer) {
        std::vector<std::string_view> ids;
        for (const Item& item : items) {
            if (item.id == id) return Id<Item>(ids.size());
            ids.push_back(item.id);
        }
        const std::optional<std::string_view> guess = closest(id, ids);
        refuse(std::move(pointer), fmt::format("the dungeon has no {} {}", noun, ticked(id)),
               guess ? fmt::format("did you mean {}?", ticked(*guess))
                     : fmt::format("give the `id` of one of its {}s", noun),
               out_);
        return {};
    }

    // The loft is allowed, since the party can come near a square of a duct.
    Square square(const Json& value, std::string pointer) {
        const Square at{value.at(0).small_integer(), value.at(1).small_integer(), value.at(2).small_integer()};
        if (dungeon_.contains(on_floor(cell_of(at), 0)) && at.floor >= 0 && at.floor <= dungeon_.floor_count())
            return at;
        refuse(std::move(pointer), json_line(value) + " is off the map",
               "a square is [x, floor, z], each counted from 0", out_);
        return nowhere;
    }

    Square open_square(const Json& value, const std::string& pointer) {
        const Square at = square(value, pointer);
        if (at != nowhere && !is_open(dungeon_.tile(at))) {
            refuse(pointer, square_text(at) + " is rock", "give an open square, as [x, floor, z]", out_);
        }
        return at;
    }

    const Dungeon& dungeon_;
    Diagnostics& out_;
};

}  // namespace

std::span<const EventType> vent_event_types() {
    static const std::vector<EventType> types{
        {"ambush_springs", {"duct", "members", "distance_m"}},
        {"grate_falls", {"duct", "cue"}},
        {"grate_lands", {"duct"}},
        {"member_drops", {"duct", "member", "index"}},
        {"member_lands", {"duct", "member", "index", "at_m", "cue"}},
        {"member_engages", {"duct", "member", "index"}},
        {"drop_finishes", {"duct", "members"}},
        {"grate_off", {"duct"}},
        {"grate_on", {"duct"}},
        {"party_crouches", {"duct", "at"}},
        {"party_stands", {"duct", "at"}},
        {"climb_starts", {"duct", "direction", "vent", "at"}},
        {"climb_ends", {"duct", "direction", "vent", "at"}},
        {"stairs_start", {"stairs", "direction"}},
        {"stairs_end", {"stairs", "direction"}},
        {"party_falls", {"drop", "at"}},
        {"party_lands", {"drop", "at"}},
        {"door_opens", {"at", "kind"}},
        {"shortcut_opens", {"at"}},
        {"key_taken", {"key"}},
        {"key_spent", {"key", "at"}},
        {"lever_thrown", {"lever", "position"}},
        {"lift_leaves", {"floor", "to_floor"}},
        {"lift_arrives", {"floor"}},
        {"party_arrives", {"at", "duct"}},
        {"party_stranded", {"at", "message"}},
        {"play_restarts", {"at"}},
        {"order_refused", {"command", "duct", "to", "lever", "reason"}},
        {"step_missed", {"step", "command"}},
    };
    return types;
}

const Shape& vent_scenario_shape() {
    static const Shape table = scenario_shape(
        {required("party",
                  shape::object({{"at", square_shape(), "Where it starts, if not at the dungeon's start."},
                                 {"keys", shape::list(shape::text(), 0, static_cast<double>(limits::dungeon_locks)),
                                  "The ids of the keys that it already holds."}}),
                  "The party. It may be {}.")},
        step_shape(), vent_event_types());
    return table;
}

void check_vent_scenario(const Json& root, Diagnostics& out) {
    if (std::optional<Diagnostic> refusal = newer_format(root, "scenario", scenario_format)) {
        out.push_back(std::move(*refusal));
        return;
    }
    check_shape(root, vent_scenario_shape(), Dialect::Settings, out);
    const Fields top(root, vent_scenario_shape());
    std::size_t index = 0;
    for (const Fields& step : top.objects("steps")) check_step(step, child_pointer("/steps", index++), out);
    static_cast<void>(read_expectations(top, vent_event_types(), out));
}

VentScenario read_vent_scenario(const Json& root, const Dungeon& dungeon, Diagnostics& out) {
    Diagnostics found;
    check_vent_scenario(root, found);
    out.insert(out.end(), found.begin(), found.end());
    if (has_errors(found)) return {};
    const Fields top(root, vent_scenario_shape());
    ScenarioReader reader(dungeon, out);
    VentScenario scenario{.title = top.has("name") ? top.text("name") : dungeon.name,
                          .start = reader.party(top.object("party")),
                          .expectations = read_expectations(top, vent_event_types(), out),
                          .duration = ticks_in(top.number("duration_s"))};
    for (const Fields& step : top.objects("steps")) {
        scenario.steps.push_back(reader.step(step, child_pointer("/steps", scenario.steps.size())));
    }
    for (std::size_t index = 0; index < scenario.expectations.size(); ++index) {
        reader.check_names(scenario.expectations[index], child_pointer("/expect", index) + "/with");
    }
    return scenario;
}

}  // namespace deadfall
