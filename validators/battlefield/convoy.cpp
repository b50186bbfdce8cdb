// A mission's convoy, which is the one part of a mission for which the game refuses to load it.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/document.hpp"
#include "validators/battlefield/barriers.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/subjects.hpp"

namespace deadfall {
namespace {

class ConvoyCheck {
public:
    ConvoyCheck(const Mission& mission, const Convoy& convoy, Reporter out)
        : mission_(&mission), convoy_(&convoy), out_(out) {}

    void run() {
        check_wagons();
        check_route();
        for (const char* key : {"speed", "wagon_spacing", "wagon_health"}) {
            const Json& figure = mission_->source["convoy"][key];
            if (figure.is_number() && figure.number() <= 0)
                refuse(child_pointer("/convoy", key), fmt::format("`{}` is not above 0", key), "raise it");
        }
        for (const MissionOwner& owner : mission_->owners) {
            for (const Wave& wave : owner.waves) check_checkpoint(wave);
        }
        for (const Wave& wave : convoy_->reinforcements) check_reinforcement(wave);
        check_counts(mission_->objectives.victory);
        check_counts(mission_->objectives.defeat);
    }

private:
    void refuse(std::string pointer, std::string_view why, std::string help) const {
        out_.add(std::move(pointer), fmt::format("the game refuses the mission, as {}", why), std::move(help));
    }

    void check_wagons() const {
        const std::span<const Json> wagons = mission_->source["convoy"]["wagons"].items();
        if (wagons.empty())
            refuse("/convoy/wagons", "its convoy has no wagons", R"(name them: "wagons": ["Grain", "Salt"])");
        std::set<std::string_view> names;
        for (std::size_t index = 0; index < wagons.size(); ++index) {
            const std::string_view name = trimmed(wagons[index].text());
            if (!name.empty() && names.insert(name).second) continue;
            refuse(child_pointer("/convoy/wagons", index),
                   name.empty() ? "this wagon has no name" : "two wagons are called " + ticked(name),
                   "give each wagon a name of its own");
        }
    }

    void check_route() {
        if (convoy_->route.size() < 2)
            refuse("/convoy/route", "its convoy's route has under two points", R"(list them as {"x": X, "z": Z})");
        const ConvoyPoint* previous = nullptr;
        for (const ConvoyPoint& point : convoy_->route) {
            const std::string& pointer = point.position.pointer;
            if (point.position.misread) {
                refuse(pointer + ((*value_at(mission_->source, pointer))["x"].is_number() ? "/z" : "/x"),
                       "this point of the route lacks a number", "give numbers for `x` and `z`");
            } else if (previous != nullptr && previous->position.at == point.position.at) {
                refuse(pointer, "this point of the route is the same as the one before", "take one out");
            }
            if (!point.id.empty() && !checkpoints_.insert(point.id).second) {
                refuse(pointer + "/id", "two points of the route are called " + ticked(point.id),
                       "give each its own id");
            }
            previous = &point;
        }
    }

    void check_checkpoint(const Wave& wave) const {
        if (wave.checkpoint.empty()) return;
        if (!checkpoints_.contains(wave.checkpoint)) {
            refuse(wave.pointer + "/convoy_checkpoint",
                   "no point of the convoy's route is called " + ticked(wave.checkpoint),
                   "use the `id` of a point of /convoy/route");
        } else if (wave.after_previous) {
            refuse(wave.pointer + "/trigger", "this wave waits both for a checkpoint and for the wave before it",
                   "take out `trigger`");
        }
    }

    void check_reinforcement(const Wave& wave) const {
        const Json& entry = *value_at(mission_->source, wave.pointer);
        const auto need = [&](bool has, const char* key) {
            if (!has)
                refuse(child_pointer(wave.pointer, key), fmt::format("this reinforcement has no valid `{}`", key),
                       "give it one");
        };
        need(!wave.checkpoint.empty(), "convoy_checkpoint");
        need(!trimmed(entry["label"].text()).empty(), "label");
        need(!wave.entry_points.front().misread, "entry_point");
        need(!wave.troops.empty() && wave.troops.size() == entry["composition"].size(), "composition");
        check_checkpoint(wave);
    }

    void check_counts(const std::vector<MatchCondition>& conditions) const {
        for (const MatchCondition& condition : conditions) {
            if (condition.type != ConditionType::EscortConvoy && condition.type != ConditionType::LoseConvoy) continue;
            const std::int64_t count = (*value_at(mission_->source, condition.pointer))["min_count"].integer();
            if (convoy_->wagons == 0 || (count >= 1 && std::cmp_less_equal(count, convoy_->wagons))) continue;
            refuse(condition.pointer + "/min_count",
                   fmt::format("{} needs a `min_count` within the convoy's {}", ticked(condition.name),
                               counted(convoy_->wagons, "wagon")),
                   fmt::format("give 1 to {}", convoy_->wagons));
        }
    }

    const Mission* mission_;
    const Convoy* convoy_;
    Reporter out_;
    std::set<std::string> checkpoints_;
};

void check_convoy(const MissionSurvey& survey, Reporter out) {
    if (survey.mission.convoy) ConvoyCheck(survey.mission, *survey.mission.convoy, out).run();
}

constexpr std::string_view sound_convoy =
    R"({"convoy": {"wagons": ["Grain"], "route": [{"x": 5, "z": 58}, {"x": 40, "z": 58}]}})";

constexpr Rule invalid_convoy{
    .id = RuleId("invalid-convoy"),
    .summary = "A mission's convoy, or a wave or condition that depends on it, is faulty.",
    .why = "The game refuses to load the mission.",
    .bad = R"({"convoy": {"wagons": ["Grain", "Grain"], "route": [{"x": 5, "z": 58}, {"x": 40, "z": 58}]}})",
    .mended = sound_convoy,
    .setting = example::raid,
    .check = check_convoy,
};

void check_convoy_ground(const MissionSurvey& survey, Reporter out) {
    constexpr int most_samples_on_a_leg = 2048;
    constexpr double least_seen_m = 3;
    if (!survey.mission.convoy) return;
    const std::vector<ConvoyPoint>& route = survey.mission.convoy->route;
    const MapFrame& frame = survey.map().frame;
    for (std::size_t leg = 1; leg < route.size(); ++leg) {
        const Vec2 from = frame.to_world(route[leg - 1].position.at);
        const Vec2 to = frame.to_world(route[leg].position.at);
        if (route[leg - 1].position.misread || route[leg].position.misread || !frame.contains(from) ||
            !frame.contains(to))
            continue;
        const int samples =
            std::min(1 + static_cast<int>(2 * distance(from, to) / frame.tile_size_m), most_samples_on_a_leg);
        Vec2 last_open = from;
        for (int sample = 0; sample <= samples; ++sample) {
            const Vec2 point = lerp(from, to, static_cast<double>(sample) / samples);
            if (survey.battlefield->ground.walkable_at(point)) last_open = point;
            if (distance(point, last_open) < least_seen_m) continue;
            out.add(route[leg].position.pointer,
                    "on the way to this point the wagons slide through " +
                        barrier_text(frame, survey.navigation().of().barrier_at(point).value_or(Barrier{})),
                    "add points that keep the route to ground that its escort can walk");
            break;
        }
    }
}

constexpr Rule convoy_route_blocked{
    .id = RuleId("convoy-route-blocked"),
    .severity = Severity::Warning,
    .summary = "A convoy's route crosses water or a cliff.",
    .why = "Wagons ignore every obstacle, so they are seen to slide through it, and their escort must go round.",
    .bad = R"({"convoy": {"wagons": ["Grain"], "route": [{"x": 5, "z": 58}, {"x": 61, "z": 58}]}})",
    .mended = sound_convoy,
    .setting = example::raid,
    .check = check_convoy_ground,
};

}  // namespace

Rules convoy_field_rules() { return {&invalid_convoy}; }

Rules convoy_ground_rules() { return {&convoy_route_blocked}; }

}  // namespace deadfall
