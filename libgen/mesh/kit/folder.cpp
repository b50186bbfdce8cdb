#include "libgen/mesh/kit/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/folders.hpp"

namespace deadfall {

KitFolder::KitFolder(const std::string& root) : root_(root), canonical_root_(canonical_path(root)) {
    if (!canonical_root_.ends_with('/')) canonical_root_ += '/';
}

const std::vector<std::string>& KitFolder::files() {
    if (files_) return *files_;
    files_ = files_under(root_).files;
    std::erase_if(*files_, [&](const std::string& path) { return !holds(path); });
    for (const std::string& path : *files_) by_name_.emplace(lower_case(file_name_of(path)), path);
    return *files_;
}

bool KitFolder::holds(const std::string& path) const { return canonical_path(path).starts_with(canonical_root_); }

std::optional<std::string> KitFolder::find(const std::string& from, std::string name) {
    if (name.find('\0') != std::string::npos) return std::nullopt;
    std::ranges::replace(name, '\\', '/');
    const std::string path = beside(from, name);
    if (holds(path) && is_file(path)) return path;
    (void)files();
    const std::string wanted = lower_case(path);
    const auto likeness = [&](const auto& entry) {
        const std::string other = lower_case(entry.second);
        return std::pair(std::ranges::mismatch(other, wanted).in1 - other.begin(),
                         std::ranges::mismatch(entry.second, from).in1 - entry.second.begin());
    };
    const auto [first, last] = by_name_.equal_range(lower_case(file_name_of(name)));
    if (first == last) return std::nullopt;
    return std::ranges::max_element(first, last, {}, likeness)->second;
}

std::shared_ptr<const TextureImage> KitFolder::image_file(const std::string& from, const std::string& name) {
    const std::optional<std::string> path = find(from, name);
    if (!path) {
        note(fmt::format("the texture {} is not in the kit's folder, so it is left out", ticked(name)));
        return nullptr;
    }
    if (!images_by_path_.contains(*path)) {
        images_by_path_[*path] = image(*path, stem_of(*path), read_file(*path, kit_limit_file_bytes, "a texture"));
    }
    return images_by_path_[*path];
}

std::shared_ptr<const TextureImage> KitFolder::image(const std::string& from, std::string_view name,
                                                     std::string bytes) {
    const bool is_jpeg = bytes.starts_with("\xFF\xD8\xFF");
    if (!is_jpeg && !bytes.starts_with("\x89PNG\r\n\x1A\n")) {
        note(fmt::format("{}: the texture is neither a PNG nor a JPEG, so it is left out", from));
        return nullptr;
    }
    if (const auto same = images_by_bytes_.find(bytes); same != images_by_bytes_.end()) return same->second;
    image_bytes_ += bytes.size();
    if (image_bytes_ > kit_limit_texture_bytes) {
        throw Error(fmt::format("{}: this takes the kit past the limit of {} MiB of textures", printable(from),
                                kit_limit_texture_bytes >> 20U),
                    "write a kit file that names only the pieces that you need");
    }
    auto made = std::make_shared<const TextureImage>(TextureImage{std::string(name), std::move(bytes), is_jpeg});
    images_by_bytes_.emplace(made->bytes, made);
    return made;
}

void KitFolder::note(std::string line) {
    constexpr std::size_t most_notes = 20;
    if (notes_.size() < most_notes && std::ranges::find(notes_, line) == notes_.end()) {
        notes_.push_back(std::move(line));
    }
}

}  // namespace deadfall
