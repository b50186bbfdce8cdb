#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "libgen/core/text.hpp"
#include "validators/catalogue.hpp"

namespace deadfall::cli {
namespace {

// The branch of a bash `case` that sets `words`. Where it stays empty, bash completes file names.
std::string branch_for(const Command& command) {
    std::vector<std::string> flags{"--help"};
    std::vector<std::string> positionals;
    std::string values;
    for (const Option& option : command.options) {
        if (!option.name.starts_with('-')) {
            positionals = option.choices;
            if (option.name == "RULE") {
                for (const std::string_view id : rule_ids()) positionals.emplace_back(id);
            }
            continue;
        }
        flags.push_back(option.name);
        if (!option.value.empty())
            values += fmt::format("      {}) words='{}' ;;\n", option.name, joined(option.choices, " "));
    }
    return fmt::format(
        "    {})\n      case $previous in\n{}      *) if [[ $current == -* ]]; then words='{}'; else words='{}'; fi "
        ";;\n"
        "      esac ;;\n",
        command.name, values, joined(flags, " "), joined(positionals, " "));
}

ExitCode run_completion(const Arguments& /*arguments*/) {
    std::string names = "--help --version";
    std::string branches;
    for (const Command& command : all_commands()) {
        names += " " + command.name;
        branches += branch_for(command);
    }
    print(fmt::format(R"(_deadfall() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} words=''
  if ((COMP_CWORD == 1)); then
    words='{}'
  else
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _deadfall deadfall
)",
                      names, branches));
    return ExitCode::Done;
}

}  // namespace

Command completion_command() {
    return {.name = "completion",
            .summary = "Print the script that completes deadfall's commands and flags in a shell",
            .options = {{.name = "SHELL", .help = "The shell", .choices = {"bash"}}},
            .examples = {"source <(deadfall completion bash)"},
            .run = run_completion};
}

}  // namespace deadfall::cli
