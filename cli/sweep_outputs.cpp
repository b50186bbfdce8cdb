#include "cli/sweep_outputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/sweep/reports.hpp"
#include "libgen/sweep/sweep_json.hpp"

namespace deadfall::cli {
namespace {

std::string contact_sheet_png(const SweepSummary& summary, const std::vector<GalleryItem>& gallery) {
    std::vector<ContactTile> tiles;
    for (const GalleryItem& item : gallery) tiles.push_back(item.tile);
    return png_of(contact_sheet(summary.title, summary.verdict, tiles));
}

}  // namespace

std::vector<Option> with_yardstick_options(std::vector<Option> options) {
    options.push_back({.name = "--expect",
                       .value = "NAME=LO..HI",
                       .help = "Fail unless a rate, a metric's mean or total.METRIC is in this range",
                       .repeats = true});
    options.push_back(
        {.name = "--compare", .value = "FILE", .help = "Show what changed since this earlier sweep's JSON"});
    options.push_back(force_option());
    return options;
}

Yardsticks yardsticks_from(const Arguments& arguments, const SweepKind& kind) {
    Yardsticks yardsticks;
    for (const std::string& text : arguments.texts("--expect")) yardsticks.gates.push_back(parse_gate(text, kind));
    if (const auto path = arguments.text("--compare")) {
        Sweep earlier = read_sweep(*path);
        if (earlier.kind != &kind) {
            throw Error(fmt::format("{}: this is a sweep of {}s, not {}s", *path, earlier.kind->name, kind.name));
        }
        yardsticks.earlier = std::move(earlier);
        yardsticks.earlier_name = file_name_of(*path);
    }
    return yardsticks;
}

std::vector<OutputFormat> sweep_formats() {
    return {{".json", Seal::JsonKey},
            {".md", Seal::MarkupComment},
            {".html", Seal::MarkupComment},
            {".png", Seal::PngChunk},
            {"-", Seal::JsonKey}};
}

bool wants_pictures(const Outputs& outputs) {
    const std::vector<std::string>& paths = outputs.paths();
    return std::any_of(paths.begin(), paths.end(), [](const std::string& path) {
        return extension_of(path) == ".png" || extension_of(path) == ".html";
    });
}

ExitCode report_sweep(const Sweep& sweep, std::span<const SweepSubject> subjects, const Yardsticks& yardsticks,
                      Outputs& outputs) {
    const SweepSummary summary = summarise(sweep, yardsticks);
    const std::vector<std::string>& paths = outputs.paths();
    if (std::find(paths.begin(), paths.end(), "-") == paths.end()) {
        print(sweep_text(summary));
    } else {
        for (const std::string text = sweep_text(summary); const std::string_view line : split(trimmed(text), '\n'))
            note(line);
    }
    // The figures go first, so that they are safe while the pictures are drawn.
    for (const std::string& path : paths) {
        if (path == "-" || extension_of(path) == ".json") outputs.add(path, json_text(sweep_json(sweep)));
        if (extension_of(path) == ".md") outputs.add(path, sweep_markdown(summary));
    }
    outputs.commit();
    const auto gallery = wants_pictures(outputs) ? gallery_of(sweep, subjects) : std::vector<GalleryItem>();
    for (const std::string& path : paths) {
        if (extension_of(path) == ".html") outputs.add(path, sweep_html(sweep, summary, gallery));
        if (extension_of(path) == ".png") outputs.add(path, contact_sheet_png(summary, gallery));
    }
    outputs.commit();
    return summary.passed ? ExitCode::Done : ExitCode::Failed;
}

}  // namespace deadfall::cli
