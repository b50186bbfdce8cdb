#include "libgen/dungeon/tiled/object_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/stairs.hpp"
#include "libgen/dungeon/tiled/properties.hpp"
#include "libgen/dungeon/tiled/tileset.hpp"

namespace deadfall::tiled {
namespace {

Square square_in(const Json& place) {
    return {place.at(0).small_integer(), place.at(1).small_integer(), place.at(2).small_integer()};
}

Vec2 corner_px(Square square) {
    return Vec2{static_cast<double>(square.x), static_cast<double>(square.z)} * own_tile_px;
}

// As a .tmx will hold it after a save.
double six_digits(double px) { return parse_number(fmt::format("{:.6g}", px)).value_or(0) + 0.0; }

bool is_one_step(Square from, Square to) {
    return std::abs(from.x - to.x) + std::abs(from.floor - to.floor) + std::abs(from.z - to.z) == 1;
}

class EntryDrawer {
public:
    EntryDrawer(const Json& entry, const ObjectClass& kind, const Json& dungeon)
        : entry_(entry), kind_(kind), dungeon_(dungeon), fields_(entry.is_object() ? entry : Json::object()) {
        if (kind.name_key.empty() || !is_safe_name(entry[kind.name_key].text())) return;
        name_ = entry[kind.name_key].text();
        fields_.erase(kind.name_key);
    }

    std::vector<DrawnObject> draw() {
        if (kind_.name == "duct") return duct();
        const Square at = square_in(kind_.list.empty() ? entry_ : entry_[kind_.place_key]);
        if (kind_.name == "stairs") return flight(at);
        fields_.erase(kind_.place_key);
        return {with_fields(at.floor, shape_at(at))};
    }

private:
    [[nodiscard]] DrawnObject with_fields(int floor, Json tree) const {
        add_fields(tree, fields_, taken_);
        return {floor, std::move(tree)};
    }

    [[nodiscard]] Json box(Vec2 origin_px, Vec2 size_px) const {
        return Json::object({{"name", name_},
                             {"type", kind_.name},
                             {"x", six_digits(origin_px.x)},
                             {"y", six_digits(origin_px.z)},
                             {"width", six_digits(size_px.x)},
                             {"height", six_digits(size_px.z)},
                             {"rotation", 0},
                             {"visible", true}});
    }

    // Tiled places a tile object by its bottom left corner.
    [[nodiscard]] Json tile(int gid, Vec2 top_left_px, Vec2 size_px = {own_tile_px, own_tile_px}) const {
        Json tree = box(top_left_px + Vec2{0, size_px.z}, size_px);
        tree.set("gid", gid);
        return tree;
    }

    Json shape_at(Square at) {
        constexpr std::array<std::pair<std::string_view, OwnTile>, 8> symbols{{{"start", OwnTile::Start},
                                                                               {"goal", OwnTile::Goal},
                                                                               {"room", OwnTile::RoomName},
                                                                               {"drop", OwnTile::Drop},
                                                                               {"lever", OwnTile::Lever},
                                                                               {"lock", OwnTile::Lock},
                                                                               {"key", OwnTile::Key},
                                                                               {"pack", OwnTile::Pack}}};
        if (kind_.name == "furniture") return piece(at);
        if (kind_.name == "door") return door(at);
        if (kind_.name == "room" && !name_.empty()) return caption(at);
        if (kind_.name == "lock" && !entry_.has("key")) return tile(gid_of(OwnTile::LeverLock), corner_px(at));
        const auto* const symbol = std::ranges::find(symbols, kind_.name, [](const auto& pair) { return pair.first; });
        return tile(gid_of(symbol->second), corner_px(at));
    }

    // The text is the room's id, so that a designer renames it by what they see.
    [[nodiscard]] Json caption(Square at) const {
        constexpr double letter_px = 12;
        const auto letters = static_cast<double>(code_points(name_).size());
        // It stands clear of any symbol on its square, unless that would put it on a wall.
        const Json& rows = dungeon_["floors"].at(static_cast<std::size_t>(at.floor))["rows"];
        const bool has_room_above =
            at.z > 0 && rows.at(static_cast<std::size_t>(at.z - 1)).text().at(static_cast<std::size_t>(at.x)) == '.';
        Json tree = box(corner_px(at) + Vec2{3, has_room_above ? -8.0 : 0.0},
                        {std::clamp(letters * letter_px, 24.0, 1200.0), 24});
        tree.set("name", "");
        tree.set("text", Json::object({{"text", name_}, {"pixelsize", 13}, {"color", "#6b5a3e"}}));
        return tree;
    }

    Json door(Square at) {
        fields_.erase("kind");
        if (entry_["kind"] == name_of(DoorKind::Secret)) return tile(gid_of(OwnTile::SecretDoor), corner_px(at));
        const std::size_t side = side_towards(at, square_in(entry_["from"]));
        if (side != no_side) fields_.erase("from");
        const OwnTile first = entry_["kind"] == name_of(DoorKind::OneWay) ? OwnTile::OneWay : OwnTile::Shortcut;
        return tile(gid_of(first, side == no_side ? 0 : side), corner_px(at));
    }

    std::vector<DrawnObject> flight(Square from) {
        taken_ = {rises_property};
        const Stairs stairs{.from = from, .to = square_in(entry_["to"])};
        const std::size_t side = rising_side(stairs);
        const std::vector<Cell> cells = side == no_side ? std::vector<Cell>() : flight_cells(stairs);
        if (cells.empty()) return {with_fields(from.floor, tile(gid_of(OwnTile::Stairs), corner_px(from)))};
        fields_.erase("from");
        fields_.erase("to");
        const auto [first, last] = std::minmax({on_floor(cells.front(), 0), on_floor(cells.back(), 0)});
        const Json steps =
            tile(gid_of(OwnTile::Stairs, side), corner_px(first), corner_px(last + Cell{1, 1}) - corner_px(first));
        Json likeness = steps;
        likeness.set("type", decor_class);
        likeness.set("gid", gid_of(OwnTile::StairsFromAbove, side));
        return {with_fields(from.floor, steps), {stairs.to.floor, std::move(likeness), true}};
    }

    Json piece(Square at) {
        taken_ = {height_property, exact_property};
        const double square_m = Fields(dungeon_, dungeon_shape()).number("square_m");
        const Fields fields(entry_, dungeon_shape().field("furniture").shape.inner.front());
        const Json& offset = fields.value("offset_m");
        const Json& size = fields.value("size_m");
        const Vec2 offset_m{offset.at(0).number(), offset.at(1).number()};
        const Vec2 size_m{size.at(0).number(), size.at(2).number()};
        const Vec2 size_px = size_m * (own_tile_px / square_m);
        const Vec2 top_left_px = corner_px(at) + (offset_m / square_m + Vec2{0.5, 0.5}) * own_tile_px - size_px / 2;
        Json tree = tile(gid_of(name_ == "chest" ? OwnTile::Chest : OwnTile::Furniture), top_left_px, size_px);

        const auto is_kept = [](double px) { return std::abs(six_digits(px) - px) < 1e-6; };
        const auto is_whole_mm = [](double metres) { return rounded(metres, 3) == metres; };
        const bool box_says_all =
            entry_.has("offset_m") && entry_.has("size_m") &&
            std::max(std::abs(offset_m.x), std::abs(offset_m.z)) < square_m / 2 - 1e-3 &&
            std::ranges::all_of(std::array{offset_m.x, offset_m.z, size_m.x, size_m.z}, is_whole_mm) &&
            std::ranges::all_of(std::array{top_left_px.x, top_left_px.z + size_px.z, size_px.x, size_px.z}, is_kept);
        Json exact = Json::object();
        for (const char* key : {"offset_m", "size_m"}) {
            if (entry_.has(key)) exact.set(key, entry_[key]);
            fields_.erase(key);
        }
        add_property(tree, height_property, size.at(1));
        if (!box_says_all || !is_whole_mm(size.at(1).number())) add_property(tree, exact_property, exact);
        return tree;
    }

    [[nodiscard]] Json duct_piece(std::span<const Square> run, bool is_end) const {
        if (run.size() == 1) return tile(gid_of(is_end ? OwnTile::Vent : OwnTile::Shaft), corner_px(run.front()));
        Json tree = box(corner_px(run.front()) + Vec2{own_tile_px, own_tile_px} / 2, {});
        Json& points = tree.set("polyline", Json::list());
        for (std::size_t step = 0; step < run.size(); ++step) {
            const bool runs_on = step > 0 && step + 1 < run.size() &&
                                 side_towards(run[step - 1], run[step]) == side_towards(run[step], run[step + 1]);
            const Vec2 point = corner_px(run[step]) - corner_px(run.front());
            if (!runs_on) points.push(Json::object({{"x", point.x}, {"y", point.z}}));
        }
        return tree;
    }

    std::vector<DrawnObject> duct() {
        std::vector<Square> path;
        for (const Json& step : entry_["path"].items()) path.push_back(square_in(step));
        if (std::ranges::adjacent_find(path, std::not_fn(is_one_step)) == path.end()) {
            fields_.erase("path");
        } else {
            path.resize(1);
        }
        std::vector<DrawnObject> pieces;
        for (auto first = path.begin(); first != path.end();) {
            const auto last = std::find_if(first, path.end(), [&](Square at) { return at.floor != first->floor; });
            pieces.push_back({first->floor, duct_piece({first, last}, first == path.begin() || last == path.end())});
            first = last;
        }
        add_fields(pieces.front().tree, fields_);
        return pieces;
    }

    const Json& entry_;
    const ObjectClass& kind_;
    const Json& dungeon_;
    Json fields_;  // those that neither the name nor the drawing gives
    std::string name_;
    std::vector<std::string_view> taken_;
};

}  // namespace

std::vector<DrawnObject> objects_for(const Json& entry, const ObjectClass& kind, const Json& dungeon) {
    return EntryDrawer(entry, kind, dungeon).draw();
}

}  // namespace deadfall::tiled
