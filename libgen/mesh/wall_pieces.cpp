#include "libgen/mesh/wall_pieces.hpp"

#include <algorithm>

namespace deadfall {
namespace {

// Relief that is deeper than this is flattened, or furniture would seem to stand well clear of its wall.
constexpr double deepest_recess_m = 0.15;
// Behind a main face, for the grooves in it.
constexpr double groove_room_m = 0.06;
constexpr double usual_mouth_rim_m = 0.12;

// The rock between an open square and a crawl through the next.
double rock_beside_crawl_m(const ShellSizes& sizes) { return (sizes.square_m - sizes.crawl_width_m) / 2; }

}  // namespace

WallPieces::WallPieces(const ShellSizes& sizes, SceneBuilder& builder)
    : sizes_(sizes), builder_(builder), pieces_(builder.pieces_for("wall")) {
    if (pieces_.empty()) return;
    const double room_m = rock_beside_crawl_m(sizes) - flush_gap_m;
    const double most_recess_m = std::min(deepest_recess_m, room_m / 3);
    // All are flattened alike, so that a plinth or a cornice runs on from one to the next.
    double flattening = 1;
    for (const KitPiece& piece : pieces_) {
        const Vec3 size = piece.model->size;
        const double face = faces_.emplace_back(seen_from_front(*piece.model).face);
        const double scale = depth_scales_.emplace_back(sizes.square_m / std::max({size.x, size.y, size.z}));
        const double relief_m = (size.z / 2 - face) * scale;
        const double body_m = (size.z / 2 + face) * scale;
        if (relief_m > most_recess_m) flattening = std::min(flattening, most_recess_m / relief_m);
        if (body_m > room_m - most_recess_m) flattening = std::min(flattening, (room_m - most_recess_m) / body_m);
    }
    for (std::size_t at = 0; at < pieces_.size(); ++at) {
        depth_scales_[at] *= flattening;
        recess_m_ = std::max(recess_m_, (pieces_[at].model->size.z / 2 - faces_[at]) * depth_scales_[at]);
    }
    // A pillar is seen only if the walls stand back from it.
    if (!builder.pieces_for("pillar").empty()) recess_m_ = most_recess_m;
    backing_m_ = recess_m_ + std::min(groove_room_m, room_m / 3);
}

double WallPieces::mouth_rim_m() const { return std::min(usual_mouth_rim_m, rock_beside_crawl_m(sizes_) / 3); }

void WallPieces::add(NodeId node, const WallSpan& span, std::string_view name) {
    const std::size_t choice =
        span.has_mouth ? 0 : static_cast<std::size_t>(builder_.draw_piece("wall", span.frame.base) - pieces_.data());
    const SharedModel& model = pieces_[choice].model;
    const double height_m = span.frame.size.y;
    Placement placement = placed_filling(*model, {.size = {span.right_m - span.left_m, height_m, 0}});
    placement.scale.z = depth_scales_[choice];
    placement.origin = {(span.left_m + span.right_m) / 2, 0, -recess_m_ - faces_[choice] * placement.scale.z};
    if (!span.has_mouth) {
        builder_.add_instance(node, "wall", model, Paint::Wall,
                              {span.frame.point(placement.origin), placement.scale, span.frame.along}, name);
        return;
    }
    SharedModel& cut = with_mouths_[{span.left_m, span.right_m, height_m}];
    if (!cut) {
        const double edge_m = (sizes_.crawl_width_m + mouth_rim_m()) / 2;
        Model made = notched(placed(*model, placement), -edge_m, edge_m, sizes_.crawl_height_m + mouth_rim_m() / 2);
        made.name += "_crawl";
        cut = std::make_shared<const Model>(std::move(made));
    }
    builder_.add_instance(node, "wall", cut, Paint::Wall, {.origin = span.frame.base, .along = span.frame.along}, name);
}

}  // namespace deadfall
