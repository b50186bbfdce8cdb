#include <set>

#include "libgen/core/text.hpp"
#include "tests/support/test.hpp"
#include "validators/catalogue.hpp"
#include "validators/lint.hpp"

using namespace deadfall;
using namespace deadfall::test;
using Catch::Contains;

namespace {

LintReport lint_example(const ExampleSetting& setting, std::string_view example) {
    const Scratch scratch;
    std::string text(example);
    if (!setting.text.empty()) {
        Json whole = json_of(setting.text);
        for (const Json part = json_of(example); const JsonMember& member : part.members()) {
            whole.set(member.key, member.value);
        }
        text = json_text(whole);
    }
    if (!setting.other_file.empty()) scratch.write(setting.other_file, setting.other_text);
    const std::string path = scratch.write(setting.file, text);
    return lint({setting.searched ? scratch.path() : path});
}

std::string listing(const LintReport& report) {
    std::string text;
    for (const Finding& finding : report.findings) {
        text += "[" + std::string(finding.diagnostic.rule.name()) + "] " + finding.diagnostic.message + "\n";
    }
    return text;
}

}  // namespace

TEST_CASE("every rule's bad example raises it, and its mend raises neither it nor an error") {
    const std::vector<std::string_view> ids = rule_ids();
    CHECK(std::set(ids.begin(), ids.end()).size() == ids.size());
    for (const std::string_view id : ids) {
        const Rule& rule = *find_rule(id);
        const std::string tag = "[" + std::string(id) + "]";
        CAPTURE(tag);
        CHECK(id.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == std::string_view::npos);
        CHECK_FALSE((rule.summary.empty() || rule.why.empty()));
        if (id == "proof-incomplete") continue;  // the dungeon tests build a file that is large enough

        const LintReport bad = lint_example(rule.setting, rule.bad);
        CHECK_THAT(listing(bad), Contains(tag));
        for (const Finding& finding : bad.findings) {
            CHECK(find_rule(finding.diagnostic.rule.name()) != nullptr);
            CHECK_FALSE(finding.diagnostic.help.empty());
        }
        const LintReport mended = lint_example(rule.setting, rule.mended);
        INFO(listing(mended));
        CHECK_THAT(listing(mended), !Contains(tag));
        CHECK(mended.count(Severity::Error) == 0);
    }
}

TEST_CASE("the rule reference is that of today's rules") { check_against_file(rule_reference(), "docs/rules.md"); }

TEST_CASE("explain gives a reason and both examples, and guesses at a slip") {
    const Scratch scratch;
    CHECK_THAT(scratch.deadfall({"explain", "duplicate-key"}).out,
               Contains("Only the last counts") && Contains("Bad") && Contains("Mended"));
    const Run slip = scratch.deadfall({"explain", "duplicate-kye"});
    CHECK(slip.exit_code == 2);
    CHECK_THAT(slip.err, Contains("did you mean `duplicate-key`"));
}
