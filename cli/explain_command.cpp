#include "cli/command.hpp"
#include "cli/console.hpp"
#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "validators/catalogue.hpp"

namespace deadfall::cli {
namespace {

void list_rules() {
    for (const RuleGroup& group : rule_groups()) {
        std::vector<std::vector<std::string>> rows;
        for (const Rule* rule : group.rules) {
            rows.push_back({"  " + std::string(rule->id.name()), std::string(name_of(rule->severity)),
                            std::string(rule->summary)});
        }
        print_line(group.subject);
        print_table(rows);
    }
}

const Rule& rule_named(const std::string& id) {
    if (const Rule* rule = find_rule(id)) return *rule;
    const auto meant = closest(id, rule_ids());
    throw Error("there is no rule " + ticked(id),
                meant ? "did you mean " + ticked(*meant) + "?" : "`deadfall explain` lists the rules");
}

ExitCode run_explain(const Arguments& arguments) {
    if (const auto id = arguments.text("RULE")) {
        print(explanation_of(rule_named(*id)));
    } else if (arguments.has("--all")) {
        print(rule_reference());
    } else {
        list_rules();
    }
    return ExitCode::Done;
}

}  // namespace

Command explain_command() {
    return {.name = "explain",
            .summary = "Give a lint rule's reason, a bad example and its mend",
            .options = {{.name = "RULE", .help = "The rule's id, or none to list them"},
                        {.name = "--all", .help = "Explain every rule, as Markdown"}},
            .examples = {"deadfall explain", "deadfall explain duplicate-key"},
            .run = run_explain};
}

}  // namespace deadfall::cli
