#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/trial/aim.hpp"

namespace deadfall {
namespace {

constexpr int share_places = 4;

void add_figures(Json& json, const AimedTrap& aimed) {
    json.set("reach_share", rounded(aimed.reach.share, share_places));
    json.set("steady_share", rounded(aimed.steady_share, share_places));
    json.set("column_loss", rounded(aimed.loss.mean, share_places));
    json.set("column_loss_min", rounded(aimed.loss.least, share_places));
    json.set("column_loss_max", rounded(aimed.loss.most, share_places));
    json.set("worst_troop_loss", rounded(aimed.loss.worst_troop, share_places));
    json.set("soldiers_killed", rounded(aimed.loss.soldiers_killed, 2));
}

std::vector<Field> with_figures(std::vector<Field> fields) {
    const Shape share = shape::number(0, 1);
    fields.push_back(shape::required("reach_share", share, "The share of its boulders that reach the kill zone."));
    fields.push_back({"steady_share", share, "The lowest such share with the release or the ground a little off."});
    fields.push_back({"column_loss", share, "The mean share of its health that a passing column loses."});
    fields.push_back({"column_loss_min", share, "In the column's best run."});
    fields.push_back({"column_loss_max", share, "In the column's worst run."});
    fields.push_back({"worst_troop_loss", share, "The most that one troop loses in any run: 1 if it is wiped out."});
    fields.push_back({"soldiers_killed", shape::number(0), "The mean over those runs."});
    return fields;
}

}  // namespace

Json aim_json(const Battlefield& battlefield, const AimReport& report) {
    Json json = Json::object({{"trap", report.entry}, {"reach_share", 0}});
    if (const AimedTrap* best = report.best()) {
        add_figures(json, *best);
    } else {
        json.set("reason", report.reason);
    }
    Json& cautions = json.set("cautions", Json::list());
    for (const std::string& caution : report.cautions) cautions.push(caution);
    json.set("ground", ground_json(battlefield.ground));
    Json sites = Json::list();
    for (const AmbushSite& site : report.sites) {
        if (site.way.empty()) continue;
        add_figures(sites.push(Json::object(
                        {{"way", site.way}, {"trap", trap_json(site.aim.best->trap, battlefield.map.frame)}})),
                    *site.aim.best);
    }
    if (sites.size() > 0) json.set("sites", std::move(sites));
    return json;
}

const Shape& aim_output_shape() {
    using shape::required;
    static const Shape site = shape::object(with_figures({
        required("way", shape::text(), "The road or route that it lies on. The wording may change."),
        required("trap", trap_shape(), "An entry for rockfall_traps, in the map's coordinates."),
    }));
    static const Shape table = shape::object(with_figures({
        required("trap", shape::any(), "The best entry for rockfall_traps, in the map's coordinates, or null."),
        {"reason", shape::text(), "Why `trap` is null. The wording may change."},
        required("cautions", shape::list(shape::text()), "What is doubtful about the trap. The wording may change."),
        required("ground", shape::table(shape::any()), "The ground, as `scan` gives it."),
        {"sites", shape::list(site), "With no target: the ambush sites, the best first."},
    }));
    return table;
}

}  // namespace deadfall
