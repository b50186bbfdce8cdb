#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "libgen/sim/rockfall/play.hpp"
#include "tests/fuzz/mesa.hpp"

// Any text can be read as a rockfall scenario. One with no error plays, and resuming it halfway gives the same events.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace deadfall;
    using test::mesa;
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
