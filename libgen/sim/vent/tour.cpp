#include <fmt/core.h>

#include <map>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/play/dungeon_proof.hpp"
#include "libgen/dungeon/walk/square_steps.hpp"
#include "libgen/dungeon/words.hpp"
#include "libgen/sim/vent/scenario.hpp"

namespace deadfall {
namespace {

// Long enough for the last member to close in on a party that stands at the vent's foot.
constexpr double linger_s = 1;

double drop_s(const Dungeon& dungeon, const Duct& duct) {
    using namespace vent_figures;
    return first_drop_s + drop_interval_s * static_cast<double>(duct.ambush.names.size() - 1) +
           std::sqrt(2 * dungeon.ceiling_m / gravity_m_per_s2);
}

// Empty if the duct's ambush can be armed.
std::string arming_fault(const Dungeon& dungeon, const Duct& duct) {
    if (!vent_of(dungeon, duct)) return "the duct has no ceiling vent to drop from";
    for (const std::string& name : duct.ambush.names) {
        const Monster* monster = find_monster(dungeon.monsters, name);
        if (monster == nullptr) return "there is no monster " + ticked(name);
        if (!fits(monster->body))
            return fmt::format("{} cannot wait in a vent: {}", ticked(name), misfit_text(monster->body));
    }
    return {};
}

std::string ambush_name(const Duct& duct) { return "ambush of " + ticked(duct.id); }

// What the log shows of one duct.
struct DuctRecord {
    const Event* sprung = nullptr;
    const Event* last_down = nullptr;
    std::int64_t members_down = 0;
    const Event* climbed_up = nullptr;
    const Event* climbed_down = nullptr;
    bool refused = false;

    void note(const Event& event) {
        if (event.type == "ambush_springs") sprung = &event;
        if (event.type == "order_refused") refused = true;
        if (event.type == "member_lands" || event.type == "drop_finishes") {
            last_down = &event;
            members_down += event.type == "member_lands" ? 1 : event.fields["members"].integer();
        }
        if (event.type == "climb_ends" && event.fields["vent"].boolean()) {
            // The party may also use the vent on its way to somewhere else.
            const bool upwards = event.fields["direction"].text() == "up";
            if (upwards && climbed_up == nullptr) climbed_up = &event;
            if (!upwards && climbed_up != nullptr && climbed_down == nullptr) climbed_down = &event;
        }
    }
};

std::string time_of(const Event* event) { return decimal(seconds_in(event->tick)) + " s"; }

class TourJudge {
public:
    explicit TourJudge(const Dungeon& dungeon)
        : dungeon_(dungeon), rooms_(find_rooms(dungeon)), faults_(duct_faults(dungeon)) {}

    [[nodiscard]] Check ambush(const Duct& duct, const DuctRecord& record) const {
        if (std::string fault = arming_fault(dungeon_, duct); !fault.empty()) return {ambush_name(duct), false, fault};
        const std::size_t size = duct.ambush.names.size();
        if (record.sprung != nullptr && record.members_down >= static_cast<std::int64_t>(size)) {
            return {ambush_name(duct), true,
                    fmt::format("sprang at {}, with {} down by {}", time_of(record.sprung), counted(size, "member"),
                                time_of(record.last_down))};
        }
        const RoomId room = rooms_.at(vent_of(dungeon_, duct).value_or(nowhere));
        return {ambush_name(duct), false,
                "it never sprang: " + cause([&](const Target& target) { return rooms_.at(target.at) == room; })};
    }

    [[nodiscard]] Check vent(std::size_t index, const DuctRecord& record) const {
        Check check{"vent of " + ticked(dungeon_.ducts[index].id)};
        check.passed = !record.refused && record.climbed_up != nullptr && record.climbed_down != nullptr;
        if (check.passed) {
            check.found = fmt::format("climbed up by {}, and down by {}", time_of(record.climbed_up),
                                      time_of(record.climbed_down));
        } else if (!faults_[index].sound()) {
            check.found = "the duct's path is not sound; `deadfall validate` says where";
        } else {
            check.found = cause([&](const Target& target) {
                return (target.kind == Target::Kind::Vent || target.kind == Target::Kind::Mouth) &&
                       target.index == index;
            });
        }
        return check;
    }

    // The walk there is the tour's last order.
    [[nodiscard]] Check goal(std::span<const Event> events) const {
        const auto last = std::find_if(events.rbegin(), events.rend(), [](const Event& event) {
            return event.type == "party_arrives" || event.type == "order_refused";
        });
        if (last != events.rend() && last->type == "party_arrives")
            return {"goal", true, "reached at " + time_of(&*last)};
        return {"goal", false, cause([](const Target& target) { return target.kind == Target::Kind::Goal; })};
    }

private:
    template <typename Test>
    [[nodiscard]] std::string cause(Test is_wanted) const {
        if (!blockages_) blockages_ = find_blockages(dungeon_);
        for (const Blockage& blockage : *blockages_) {
            if (blockage.cut_off.empty() || std::any_of(blockage.cut_off.begin(), blockage.cut_off.end(), is_wanted)) {
                return words_for(dungeon_, rooms_, blockage).message;
            }
        }
        return "the party cannot get there; `deadfall validate` says why";
    }

    const Dungeon& dungeon_;
    Rooms rooms_;
    std::vector<DuctFault> faults_;
    mutable std::optional<std::vector<Blockage>> blockages_;  // found only once a check has failed
};

}  // namespace

VentScenario tour_of(const Dungeon& dungeon) {
    using Kind = PartyOrder::Kind;
    VentScenario tour{.title = dungeon.name.empty() ? "A tour of the vents" : dungeon.name, .start = {dungeon.start}};
    const auto add = [&](PartyOrder order) {
        order.may_restart = order_can_matter(dungeon) && order.kind != Kind::Wait;
        tour.steps.push_back({.order = order});
    };
    if (find_stranding(dungeon)) add({.kind = Kind::Strand});
    std::vector<std::size_t> ducts;
    std::vector<Square> feet;
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) {
        const std::optional<Square> foot = vent_of(dungeon, dungeon.ducts[index]);
        if (!foot) continue;
        ducts.push_back(index);
        feet.push_back(*foot);
    }
    // In the file's order, each vent could lie at the far end of the dungeon from the last.
    for (const std::size_t vent : depth_first_order(WalkMap(dungeon), feet)) {
        const std::size_t index = ducts[vent];
        const Duct& duct = dungeon.ducts[index];
        if (!duct.ambush.names.empty()) {
            add({.kind = Kind::Walk, .to = feet[vent]});
            add({.kind = Kind::Wait, .ticks = ticks_in(drop_s(dungeon, duct) + linger_s)});
        }
        const bool forwards_is_up = starts_with_vent(dungeon, duct);
        add({.kind = Kind::Crawl, .duct = DuctId(index), .forwards = forwards_is_up});
        add({.kind = Kind::Crawl, .duct = DuctId(index), .forwards = !forwards_is_up});
    }
    add({.kind = Kind::Walk, .to = dungeon.goal});
    return tour;
}

std::vector<Check> tour_checks(const Dungeon& dungeon, std::span<const Event> events) {
    std::map<std::string, DuctRecord> records;
    for (const Event& event : events) {
        if (event.fields.has("duct")) records[event.fields["duct"].text()].note(event);
    }
    const TourJudge judge(dungeon);
    std::vector<Check> checks;
    for (std::size_t index = 0; index < dungeon.ducts.size(); ++index) {
        const Duct& duct = dungeon.ducts[index];
        if (!duct.ambush.names.empty()) checks.push_back(judge.ambush(duct, records[duct.id]));
        if (vent_of(dungeon, duct)) checks.push_back(judge.vent(index, records[duct.id]));
    }
    for (const Event& event : events) {
        if (event.type != "party_stranded" && event.fields["command"] != "Strand") continue;
        const std::string& play = event.fields["message"].text();
        checks.push_back(
            {"every order of play", false, "a play strands the party" + (play.empty() ? "" : ": " + play)});
    }
    checks.push_back(judge.goal(events));
    return checks;
}

std::vector<Check> arming_failures(const Dungeon& dungeon) {
    std::vector<Check> checks;
    for (const Duct& duct : dungeon.ducts) {
        if (duct.ambush.names.empty()) continue;
        if (std::string fault = arming_fault(dungeon, duct); !fault.empty())
            checks.push_back({ambush_name(duct), false, fault});
    }
    return checks;
}

}  // namespace deadfall
