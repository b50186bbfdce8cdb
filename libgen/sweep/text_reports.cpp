// The reports that are plain text: the terminal's, Markdown and CSV.
#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/io/markdown.hpp"
#include "libgen/sweep/reports.hpp"

namespace deadfall {
namespace {

std::string markdown_row(const std::vector<std::string>& cells) {
    std::string row = "|";
    for (const std::string& cell : cells) row += " " + markdown_escaped(cell) + " |";
    return row + "\n";
}

// A spreadsheet would run a cell that starts like a formula, quoted or not.
std::string csv_cell(std::string_view text) {
    if (text.empty() || parse_number(text)) return std::string(text);
    std::string cell = trimmed(text).find_first_of("=+-@") == 0 ? "\"'" : "\"";
    for (const char letter : printable(text)) cell += letter == '"' ? std::string("\"\"") : std::string(1, letter);
    return cell + '"';
}

}  // namespace

std::string sweep_text(const SweepSummary& summary) {
    std::string text = printable(summary.title) + "\n";
    for (const SummarySection& section : summary.sections) {
        text += "\n" + printable(section.title) + "\n";
        std::vector<std::vector<std::string>> indented = section.rows;
        for (std::vector<std::string>& row : indented) row.front().insert(0, "  ");
        text += aligned_table(indented);
        for (const Remark& remark : section.remarks) {
            text += "  " + printable(remark.text) + "\n";
            if (!remark.command.empty()) text += "    " + printable(remark.command) + "\n";
        }
    }
    return text + "\n" + summary.verdict + "\n";
}

std::string sweep_markdown(const SweepSummary& summary) {
    std::string page = fmt::format("## {}\n\n**{}**\n", markdown_escaped(summary.title), summary.verdict);
    for (const SummarySection& section : summary.sections) {
        page += fmt::format("\n### {}\n", markdown_escaped(section.title));
        for (const std::vector<std::string>& row : section.rows) {
            const bool is_heading = &row == section.rows.data();
            page += (is_heading ? "\n" : "") + markdown_row(row);
            if (is_heading) page += markdown_row(std::vector<std::string>(row.size(), "---"));
        }
        for (const Remark& remark : section.remarks) {
            page += "\n" + markdown_escaped(remark.text) + "\n";
            // Unlike a fence, an indented block cannot be closed from within.
            if (!remark.command.empty()) page += "\n    " + printable(remark.command) + "\n";
        }
    }
    return page;
}

std::string csv_heading(const Sweep& sweep) {
    std::string heading = sweep.varied_key.empty() ? "seed" : "seed," + csv_cell("vary " + sweep.varied_key);
    for (const MetricName& metric : sweep.kind->metrics) heading += fmt::format(",{}", metric.name);
    return heading + (sweep.where.empty() ? "" : ",match") + ",failed,why\n";
}

std::string csv_row(const Sweep& sweep, const SweepRow& row) {
    std::string line = std::to_string(row.seed);
    if (!sweep.varied_key.empty()) line += "," + csv_cell(row.run.value);
    for (const std::int64_t value : row.result.metrics) line.append(",").append(std::to_string(value));
    line.append(sweep.kind->metrics.size() - row.result.metrics.size(), ',');
    if (!sweep.where.empty()) line += row.is_match ? ",1" : ",0";
    if (row.result.faults.empty()) return line + ",0,\n";
    const SeedFault& fault = row.result.faults.front();
    return line + ",1," + csv_cell(fault.rule + ": " + fault.message) + "\n";
}

}  // namespace deadfall
