#pragma once

#include <rapidcheck.h>

#include "tests/support/test.hpp"

namespace deadfall::test {

// Runs a RapidCheck property from a fixed seed, so that every run tries the same cases.
template <typename Property>
void check_seeded(const Property& property, int cases = 800) {
    rc::detail::TestParams params;
    params.seed = 5;
    params.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
    CHECK(result.template is<rc::detail::SuccessResult>());
}

}  // namespace deadfall::test
