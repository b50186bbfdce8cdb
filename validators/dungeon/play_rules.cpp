#include <array>

#include "validators/dungeon/survey.hpp"

// What only the order of play brings about.
namespace deadfall::dungeon_lint {
namespace {

constexpr ExampleSetting three_rooms{.file = "dungeon.json", .text = R"({
  "kind": "dungeon",
  "format": 2,
  "floors": [
    {"rows": ["#############",
              "#...#...#...#",
              "#...+...+...#",
              "#...#...#...#",
              "#############"]}
  ],
  "start": [6, 0, 2],
  "goal": [11, 0, 2]
})"};

void check_stranding(const DungeonSurvey& survey, Reporter out) {
    std::optional<Stranding> found = survey.proof.stranding();
    if (!found) return;
    const bool may_be_long = !found->shortest && !found->route.empty();
    out.add(std::move(found->pointer),
            "a play strands the party: " + found->play + (may_be_long ? " (a shorter play may do so too)" : ""),
            std::move(found->help));
}

constexpr Rule party_stranded{
    .id = RuleId("party-stranded"),
    .summary = "Some play reaches the goal, but another gets to where none can.",
    .why =
        "A player who spends a key on the wrong door, or takes a way with no way back, has to start again. The "
        "message gives a shortest such play, `export --route` draws it, and `simulate` plays it.",
    .bad = R"({"keys": [{"id": "small", "at": [6, 0, 1], "used_up": true}],
 "locks": [{"door": [4, 0, 2], "key": "small"}, {"door": [8, 0, 2], "key": "small"}]})",
    .mended = R"({"keys": [{"id": "small", "at": [6, 0, 1], "used_up": true},
          {"id": "small", "at": [1, 0, 1], "used_up": true}],
 "locks": [{"door": [4, 0, 2], "key": "small"}, {"door": [8, 0, 2], "key": "small"}]})",
    .setting = three_rooms,
    .check = check_stranding};

void check_completeness(const DungeonSurvey& survey, Reporter out) {
    if (!survey.proof.is_incomplete()) return;
    out.add("/locks", incomplete_proof_text(),
            "let fewer used-up keys, levers and shortcuts be in play at one time, or split the dungeon");
}

constexpr Rule proof_incomplete{
    .id = RuleId("proof-incomplete"),
    .summary = "A dungeon has too many orders of play to search them all.",
    .why =
        "Some play may strand the party, and nothing has shown that none does. It takes dozens of keys or levers "
        "that depend on each other.",
    .setting = three_rooms,
    .check = check_completeness};

void check_secrets(const DungeonSurvey& survey, Reporter out) {
    if (!survey.proof.goal_needs_secret()) return;
    out.add("/goal", "every play that reaches the goal passes a secret door",
            "open a way in plain sight to the goal, and to each key and lever that it needs");
}

constexpr Rule goal_needs_secret{.id = RuleId("goal-needs-secret"),
                                 .severity = Severity::Warning,
                                 .summary = "Every play that reaches the goal passes a secret door.",
                                 .why = "A player who does not find the secret cannot finish.",
                                 .bad = R"({"doors": [{"at": [8, 0, 2], "kind": "secret"}]})",
                                 .mended = R"({"doors": [{"at": [4, 0, 2], "kind": "secret"}]})",
                                 .setting = three_rooms,
                                 .check = check_secrets};

constexpr std::array all_play_rules{&party_stranded, &proof_incomplete, &goal_needs_secret};

}  // namespace

Rules play_rules() { return all_play_rules; }

}  // namespace deadfall::dungeon_lint
