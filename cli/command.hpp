#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Commands describe their options as plain data. The parser, --help and the shell completion all read it.
namespace deadfall::cli {

enum class ExitCode : std::uint8_t { Done = 0, Failed = 1, CouldNotRun = 2 };

struct Option {
    std::string name;   // "--seed", "-o", or "MAP" for a positional
    std::string value;  // "N", "FILE"; empty for a switch or a positional
    std::string help;
    bool repeats = false;
    bool required = false;
    std::vector<std::string> choices;

    [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
    // True of a positional with no choices, and of a value whose name holds FILE, DIR or PATH.
    [[nodiscard]] bool names_a_path() const;
};

// What the user typed, by option name. A malformed value is an Error that names the option.
class Arguments {
public:
    using Values = std::map<std::string, std::vector<std::string>, std::less<>>;
    // `values` has an entry for every option of the command; asking for any other is a logic_error.
    explicit Arguments(Values values);

    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] const std::vector<std::string>& texts(std::string_view name) const;
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    // For a required option, which the parser has already insisted on.
    [[nodiscard]] const std::string& required(std::string_view name) const;
    [[nodiscard]] std::optional<double> number(std::string_view name, double min, double max) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t min, std::int64_t max) const;

    struct Pair {
        double first = 0;
        double second = 0;
    };
    // Two numbers round a separator: "48x48", "0..64", "10.5,-3".
    [[nodiscard]] std::optional<Pair> pair(std::string_view name, std::string_view separator) const;

private:
    Values values_;
};

struct Command {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    std::vector<std::string> examples;  // whole command lines, shown at the end of --help
    ExitCode (*run)(const Arguments&) = nullptr;
};

[[nodiscard]] const std::vector<Command>& all_commands();

}  // namespace deadfall::cli
