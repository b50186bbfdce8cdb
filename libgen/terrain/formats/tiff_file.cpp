#include "libgen/terrain/formats/tiff_file.hpp"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"

namespace deadfall {

TiffFile::TiffFile(std::string_view bytes) : bytes_(bytes) {
    TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, static_cast<tmsize_t>(limits::heightmap_bytes));
    TIFFOpenOptionsSetErrorHandlerExtR(options, complain, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options, [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    tiff_ = TIFFClientOpenExt(
        "", "r", this, read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; }, seek,
        [](thandle_t) { return 0; }, [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->size(); },
        nullptr, nullptr, options);
    TIFFOpenOptionsFree(options);
    if (tiff_ == nullptr) fail();
    if (furthest_wanted_ > size()) {
        // libtiff passes over a tag that it cannot reach, which could lose the cell size without a word.
        TIFFClose(tiff_);
        fail();
    }
}

TiffFile::~TiffFile() { TIFFClose(tiff_); }

bool TiffFile::next_image() {
    if (TIFFLastDirectory(tiff_) != 0) return false;
    if (TIFFReadDirectory(tiff_) == 0 || furthest_wanted_ > size()) fail();
    return true;
}

void TiffFile::fail() const {
    if (furthest_wanted_ > size()) {
        throw Error(
            fmt::format("the TIFF is truncated: expected at least {} bytes, found {}", furthest_wanted_, size()),
            "copy or export the file again");
    }
    throw Error("the TIFF cannot be read: " + printable(complaint_), "copy or export the file again");
}

TiffFile::List TiffFile::find_list(std::uint32_t number, TIFFDataType type) const {
    const TIFFField* field = TIFFFindField(tiff_, number, TIFF_ANY);
    if (field == nullptr || TIFFFieldDataType(field) != type) return {};
    // How a tag is fetched depends on whether this version of libtiff knows it.
    void* values = nullptr;
    if (TIFFFieldPassCount(field) == 0) {
        if (type != TIFF_ASCII || TIFFGetField(tiff_, number, &values) == 0) return {};
        return {values, std::strlen(static_cast<const char*>(values))};
    }
    std::uint32_t long_count = 0;
    std::uint16_t short_count = 0;
    const int found = TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? TIFFGetField(tiff_, number, &long_count, &values)
                                                                  : TIFFGetField(tiff_, number, &short_count, &values);
    return found == 0 || values == nullptr ? List{} : List{values, long_count + short_count};
}

std::string_view TiffFile::text_tag(std::uint32_t number) const {
    const auto letters = list_tag<char>(number, TIFF_ASCII);
    const std::string_view text(letters.data(), letters.size());
    return text.substr(0, text.find('\0'));
}

tmsize_t TiffFile::read(thandle_t self, void* out, tmsize_t count) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    const auto wanted = static_cast<std::size_t>(count);
    file.furthest_wanted_ = std::max(file.furthest_wanted_, file.position_ + wanted);
    if (file.position_ >= file.size()) return 0;
    const std::size_t copied = file.bytes_.copy(static_cast<char*>(out), wanted, file.position_);
    file.position_ += copied;
    return static_cast<tmsize_t>(copied);
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int from) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    if (from == SEEK_SET) file.position_ = 0;
    if (from == SEEK_END) file.position_ = file.size();
    file.position_ += offset;
    return file.position_;
}

int TiffFile::complain(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format, va_list values) {
    std::string& complaint = static_cast<TiffFile*>(self)->complaint_;
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, values);
    if (complaint.empty()) complaint = text.data();
    return 1;
}

}  // namespace deadfall
