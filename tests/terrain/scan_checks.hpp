#pragma once

#include "tests/support/test.hpp"
#include "tools/scan/mesa_trials.hpp"

namespace deadfall::test {

inline void check_perfect(const MesaScore& score) {
    REQUIRE(score.ramps > 0);
    CHECK(score.missed == 0);
    CHECK(score.misplaced == 0);
    CHECK(score.invented == 0);
}

inline void check_finds_just_the_ramps(const std::vector<Mesa>& mesas, const HeightField& field) {
    check_perfect(mesa_score(mesas, field));
}

}  // namespace deadfall::test
