#include "cli/ground_options.hpp"

#include <fmt/core.h>

#include "cli/console.hpp"
#include "libgen/core/error.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/shape.hpp"

namespace deadfall::cli {
namespace {

bool fits(double value, const Shape& shape) {
    return value >= *shape.min && value <= *shape.max &&
           (shape.kind != Shape::Kind::Integer || value == std::floor(value));
}

void set_pair(Json& values, const HeightmapFlag& flag, const Shape& shape, const Arguments& arguments) {
    const Arguments::Pair pair = *arguments.pair(flag.name, flag.separator);
    const Shape& each = shape.kind == Shape::Kind::List ? shape.inner.front() : shape;
    if (!fits(pair.first, each) || !fits(pair.second, each)) {
        throw Error(fmt::format("{} takes two {}numbers from {} to {}", flag.name,
                                each.kind == Shape::Kind::Integer ? "whole " : "", *each.min, *each.max));
    }
    if (flag.second_key.empty()) {
        values.set(flag.key, Json::list({pair.first, pair.second}));
    } else {
        values.set(flag.key, pair.first);
        values.set(flag.second_key, pair.second);
    }
}

// The flags that were given, as a map's "heightmap" key would have them.
Json heightmap_values(const Arguments& arguments) {
    constexpr double unbounded = std::numeric_limits<double>::max();
    Json values = Json::object();
    for (const HeightmapFlag& flag : heightmap_flags()) {
        if (!arguments.has(flag.name)) continue;
        const Shape& shape = heightmap_shape().field(flag.key).shape;
        if (!flag.separator.empty()) {
            set_pair(values, flag, shape, arguments);
        } else if (shape.kind == Shape::Kind::Boolean) {
            values.set(flag.key, true);
        } else if (shape.kind == Shape::Kind::Number) {
            values.set(flag.key,
                       *arguments.number(flag.name, shape.min.value_or(-unbounded), shape.max.value_or(unbounded)));
        } else {
            values.set(flag.key, *arguments.text(flag.name));
        }
    }
    return values;
}

}  // namespace

std::vector<Option> with_heightmap_options(std::vector<Option> options) {
    for (const HeightmapFlag& flag : heightmap_flags()) {
        const Field& field = heightmap_shape().field(flag.key);
        options.push_back({.name = std::string(flag.name),
                           .value = std::string(flag.value),
                           .help = field.description,
                           .choices = {field.shape.choices.begin(), field.shape.choices.end()}});
    }
    return options;
}

HeightmapOptions heightmap_from(const Arguments& arguments) {
    HeightmapOptions options = heightmap_options_from(heightmap_values(arguments));
    if (arguments.has("--heightmap") && !is_file(options.file)) {
        throw Error(fmt::format("--heightmap {}: there is no such file", options.file));
    }
    return options;
}

std::vector<Option> with_ground_options(std::vector<Option> options) {
    options = with_heightmap_options(std::move(options));
    options.push_back({.name = "--ground-dir",
                       .value = "DIR",
                       .help = "Take each NAME.json's exact ground from the terrain_probe dump DIR/NAME.bin"});
    return options;
}

GroundOptions ground_options_from(const Arguments& arguments) {
    GroundOptions options{.heightmap = heightmap_from(arguments),
                          .ground_dir = arguments.text("--ground-dir").value_or("")};
    if (arguments.has("--ground-dir") && !is_folder(options.ground_dir)) {
        throw Error(fmt::format("--ground-dir {}: there is no such folder", options.ground_dir));
    }
    return options;
}

void tell_of_ground(const LoadedBattlefield& loaded) {
    for (const std::string& line : loaded.notes) note(line);
    for (const std::string& line : loaded.warnings) warn(line);
}

LoadedBattlefield open_battlefield(const std::string& path, const Arguments& arguments) {
    return open_battlefield(open_input(path, ground_options_from(arguments)), arguments);
}

LoadedBattlefield open_battlefield(OpenedFile file, const Arguments& arguments) {
    LoadedBattlefield loaded = load_battlefield(std::move(file), ground_options_from(arguments));
    tell_of_ground(loaded);
    return loaded;
}

}  // namespace deadfall::cli
