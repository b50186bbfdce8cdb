#include "cli/view/page.hpp"

#include <fmt/core.h>

#include "cli/view/subject.hpp"
#include "libgen/core/parallel.hpp"
#include "libgen/core/text.hpp"
#include "libgen/export/map_export.hpp"
#include "libgen/io/encodings.hpp"
#include "libgen/io/files.hpp"

namespace deadfall::cli {
namespace {

// Base 64 cannot end the element, whatever a map says.
std::string data_element(const std::string& name, std::string_view bytes) {
    return fmt::format("<script type=\"application/gzip\" id=\"data/{}\">{}</script>\n", name, base64(gzipped(bytes)));
}

std::string fault_element(const std::string& name, const Error& error) {
    return data_element(name + "/fault", json_line(fault_json(error)));
}

void write_resources(const PageData& page, std::uint64_t seed, const ByteSink& sink) {
    const std::vector<std::pair<std::string, PageData::Resource>> resources(page.resources.begin(),
                                                                            page.resources.end());
    std::vector<std::string> elements(resources.size());
    parallel_for(resources.size(), [&](std::size_t index) {
        const std::string name = fmt::format("{}/{}", seed, resources[index].first);
        try {
            elements[index] = data_element(name, resources[index].second());
        } catch (const Error& error) {
            elements[index] = fault_element(name, error);
        }
    });
    for (const std::string& element : elements) sink(element);
}

}  // namespace

Json fault_json(const Error& error) {
    return Json::object({{"message", printable(error.what())}, {"help", printable(error.help())}});
}

Json status_json(const std::string& file, std::uint64_t revision, std::uint64_t first_seed, std::uint64_t last_seed) {
    Json status = Json::object({{"file", printable(file_name_of(file))}, {"revision", revision}});
    if (last_seed > 0) status.set("seeds", Json::object({{"first", first_seed}, {"last", last_seed}, {"opens_at", 1}}));
    return status;
}

void write_saved_page(const ViewSubject& subject, const std::string& file, const ByteSink& sink) {
    const std::string_view page = bundled_page();
    const std::size_t end_of_body = page.rfind("</body>");
    const std::uint64_t first = subject.has_seeds ? 1 : 0;
    const std::uint64_t last = subject.has_seeds ? saved_seeds : 0;
    sink(page.substr(0, end_of_body));
    sink(data_element("status", json_line(status_json(file, 1, first, last))));
    for (std::uint64_t seed = first; seed <= last; ++seed) {
        std::shared_ptr<const PageData> data;
        try {
            data = subject.page_of(seed);
        } catch (const Error& error) {
            sink(fault_element(fmt::format("{}/view", seed), error));
        }
        if (data) write_resources(*data, seed, sink);
    }
    sink(page.substr(end_of_body));
}

void write_map_page(const ExportedMap& map, const Kit& kit, const ByteSink& sink) {
    const Document* file = map.dungeon != nullptr ? map.dungeon_file : &map.battlefield->document;
    write_saved_page(dressed(view_subject(map), kit), file != nullptr ? file->path : "", sink);
}

}  // namespace deadfall::cli
