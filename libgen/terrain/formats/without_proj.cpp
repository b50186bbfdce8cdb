// What takes the place of coordinate_system.cpp in a build that has no PROJ, as the one for Windows has not. A scale is
// never guessed: a file whose scale rests on its coordinate system is refused until the user gives one.
#include "libgen/core/error.hpp"
#include "libgen/terrain/formats/coordinate_system.hpp"

namespace deadfall {
namespace {

[[noreturn]] void refuse_for_want_of_proj() {
    throw Error("its coordinate system and units are read with PROJ, which this build of deadfall lacks",
                "give both --cell-size, in metres on the ground, and --height-scale: 1 for metres, 0.3048 for feet");
}

}  // namespace

std::optional<CoordinateSystem> find_coordinate_system(const std::string& /*definition*/) { refuse_for_want_of_proj(); }

std::optional<double> metres_in_unit(std::string_view /*name*/) { refuse_for_want_of_proj(); }

std::optional<CellOnGround> measure_cell(const CoordinateSystem& /*system*/, const GridTransform& /*cell*/) {
    refuse_for_want_of_proj();
}

std::string projection_in_geo_keys(std::span<const std::uint16_t> /*keys*/, std::span<const double> /*numbers*/,
                                   std::string_view /*text*/) {
    refuse_for_want_of_proj();
}

}  // namespace deadfall
