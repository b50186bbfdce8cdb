#pragma once

#include <optional>

#include "libgen/trial/aim.hpp"

// From an AimRequest to the trap that it asks for. Only aim() uses this. Each function throws Error.
namespace deadfall {

// Refuses values out of range, and members that do not go together.
void check_request(const AimRequest& request, const MapFrame& frame);

// The trap that `request.trap` names, if that is set.
[[nodiscard]] std::optional<Trap> trap_to_aim_again(const AimSubject& subject, const AimRequest& request);

// `existing`, or else the defaults, with the request's values laid over it.
[[nodiscard]] Trap wanted_trap_of(const BattlefieldMap& map, const AimRequest& request,
                                  const std::optional<Trap>& existing);

// Refuses a trap that the map cannot hold, or whose owner would make it useless wherever it is staged.
void check_writable(const AimSubject& subject, const AimRequest& request, const Trap& wanted,
                    const std::optional<Trap>& existing);

}  // namespace deadfall
