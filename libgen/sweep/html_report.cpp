#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/io/encodings.hpp"
#include "libgen/sweep/reports.hpp"

namespace deadfall {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #22252b; background: #faf9f6; max-width: 1180px; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.6em; margin-bottom: .3em; overflow-wrap: anywhere; }
h2 { font-size: 1.15em; margin-top: 2em; border-bottom: 1px solid #d9d5cc; }
.verdict { display: inline-block; padding: .3em .8em; border-radius: 4px; font-weight: 600; color: #fff; background: #b3261e; }
.verdict.passed { background: #23703f; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .15em 1.8em .15em .4em; text-align: left; }
tr:nth-child(even) { background: #f0eee8; }
code { font-size: .8em; color: #4a4f59; overflow-wrap: anywhere; user-select: all; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(var(--card), 1fr)); gap: 12px; }
figure { margin: 0; padding: 10px; background: #fff; border: 1px solid #d9d5cc; border-radius: 4px; overflow-wrap: anywhere; }
figure.failed { border: 2px solid #b3261e; }
figure img, figure svg { display: block; width: 100%; }
small { display: block; color: #626773; }
svg text { font-size: 10px; fill: #626773; }
rect { fill: #3f6fa8; }
)";

constexpr std::int64_t most_bars = 40;
constexpr double chart_width = 240;
constexpr double chart_height = 64;

std::string section_html(const SummarySection& section) {
    std::string html = "<h2>" + markup_escaped(section.title) + "</h2>\n";
    if (!section.rows.empty()) html += "<table>\n";
    for (const std::vector<std::string>& row : section.rows) {
        html += "<tr>";
        for (const std::string& cell : row) {
            html += fmt::format("<{0}>{1}</{0}>", &row == section.rows.data() ? "th" : "td", markup_escaped(cell));
        }
        html += "</tr>\n";
    }
    if (!section.rows.empty()) html += "</table>\n";
    for (const Remark& remark : section.remarks) {
        html += "<p>" + markup_escaped(remark.text);
        if (!remark.command.empty()) html += "<br><code>" + markup_escaped(remark.command) + "</code>";
        html += "</p>\n";
    }
    return html;
}

// Drawn over the range of `all`, so that the charts of several runs line up.
std::string histogram_svg(const Spread& spread, const Spread& all) {
    const std::int64_t low = all.bins.begin()->first;
    const std::int64_t width = all.bins.rbegin()->first - low;
    // Large values are binned in tens or hundreds, and a bar must hold as many bins as the next.
    std::int64_t bin_step = 1;
    while (all.most.value / bin_step >= 1000) bin_step *= 10;
    const std::int64_t step = (width / bin_step / most_bars + 1) * bin_step;
    std::vector<std::int64_t> bars(static_cast<std::size_t>(width / step + 1));
    for (const auto& [value, bin] : spread.bins) bars[static_cast<std::size_t>((value - low) / step)] += bin.count;

    const auto tallest = static_cast<double>(*std::max_element(bars.begin(), bars.end()));
    const double pitch = chart_width / static_cast<double>(bars.size());
    std::string svg = fmt::format(R"(<svg viewBox="0 0 {} {}" role="img">)", chart_width, chart_height + 14);
    for (std::size_t bar = 0; bar < bars.size(); ++bar) {
        if (bars[bar] == 0) continue;
        const double height = std::max(chart_height * static_cast<double>(bars[bar]) / tallest, 1.0);
        const std::int64_t from = low + static_cast<std::int64_t>(bar) * step;
        svg +=
            fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}{}: {}</title></rect>)",
                        pitch * static_cast<double>(bar), chart_height - height, pitch - 1, height, from,
                        step > 1 ? fmt::format(" to {}", from + step - 1) : "", grouped(bars[bar]));
    }
    return svg + fmt::format(R"(<text y="{0}">{1}</text><text x="{2}" y="{0}" text-anchor="end">{3}</text></svg>)",
                             chart_height + 12, grouped(all.least.value), chart_width, grouped(all.most.value));
}

std::string histograms_html(const Sweep& sweep) {
    const Tally all = sweep.pooled();
    std::string cards;
    for (std::size_t index = 0; index < all.metrics.size(); ++index) {
        if (all.metrics[index].least.value == all.metrics[index].most.value || all.metrics[index].bins.empty())
            continue;
        const MetricName& metric = sweep.kind->metrics[index];
        cards += fmt::format("<figure><b>{}</b><small>{}</small>", metric.name, markup_escaped(metric.description));
        for (const SweepRun& run : sweep.runs) {
            if (!sweep.varied_key.empty()) cards += "<small>" + markup_escaped(sweep.label_of(run)) + "</small>";
            cards += histogram_svg(run.tally.metrics[index], all.metrics[index]);
        }
        cards += "</figure>\n";
    }
    if (cards.empty()) return cards;
    return "<h2>Histograms</h2>\n<div class=\"cards\" style=\"--card: 250px\">\n" + cards + "</div>\n";
}

std::string gallery_html(std::span<const GalleryItem> gallery) {
    std::string html = "<h2>Seeds to look at</h2>\n<div class=\"cards\" style=\"--card: 340px\">\n";
    for (const auto& [tile, command] : gallery) {
        html += fmt::format("<figure{}><b>{}</b>", tile.failed ? " class=\"failed\"" : "", tile.heading);
        if (tile.picture.width > 0) {
            html += fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", tile.heading,
                                base64(png_of(tile.picture)));
        }
        html += fmt::format("<small>{}</small><code>{}</code></figure>\n", markup_escaped(tile.caption),
                            markup_escaped(command));
    }
    return html + "</div>\n";
}

}  // namespace

std::string sweep_html(const Sweep& sweep, const SweepSummary& summary, std::span<const GalleryItem> gallery) {
    std::string page = fmt::format(
        R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
<h1>{0}</h1>
<p class="verdict{2}">{3}</p>
)",
        markup_escaped(summary.title), style, summary.passed ? " passed" : "", summary.verdict);
    for (const SummarySection& section : summary.sections) page += section_html(section);
    return page + histograms_html(sweep) + gallery_html(gallery) + "</html>\n";
}

}  // namespace deadfall
