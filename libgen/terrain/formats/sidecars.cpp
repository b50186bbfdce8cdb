#include "libgen/terrain/formats/sidecars.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <functional>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/terrain/formats/samples.hpp"

namespace deadfall {
namespace {

pugi::xml_document parsed_xml(std::string_view text) {
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
    if (!result) {
        throw Error(fmt::format("GDAL's XML is damaged at byte {}: {}", result.offset, result.description()),
                    "copy or export the file again");
    }
    return document;
}

double stated_number(std::string_view text) {
    const std::optional<double> number = parse_number(trimmed(text));
    if (!number) throw Error(fmt::format("{} is not a number", ticked(trimmed(text))));
    return *number;
}

void set_band_fact(std::string_view fact, std::string_view value, Georeference& stated) {
    if (trimmed(value).empty()) return;
    if (fact == "scale") stated.scale = stated_number(value);
    if (fact == "offset") stated.offset = stated_number(value);
    if (fact == "unittype") stated.height_units.emplace_back(trimmed(value));
}

std::array<double, 6> six_numbers(std::string text) {
    std::ranges::replace(text, ',', ' ');
    std::string_view rest = without_byte_order_mark(text);
    std::vector<double> found;
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) found.push_back(stated_number(word));
    if (found.size() != 6) throw Error(fmt::format("expected the 6 numbers of a transform, found {}", found.size()));
    return {found[0], found[1], found[2], found[3], found[4], found[5]};
}

void read_world_file(std::string text, Raster& raster) {
    // Its numbers stand on lines of their own, so a comma is a decimal comma.
    std::ranges::replace(text, ',', '.');
    const auto [column_x, column_z, row_x, row_z, centre_x, centre_z] = six_numbers(std::move(text));
    const Vec2 column_step{column_x, column_z};
    const Vec2 row_step{row_x, row_z};
    raster.georeference.transform = {Vec2{centre_x, centre_z} - (column_step + row_step) / 2, column_step, row_step};
}

// A .prj is WKT, or ArcInfo's older list of keywords, which PROJ does not read. UTM needs no more than its units.
void read_prj(std::string_view text, Raster& raster) {
    Georeference& stated = raster.georeference;
    stated.system = trimmed(without_byte_order_mark(text));
    const std::string keywords = lower_case(stated.system);
    const auto value_after = [&](std::string_view keyword) {
        std::string_view rest = keywords;
        for (auto word = take_word(rest); !word.empty() && word != keyword;) word = take_word(rest);
        return take_word(rest);
    };
    if (!keywords.starts_with("projection")) return;
    if (const auto unit = value_after("zunits"); !unit.empty() && unit != "no") stated.height_units.emplace_back(unit);
    stated.in_degrees = value_after("projection") == "geographic";
    if (value_after("projection") == "utm" && value_after("units") == "meters") {
        stated.system.clear();
        stated.grid_unit_m = 1;
    }
}

void read_aux_xml(std::string_view text, Raster& raster) {
    const pugi::xml_document document = parsed_xml(text);
    const pugi::xml_node dataset = document.child("PAMDataset");
    Georeference& stated = raster.georeference;
    if (const std::string_view system = trimmed(dataset.child_value("SRS")); !system.empty()) {
        stated.system = system;
        stated.grid_unit_m.reset();
    }
    if (const pugi::xml_node transform = dataset.child("GeoTransform"); !transform.empty()) {
        const auto [x, column_x, row_x, z, column_z, row_z] = six_numbers(transform.child_value());
        stated.transform = {{x, z}, {column_x, column_z}, {row_x, row_z}};
    }
    if (!dataset.child("GCPList").empty()) stated.control_points_only = true;
    const pugi::xml_node band =
        dataset.find_child_by_attribute("PAMRasterBand", "band", std::to_string(raster.band + 1).c_str());
    for (const pugi::xml_node fact : band.children())
        set_band_fact(lower_case(fact.name()), fact.child_value(), stated);
    if (const std::optional<double> no_data = parse_no_data(band.child_value("NoDataValue"))) {
        raster.no_data = *no_data * raster.no_data_multiplier;
    }
}

}  // namespace

void read_sidecars(const std::string& path, Raster& raster) {
    using Reader = std::function<void(const std::string& bytes, Raster& raster)>;
    const auto read = [&](const std::string& sidecar, const Reader& reader) {
        if (!is_file(sidecar)) return;
        try {
            reader(read_file(sidecar, limits::heightmap_bytes, "a heightmap's sidecar"), raster);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", file_name_of(sidecar), error.what()),
                        "mend that file, or move it away to read the heightmap without it");
        }
        raster.remarks.push_back("with " + printable(file_name_of(sidecar)));
    };
    // For a .tif these are .tfw, .tifw and .wld. Older Windows programs write the whole name in capitals.
    const std::string extension = path.substr(path.size() - extension_of(path).size());
    const bool capitals = extension != lower_case(extension);
    if (extension.size() > 2) {
        const std::string w = capitals ? "W" : "w";
        for (const std::string& world :
             {extension.substr(0, 2) + extension.back() + w, extension + w, std::string(capitals ? ".WLD" : ".wld")}) {
            if (!raster.georeference.transform) read(with_extension(path, world), read_world_file);
        }
    }
    const Georeference& stated = raster.georeference;
    if (stated.transform && stated.system.empty() && !stated.in_degrees) {
        read(with_extension(path, capitals ? ".PRJ" : ".prj"), read_prj);
    }
    read(path + ".aux.xml", read_aux_xml);
    read(path + ".msk", apply_tiff_mask);
}

void read_gdal_metadata(std::string_view xml, std::size_t band, Georeference& stated) {
    if (trimmed(xml).empty()) return;
    const pugi::xml_document document = parsed_xml(xml);
    for (const pugi::xml_node item : document.child("GDALMetadata").children("Item")) {
        if (item.attribute("sample").value() != std::to_string(band)) continue;
        set_band_fact(item.attribute("role").value(), item.child_value(), stated);
    }
}

std::optional<double> parse_no_data(std::string_view text) {
    if (trimmed(text).empty()) return std::nullopt;
    return parse_number(trimmed(text)).value_or(hole);
}

}  // namespace deadfall
