#include "libgen/mesh/lining.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libgen/core/steps.hpp"

namespace deadfall {
namespace {

constexpr std::array<std::string_view, 4> side_names{"east", "south", "west", "north"};  // as four_steps

// A kit's floors or its ceilings. Each has its main face in the plane that it replaces.
class Tiles {
public:
    Tiles(std::string_view role, Paint paint, const ShellSizes& sizes, SceneBuilder& builder)
        : role_(role), paint_(paint), builder_(builder), pieces_(builder.pieces_for(role)) {
        for (const KitPiece& piece : pieces_) placements_.push_back(placement_of(*piece.model, sizes));
    }

    [[nodiscard]] bool in_kit() const { return !pieces_.empty(); }

    // Without `may_vary` it lays the first of the choices, which is taken to be the plainest.
    void add(NodeId node, Square square, Vec3 middle, bool may_vary) {
        const auto choice =
            may_vary ? static_cast<std::size_t>(builder_.draw_piece(role_, middle) - pieces_.data()) : 0;
        Placement placement = placements_[choice];
        placement.origin = placement.origin + middle;
        builder_.add_instance(node, role_, pieces_[choice].model, paint_, placement,
                              fmt::format("kit_{}_{}", role_, square_name(square)));
    }

private:
    // The side with more faces is the one that its maker meant to be seen.
    static bool is_made_to_be_seen_from_above(const Model& model) {
        std::ptrdiff_t balance = 0;
        for (const ModelFace& face : model.faces) {
            const double rise = normalized(face.facing()).y;
            balance += rise > 0.1 ? 1 : (rise < -0.1 ? -1 : 0);
        }
        return balance > 0;
    }

    [[nodiscard]] Placement placement_of(const Model& model, const ShellSizes& sizes) const {
        // Rubble or ribs stand out by no more than half of a step, and leave the party its headroom.
        const double most_relief_m =
            std::clamp((sizes.ceiling_m - party_standing.height_m) / 4, flush_gap_m, step_height_m / 2);
        const double most_body_m = (sizes.storey_m - sizes.ceiling_m) / 3;
        const bool is_ceiling = paint_ == Paint::Ceiling;
        const bool shows_top = !is_ceiling || is_made_to_be_seen_from_above(model);
        const double face = (shows_top ? seen_from_above(model) : seen_from_below(model)).face;
        const double relief = shows_top ? model.size.y - face : face;
        Placement placement = placed_filling(model, {.size = {sizes.square_m, 0, sizes.square_m}});
        placement.scale.y = 1 / std::max({1 / std::min(placement.scale.x, placement.scale.z), relief / most_relief_m,
                                          (model.size.y - relief) / most_body_m});
        placement.upside_down = is_ceiling && shows_top;
        placement.origin.y = (placement.upside_down ? face : -face) * placement.scale.y;
        return placement;
    }

    std::string_view role_;
    Paint paint_;
    SceneBuilder& builder_;
    std::span<const KitPiece> pieces_;
    std::vector<Placement> placements_;  // of each, for a square whose middle is at the origin
};

struct WallSide {
    Square square;
    std::size_t side = 0;  // towards the rock

    [[nodiscard]] Square rock() const { return square + four_steps[side]; }
    // The side of the square at the wall's left end (-1) or its right (1), as the player sees it.
    [[nodiscard]] std::size_t side_at(int end) const { return (side + (end > 0 ? 1 : 3)) % four_steps.size(); }
};

// How a wall meets the next at one of its ends.
struct WallJoint {
    int turn = 0;         // 1 at an inner corner, -1 at an outer one, and 0 where it runs on or stops
    double height_m = 0;  // of the next, or 0 if that is not from the kit
    bool has_pillar = false;
    bool has_post = false;  // which shuts the corner where two rooms touch, with no rock between them to run on into
};

class Lining {
public:
    Lining(const Dungeon& dungeon, ShellPlan& plan, WallPieces& walls, SceneBuilder& builder)
        : dungeon_(dungeon),
          plan_(plan),
          sizes_(shell_sizes(dungeon)),
          walls_(walls),
          builder_(builder),
          floors_("floor", Paint::Floor, sizes_, builder),
          ceilings_("ceiling", Paint::Ceiling, sizes_, builder),
          has_pillars_(!builder.pieces_for("pillar").empty()) {
        for (const SpecialDoor& door : dungeon.doors) {
            if (door.kind == DoorKind::Secret) secret_doors_.insert(door.at);
        }
    }

    void add() {
        if (!walls_.in_kit() && !floors_.in_kit() && !ceilings_.in_kit()) return;
        plan_.lined = {dungeon_.width(), dungeon_.depth(), dungeon_.floor_count()};
        for_each_square(dungeon_, [&](Square square) {
            if (plan_.is_hollow(dungeon_, square)) plan_.lined[square] = lined_faces(square);
        });
        for_each_square(dungeon_, [&](Square square) {
            const LinedFaces& lined = plan_.lined[square];
            const NodeId owner = plan_.owners[square];
            const Vec3 middle = dungeon_.centre_m(square);
            const Tile tile = dungeon_.tile(square);
            if (lined.floor) floors_.add(owner, square, middle, tile == Tile::Room || tile == Tile::Corridor);
            if (lined.ceiling) ceilings_.add(owner, square, middle + Vec3{0, sizes_.ceiling_m, 0}, true);
            for (std::size_t side = 0; side < four_steps.size(); ++side) {
                if (lined.walls[side]) add_wall({square, side});
            }
        });
    }

private:
    [[nodiscard]] bool rises(Square square) const {
        const auto well = plan_.wells.find(square);
        return well != plan_.wells.end() && well->second == Well::ToNextFloor;
    }

    [[nodiscard]] bool has_mouth(WallSide wall) const { return plan_.has_mouth(wall.square, wall.side); }

    [[nodiscard]] LinedFaces lined_faces(Square square) const {
        const auto under = plan_.cuts.find(below(square));
        const bool is_pierced = rises(below(square)) || (under != plan_.cuts.end() && under->second.rises);
        LinedFaces lined{.floor = floors_.in_kit() && !is_pierced,
                         .ceiling = ceilings_.in_kit() && !rises(square) && !plan_.cuts.contains(square)};
        for (std::size_t side = 0; side < four_steps.size() && walls_.in_kit(); ++side) {
            const WallSide wall{square, side};
            if (plan_.is_hollow(dungeon_, wall.rock())) continue;
            if (has_mouth(wall) && sizes_.crawl_height_m + 2 * walls_.mouth_rim_m() > sizes_.ceiling_m) continue;
            // A wall that ran up under an open square would show through its floor.
            const bool is_tall =
                rises(square) && !is_open(dungeon_.tile(square)) && !plan_.is_hollow(dungeon_, above(wall.rock()));
            lined.walls[side] = is_tall ? Well::ToNextFloor : Well::ToCeiling;
        }
        return lined;
    }

    [[nodiscard]] double height_m(WallSide wall) const {
        const std::optional<Well> top = plan_.lined.value_or(wall.square, {}).walls[wall.side];
        if (!top) return 0;
        return *top == Well::ToNextFloor ? sizes_.storey_m : sizes_.ceiling_m;
    }

    [[nodiscard]] WallJoint joint_at(WallSide wall, int end) const {
        const Square next = wall.square + four_steps[wall.side_at(end)];
        const Square diagonal = next + four_steps[wall.side];
        const bool next_is_hollow = plan_.is_hollow(dungeon_, next);
        const bool diagonal_is_hollow = plan_.is_hollow(dungeon_, diagonal);
        if (!next_is_hollow && diagonal_is_hollow) return {.height_m = height_m(wall), .has_post = true};
        if (next_is_hollow && !diagonal_is_hollow) return {0, height_m({next, wall.side})};
        const double next_m =
            next_is_hollow ? height_m({diagonal, wall.side_at(-end)}) : height_m({wall.square, wall.side_at(end)});
        if (next_m == 0) return {};
        if (!next_is_hollow) return {1, next_m};
        // A pair of pillars would give a secret door away.
        const bool is_secret = secret_doors_.contains(wall.square) || secret_doors_.contains(diagonal);
        return {-1, next_m, has_pillars_ && !is_secret && next_m == height_m(wall)};
    }

    [[nodiscard]] Box frame_of(WallSide wall) const {
        const Vec2 outwards = offset_of(four_steps[wall.side]);
        return {dungeon_.centre_m(wall.square) + at_height(outwards * (sizes_.square_m / 2), 0),
                {sizes_.square_m, height_m(wall), 0},
                along_for_front(-outwards)};
    }

    // A pillar takes the corner of the rock, and the walls run into its middle.
    [[nodiscard]] double pillar_width_m() const { return 4 * walls_.recess_m(); }

    [[nodiscard]] double reach_m(const WallJoint& joint) const {
        const double half_m = sizes_.square_m / 2;
        if (joint.has_pillar) return half_m - pillar_width_m() / 2;
        if (joint.has_post) return half_m - walls_.backing_m();
        if (joint.turn < 0) return half_m - walls_.recess_m() - outer_corner_gap_m;
        return joint.turn > 0 ? half_m + walls_.backing_m() : half_m;
    }

    void add_wall(WallSide wall) {
        const NodeId owner = plan_.owners[wall.square];
        const Box frame = frame_of(wall);
        const WallJoint left = joint_at(wall, -1);
        const WallJoint right = joint_at(wall, 1);
        const std::string place = fmt::format("{}_{}", square_name(wall.square), side_names[wall.side]);
        walls_.add(owner, {frame, -reach_m(left), reach_m(right), has_mouth(wall)}, "kit_wall_" + place);
        if (right.has_pillar) {
            const double width_m = pillar_width_m();
            const Box box = frame.part({reach_m(right), 0, -width_m / 2}, {width_m, frame.size.y, width_m});
            const SharedModel& pillar = builder_.draw_piece("pillar", box.base)->model;
            builder_.add_instance(owner, "pillar", pillar, Paint::Stone, placed_filling(*pillar, box),
                                  "kit_pillar_" + place);
        }
        if (right.has_post) {
            const double width_m = walls_.backing_m();
            const Box post =
                frame.part({reach_m(right) + width_m / 2, 0, -width_m / 2}, {width_m, frame.size.y, width_m});
            builder_.add_box(owner, Paint::Stone, post, Omit::Underside);
        }
        back_wall(wall, left, right);
    }

    void back_wall(WallSide wall, const WallJoint& left, const WallJoint& right) {
        const NodeId owner = plan_.owners[wall.square];
        const Box frame = frame_of(wall);
        const double half_m = sizes_.square_m / 2;
        if (has_mouth(wall)) {
            const double edge_m = sizes_.crawl_width_m / 2;
            const WallJoint level{0, frame.size.y};
            add_backing(owner, frame, {-half_m, -edge_m}, {left, level});
            add_backing(owner, frame, {-edge_m, edge_m}, {level, level}, sizes_.crawl_height_m);
            add_backing(owner, frame, {edge_m, half_m}, {level, right});
            add_mouth_rim(owner, frame);
        } else if (!runs_on(wall, -1)) {
            double length_m = sizes_.square_m;
            for (; runs_on(wall, 1); length_m += sizes_.square_m) wall = next_along(wall, 1);
            add_backing(owner, frame, {-half_m, length_m - half_m}, {left, joint_at(wall, 1)});
        }
    }

    static WallSide next_along(WallSide wall, int end) {
        return {wall.square + four_steps[wall.side_at(end)], wall.side};
    }

    // Whether one backing serves this wall and the next.
    [[nodiscard]] bool runs_on(WallSide wall, int end) const {
        const WallSide next = next_along(wall, end);
        return height_m(next) == height_m(wall) && !has_mouth(next) &&
               plan_.owners[next.square] == plan_.owners[wall.square];
    }

    // A tray behind the pieces, from the edges of the face that they replace. It is mitred to the next at a corner, and
    // has an end wherever that one is lower or missing, so the shell stays closed whatever holes the pieces have.
    void add_backing(NodeId owner, const Box& frame, std::array<double, 2> ends_m, std::array<WallJoint, 2> joints,
                     double foot_m = 0) {
        const double depth_m = walls_.backing_m();
        const double top_m = frame.size.y;
        const auto front = [&](std::size_t end, double y) { return frame.point({ends_m[end], y, 0}); };
        const auto back = [&](std::size_t end, double y) {
            return frame.point({ends_m[end] + (end == 0 ? -depth_m : depth_m) * joints[end].turn, y, -depth_m});
        };
        const auto face = [&](const std::array<Vec3, 4>& corners) {
            builder_.add_polygon(owner, Paint::Backing, corners);
        };
        face({back(0, foot_m), back(1, foot_m), back(1, top_m), back(0, top_m)});
        face({front(1, top_m), front(0, top_m), back(0, top_m), back(1, top_m)});
        if (foot_m == 0) face({front(0, 0), front(1, 0), back(1, 0), back(0, 0)});
        if (const double y = joints[0].height_m; y < top_m)
            face({front(0, y), back(0, y), back(0, top_m), front(0, top_m)});
        if (const double y = joints[1].height_m; y < top_m)
            face({back(1, y), front(1, y), front(1, top_m), back(1, top_m)});
    }

    // The crawl's lining starts at the open square, so it stands out from the wall. This is its outside.
    void add_mouth_rim(NodeId owner, const Box& frame) {
        const auto outline = [&](double rim_m, double z) {
            const double x = sizes_.crawl_width_m / 2 + rim_m;
            const double y = sizes_.crawl_height_m + rim_m;
            return std::array{frame.point({-x, 0, z}), frame.point({-x, y, z}), frame.point({x, y, z}),
                              frame.point({x, 0, z})};
        };
        const std::array inner = outline(0, 0);
        const std::array outer = outline(walls_.mouth_rim_m(), 0);
        const std::array behind = outline(walls_.mouth_rim_m(), -walls_.backing_m());
        for (std::size_t at = 0; at < 3; ++at) {
            builder_.add_polygon(owner, Paint::Iron, std::array{inner[at], inner[at + 1], outer[at + 1], outer[at]});
            builder_.add_polygon(owner, Paint::Iron, std::array{outer[at], outer[at + 1], behind[at + 1], behind[at]});
        }
    }

    const Dungeon& dungeon_;
    ShellPlan& plan_;
    ShellSizes sizes_;
    WallPieces& walls_;
    SceneBuilder& builder_;
    Tiles floors_;
    Tiles ceilings_;
    bool has_pillars_;
    std::set<Square> secret_doors_;
};

}  // namespace

void add_lining(const Dungeon& dungeon, ShellPlan& plan, WallPieces& walls, SceneBuilder& builder) {
    Lining(dungeon, plan, walls, builder).add();
}

}  // namespace deadfall
