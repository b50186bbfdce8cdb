#include "libgen/generate/battlefield/refusals.hpp"

#include <fmt/core.h>

#include <optional>

#include "libgen/generate/battlefield/generate.hpp"

namespace deadfall {
namespace {

// On a smaller map, hardly a seed has room for a hill besides its high path or its central one.
constexpr int smallest_pass_with_hills_cells = 240;
constexpr int smallest_skirmish_with_hills_cells = 160;
constexpr int smallest_framed_side_cells = 128;

const Json& usual_value(std::string_view group, std::string_view key) {
    return battlefield_recipe_shape().field(group).shape.field(key).fallback;
}

class SettingCheck {
public:
    SettingCheck(const Recipe& recipe, std::vector<std::string>& notes) : recipe_(&recipe), notes_(&notes) {}

    // Refuses any value but the usual one and `met`, which is what the map has whatever the setting. A recipe
    // from a file may be older than this check and must still open, so it gets a note instead.
    void has_no_effect(std::string_view group, std::string_view key, std::string_view why,
                       std::optional<double> met = {}) const {
        if (has_usual_value(*recipe_, group, key) || recipe_->settings[group][key].number() == met) return;
        if (!recipe_->file.empty()) {
            notes_->push_back(fmt::format("{}`{}.{}` is not met: {}", recipe_->lead_in(), group, key, why));
            return;
        }
        throw ImpossibleSetting(*recipe_, fmt::format("{}.{}", group, key), why,
                                json_line(met ? Json(*met) : usual_value(group, key)));
    }

    void has_no_gorge(std::string_view why) const {
        has_no_effect("gorge", "winding", why);
        has_no_effect("gorge", "narrows_m", why);
    }

private:
    const Recipe* recipe_;
    std::vector<std::string>* notes_;
};

// Empty if some seed can have a river.
std::string why_no_river(const BattlefieldRecipe& read) {
    const int seats = read.seats.value_or(2);
    if (read.has_room_for_river(seats)) return {};
    if (read.layout == BattlefieldLayout::Pass) {
        return fmt::format("a river across a pass needs a map of at least {} cells each way",
                           smallest_torrent_side_cells);
    }
    if (seats == 3) return "one river cannot divide 3 seats fairly";
    return fmt::format("a river between {} seats needs a map of at least {} cells each way", seats,
                       smallest_river_side_cells(seats));
}

void refuse_on_own_ground(const SettingCheck& check) {
    constexpr std::string_view why = "the heights of --heightmap are kept as they are";
    check.has_no_effect("hills", "density", why, 0);
    check.has_no_effect("mountains", "chance", why, 0);
    check.has_no_effect("river", "chance", why, 0);
    check.has_no_gorge(why);
}

}  // namespace

bool has_usual_value(const Recipe& recipe, std::string_view group, std::string_view key) {
    return recipe.settings[group][key].number() == usual_value(group, key).number();
}

void refuse_unmet_settings(const Recipe& recipe, BattlefieldRecipe& read) {
    const SettingCheck check(recipe, read.notes);
    const bool pass = read.layout == BattlefieldLayout::Pass;
    if (pass && read.seats.value_or(2) != 2) {
        throw ImpossibleSetting(recipe, "seats", "a pass has one camp at each end; the `hills` recipe seats more", "2");
    }
    if (read.own_ground) return refuse_on_own_ground(check);

    if (pass) {
        check.has_no_effect("mountains", "chance", "a pass always has mountains", 1);
    } else {
        check.has_no_gorge("only a `pass` has a gorge");
        if (!read.mission)
            check.has_no_effect("traps", "boulders", "without --mission, a `hills` map has no authored trap");
        if (read.short_side_m() < smallest_framed_side_cells) {
            check.has_no_effect("mountains", "chance",
                                fmt::format("mountains round a skirmish need a map of at least {} cells each way",
                                            smallest_framed_side_cells),
                                0);
        }
    }
    const int least_cells = pass ? smallest_pass_with_hills_cells : smallest_skirmish_with_hills_cells;
    if (read.hill_density > 1 && read.short_side_m() < least_cells) {
        check.has_no_effect("hills", "density",
                            fmt::format("more hills need a map of at least {} cells each way", least_cells));
    }
    const std::string no_river = why_no_river(read);
    if (no_river.empty()) return;
    if (!pass && read.river_chance == 1) throw ImpossibleSetting(recipe, "river.chance", no_river, "0");
    check.has_no_effect("river", "chance", no_river, 0);
    read.river_asked_for = false;
    if (has_usual_value(recipe, "river", "chance"))
        read.notes.push_back("no seed will have a river, since " + no_river);
}

}  // namespace deadfall
