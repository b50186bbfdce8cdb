// The reference of commands and options, read from the program's help.
#include <algorithm>
#include <map>

#include "libgen/core/text.hpp"
#include "tests/manual/markdown.hpp"
#include "tests/manual/reference.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {
namespace {

// An option that this many commands have, with the same help, is described once for all of them.
constexpr int least_commands_sharing = 5;

struct HelpEntry {
    std::string name;  // with its value: "--seed N"
    std::string text;
    auto operator<=>(const HelpEntry&) const = default;
};

struct Help {
    std::string command;
    std::string summary;
    std::string usage;
    std::vector<HelpEntry> entries;  // the positionals, and then the options or the commands
    std::string examples;
};

Help help_of(const std::string& command) {
    const std::string printed = Scratch().shell("deadfall " + command + " --help").out;
    const std::size_t examples = printed.rfind("Examples:\n");
    REQUIRE(examples != std::string::npos);

    const auto lines = split(std::string_view(printed).substr(0, examples), '\n');
    Help help{.command = command, .summary = std::string(lines.at(0)), .usage = std::string(lines.at(1))};
    help.usage.erase(0, help.usage.find("deadfall"));
    for (const std::string_view line : lines) {
        if (line.starts_with("   ")) {  // the text of an entry whose name fills its own line
            help.entries.back().text += trimmed(line);
        } else if (line.starts_with("  ") && !line.starts_with("  -h,")) {
            const std::size_t gap = std::min(line.find("  ", 2), line.size());
            help.entries.push_back({std::string(trimmed(line.substr(0, gap))), std::string(trimmed(line.substr(gap)))});
        }
    }
    for (const std::string_view line : split(std::string_view(printed).substr(examples), '\n')) {
        if (line.starts_with("  ")) help.examples += std::string(trimmed(line)) + "\n";
    }
    return help;
}

std::string options_table(const std::vector<HelpEntry>& entries) {
    std::vector<TableRow> rows;
    for (const HelpEntry& entry : entries) rows.push_back({code(entry.name), entry.text});
    return table({"Argument", "Meaning"}, rows);
}

std::vector<HelpEntry> shared_options(const std::vector<Help>& commands) {
    std::map<HelpEntry, int> uses;
    std::vector<HelpEntry> shared;
    for (const Help& help : commands) {
        for (const HelpEntry& entry : help.entries) {
            if (++uses[entry] == least_commands_sharing) shared.push_back(entry);
        }
    }
    return shared;
}

std::string command_section(const Help& help, const std::vector<HelpEntry>& shared) {
    std::vector<HelpEntry> own;
    std::vector<std::string> shared_names;
    for (const HelpEntry& entry : help.entries) {
        if (std::ranges::find(shared, entry) == shared.end()) {
            own.push_back(entry);
        } else {
            shared_names.push_back(entry.name.substr(0, entry.name.find(' ')));
        }
    }
    std::string text = heading(help.command) + paragraph(help.summary + ".") + fenced("text", help.usage);
    text += options_table(own);
    if (!shared_names.empty()) text += paragraph("[Shared options](#shared-options): " + code_list(shared_names) + ".");
    return text + fenced("bash", help.examples);
}

}  // namespace

std::vector<std::string> command_names() {
    std::vector<std::string> names;
    for (const HelpEntry& entry : help_of("").entries) {
        if (!entry.name.starts_with('-')) names.push_back(entry.name);
    }
    return names;
}

std::string commands_page() {
    std::vector<Help> commands;
    std::vector<TableRow> contents;
    for (const std::string& name : command_names()) {
        commands.push_back(help_of(name));
        contents.push_back({"[" + code(name) + "](" + anchor_of(name) + ")", commands.back().summary});
    }
    const std::vector<HelpEntry> shared = shared_options(commands);
    std::string page = page_head("Commands", "`deadfall COMMAND --help`") + table({"Command", "Use it to"}, contents);
    for (const Help& help : commands) page += command_section(help, shared);
    return page + heading("Shared options") + options_table(shared);
}

}  // namespace deadfall::test
