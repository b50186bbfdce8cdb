#include <cstdint>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/sheet/sheet.hpp"
#include "libgen/load/dungeon.hpp"
#include "libgen/sim/rockfall/play.hpp"
#include "libgen/sim/vent/play.hpp"
#include "tests/fuzz/mesa.hpp"

namespace {

using namespace deadfall;

constexpr const char* larder_sheet = R"(dungeon sheet 1
floor 0
##########
#@.+..A.*#
#.1#.....#
#A########
#a########
loft
##########
######a###
######a###
######a###
#aaaaaa###
key brass at=1
lock door=3,0,1 key=brass
duct a id=vent ambush=meat_sack:2
)";

constexpr const char* rockfall_script = R"({"kind": "scenario", "format": 1, "map": "mesa.json", "duration_s": 8,
    "owners": [{"id": 1}], "troops": [{"id": "van", "owner": 1, "type": "spearman", "soldiers": 12, "at": [6, -24]}],
    "steps": [{"at_s": 1, "command": "Move", "troop": "van", "to": [6, -16]}]})";

// `value`, with the one that comes after `countdown` others in reading order replaced.
Json with_replaced(const Json& value, std::int64_t& countdown, const Json& replacement) {
    if (countdown-- == 0) return replacement;
    if (value.size() == 0 || countdown < 0) return value;
    Json result;
    for (const Json& item : value.items()) result.push(with_replaced(item, countdown, replacement));
    for (const JsonMember& member : value.members()) {
        result.append({member.key, with_replaced(member.value, countdown, replacement)});
    }
    return result;
}

template <typename Play>
void resume_damaged(Json snapshot, std::string_view edits, const Play& play_with) {
    for (const std::string_view line : split(edits, '\n')) {
        const std::size_t space = line.find(' ');
        std::int64_t index = parse_integer(line.substr(0, space)).value_or(-1);
        if (index < 0) continue;
        snapshot = with_replaced(snapshot, index, parse_json({}, std::string(line.substr(space + 1))).root);
    }
    try {
        (void)play_with({.resume = parse_json("saved.json", json_text(snapshot))});
    } catch (const Error&) {
        return;
    }
}

}  // namespace

// A snapshot fits only its own map and script, so the input is not one but a list of edits to a real one of each
// simulator: on each line, the index of a value and the JSON to put there. The run is then refused or goes on.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Dungeon larder = load_dungeon(parse_sheet("larder.sheet", larder_sheet)).dungeon;
    static const VentScenario tour = tour_of(larder);
    static const RockfallScenario rockfall = [] {
        const Document script = parse_json("script.json", rockfall_script);
        Diagnostics faults;
        RockfallScenario scenario = read_rockfall_scenario(script.root, test::mesa(), faults);
        throw_if_errors(script, faults);
        return scenario;
    }();
    const auto play_tour = [](const RunOptions& options) { return play(larder, tour, options); };
    const auto play_rockfall = [](const RunOptions& options) { return play(test::mesa().ground, rockfall, options); };
    static const Json of_tour = play_tour({.save_at = ticks_in(2)}).snapshot.value();
    static const Json of_rockfall = play_rockfall({.save_at = ticks_in(3)}).snapshot.value();

    const std::string_view edits(reinterpret_cast<const char*>(data), size);
    resume_damaged(of_tour, edits, play_tour);
    resume_damaged(of_rockfall, edits, play_rockfall);
    return 0;
}
