#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "libgen/battlefield/battlefield.hpp"
#include "libgen/load/battlefield.hpp"
#include "libgen/sim/rockfall/play.hpp"

namespace {

using namespace deadfall;

const Battlefield& mesa() {
    static const Battlefield battlefield = [] {
        Diagnostics unused;
        const char* const text = R"({"coord_system": "world", "grid": {"width": 80, "height": 80},
            "terrain": [{"type": "hill", "x": 6, "z": 0, "radius": 12, "height": 9, "entrances": [{"x": -7, "z": 0}]}],
            "rockfall_traps": [{"id": "north_heights", "release": [6, -9], "target": [6, -20], "rearm": 1}]})";
        return load_battlefield(parse_json("mesa.json", text), {}, unused).battlefield;
    }();
    return battlefield;
}

}  // namespace

// Any text can be read as a rockfall scenario. One with no error plays, and resuming it halfway gives the same events.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Document document = parse_json("fuzz.json", {reinterpret_cast<const char*>(data), size});
    Diagnostics found;
    RockfallScenario scenario = read_rockfall_scenario(document.root, mesa(), found);
    if (has_errors(found)) return 0;
    scenario.duration = std::min(scenario.duration, ticks_in(20));

    const RunResult whole = play(mesa().ground, scenario, {.save_at = scenario.duration / 2});
    const Document snapshot = parse_json("saved.json", json_text(whole.snapshot.value()));
    if (play(mesa().ground, scenario, {.resume = snapshot}).events != whole.events) std::abort();
    return 0;
}
