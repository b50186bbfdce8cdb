#include "libgen/terrain/formats/pixels.hpp"

#include <fmt/core.h>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/terrain/formats/samples.hpp"

namespace deadfall {
namespace {

std::vector<std::size_t> channel_indices(Channels channels, const PixelLayout& layout) {
    const std::string_view letters = name_of(channels);
    std::vector<std::size_t> indices;
    for (const char letter : letters) {
        if (letter == 'a' ? !layout.alpha : layout.colours < (letter == 'b' ? 3U : 2U)) {
            throw Error(fmt::format("--channels {} asks for {}, which the image does not have", letters,
                                    letter == 'a' ? "alpha" : "colour"),
                        "leave --channels out");
        }
        indices.push_back(letter == 'a' ? layout.colours : std::string_view("rgb").find(letter));
    }
    if (indices.size() > 1 && layout.type != SampleType::U8) {
        throw Error(
            fmt::format("--channels {} joins 8-bit channels, and these are {}", letters, described(layout.type)),
            "name one channel: r, g or b");
    }
    return indices;
}

}  // namespace

PixelReader::PixelReader(Raster& raster, GridSize size, PixelLayout layout, std::optional<Channels> channels)
    : raster_(&raster),
      layout_(layout),
      channels_chosen_(channels.has_value()),
      channels_(channels ? channel_indices(*channels, layout) : std::vector<std::size_t>{0}) {
    raster.samples = Grid<float>(size.width, size.height);
    set_sample_type(raster, layout.type);
    channel_levels_ = static_cast<float>(raster.highest_level + 1);
    for (std::size_t more = 1; more < channels_.size(); ++more) {
        raster.highest_level = (raster.highest_level + 1) * channel_levels_ - 1;
        raster.no_data_multiplier = raster.no_data_multiplier * channel_levels_ + 1;
    }
    raster.band = channels_.front();
    raster.layout += layout.colours == 1 ? " grey" : (layout.colours == 2 ? " in two bands" : " RGB");
    if (layout.alpha) raster.layout += " with alpha";
    if (channels) raster.layout += fmt::format(" (height in {})", name_of(*channels));
}

void PixelReader::take(const char* bytes, Cell first, std::size_t count) {
    const std::span<float> out(&raster_->samples[first], count);
    other_.resize(count);
    unpack_channel(bytes, channels_.front(), out);
    for (std::size_t next = 1; next < channels_.size(); ++next) {
        unpack_channel(bytes, channels_[next], other_);
        for (std::size_t x = 0; x < count; ++x) out[x] = out[x] * channel_levels_ + other_[x];
    }
    if (layout_.colours > 1 && !channels_chosen_) require_grey(bytes, first, out);
    if (layout_.alpha && channels_.front() != layout_.colours) note_transparent(bytes, first, out);
}

void PixelReader::finish() {
    std::vector<float>& samples = raster_->samples.values();
    // Some programs leave an alpha channel that they do not use at zero.
    if (transparent_ == 0 || transparent_ == samples.size()) return;
    std::size_t holes = 0;
    for (std::size_t index = 0; index < blank_.size(); ++index) {
        if (!blank_[index]) continue;
        samples[index] = hole;
        ++holes;
    }
    raster_->warnings.push_back(fmt::format("{}: {} black and read as holes, {} read by their value",
                                            counted(transparent_, "transparent pixel"), holes, transparent_ - holes));
}

void PixelReader::unpack_channel(const char* bytes, std::size_t channel, std::span<float> out) const {
    const std::size_t size = bytes_of(layout_.type);
    unpack_samples(bytes + channel * size, layout_.samples * size, layout_.type, layout_.order, out);
}

void PixelReader::require_grey(const char* bytes, Cell first, std::span<const float> red) {
    for (std::size_t channel = 1; channel < layout_.colours; ++channel) {
        unpack_channel(bytes, channel, other_);
        for (std::size_t x = 0; x < red.size(); ++x) {
            if (red[x] == other_[x] || std::isnan(red[x])) continue;
            throw Error(
                fmt::format("the colour channels differ (column {}, row {} has red {} and {} {}), and the "
                            "file does not say which hold the height",
                            first.x + static_cast<int>(x), first.z, red[x], channel == 1 ? "green" : "blue", other_[x]),
                "give --channels: r, g or b for one channel, rg or gr for 16 bits with the high byte first, "
                "or rgb for 24 bits; Terrain-RGB is --channels rgb --height-range -10000..1667721.5");
        }
    }
}

void PixelReader::note_transparent(const char* bytes, Cell first, std::span<float> samples) {
    unpack_channel(bytes, layout_.colours, other_);
    for (std::size_t x = 0; x < samples.size(); ++x) {
        if (other_[x] != 0) continue;
        if (layout_.alpha_is_mask) {
            samples[x] = hole;
            continue;
        }
        ++transparent_;
        if (samples[x] != 0) continue;
        blank_.resize(raster_->samples.values().size());
        blank_[raster_->samples.index_of(first) + x] = true;
    }
}

}  // namespace deadfall
