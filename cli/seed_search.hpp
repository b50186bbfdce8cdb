#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "validators/check_seed.hpp"

namespace deadfall::cli {

// For `generate --where`: the lowest seed from `from` on that passes the lint and meets every condition. The search
// is bounded. Where it finds none it says so on standard error, and the command should exit with Failed.
[[nodiscard]] std::optional<Seed> first_match(std::string_view kind, const SweepSubject& subject,
                                              const std::vector<std::string>& conditions, Seed from);

}  // namespace deadfall::cli
