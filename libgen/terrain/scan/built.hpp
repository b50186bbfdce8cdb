#pragma once

#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// A quick test that nearly every seed on a built ramp passes, and few others do.
[[nodiscard]] bool may_be_built(const Scale& scale, const Seed& seed);

// Whether the fall line from a seed keeps its grade for some cells, as only a floor that was made does.
[[nodiscard]] bool climbs_evenly(const Scale& scale, const Seed& seed);

// Whether a flat floor runs straight up between flanks to a level plateau. Someone made such a ramp, however short or
// low it is, and that can be told by rule.
[[nodiscard]] bool is_built(const Scale& scale, const Way& way);

// Whether a way is a built ramp so small, or so nearly as steep as its flanks, that its width cannot be measured. It
// must then be gentle, and level across.
[[nodiscard]] bool is_faintly_built(const Scale& scale, const Way& way);

// As is_built(), for a way that strip_through() gave.
[[nodiscard]] bool is_built_strip(const Scale& scale, const Way& strip, bool on_a_plane);

}  // namespace deadfall::scan
