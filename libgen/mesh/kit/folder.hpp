#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/mesh/material.hpp"

namespace deadfall {

inline constexpr std::size_t kit_limit_file_bytes = std::size_t{128} << 20U;
inline constexpr std::size_t kit_limit_texture_bytes = std::size_t{512} << 20U;  // of all its textures together

// A kit is somebody else's download, and what it reads ends up in a file that is passed on. So every file that it names
// is found through this, which gives none outside the folder, by a path or by a link.
class KitFolder {
public:
    explicit KitFolder(const std::string& root);

    // At any depth, in name order.
    [[nodiscard]] const std::vector<std::string>& files();
    [[nodiscard]] bool holds(const std::string& path) const;
    // The file that `from` calls `name`. Makers leave paths of their own machines in their files, and Windows minds no
    // letter case, so where the path leads to none this takes the kit's nearest file of that name.
    [[nodiscard]] std::optional<std::string> find(const std::string& from, std::string name);

    // Both give null, and leave a note, for an image that is missing or that glTF cannot hold. Equal ones are shared.
    [[nodiscard]] std::shared_ptr<const TextureImage> image_file(const std::string& from, const std::string& name);
    [[nodiscard]] std::shared_ptr<const TextureImage> image(const std::string& from, std::string_view name,
                                                            std::string bytes);

    // Keeps one of each.
    void note(std::string line);
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

private:
    std::string root_;
    std::string canonical_root_;  // ends in a slash
    std::optional<std::vector<std::string>> files_;
    std::multimap<std::string, std::string> by_name_;  // each of files_, under its name in lower case
    std::map<std::string, std::shared_ptr<const TextureImage>> images_by_path_;
    std::map<std::string_view, std::shared_ptr<const TextureImage>> images_by_bytes_;
    std::size_t image_bytes_ = 0;
    std::vector<std::string> notes_;
};

}  // namespace deadfall
