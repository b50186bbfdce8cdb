// The one file that knows CLI11. It turns the commands' option tables into a parser, and failures into exit codes.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <cstdio>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/core/version.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/system.hpp"

namespace deadfall::cli {
namespace {

std::string examples_text(const std::vector<std::string>& examples) {
    return "Examples:\n  " + joined(examples, "\n  ");
}

// CLI11 would add each option's type and count, which the value's name already tells.
class HelpFormatter : public CLI::Formatter {
public:
    HelpFormatter() { column_width(28); }

    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_option_text().empty() ? "" : " " + option->get_option_text();
    }
};

void add_option(CLI::App& parser, const Option& option) {
    const bool positional = option.is_positional();
    if (!positional && option.value.empty()) {
        parser.add_flag(option.name)->description(option.help)->disable_flag_override();
        return;
    }
    const std::string choices = option.choices.empty() ? "" : ": " + listed(option.choices, "or");
    CLI::Option* added = parser.add_option(option.name)->description(option.help + choices);
    added->option_text(option.value)->required(option.required);
    if (option.repeats) added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.repeats && positional) added->expected(1, -1)->allow_extra_args();
}

std::string did_you_mean(const std::string& word, const std::vector<std::string>& known, const std::string& otherwise) {
    const std::vector<std::string_view> views(known.begin(), known.end());
    const auto meant = closest(word, views);
    return meant ? "did you mean " + ticked(*meant) + "?" : otherwise;
}

Arguments arguments_of(const Command& command, const CLI::App& parser) {
    Arguments::Values values;
    for (const Option& option : command.options) {
        values[option.name] = parser.get_option(option.name)->results();
        for (std::string& value : values[option.name]) {
            if (option.names_a_path()) value = os::typed_path(value);
            const auto& choices = option.choices;
            if (choices.empty() || std::find(choices.begin(), choices.end(), value) != choices.end()) continue;
            throw Error(option.name + " cannot be " + ticked(value),
                        did_you_mean(value, choices, "use " + listed(choices, "or")));
        }
    }
    return Arguments(std::move(values));
}

// A word that nothing took is the likeliest cause of whatever else the parser objects to.
Error usage_error(const CLI::App& app, const CLI::ParseError& fault) {
    const std::vector<std::string> strays = app.remaining(true);
    const auto chosen = app.get_subcommands();
    const std::string see_help =
        "see `deadfall " + (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help`";
    if (strays.empty()) return Error(fault.what(), see_help);

    const std::string word = strays.front().substr(0, strays.front().find('='));
    std::vector<std::string> known;
    for (const Command& command : all_commands()) {
        if (chosen.empty()) known.push_back(command.name);
        if (chosen.empty() || command.name != chosen.front()->get_name()) continue;
        for (const Option& option : command.options) known.push_back(option.name);
    }
    const std::string what =
        word.starts_with('-') ? "unknown option " : (chosen.empty() ? "unknown command " : "unexpected ");
    return Error(what + ticked(word), did_you_mean(word, known, see_help));
}

ExitCode run(int count, const char* const* words) {
    CLI::App app("Generates dungeons and battlefields, lints them, and runs their traps before a player does.",
                 "deadfall");
    app.formatter(std::make_shared<HelpFormatter>());
    app.set_version_flag("--version", "deadfall " + std::string(program_version()) + " (generator " +
                                          std::to_string(generator_version) + ")");
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);  // or /maps would be taken for a flag
    app.footer(
        examples_text({"deadfall generate dungeon --seed 7", "deadfall validate maps/", "deadfall sweep --help"}));
    for (const Command& command : all_commands()) {
        CLI::App* parser = app.add_subcommand(command.name, command.summary);
        parser->footer(examples_text(command.examples));
        for (const Option& option : command.options) add_option(*parser, option);
    }
    try {
        app.parse(count, words);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitCode::Done;
    } catch (const CLI::ParseError& fault) {
        throw usage_error(app, fault);
    }
    for (const Command& command : all_commands()) {
        if (app.got_subcommand(command.name))
            return command.run(arguments_of(command, *app.get_subcommand(command.name)));
    }
    std::fputs(app.help().c_str(), stderr);
    return ExitCode::CouldNotRun;
}

}  // namespace
}  // namespace deadfall::cli

int main(int count, char** words) {
    using namespace deadfall;
    os::prepare_standard_streams();
    remember_files_read();
    try {
        const cli::ExitCode code = cli::run(count, words);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("cannot write to standard output");
        return static_cast<int>(code);
    } catch (const Error& error) {
        cli::report_error(error.what(), error.help());
    } catch (const std::bad_alloc&) {
        cli::report_error("out of memory", "");
    } catch (const std::exception& fault) {
        cli::report_error(fault.what(), "this is a fault in deadfall; please report it with the command that you ran");
    }
    return static_cast<int>(cli::ExitCode::CouldNotRun);
}
