#pragma once

#include <cstdint>

#include "libgen/battlefield/ground/cells.hpp"
#include "libgen/battlefield/map.hpp"

namespace deadfall::model {

enum class CellKind : std::uint8_t { Plain, Hill, Mountain, Forest, Water };

// What features leave on a cell besides its height.
struct CellState {
    CellKind kind : 3 = CellKind::Plain;
    bool ramp : 1 = false;
    bool walking_mark : 1 = false;  // a hill can be walked only where it has one
    bool shielded : 1 = false;      // from erosion
    bool fields : 1 = false;
    bool beside_river : 1 = false;  // in or beside the water as it is drawn
    bool forded : 1 = false;
    bool under_deck : 1 = false;
    bool on_walkway : 1 = false;  // the part of a deck that can be walked
};

// The ground while features are laid on it.
struct GroundLayers {
    HeightField field;
    Grid<float> base_m;    // the ground before any feature, which hills and mountains are measured from
    Grid<float> softness;  // how readily erosion moves the cell, from 0 to 1
    Grid<CellState> state;

    // Hills and mountains keep the higher of themselves and what is there, and own the cells that they raise.
    void raise(Cell cell, double rise_m, CellKind kind, double least_softness) {
        const auto height_m = static_cast<float>(base_m[cell] + rise_m);
        if (height_m <= field.heights_m[cell]) return;
        field.heights_m[cell] = height_m;
        state[cell].kind = kind;
        softness[cell] = std::max(softness[cell], static_cast<float>(least_softness));
    }
    void cut_to(Cell cell, double height_m) {
        field.heights_m[cell] = std::min(field.heights_m[cell], static_cast<float>(height_m));
    }
    void lift_to(Cell cell, double height_m) {
        field.heights_m[cell] = std::max(field.heights_m[cell], static_cast<float>(height_m));
    }
};

// Plain ground with the biome's noise, and no feature.
[[nodiscard]] GroundLayers base_ground(const MapGrid& grid, const Biome& biome);

// Cuts channels in the flanks of hills and mountains, and slumps their steepest slopes.
void erode(GroundLayers& layers);

}  // namespace deadfall::model
