#include "libgen/terrain/formats/coordinate_system.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <geotiff/geo_normalize.h>
#include <geotiff/geo_simpletags.h>
#include <geotiff/geo_tiffp.h>
#include <geotiff/geovalues.h>
#include <proj.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <memory>
#include <vector>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

// PROJ brings thirty shared libraries, and linking it would add 10 ms to the start of every command. So libgeotiff,
// and PROJ with it, is loaded by the first file that names a coordinate system or a unit.
void* geo_function(const char* name) {
    static void* const library = dlopen(DEADFALL_GEOTIFF_LIBRARY, RTLD_LAZY);
    void* function = library == nullptr ? nullptr : dlsym(library, name);
    if (function != nullptr) return function;
    throw Error(fmt::format("its coordinate system and units are read with {}, which is not installed",
                            DEADFALL_GEOTIFF_LIBRARY),
                "install libgeotiff, or give both --cell-size and --height-scale");
}

// A function of PROJ or libgeotiff, with the type that its header declares.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name, and is also made a string.
#define GEO(function) reinterpret_cast<decltype(&function)>(geo_function(#function))

using ProjObject = std::unique_ptr<PJ, decltype(&proj_destroy)>;
ProjObject owned(PJ* object) { return {object, GEO(proj_destroy)}; }

// A context serves one thread. It is kept, since opening the registry costs more than any question put to it.
PJ_CONTEXT* proj_context() {
    thread_local const auto context = [] {
        std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> made(GEO(proj_context_create)(),
                                                                          GEO(proj_context_destroy));
        GEO(proj_log_func)(made.get(), nullptr, [](void*, int, const char*) {});
        GEO(proj_context_set_enable_network)(made.get(), 0);
        return made;
    }();
    return context.get();
}

// The metres in the unit of one axis, negative if it points down. Nothing if the system lacks that axis.
std::optional<double> axis_unit_m(const PJ* system, int axis) {
    const ProjObject axes = owned(GEO(proj_crs_get_coordinate_system)(proj_context(), system));
    const char* direction = nullptr;
    double unit_m = 0;
    if (!axes || GEO(proj_cs_get_axis_info)(proj_context(), axes.get(), axis, nullptr, nullptr, &direction, &unit_m,
                                            nullptr, nullptr, nullptr) == 0) {
        return std::nullopt;
    }
    return std::string_view(direction) == "down" ? -unit_m : unit_m;
}

// Adds what one system says, which may be a part of a compound one. False for a kind that cannot hold a height field.
bool describe_system(const PJ* part, CoordinateSystem& system) {
    if (part == nullptr) return false;
    switch (GEO(proj_get_type)(part)) {
        case PJ_TYPE_BOUND_CRS:
            return describe_system(owned(GEO(proj_get_source_crs)(proj_context(), part)).get(), system);
        case PJ_TYPE_COMPOUND_CRS:
            return describe_system(owned(GEO(proj_crs_get_sub_crs)(proj_context(), part, 0)).get(), system) &&
                   describe_system(owned(GEO(proj_crs_get_sub_crs)(proj_context(), part, 1)).get(), system);
        case PJ_TYPE_VERTICAL_CRS:
            system.height_unit_m = axis_unit_m(part, 0);
            return true;
        case PJ_TYPE_GEOGRAPHIC_2D_CRS:
        case PJ_TYPE_GEOGRAPHIC_3D_CRS:
            system.in_degrees = true;
            system.height_unit_m = axis_unit_m(part, 2);
            return true;
        case PJ_TYPE_PROJECTED_CRS: {
            const char* text = GEO(proj_as_proj_string)(proj_context(), part, PJ_PROJ_4, nullptr);
            if (text == nullptr) return false;
            // Without this last word, the string describes the projection itself and can be run backwards.
            system.projection = std::string_view(text).substr(0, std::string_view(text).rfind(" +type=crs"));
            system.height_unit_m = axis_unit_m(part, 2);
            [[fallthrough]];
        }
        case PJ_TYPE_ENGINEERING_CRS:
            system.grid_unit_m = axis_unit_m(part, 0).value_or(1);
            return true;
        default:
            return false;
    }
}

// One spelling for "Meters", "metre", "US survey feet" and "us_survey_foot".
std::string plain_unit_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    if (plain.ends_with('s') && plain.size() > 4) plain.pop_back();
    if (plain.ends_with("meter")) plain.replace(plain.size() - 2, 2, "re");
    if (plain.ends_with("feet")) plain.replace(plain.size() - 3, 2, "oo");
    return plain;
}

// libgeotiff prints numbers with sprintf, so in a host program's German locale it would write commas.
class NumbersWithPoints {
public:
    NumbersWithPoints() : plain_(newlocale(LC_ALL_MASK, "C", nullptr)), before_(uselocale(plain_)) {}
    NumbersWithPoints(const NumbersWithPoints&) = delete;
    NumbersWithPoints& operator=(const NumbersWithPoints&) = delete;
    ~NumbersWithPoints() {
        uselocale(before_);
        freelocale(plain_);
    }

private:
    locale_t plain_;
    locale_t before_;
};

// The PROJ strings of libgeotiff 1.7 lose the scale of three projections. Where a parameter is given twice, PROJ takes
// the first, and it takes a latitude of true scale before a scale factor.
std::string with_true_scale(std::string text, const GTIFDefn& definition) {
    for (int index = 0; index < definition.nParms; ++index) {
        const int key = definition.ProjParmId[index];
        const double value = definition.ProjParm[index];
        if (definition.CTProjection == CT_Equirectangular && key == ProjStdParallel1GeoKey) {
            text.insert(text.find(' '), fmt::format(" +lat_ts={}", value));
        } else if (definition.CTProjection == CT_Stereographic && key == ProjScaleAtNatOriginGeoKey) {
            text.insert(text.find(' '), fmt::format(" +k={}", value));
        } else if (definition.CTProjection == CT_Mercator && key == ProjScaleAtNatOriginGeoKey) {
            const std::size_t equator = text.find("+lat_ts=0.000000000 ");
            if (equator != std::string::npos) text.erase(equator, text.find(' ', equator) - equator);
        }
    }
    return text;
}

// libgeotiff would otherwise print its complaints. A file that it cannot make sense of is refused by the caller.
void keep_quiet(GTIF* /*file*/, int /*level*/, const char* /*format*/, ...) {}

}  // namespace

std::optional<CoordinateSystem> find_coordinate_system(const std::string& definition) {
    const ProjObject found = owned(GEO(proj_create)(proj_context(), definition.c_str()));
    CoordinateSystem system;
    if (!describe_system(found.get(), system)) return std::nullopt;
    const char* name = GEO(proj_get_name)(found.get());
    system.name = name == nullptr || std::string_view(name) == "unknown" ? "its own projection" : name;
    return system;
}

std::optional<double> metres_in_unit(std::string_view name) {
    int count = 0;
    const std::unique_ptr<PROJ_UNIT_INFO*, decltype(&proj_unit_list_destroy)> units(
        GEO(proj_get_units_from_database)(proj_context(), nullptr, "linear", 0, &count), GEO(proj_unit_list_destroy));
    const std::string wanted = plain_unit_name(name);
    for (const PROJ_UNIT_INFO* unit : std::span(units.get(), static_cast<std::size_t>(count))) {
        if (name == fmt::format("{}:{}", unit->auth_name, unit->code) || wanted == plain_unit_name(unit->name) ||
            (unit->proj_short_name != nullptr && wanted == plain_unit_name(unit->proj_short_name))) {
            return unit->conv_factor;
        }
    }
    return std::nullopt;
}

std::optional<CellOnGround> measure_cell(const CoordinateSystem& system, const GridTransform& cell) {
    const ProjObject projection = owned(GEO(proj_create)(proj_context(), system.projection.c_str()));
    if (!projection) return std::nullopt;
    // Some inverse projections are good only to a millimetre, so a small cell is measured over many.
    constexpr double least_span = 100;
    const double cells = std::max(1.0, least_span / length(cell.column_step));
    const auto on_globe = [&](Vec2 step) {
        const Vec2 at = cell.corner + step * cells;
        return GEO(proj_trans)(projection.get(), PJ_INV, PJ_COORD{{at.x, at.z, 0, 0}});
    };
    const auto ground_m = [&, corner = on_globe({})](Vec2 step) {
        return GEO(proj_lp_dist)(projection.get(), corner, on_globe(step)) / cells;
    };
    const CellOnGround size{ground_m(cell.column_step), ground_m(cell.row_step),
                            ground_m(cell.column_step + cell.row_step)};
    return std::isfinite(size.along_row_m + size.along_column_m + size.diagonal_m) ? std::optional{size} : std::nullopt;
}

std::string projection_in_geo_keys(std::span<const std::uint16_t> keys, std::span<const double> numbers,
                                   std::string_view text) {
    const std::unique_ptr<ST_TIFF, decltype(&ST_Destroy)> tags(GEO(ST_Create)(), GEO(ST_Destroy));
    // libgeotiff copies each list, though it asks for one that it could change.
    const auto set = [&](int tag, int type, auto values) {
        if (!values.empty()) GEO(ST_SetKey)(tags.get(), tag, static_cast<int>(values.size()), type, values.data());
    };
    set(GTIFF_GEOKEYDIRECTORY, STT_SHORT, std::vector(keys.begin(), keys.end()));
    set(GTIFF_DOUBLEPARAMS, STT_DOUBLE, std::vector(numbers.begin(), numbers.end()));
    set(GTIFF_ASCIIPARAMS, STT_ASCII, std::string(text) + '\0');
    TIFFMethod methods{};
    GEO(GTIFSetSimpleTagsMethods)(&methods);
    const std::unique_ptr<GTIF, decltype(&GTIFFree)> file(
        GEO(GTIFNewWithMethodsEx)(tags.get(), &methods, keep_quiet, nullptr), GEO(GTIFFree));
    if (!file) return "user-defined";
    GEO(GTIFAttachPROJContext)(file.get(), proj_context());
    const NumbersWithPoints locale;
    GTIFDefn definition{};
    if (GEO(GTIFGetDefn)(file.get(), &definition) == 0) return "user-defined";
    const std::unique_ptr<char, decltype(&GTIFFreeMemory)> words(GEO(GTIFGetProj4Defn)(&definition),
                                                                 GEO(GTIFFreeMemory));
    if (!std::string_view(words.get()).starts_with("+proj")) return "user-defined";
    return with_true_scale(words.get(), definition) + " +type=crs";
}

#undef GEO

}  // namespace deadfall
