// The game's order: base ground, `terrain` without its lakes, erosion, lakes, rivers, fords, bridges.
#include "libgen/battlefield/ground/ground_model.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <variant>

#include "libgen/battlefield/ground/flat.hpp"
#include "libgen/battlefield/ground/hill.hpp"
#include "libgen/battlefield/ground/mountain.hpp"
#include "libgen/battlefield/ground/water.hpp"

namespace deadfall {
namespace {

using LandformPlan = std::variant<model::HillPlan, model::MountainPlan, model::FlatPlan>;

void add_centre_lines(const std::vector<model::HillGate>& gates, const model::MapGrid& grid, std::vector<Ramp>& ramps) {
    for (const model::HillGate& gate : gates) {
        if (!gate.ramp) continue;
        ramps.push_back({.foot = grid.to_world(gate.ramp->axes.centre),
                         .top = grid.to_world(gate.ramp->top()),
                         .half_width_m = gate.ramp->half_width * grid.frame.cell_m,
                         .pointer = gate.pointer});
    }
}

std::vector<LandformPlan> plan_landforms(const BattlefieldMap& map, const model::MapGrid& grid,
                                         model::WorkBudget& budget, ModelledGround& modelled) {
    std::vector<LandformPlan> landforms;
    for (const Feature& feature : map.terrain) {
        if (feature.type == FeatureType::Hill) {
            model::HillPlan hill = model::plan_hill(feature, grid, budget, modelled.dead_entrances);
            add_centre_lines(hill.gates, grid, modelled.ground.ramps);
            landforms.emplace_back(std::move(hill));
        } else if (feature.type == FeatureType::Mountain) {
            landforms.emplace_back(model::plan_mountain(feature, map.terrain, grid, budget));
        } else if (feature.type != FeatureType::Lake) {
            landforms.emplace_back(model::plan_flat(feature, grid, budget));
        }
    }
    return landforms;
}

// Mountains that follow each other give the same ground in any order. Laid from the highest down, each finds more of
// its cells already out of its reach.
void put_high_mountains_first(std::vector<LandformPlan>& landforms) {
    const auto is_mountain = [](const LandformPlan& plan) { return std::holds_alternative<model::MountainPlan>(plan); };
    const auto is_higher = [](const LandformPlan& one, const LandformPlan& other) {
        return std::get<model::MountainPlan>(one).height_m > std::get<model::MountainPlan>(other).height_m;
    };
    for (auto first = landforms.begin(); first != landforms.end();) {
        const auto end = std::find_if_not(first, landforms.end(), is_mountain);
        std::stable_sort(first, end, is_higher);
        first = std::find_if(end, landforms.end(), is_mountain);
    }
}

void lay_landform(const LandformPlan& landform, model::GroundLayers& layers) {
    if (const auto* hill = std::get_if<model::HillPlan>(&landform)) {
        model::lay_hill(*hill, layers);
    } else if (const auto* mountain = std::get_if<model::MountainPlan>(&landform)) {
        model::lay_mountain(*mountain, layers);
    } else {
        model::lay_flat(std::get<model::FlatPlan>(landform), layers);
    }
}

// Slope plays no part.
bool is_walkable(model::CellState state) {
    if (state.on_walkway || state.forded) return true;
    if (state.beside_river || state.kind == model::CellKind::Water || state.kind == model::CellKind::Mountain)
        return false;
    return state.kind != model::CellKind::Hill || state.walking_mark;
}

CellFlags flags_of(model::CellState state) {
    const auto flag_if = [](bool holds, CellFlags flag) { return holds ? flag : CellFlags{}; };
    return flag_if(is_walkable(state), cell_flag::walkable) |
           flag_if(state.kind == model::CellKind::Hill, cell_flag::hill) |
           flag_if(state.kind == model::CellKind::Mountain, cell_flag::mountain) |
           flag_if(state.kind == model::CellKind::Water, cell_flag::water) | flag_if(state.ramp, cell_flag::ramp) |
           flag_if(state.under_deck, cell_flag::bridge) | flag_if(state.forded, cell_flag::ford) |
           flag_if(state.fields, cell_flag::fields);
}

LandformPreview preview_hill(const model::MapGrid& grid, const Feature& feature) {
    model::WorkBudget budget;
    const auto body = std::make_shared<const model::HillBody>(model::plan_hill_body(feature, grid, budget));
    std::vector<Vec2> spine = body->outline->spine();
    for (Vec2& point : spine) point = grid.to_world(body->size.axes.placed(point));
    return {.height_m = body->size.height_m,
            .spine = std::move(spine),
            .foot_reach = [=](Vec2 point) { return body->foot_reach(grid.to_cells(point)); },
            .plateau_reach = [=](Vec2 point) { return body->plateau_reach(grid.to_cells(point)); },
            .ramps_from =
                [=](const std::vector<Entrance>& entrances) {
                    model::WorkBudget ramp_budget;
                    std::vector<DeadEntrance> dead;
                    std::vector<Ramp> ramps;
                    add_centre_lines(model::plan_gates(*body, entrances, {}, grid, ramp_budget, dead), grid, ramps);
                    return ramps;
                }};
}

}  // namespace

GroundLimitError::GroundLimitError(const std::string& message, std::string help, std::string pointer)
    : Error(message, std::move(help)), pointer_(std::move(pointer)) {}

ModelledGround model_ground(const BattlefieldMap& map) {
    const model::MapGrid grid(map.frame);
    model::WorkBudget budget;
    ModelledGround modelled;
    std::vector<LandformPlan> landforms = plan_landforms(map, grid, budget, modelled);
    put_high_mountains_first(landforms);
    model::Waters waters{.lakes = model::plan_lakes(map, grid, budget)};
    waters.legs = model::plan_rivers(map, waters.lakes, grid, budget);
    const std::vector<model::FordPlan> fords =
        model::plan_fords(map, waters.legs, grid, budget, modelled.dropped_fords);
    for (const Bridge& bridge : map.bridges)
        modelled.bridges.push_back(model::plan_bridge(bridge, waters, grid, budget));

    model::GroundLayers layers = model::base_ground(grid, map.biome);
    for (const LandformPlan& landform : landforms) lay_landform(landform, layers);
    layers.base_m = {};
    if (grid.campaign) model::erode(layers);
    layers.softness = {};
    model::dig_lakes(waters.lakes, layers);
    model::cut_rivers(waters, layers);
    modelled.ford_cuts = model::cut_fords(fords, waters.legs, layers);
    Ground& ground = modelled.ground;
    for (std::size_t index = 0; index < map.bridges.size(); ++index) {
        BridgeSpan& span = modelled.bridges[index];
        ground.decks.push_back(model::lay_bridge(map.bridges[index], span, waters, grid, layers));
        span.deck_m = ground.decks.back().height_at(lerp(span.start, span.end, 0.5));
    }

    ground.field = std::move(layers.field);
    ground.flags = Grid<CellFlags>(map.frame.width, map.frame.height);
    std::transform(layers.state.values().begin(), layers.state.values().end(), ground.flags.values().begin(), flags_of);
    return modelled;
}

LandformPreview preview_landform(const MapFrame& frame, const Feature& feature) {
    const model::MapGrid grid(frame);
    if (feature.type == FeatureType::Hill) return preview_hill(grid, feature);
    model::WorkBudget budget;
    const model::MountainPlan mountain = model::plan_mountain(feature, {}, grid, budget);
    return {.height_m = mountain.height_m, .foot_reach = [=](Vec2 point) {
                return mountain.outline.reach(mountain.axes.local(grid.to_cells(point)));
            }};
}

double height_scale(const MapFrame& frame, FeatureType type) {
    if (!model::MapGrid(frame).campaign) return 1;
    return type == FeatureType::Hill ? model::campaign_hill_height_scale : model::campaign_mountain_height_scale;
}

}  // namespace deadfall
