#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "libgen/io/byte_sink.hpp"

namespace deadfall {
class Error;
class Json;
struct ExportedMap;
struct Kit;
}  // namespace deadfall

namespace deadfall::cli {

struct ViewSubject;

// A saved page holds this many of a recipe's seeds, from 1.
inline constexpr std::uint64_t saved_seeds = 8;

// The HTML with its script and style, and no map. cmake/viewer.cmake builds it from viewer/.
[[nodiscard]] std::string_view bundled_page();

// The page with every resource within it, so that it needs no server. `file` is the name that it shows.
void write_saved_page(const ViewSubject& subject, const std::string& file, const ByteSink& sink);
void write_map_page(const ExportedMap& map, const Kit& kit, const ByteSink& sink);

// The forms of `Fault` and `Status` in viewer/src/data.ts. `seeds` is left out where `last_seed` is 0.
[[nodiscard]] Json fault_json(const Error& error);
[[nodiscard]] Json status_json(const std::string& file, std::uint64_t revision, std::uint64_t first_seed,
                               std::uint64_t last_seed);

}  // namespace deadfall::cli
