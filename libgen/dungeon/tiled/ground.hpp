#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libgen/dungeon/dungeon.hpp"
#include "libgen/dungeon/tiled/object.hpp"

namespace deadfall::tiled {

// The squares that a map's tile layers draw. On each the highest tile that is not decor counts, and where there is
// none it is rock.
class Ground {
public:
    // Tiles with no class are reported to `out`. Throws Fault. The other arguments must outlive it.
    Ground(const Json& map, const Layers& layers, const Assets& assets, Diagnostics& out);

    [[nodiscard]] const Frame& frame() const { return frame_; }
    // Whether some tiles have no class, and none of the others is a square.
    [[nodiscard]] bool awaits_classes() const { return has_unclassed_ && !has_square_; }
    [[nodiscard]] Json rows_json(int floor) const;
    // One for each tile that has an object's class.
    [[nodiscard]] std::vector<MapObject> take_painted_objects() { return std::move(painted_); }

    // "layer `floor 0/tiles`, tile 3,4", in Tiled's own coordinates.
    [[nodiscard]] std::string label_of(Square square) const;
    // Where the square's tile stands in `text`, the map's, as nearly as its encoding allows.
    [[nodiscard]] Span span_of(Square square, std::string_view text) const;

private:
    // A layer of a map of fixed size, or a chunk of an infinite one.
    struct Block {
        const Layer* layer = nullptr;
        Cell corner;
        int width = 0;
        std::vector<Gid> tiles;
        Span span;

        [[nodiscard]] Cell cell_at(std::size_t index) const;
    };
    struct Painting {
        Tile tile = Tile::Rock;
        std::uint32_t block = 0;  // counted from 1
    };
    struct Unclassed;

    void add_block(const Layer& layer, const Json& holder);
    void measure(const Json& map);
    void paint(std::size_t block_index, const Assets& assets, Unclassed& unclassed);
    void add_painted_object(const Block& block, std::size_t index, const TileInfo& info);
    void guess_ground_under_objects();
    [[nodiscard]] const Block* block_of(Square square) const;

    Frame frame_;
    int width_ = 0;
    int depth_ = 0;
    int floors_ = 0;
    std::size_t tile_count_ = 0;
    bool has_unclassed_ = false;
    bool has_square_ = false;
    std::vector<Block> blocks_;
    SquareGrid<Painting> squares_;
    std::vector<MapObject> painted_;
};

}  // namespace deadfall::tiled
