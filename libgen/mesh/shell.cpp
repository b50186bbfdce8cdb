#include "libgen/mesh/shell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <unordered_set>

// Each square is cut three by three on the level, round a crawl's width, and into a few bands by height. Every piece
// of that lattice is air or rock, so faces have whole-number corners and are merged and joined exactly.
namespace deadfall {
namespace {

constexpr int parts = 3;
constexpr double thinnest_rock_m = 0.05;
constexpr double plate_thickness_m = 0.1;
constexpr double usual_sunk_m = 0.06;  // which leaves room for the grooves in a tile

// Lattice lines, or the piece whose low corner they meet at. Axis 1 counts bands from floor 0 up.
using LatticePoint = std::array<int, 3>;

struct Finish {
    NodeId owner;  // names nothing where there is no face
    Paint paint = Paint::Wall;
    bool operator==(const Finish&) const = default;
};

struct Face {
    std::array<LatticePoint, 4> corners;  // anticlockwise from the air
    Finish finish;
};

struct SquareAir {
    std::uint64_t pieces = 0;
    const DuctCut* cut = nullptr;
};

class Lattice {
public:
    Lattice(const Dungeon& dungeon, const ShellPlan& plan)
        : dungeon_(dungeon),
          plan_(plan),
          sizes_(shell_sizes(dungeon)),
          heights_m_{0, sizes_.crawl_height_m, sizes_.ceiling_m, sizes_.plate_top_m} {
        std::sort(heights_m_.begin(), heights_m_.end());
        const auto same = [](double a, double b) { return b - a < 0.001; };
        heights_m_.erase(std::unique(heights_m_.begin(), heights_m_.end(), same), heights_m_.end());
        bands_ = static_cast<int>(heights_m_.size());
        ceiling_band_ = band_at(sizes_.ceiling_m);
        above_ = air_of(0);
    }

    [[nodiscard]] LatticePoint floor_size() const {
        return {dungeon_.width() * parts, bands_, dungeon_.depth() * parts};
    }

    // Floors must be taken in turn from 0: only three are held at a time.
    void move_to(int floor) {
        floor_ = floor;
        below_ = std::move(here_);
        here_ = std::move(above_);
        above_ = air_of(floor + 1);
    }

    // Of this floor, with bands counted from its own level.
    [[nodiscard]] std::vector<LatticePoint> air_pieces() const {
        std::vector<LatticePoint> pieces;
        for (std::size_t index = 0; index < here_.values().size(); ++index) {
            if (here_.values()[index].pieces == 0) continue;
            const Cell square = here_.cell_at(index);
            for (int at = 0; at < bands_ * parts * parts; ++at) {
                const LatticePoint piece{square.x * parts + at % parts, at / (parts * parts),
                                         square.z * parts + at / parts % parts};
                if (is_air(piece)) pieces.push_back(piece);
            }
        }
        return pieces;
    }

    // The face on one side of one of air_pieces().
    [[nodiscard]] Finish finish(LatticePoint piece, std::size_t axis, int side) const {
        LatticePoint next = piece;
        next[axis] += side;
        if (is_air(next)) return {};
        const Square square{piece[0] / parts, floor_, piece[2] / parts};
        const DuctCut* cut = here_[cell_of(square)].cut;
        if (cut != nullptr && (!is_open(dungeon_.tile(square)) || piece[1] >= ceiling_band_)) {
            return {cut->owner, cut->paint};
        }
        const LinedFaces lined = plan_.lined.value_or(square, {});
        if (axis == 1) {
            const Paint plain = side < 0 ? Paint::Floor : Paint::Ceiling;
            return {plan_.owners[square], (side < 0 ? lined.floor : lined.ceiling) ? Paint::Backing : plain};
        }
        const std::optional<Well> top = lined.walls[axis / 2 + (side < 0 ? 2 : 0)];
        if (top && (*top == Well::ToNextFloor || piece[1] < ceiling_band_)) return {};
        return {plan_.owners[square], Paint::Wall};
    }

    [[nodiscard]] Vec3 metres(LatticePoint point) const {
        const auto across = [&](int line) {
            const int square = line / parts;
            const int part = line % parts;
            const double within = (sizes_.square_m + (part == 1 ? -1 : 1) * sizes_.crawl_width_m) / 2;
            return square * sizes_.square_m + (part == 0 ? 0 : within);
        };
        return {across(point[0]),
                dungeon_.floor_y_m(point[1] / bands_) + heights_m_[static_cast<std::size_t>(point[1] % bands_)],
                across(point[2])};
    }

private:
    static std::uint64_t bit(int x, int band, int z) { return std::uint64_t{1} << ((band * parts + z) * parts + x); }
    static std::uint64_t whole_square(int bands) { return bit(0, bands, 0) - 1; }
    static std::uint64_t column(Cell from_middle, int bands) {
        std::uint64_t pieces = 0;
        for (int band = 0; band < bands; ++band) pieces |= bit(1 + from_middle.x, band, 1 + from_middle.z);
        return pieces;
    }

    [[nodiscard]] int band_at(double height_m) const {
        return static_cast<int>(std::upper_bound(heights_m_.begin(), heights_m_.end(), height_m) - heights_m_.begin()) -
               1;
    }

    [[nodiscard]] std::uint64_t pieces_cut(const DuctCut& cut, bool is_vent) const {
        if (is_vent) return whole_square(band_at(sizes_.plate_top_m)) | column({}, bands_);
        const int crawl_bands = band_at(sizes_.crawl_height_m);
        std::uint64_t pieces = column({}, cut.rises ? bands_ : crawl_bands);
        for (std::size_t arm = 0; arm < four_steps.size(); ++arm) {
            if (cut.arms[arm]) pieces |= column(four_steps[arm], crawl_bands);
        }
        return pieces;
    }

    [[nodiscard]] Grid<SquareAir> air_of(int floor) const {
        Grid<SquareAir> air(dungeon_.width(), dungeon_.depth());
        for (std::size_t index = 0; index < air.values().size(); ++index) {
            const Square square = on_floor(air.cell_at(index), floor);
            const Tile tile = dungeon_.tile(square);
            SquareAir& here = air.values()[index];
            if (is_open(tile)) here.pieces = whole_square(ceiling_band_);
            if (const auto well = plan_.wells.find(square); well != plan_.wells.end()) {
                here.pieces = whole_square(well->second == Well::ToNextFloor ? bands_ : ceiling_band_);
            }
            if (const auto cut = plan_.cuts.find(square); cut != plan_.cuts.end()) {
                here.cut = &cut->second;
                here.pieces |= pieces_cut(cut->second, is_open(tile));
            }
        }
        return air;
    }

    [[nodiscard]] bool is_air(LatticePoint piece) const {
        if (piece[0] < 0 || piece[2] < 0) return false;
        const Grid<SquareAir>& floor = piece[1] < 0 ? below_ : (piece[1] < bands_ ? here_ : above_);
        const int band = piece[1] < 0 ? bands_ - 1 : (piece[1] < bands_ ? piece[1] : 0);
        const std::uint64_t pieces = floor.value_or({piece[0] / parts, piece[2] / parts}, {}).pieces;
        return pieces != 0 && (pieces & bit(piece[0] % parts, band, piece[2] % parts)) != 0;
    }

    const Dungeon& dungeon_;
    const ShellPlan& plan_;
    ShellSizes sizes_;
    std::vector<double> heights_m_;  // at which each band starts
    int bands_ = 0;
    int ceiling_band_ = 0;
    int floor_ = 0;
    Grid<SquareAir> below_;
    Grid<SquareAir> here_;
    Grid<SquareAir> above_;
};

// Takes the largest run of equal finishes along x that starts at `first`, and as many like rows as follow it, off the
// grid. Gives the corner past its last cell.
Cell take_rectangle(Grid<Finish>& finishes, Cell first) {
    const Finish finish = finishes[first];
    Cell end = first + Cell{1, 1};
    while (end.x < finishes.width() && finishes[{end.x, first.z}] == finish) ++end.x;
    const auto row_is_alike = [&](int z) {
        const Finish* row = &finishes[{first.x, z}];
        return std::all_of(row, row + (end.x - first.x), [&](const Finish& other) { return other == finish; });
    };
    while (end.z < finishes.height() && row_is_alike(end.z)) ++end.z;
    for (int z = first.z; z < end.z; ++z) std::fill_n(&finishes[{first.x, z}], end.x - first.x, Finish{});
    return end;
}

// One side of one piece, placed by its layer along the axis that it faces and by its cell within that layer.
struct PieceSide {
    int layer = 0;
    Cell cell;
    Finish finish;
};

// Those that look along `axis` at the rock on `side`, layer by layer and row by row.
std::vector<PieceSide> sides_of(const Lattice& lattice, std::span<const LatticePoint> air, std::size_t axis, int side) {
    std::vector<PieceSide> sides;
    for (const LatticePoint piece : air) {
        const Finish finish = lattice.finish(piece, axis, side);
        if (finish.owner.valid())
            sides.push_back({piece[axis], {piece[(axis + 1) % 3], piece[(axis + 2) % 3]}, finish});
    }
    std::sort(sides.begin(), sides.end(), [](const PieceSide& a, const PieceSide& b) {
        return std::tie(a.layer, a.cell.z, a.cell.x) < std::tie(b.layer, b.cell.z, b.cell.x);
    });
    return sides;
}

void merge_sides(std::span<const PieceSide> sides, LatticePoint size, int floor, std::size_t axis, int side,
                 std::vector<Face>& faces) {
    const std::size_t u = (axis + 1) % 3;
    const std::size_t v = (axis + 2) % 3;
    Grid<Finish> finishes(size[u], size[v]);
    for (std::size_t at = 0, laid = 0; at < sides.size(); ++at) {
        const PieceSide& piece = sides[at];
        for (; laid < sides.size() && sides[laid].layer == piece.layer; ++laid) {
            finishes[sides[laid].cell] = sides[laid].finish;
        }
        if (!finishes[piece.cell].owner.valid()) continue;
        const auto corner = [&](Cell cell) {
            LatticePoint point{};
            point[axis] = side > 0 ? piece.layer + 1 : piece.layer;
            point[u] = cell.x;
            point[v] = cell.z;
            point[1] += floor * size[1];
            return point;
        };
        const Cell first = piece.cell;
        const Cell end = take_rectangle(finishes, first);
        Face& face = faces.emplace_back(
            Face{{corner(first), corner({end.x, first.z}), corner(end), corner({first.x, end.z})}, piece.finish});
        if (side > 0) std::swap(face.corners[1], face.corners[3]);
    }
    check_triangle_limit(faces.size() * 2);
}

std::uint64_t key_of(LatticePoint point) {
    const auto part = [&](std::size_t axis) { return static_cast<std::uint64_t>(point[axis]) << (axis * 20); };
    return part(0) | part(1) | part(2);
}

// The face's corners, and between them every corner of another face that lies on its edge.
std::vector<Vec3> outline_of(const Face& face, const std::unordered_set<std::uint64_t>& corners,
                             const Lattice& lattice) {
    std::vector<Vec3> outline;
    for (std::size_t edge = 0; edge < 4; ++edge) {
        const LatticePoint to = face.corners[(edge + 1) % 4];
        for (LatticePoint at = face.corners[edge]; at != to;) {
            if (corners.contains(key_of(at))) outline.push_back(lattice.metres(at));
            for (std::size_t axis = 0; axis < 3; ++axis) at[axis] += std::clamp(to[axis] - at[axis], -1, 1);
        }
    }
    return outline;
}

// The face, moved back into the rock, and a skirt from each of its edges to where that was.
void add_sunk(const Face& face, const Lattice& lattice, double depth_m, SceneBuilder& builder) {
    std::array<Vec3, 4> rim;
    std::ranges::transform(face.corners, rim.begin(), [&](LatticePoint corner) { return lattice.metres(corner); });
    const Vec3 back = normalized(cross(rim[1] - rim[0], rim[2] - rim[0])) * -depth_m;
    builder.add_polygon(face.finish.owner, face.finish.paint,
                        std::array{rim[0] + back, rim[1] + back, rim[2] + back, rim[3] + back});
    for (std::size_t edge = 0; edge < 4; ++edge) {
        const Vec3 from = rim[edge];
        const Vec3 to = rim[(edge + 1) % 4];
        builder.add_polygon(face.finish.owner, face.finish.paint, std::array{from, to, to + back, from + back});
    }
}

}  // namespace

std::string square_name(Square square) { return fmt::format("{}_{}_{}", square.x, square.floor, square.z); }

ShellSizes shell_sizes(const Dungeon& dungeon) {
    const double headroom_m = std::max(dungeon.storey_m - thinnest_rock_m, dungeon.storey_m / 2);
    const double ceiling_m = std::min(dungeon.ceiling_m, headroom_m);
    return {.square_m = dungeon.square_m,
            .storey_m = dungeon.storey_m,
            .ceiling_m = ceiling_m,
            .plate_top_m = ceiling_m + std::min(plate_thickness_m, (dungeon.storey_m - ceiling_m) / 2),
            .crawl_width_m = std::min(crawl.width_m, dungeon.square_m - thinnest_rock_m),
            .crawl_height_m = std::min(crawl.height_m, headroom_m)};
}

void add_shell(const Dungeon& dungeon, const ShellPlan& plan, SceneBuilder& builder) {
    static_assert(vent_hole_m == crawl.width_m, "a vent's hole and a crawl share the lattice's lines");
    Lattice lattice(dungeon, plan);
    std::vector<Face> faces;
    for (int floor = 0; floor <= dungeon.floor_count(); ++floor) {
        lattice.move_to(floor);
        const std::vector<LatticePoint> air = lattice.air_pieces();
        for (const std::size_t axis : {1U, 0U, 2U}) {
            for (const int side : {-1, 1}) {
                merge_sides(sides_of(lattice, air, axis, side), lattice.floor_size(), floor, axis, side, faces);
            }
        }
    }
    std::unordered_set<std::uint64_t> corners;
    for (const Face& face : faces) {
        for (const LatticePoint corner : face.corners) corners.insert(key_of(corner));
    }
    const double sunk_m = std::min(usual_sunk_m, (dungeon.storey_m - shell_sizes(dungeon).ceiling_m) / 3);
    for (const Face& face : faces) {
        if (face.finish.paint == Paint::Backing) {
            add_sunk(face, lattice, sunk_m, builder);
            continue;
        }
        const std::vector<Vec3> outline = outline_of(face, corners, lattice);
        if (outline.size() == 4) {
            builder.add_polygon(face.finish.owner, face.finish.paint, outline);
        } else {
            const Vec3 middle = lerp(lattice.metres(face.corners[0]), lattice.metres(face.corners[2]), 0.5);
            builder.add_fan(face.finish.owner, face.finish.paint, middle, outline);
        }
    }
}

}  // namespace deadfall
