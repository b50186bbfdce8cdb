#include "libgen/terrain/formats/to_metres.hpp"

#include <fmt/core.h>

#include <atomic>
#include <span>

#include "libgen/core/error.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/terrain/formats/samples.hpp"

namespace deadfall {
namespace {

// What the samples hold once the holes are out.
struct SampleSummary {
    float lowest = std::numeric_limits<float>::infinity();
    float highest = -std::numeric_limits<float>::infinity();
    std::size_t holes = 0;
    std::size_t levels = 0;  // the number of different values, counted only where they are whole and up to 16 bits
};

std::span<float> row_of(Raster& raster, std::size_t z) {
    return {&raster.samples[{0, static_cast<int>(z)}], static_cast<std::size_t>(raster.samples.width())};
}

// Surveys use these for no data, often without saying so, and no land lies that low.
void mark_undeclared_holes(Raster& raster) {
    constexpr double lowest_land_m = -500;
    for (const float marker : {-9999.0F, -32767.0F, -32768.0F}) {
        // In a file of centimetres, -9999 is a real height. The lowest that a sample can hold never is.
        if (marker > -32767 && raster.offset_m + marker * std::abs(raster.metres_per_unit) > lowest_land_m) continue;
        std::vector<float>& samples = raster.samples.values();
        const auto count = static_cast<std::size_t>(std::count(samples.begin(), samples.end(), marker));
        if (count == 0) continue;
        std::replace(samples.begin(), samples.end(), marker, hole);
        raster.warnings.push_back(fmt::format("{} of {} read as no data, though the file does not declare it",
                                              counted(count, "sample"), marker));
    }
}

SampleSummary mark_holes(Raster& raster, const HeightmapOptions& options) {
    const bool in_metres = raster.units == SampleUnits::MetresOrLevels ? !options.range : !holds_whole_numbers(raster);
    const float declared = narrowed(raster.no_data.value_or(hole));
    const float given = narrowed(options.no_data.value_or(hole));
    if (in_metres && !raster.no_data && !options.no_data) mark_undeclared_holes(raster);

    // The ends of the float range are a no-data value too, in whatever rounding the writer gave them.
    constexpr float float_end = 3.4e38F;
    const bool count_levels = holds_whole_numbers(raster) && raster.highest_level <= 65535;
    std::vector<std::atomic<bool>> seen(count_levels ? 65536 : 0);
    std::vector<SampleSummary> rows(static_cast<std::size_t>(raster.samples.height()));
    parallel_for(rows.size(), [&rows, &raster, levels = std::span(seen), declared, given](std::size_t z) {
        SampleSummary row;
        float last = hole;
        for (float& sample : row_of(raster, z)) {
            if (sample == last) continue;
            if (sample == declared || sample == given || !(std::abs(sample) < float_end)) {
                sample = hole;
                ++row.holes;
                continue;
            }
            last = sample;
            row.lowest = std::min(row.lowest, sample);
            row.highest = std::max(row.highest, sample);
            if (levels.empty()) continue;
            // Writing only what is new keeps the threads from fighting over the table.
            std::atomic<bool>& level = levels[static_cast<std::uint16_t>(static_cast<int>(sample))];
            if (!level.load(std::memory_order_relaxed)) level.store(true, std::memory_order_relaxed);
        }
        rows[z] = row;
    });
    SampleSummary summary;
    for (const SampleSummary& row : rows) {
        summary.lowest = std::min(summary.lowest, row.lowest);
        summary.highest = std::max(summary.highest, row.highest);
        summary.holes += row.holes;
    }
    if (summary.holes == raster.samples.values().size()) throw Error("every cell is marked as no data");
    summary.levels = static_cast<std::size_t>(std::count(seen.begin(), seen.end(), true));
    return summary;
}

struct HeightScale {
    double metres_per_unit = 1;
    double offset_m = 0;
    std::string words;
    [[nodiscard]] double metres(double sample) const { return offset_m + sample * metres_per_unit; }
};

HeightScale scale_over(HeightRange range, double lowest, double highest) {
    const double step = (range.high_m - range.low_m) / (highest - lowest);
    return {step, range.low_m - lowest * step,
            fmt::format("range {}..{} m", decimal(range.low_m, 4), decimal(range.high_m, 4))};
}

HeightScale scale_of(Raster& raster, const SampleSummary& summary, std::optional<HeightRange> range) {
    if (range && !(range->low_m <= range->high_m)) {
        throw Error(fmt::format("the height range {}..{} runs downwards", range->low_m, range->high_m),
                    "give the lower height first");
    }
    if (range && holds_whole_numbers(raster)) return scale_over(*range, raster.lowest_level, raster.highest_level);
    if (raster.units == SampleUnits::Levels) {
        throw Error(fmt::format("its samples (0 to {}) have no units, and ramps and traps depend on real heights",
                                raster.highest_level),
                    fmt::format("give the metres at sample 0 and at sample {} as --height-range LO..HI, or as \"min\" "
                                "and \"max\" in the map's \"heightmap\"",
                                raster.highest_level));
    }
    // Heights are often stretched over all the levels for an engine, in a file that keeps its place on the map.
    constexpr double highest_land_m = 9000;
    if (raster.format == "GeoTIFF" && holds_whole_numbers(raster) && !raster.scale_stated &&
        summary.highest * raster.metres_per_unit > highest_land_m) {
        throw Error(fmt::format("its samples reach {}, which is higher than any land, and it states no scale for them",
                                summary.highest),
                    fmt::format("give --height-range LO..HI if they are levels, --height-scale with the metres in one "
                                "unit, or --no-data {} if that marks a hole",
                                summary.highest));
    }
    // Filters in terrain programs overshoot a little.
    const bool like_shares =
        raster.units == SampleUnits::MetresOrShares && summary.lowest > -0.02F && summary.highest < 1.02F;
    if (range && like_shares) return scale_over(*range, 0, 1);
    if (range) raster.warnings.emplace_back("the file holds metres, so the height range is not used");
    if (like_shares && summary.highest > summary.lowest) {
        raster.warnings.emplace_back(
            "every sample lies between 0 and 1, and is read as metres; if they are shares, give --height-range LO..HI");
    }
    HeightScale scale{raster.metres_per_unit, raster.offset_m, "in metres"};
    if (scale.metres_per_unit != 1 || scale.offset_m != 0) {
        scale.words = fmt::format("{:.6g} m each from {} m", scale.metres_per_unit, decimal(scale.offset_m, 4));
    }
    return scale;
}

void refuse_wild_heights(const Raster& raster, const SampleSummary& summary, const HeightScale& scale) {
    for (const float sample : {summary.lowest, summary.highest}) {
        if (std::abs(scale.metres(sample)) <= limits::heightmap_height_m) continue;
        throw Error(fmt::format("a height of {:.6g} m is past the limit of {} m either way", scale.metres(sample),
                                limits::heightmap_height_m),
                    raster.format == "raw" ? "check --sample-type and --byte-order"
                                           : fmt::format("if it marks a hole, give --no-data {}", sample));
    }
}

void warn_of_coarse_levels(Raster& raster, const SampleSummary& summary, const HeightScale& scale) {
    if (!holds_whole_numbers(raster)) return;
    if (raster.highest_level <= 255) {
        raster.warnings.push_back(
            fmt::format("8-bit data has a height step of {} m, which terraces gentle slopes; export 16 bits if you can",
                        decimal(std::abs(scale.metres_per_unit), 4)));
        return;
    }
    // Eight bits stretched to sixteen land on multiples of 256 or of 257.
    if (summary.levels < 8 || summary.levels > 256) return;
    for (const int step : {256, 257}) {
        const auto on_step = [step](float sample) {
            return std::isnan(sample) || static_cast<int>(sample) % step == 0;
        };
        if (!std::all_of(raster.samples.values().begin(), raster.samples.values().end(), on_step)) continue;
        raster.warnings.push_back(fmt::format("this is 8-bit data stored in 16 bits, with a height step of {} m",
                                              decimal(step * scale.metres_per_unit, 4)));
    }
}

// Where the file names no unit: no land is as finely surveyed as degrees would be metres, nor as steep.
bool is_in_degrees(const Raster& raster, double cell, double relief_m) {
    if (raster.cell_in_degrees) return true;
    constexpr double steepest_relief_per_width = 5;
    const double across = cell * std::max(raster.samples.width(), raster.samples.height());
    return raster.maybe_on_globe && cell > 0 &&
           (cell < limits::heightmap_smallest_cell_m || (cell < 1 && relief_m > steepest_relief_per_width * across));
}

double cell_size_in_file(Raster& raster, double relief_m) {
    const Vec2 sides = *raster.cell_size;
    const double cell = raster.measured_cell_m.value_or((sides.x + sides.z) / 2);
    if (is_in_degrees(raster, cell, relief_m)) {
        constexpr double metres_per_degree = 111'195;
        throw Error(
            fmt::format("the cell size {:.6g} is in degrees, and as metres it would make every slope a cliff", sides.z),
            fmt::format("give --cell-size in metres (about {:.3g} from north to south), or reproject the file",
                        sides.z * metres_per_degree));
    }
    constexpr double square_within_share = 0.01;
    // The common equal-area grids stay within this. It moves a slope of 40 degrees by less than one.
    constexpr double usable_within_share = 0.06;
    if (!(sides.x > 0 && sides.z > 0)) return std::min(sides.x, sides.z);
    if (std::abs(sides.x - sides.z) > usable_within_share * cell) {
        throw Error(
            fmt::format("its cells measure from {} to {} m on the ground, and as squares they would distort slopes",
                        decimal(std::min(sides.x, sides.z), 4), decimal(std::max(sides.x, sides.z), 4)),
            "resample it to square cells in UTM with gdalwarp, or give --cell-size to read them as squares");
    }
    if (!raster.measured_cell_m && std::abs(sides.x - sides.z) > square_within_share * cell) {
        raster.warnings.push_back(fmt::format(
            "cells of {} x {} m are read as squares of {} m, so grades are up to {}% off", decimal(sides.x, 4),
            decimal(sides.z, 4), decimal(cell, 4), decimal(50 * std::abs(sides.x - sides.z) / cell, 1)));
    }
    return cell;
}

std::optional<double> cell_size_of(Raster& raster, const HeightmapOptions& options, double relief_m) {
    if (options.cell_m && options.world_size_m) {
        throw Error("both a cell size and a world size are given", "keep one of --cell-size and --world-size");
    }
    std::optional<double> cell_m = options.cell_m;
    if (options.world_size_m) cell_m = *options.world_size_m / std::max(1, raster.samples.width() - 1);
    if (!cell_m && raster.cell_size) cell_m = cell_size_in_file(raster, relief_m);
    if (cell_m && !(*cell_m >= limits::heightmap_smallest_cell_m && *cell_m <= limits::heightmap_largest_cell_m)) {
        throw Error(fmt::format("a cell size of {:.6g} m is outside the limits of {} to {} m", *cell_m,
                                limits::heightmap_smallest_cell_m, limits::heightmap_largest_cell_m),
                    "give --cell-size in metres");
    }
    return cell_m;
}

std::string account_of(const Raster& raster, const SampleSummary& summary, const HeightScale& scale) {
    std::string words =
        fmt::format("{}, {} x {}, {}", raster.format, raster.samples.width(), raster.samples.height(), raster.layout);
    if (raster.byte_order) words += fmt::format(", {}-endian", name_of(*raster.byte_order));
    words += fmt::format("; samples {} to {}", decimal(summary.lowest, 3), decimal(summary.highest, 3));
    if (summary.levels > 0) words += " in " + counted(summary.levels, "level");
    words += ", " + scale.words;
    if (summary.holes > 0) words += "; " + counted(summary.holes, "no-data cell");
    return words;
}

}  // namespace

Heightmap to_metres(Raster raster, const HeightmapOptions& options, double fallback_cell_m) {
    apply_georeference(raster, options);
    const SampleSummary summary = mark_holes(raster, options);
    const HeightScale scale = scale_of(raster, summary, options.range);
    refuse_wild_heights(raster, summary, scale);
    warn_of_coarse_levels(raster, summary, scale);
    const std::optional<double> cell_m =
        cell_size_of(raster, options, std::abs(scale.metres(summary.highest) - scale.metres(summary.lowest)));
    std::string how_read =
        fmt::format("{}; cell size {} m{}", account_of(raster, summary, scale),
                    decimal(cell_m.value_or(fallback_cell_m), 4), cell_m ? "" : " (not in the file)");
    for (const std::string& remark : raster.remarks) how_read += "; " + remark;

    parallel_for(static_cast<std::size_t>(raster.samples.height()), [&](std::size_t z) {
        for (float& sample : row_of(raster, z)) sample = static_cast<float>(scale.metres(sample));
    });
    if (options.flip_rows.value_or(false)) {
        flip_rows(raster.samples);
        flip_rows(raster.flags);
        how_read += "; rows flipped";
    }
    return {.field = {std::move(raster.samples), cell_m.value_or(fallback_cell_m)},
            .flags = std::move(raster.flags),
            .known_flags = raster.known_flags,
            .how_read = std::move(how_read),
            .warnings = std::move(raster.warnings)};
}

}  // namespace deadfall
