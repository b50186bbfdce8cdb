#pragma once

#include <span>
#include <vector>

#include "libgen/terrain/formats/raster.hpp"

namespace deadfall {

struct PixelLayout {
    SampleType type = SampleType::U8;
    ByteOrder order = ByteOrder::Big;
    std::size_t colours = 1;  // 1 to 3
    bool alpha = false;       // straight after the colours
    std::size_t samples = 1;  // in each pixel, those two included
    // In a survey a transparent pixel has no data. In a painting it may still hold a height.
    bool alpha_is_mask = false;
};

// Turns an image's pixels into samples. Values are taken as stored: no gamma, and no weighting of colours.
class PixelReader {
public:
    // Makes the raster's grid and describes its samples.
    PixelReader(Raster& raster, GridSize size, PixelLayout layout, std::optional<Channels> channels);

    // Reads `count` pixels into one row, from `first` on.
    void take(const char* bytes, Cell first, std::size_t count);
    // Call after the last row.
    void finish();

private:
    void unpack_channel(const char* bytes, std::size_t channel, std::span<float> out) const;
    void require_grey(const char* bytes, Cell first, std::span<const float> red);
    void note_transparent(const char* bytes, Cell first, std::span<float> samples);

    Raster* raster_;
    PixelLayout layout_;
    bool channels_chosen_;
    std::vector<std::size_t> channels_;  // the most significant first
    float channel_levels_ = 0;
    std::vector<float> other_;
    std::vector<bool> blank_;  // by cell, and empty until there is one: transparent, with no value behind it
    std::size_t transparent_ = 0;
};

}  // namespace deadfall
