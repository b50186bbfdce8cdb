// Each shell's script is written from the commands' option tables, so none can fall behind the parser.
#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "libgen/core/text.hpp"
#include "validators/catalogue.hpp"

namespace deadfall::cli {
namespace {

// What may be offered as the option's value. The rules are not among `explain`'s choices, or its help would list them.
std::vector<std::string> offered_values(const Option& option) {
    if (option.name != "RULE") return option.choices;
    const auto ids = rule_ids();
    return {ids.begin(), ids.end()};
}

// The branch of a bash `case` that sets `words`. Where it stays empty, bash completes file names.
std::string bash_branch(const Command& command) {
    std::string flags = "--help";
    std::string positionals;
    std::string values;
    for (const Option& option : command.options) {
        const std::string offered = joined(offered_values(option), " ");
        if (option.is_positional()) {
            positionals = offered;
            continue;
        }
        flags += " " + option.name;
        if (!option.value.empty()) values += fmt::format("      {}) words='{}' ;;\n", option.name, offered);
    }
    return fmt::format(R"(    {})
      case $previous in
{}      *) if [[ $current == -* ]]; then words='{}'; else words='{}'; fi ;;
      esac ;;
)",
                       command.name, values, flags, positionals);
}

std::string bash_script() {
    std::string names = "--help --version";
    std::string branches;
    for (const Command& command : all_commands()) {
        names += " " + command.name;
        branches += bash_branch(command);
    }
    return fmt::format(R"(_deadfall() {{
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
                       names, branches);
}

// Text within a specification of zsh's _arguments, where brackets and colons divide the parts.
std::string zsh_escaped(std::string_view text) {
    std::string safe;
    for (const char letter : text) {
        if (std::string_view("[]:\\").find(letter) != std::string_view::npos) safe += '\\';
        safe += letter;
    }
    return safe;
}

std::string zsh_specification(const Option& option) {
    const std::vector<std::string> offered = offered_values(option);
    std::string action = option.names_a_path() ? "_files" : " ";
    if (!offered.empty()) action = "(" + joined(offered, " ") + ")";
    const std::string repeats = option.repeats ? "*" : "";
    if (option.is_positional()) return fmt::format("{}:{}:{}", repeats, zsh_escaped(option.help), action);
    const std::string flag = fmt::format("{}{}[{}]", repeats, option.name, zsh_escaped(option.help));
    return option.value.empty() ? flag : fmt::format("{}:{}:{}", flag, zsh_escaped(option.value), action);
}

// It serves both when it is sourced and as the file _deadfall on zsh's fpath.
std::string zsh_script() {
    std::string names;
    std::string branches;
    for (const Command& command : all_commands()) {
        names += "    " + shell_quoted(command.name + ":" + command.summary) + "\n";
        branches += "    " + command.name + ") _arguments '--help[Print the help]'";
        for (const Option& option : command.options)
            branches += " \\\n      " + shell_quoted(zsh_specification(option));
        branches += " ;;\n";
    }
    return fmt::format(R"(#compdef deadfall
_deadfall() {{
  local -a names=(
    '--help:Print the help' '--version:Print the version'
{}  )
  if ((CURRENT == 2)); then
    _describe command names
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _deadfall ]]; then _deadfall "$@"; else compdef _deadfall deadfall; fi
)",
                       names, branches);
}

// One line of a PowerShell table: the word, its help, and then what may follow it. Positionals go under ''.
std::string powershell_entry(const std::string& word, std::string_view help, const std::string& following) {
    std::string quoted;
    for (const char letter : help) quoted.append(letter == '\'' ? 2 : 1, letter);
    return fmt::format("'{}' = @{{ Help = '{}'{} }}\n", word, quoted, following);
}

std::string powershell_options(const Command& command) {
    std::string table = "      " + powershell_entry("--help", "Print the help", "");
    std::vector<std::string> positionals;
    for (const Option& option : command.options) {
        if (option.is_positional()) {
            positionals = offered_values(option);
            continue;
        }
        const std::string values = fmt::format("; Values = '{}'", joined(offered_values(option), " "));
        table += "      " + powershell_entry(option.name, option.help, option.value.empty() ? "" : values);
    }
    return fmt::format("; Values = '{}'; Flags = [ordered]@{{\n{}    }}", joined(positionals, " "), table);
}

// Where it offers nothing, PowerShell completes file names.
std::string powershell_script() {
    std::string commands;
    for (const Command& command : all_commands()) {
        commands += "    " + powershell_entry(command.name, command.summary, powershell_options(command));
    }
    return fmt::format(R"(Register-ArgumentCompleter -Native -CommandName deadfall, deadfall.exe -ScriptBlock {{
  param($current, $line, $cursor)
  $commands = [ordered]@{{
    '--help' = @{{ Help = 'Print the help' }}
    '--version' = @{{ Help = 'Print the version' }}
{}  }}
  $before = @($line.CommandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursor }} | ForEach-Object {{ "$_" }})
  $offered = $commands
  if ($before.Count -gt 1) {{
    $command = $commands[$before[1]]
    if (-not $command.Flags) {{ return }}
    $flag = $command.Flags[$before[-1]]
    $values = if ($flag -and $flag.ContainsKey('Values')) {{ $flag['Values'] }}
              elseif (-not $current.StartsWith('-')) {{ $command['Values'] }}
    $offered = $command.Flags
    if ($null -ne $values) {{
      $offered = [ordered]@{{}}
      foreach ($value in -split $values) {{ $offered[$value] = @{{ Help = $value }} }}
    }}
  }}
  $offered.GetEnumerator() | Where-Object {{ $_.Key.StartsWith($current, 'Ordinal') }} | ForEach-Object {{
    [System.Management.Automation.CompletionResult]::new($_.Key, $_.Key, 'ParameterValue', $_.Value.Help)
  }}
}}
)",
                       commands);
}

ExitCode run_completion(const Arguments& arguments) {
    const std::string shell = arguments.text("SHELL").value_or("bash");
    if (shell == "bash") print(bash_script());
    if (shell == "zsh") print(zsh_script());
    if (shell == "powershell") print(powershell_script());
    return ExitCode::Done;
}

}  // namespace

Command completion_command() {
    return {.name = "completion",
            .summary = "Print the script that completes deadfall's commands and flags in a shell",
            .options = {{.name = "SHELL", .help = "The shell", .choices = {"bash", "zsh", "powershell"}}},
            .examples = {"source <(deadfall completion bash)", "deadfall completion zsh > _deadfall",
                         "deadfall completion powershell > deadfall.ps1"},
            .run = run_completion};
}

}  // namespace deadfall::cli
