#include "libgen/mesh/duct_parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/steps.hpp"
#include "libgen/dungeon/ducts.hpp"

namespace deadfall {
namespace {

constexpr double rail_m = 0.05;
constexpr double rung_m = 0.03;
constexpr double rung_pitch_m = 0.3;
constexpr double ladder_width_m = 0.5;
constexpr double ladder_from_wall_m = 0.07;
constexpr double grate_bar_m = 0.05;
constexpr double grate_drop_m = 0.01;  // from the plate
constexpr int grate_bars = 9;
constexpr double stripe_height_m = 0.25;
constexpr double stripe_from_wall_m = 0.005;
constexpr int stripe_slants = 6;  // on each wall

// A vertical run of a duct's path.
struct Shaft {
    Square bottom;
    int top_floor = 0;
    Cell ladder_side;
};

// The ladder leads to the way out at the top, unless it would stand in the way in at the bottom.
std::vector<Shaft> shafts_of(const std::vector<Square>& path) {
    const auto way_on = [&](std::size_t from, std::size_t to) {
        return to < path.size() ? cell_of(path[to]) - cell_of(path[from]) : Cell{};
    };
    std::vector<Shaft> shafts;
    for (std::size_t first = 0, last = 0; first < path.size(); first = ++last) {
        while (last + 1 < path.size() && cell_of(path[last + 1]) == cell_of(path[first])) ++last;
        if (last == first) continue;
        const bool upwards = path[last].floor > path[first].floor;
        const Cell before = way_on(first, first - 1);
        const Cell after = way_on(last, last + 1);
        const Cell out = upwards ? after : before;
        shafts.push_back({path[upwards ? first : last], path[upwards ? last : first].floor,
                          before == after ? Cell{-out.z, out.x} : out});
    }
    return shafts;
}

void cut_path(const Dungeon& dungeon, const std::vector<Square>& path, NodeId owner, ShellPlan& plan) {
    const auto open_towards = [&](Square from, Square to) {
        const bool rises = to.floor > from.floor;
        if (is_open(dungeon.tile(from)) && !rises) return;
        DuctCut& cut = plan.cuts[from];
        cut.owner = owner;
        cut.rises = cut.rises || rises;
        for (std::size_t arm = 0; arm < four_steps.size(); ++arm) {
            if (from + four_steps[arm] == to) cut.arms[arm] = true;
        }
    };
    for (std::size_t step = 1; step < path.size(); ++step) {
        open_towards(path[step - 1], path[step]);
        open_towards(path[step], path[step - 1]);
    }
}

// Builds what stands in one shaft. Its frame has the shaft's foot for a base, and the ladder on its -z side.
class ShaftParts {
public:
    ShaftParts(const Dungeon& dungeon, const Shaft& shaft, NodeId parent, std::string name, SceneBuilder& builder)
        : sizes_(shell_sizes(dungeon)),
          frame_{.base = dungeon.centre_m(shaft.bottom), .along = perpendicular(offset_of(shaft.ladder_side))},
          height_m_((shaft.top_floor - shaft.bottom.floor) * dungeon.storey_m),
          parent_(parent),
          name_(std::move(name)),
          builder_(builder) {}

    // It ends level with the crawl's floor, so that nothing stands in the way out.
    void add_ladder() {
        const double z = ladder_from_wall_m - sizes_.crawl_width_m / 2;
        const NodeId rails = add_node("rails", 0, Solid::No);
        for (const double x : {-ladder_width_m / 2, ladder_width_m / 2}) {
            builder_.add_piece_or_box(rails, "rail", Paint::Iron, frame_.part({x, 0, z}, {rail_m, height_m_, rail_m}),
                                      Omit::Underside);
        }
        const NodeId rungs = add_node("rungs", 0, Solid::No);
        for (int rung = 1; rung * rung_pitch_m + 2 * rung_m < height_m_; ++rung) {
            const Box box = frame_.part({0, rung * rung_pitch_m, z}, {ladder_width_m - rail_m, rung_m, rung_m});
            builder_.add_piece_or_box(rungs, "rung", Paint::Iron, box, Omit::EndsX);
        }
    }

    // Its top and outer sides lie against the recess, and are left out.
    void add_plate() {
        const NodeId node = add_node("plate", sizes_.ceiling_m, Solid::Yes);
        const double thickness_m = sizes_.plate_top_m - sizes_.ceiling_m;
        const Box box = frame_.part({0, sizes_.ceiling_m, 0}, {sizes_.square_m, thickness_m, sizes_.square_m});
        if (builder_.add_piece(node, "plate", Paint::Rust, box)) return;
        const double out = sizes_.square_m / 2;
        const double in = sizes_.crawl_width_m / 2;
        for (const Box& side : four_turns(box)) {
            const Vec3 left = side.point({-in, 0, -in});
            const Vec3 right = side.point({in, 0, -in});
            const Vec3 up{0, thickness_m, 0};
            builder_.add_polygon(node, Paint::Rust,
                                 std::array{side.point({-out, 0, -out}), side.point({out, 0, -out}), right, left});
            builder_.add_polygon(node, Paint::Rust, std::array{left, right, right + up, left + up});
        }
    }

    // The ladder passes between its first two bars.
    void add_grate(const std::string& duct_id) {
        const double y = sizes_.ceiling_m - grate_drop_m - grate_bar_m;
        const double hole_m = sizes_.crawl_width_m;
        const double side_m = hole_m + 2 * grate_bar_m;
        const NodeId node = add_node("grate", y, Solid::Yes, Json::object({{"moves", "grate"}, {"duct", duct_id}}));
        if (builder_.add_piece(node, "grate", Paint::Iron, frame_.part({0, y, 0}, {side_m, grate_bar_m, side_m})))
            return;
        const double reach_m = (hole_m + grate_bar_m) / 2;
        for (const double x : {-reach_m, reach_m}) {
            builder_.add_box(node, Paint::Iron, frame_.part({x, y, 0}, {grate_bar_m, grate_bar_m, side_m}));
        }
        for (int bar = 0; bar < grate_bars; ++bar) {
            const double z = reach_m * (2.0 * bar / (grate_bars - 1) - 1);
            builder_.add_box(node, Paint::Iron, frame_.part({0, y, z}, {hole_m, grate_bar_m, grate_bar_m}),
                             Omit::EndsX);
        }
    }

    void add_stripe() {
        const double room_m = sizes_.storey_m - sizes_.plate_top_m;
        const double height_m = std::min(stripe_height_m, room_m / 2);
        const double y = sizes_.plate_top_m + room_m / 8;
        const double side_m = sizes_.crawl_width_m - 2 * stripe_from_wall_m;
        const NodeId node = add_node("stripe", y, Solid::No);
        const Box box = frame_.part({0, y, 0}, {side_m, height_m, side_m});
        if (builder_.add_piece(node, "stripe", Paint::Hazard, box)) return;
        for (const Box& side : four_turns(box)) {
            const auto at = [&](int slant, double up_m) {
                return side.point({side_m * (static_cast<double>(slant) / stripe_slants - 0.5), up_m, -side_m / 2});
            };
            for (int slant = 0; slant < stripe_slants; ++slant) {
                const bool even = slant % 2 == 0;
                builder_.add_polygon(node, even ? Paint::Hazard : Paint::HazardDark,
                                     std::array{at(slant, 0), at(slant + 1, 0), at(slant + 1, height_m)});
                builder_.add_polygon(node, even ? Paint::HazardDark : Paint::Hazard,
                                     std::array{at(slant, 0), at(slant + 1, height_m), at(slant, height_m)});
            }
        }
    }

private:
    static std::array<Box, 4> four_turns(const Box& box) {
        std::array<Box, 4> turns{box, box, box, box};
        for (std::size_t turn = 1; turn < turns.size(); ++turn)
            turns[turn].along = perpendicular(turns[turn - 1].along);
        return turns;
    }

    NodeId add_node(std::string_view part, double y, Solid solid, Json extras = {}) {
        return builder_.add_node(parent_, fmt::format("{}_{}", name_, part), frame_.point({0, y, 0}), solid,
                                 std::move(extras));
    }

    ShellSizes sizes_;
    Box frame_;
    double height_m_;
    NodeId parent_;
    std::string name_;
    SceneBuilder& builder_;
};

void add_duct(const Dungeon& dungeon, const Duct& duct, NodeId floor_node, ShellPlan& plan, SceneBuilder& builder) {
    const std::string id = name_part(duct.id);
    const NodeId node = builder.add_node(floor_node, "duct_" + id, {}, Solid::Yes,
                                         Json::object({{"duct", duct.id}, {"climbing", is_climbing(duct)}}));
    builder.add_own_fields(node, duct.extra);
    cut_path(dungeon, duct.path, node, plan);
    const std::optional<Square> foot = vent_of(dungeon, duct);
    for (const Shaft& shaft : shafts_of(duct.path)) {
        const bool is_vent = shaft.bottom == foot;
        ShaftParts parts(dungeon, shaft, node, (is_vent ? "vent_" : "duct_") + id, builder);
        if (is_vent) {
            const NodeId lining = builder.add_node(node, fmt::format("vent_{}_shaft", id), {}, Solid::Yes);
            for (Square at = shaft.bottom; at.floor <= shaft.top_floor; at = above(at)) {
                plan.cuts[at].owner = lining;
                plan.cuts[at].paint = Paint::Rust;
            }
            parts.add_plate();
            parts.add_grate(duct.id);
            parts.add_stripe();
        }
        parts.add_ladder();
    }
}

}  // namespace

void add_ducts(const Dungeon& dungeon, std::span<const NodeId> floor_nodes, ShellPlan& plan, SceneBuilder& builder) {
    const std::vector<DuctFault> faults = duct_faults(dungeon);
    for (std::size_t index = 0; index < faults.size(); ++index) {
        const Duct& duct = dungeon.ducts[index];
        if (faults[index].sound()) {
            add_duct(dungeon, duct, floor_nodes[static_cast<std::size_t>(duct.path.front().floor)], plan, builder);
        } else {
            builder.leave_out("duct", duct.id);
        }
    }
}

}  // namespace deadfall
