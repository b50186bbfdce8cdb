// A kit from a folder that comes with no kit file. What each model is has to be guessed from its name and its shape.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "libgen/core/text.hpp"
#include "libgen/io/files.hpp"
#include "libgen/mesh/kit/model_files.hpp"
#include "libgen/mesh/kit/roles.hpp"
#include "libgen/mesh/kit/sources.hpp"

namespace deadfall {
namespace {

struct ModelFile {
    std::string path;
    std::string name;
    std::vector<std::string> words;
};

// One file for each name. A glTF keeps more than an OBJ does, such as a chest's lid, so it comes first.
std::vector<ModelFile> model_files_in(KitFolder& folder) {
    std::map<std::string, std::string> paths;
    const auto rank = [](const std::string& path) {
        return std::pair(extension_of(path), std::ranges::count(path, '/'));  // .glb, .gltf, .obj
    };
    for (const std::string& path : folder.files()) {
        if (!is_model_file(path)) continue;
        std::string& best = paths.try_emplace(model_name_of(path), path).first->second;
        if (rank(path) < rank(best)) best = path;
    }
    std::vector<ModelFile> files;
    files.reserve(paths.size());
    for (const auto& [name, path] : paths) files.push_back({path, name, words_of_file(path)});
    return files;
}

// Takes off a word with which nearly every name starts, such as the maker's initials, unless it names a thing.
void drop_shared_prefix(std::vector<ModelFile>& files) {
    const std::vector<std::string>& middle = files[files.size() / 2].words;
    if (middle.size() < 2) return;
    const std::string prefix = middle.front();
    const auto starts_so = [&](const ModelFile& file) { return !file.words.empty() && file.words.front() == prefix; };
    const auto sharing = static_cast<std::size_t>(std::ranges::count_if(files, starts_so));
    if (sharing < 3 || sharing * 5 < files.size() * 4) return;
    if (std::ranges::any_of(kit_roles(), [&](const KitRole& role) { return has_word(role.words, prefix); })) return;
    for (ModelFile& file : files) {
        if (starts_so(file)) file.words.erase(file.words.begin());
    }
}

struct Candidate {
    const ModelFile* file = nullptr;
    SharedModel model;
    bool is_stand_in = false;
    int strange_words = 0;  // which may make it another thing, as `corner` does a wall
    int worn_words = 0;
    bool is_qualified = false;  // as `torch_mounted` is, and a `torch` that is held in the hand is not

    [[nodiscard]] bool is_sure() const { return !is_stand_in && strange_words == 0; }
};

std::optional<Candidate> by_name(const ModelFile& file, const KitRole& role) {
    Candidate candidate{&file};
    if (file.name == role.name) return candidate;
    const auto has_any = [&](std::string_view list) {
        return std::ranges::any_of(file.words, [&](const std::string& word) { return has_word(list, word); });
    };
    candidate.is_stand_in = !has_any(role.words);
    if (candidate.is_stand_in && !has_any(role.stand_ins)) return std::nullopt;
    candidate.is_qualified = has_any(role.qualifiers);
    for (const std::string& word : file.words) {
        if (has_word(role.words, word) || has_word(role.stand_ins, word) || has_word(role.qualifiers, word)) continue;
        if (has_word(wear_words, word)) {
            ++candidate.worn_words;
        } else if (!has_word(plain_words, word)) {
            ++candidate.strange_words;
        }
    }
    // `floor_tile_rocks` is no stand-in for rubble.
    if (candidate.strange_words > (candidate.is_stand_in ? 0 : 1)) return std::nullopt;
    return candidate;
}

class BareFolder {
public:
    explicit BareFolder(const std::string& root) : root_(root), models_(root), files_(model_files_in(models_.folder)) {
        if (files_.empty()) throw Error(printable(root) + ": the kit has no .obj, .gltf or .glb files", kit_help);
        if (files_.size() > kit_limit_files) {
            throw Error(fmt::format("{}: the kit has {} pieces, past the limit of {}", printable(root), files_.size(),
                                    kit_limit_files),
                        "write a kit file that names only the pieces that you need");
        }
        drop_shared_prefix(files_);
    }

    Kit read() {
        read_models();
        for (const KitRole& role : kit_roles()) guess(role);
        if (!kit_.pieces.contains("ceiling") && kit_.pieces.contains("floor")) {
            const Json& floors = guesses_["floor"];
            kit_.pieces["ceiling"] = {kit_.pieces["floor"].front()};
            guesses_.set("ceiling", Json(floors.is_list() ? floors.at(0)["file"] : floors));
        }
        for (const ModelFile& file : files_) {
            if (names_a_role(file)) continue;
            kit_.pieces[file.name] = {{models_.read(file.path)}};
            kit_.files_of_other_roles[file.name] = from_root(file);
        }
        kit_.starter =
            Json::object({{"kind", "kit"}, {"format", kit_format}, {"folder", printable(root_)}, {"pieces", guesses_}});
        if (!unsure_.empty()) {
            kit_.notes.push_back("not used, since they are only guesses: " + joined(unsure_, ", "));
        }
        kit_.notes.insert(kit_.notes.end(), models_.folder.notes().begin(), models_.folder.notes().end());
        return std::move(kit_);
    }

private:
    static bool names_a_role(const ModelFile& file) {
        return std::ranges::find(kit_roles(), file.name, &KitRole::name) != kit_roles().end();
    }

    [[nodiscard]] std::string from_root(const ModelFile& file) const { return path_from(root_ + "/kit", file.path); }

    // A broken file that the map may never want does not keep the other two hundred from being used.
    void read_models() {
        const std::size_t count = files_.size();
        std::erase_if(files_, [&](const ModelFile& file) {
            try {
                (void)models_.read(file.path);
                return false;
            } catch (const Error& error) {
                if (names_a_role(file) || models_.is_past_limit() || kit_.broken.size() + 1 == count) throw;
                models_.folder.note(fmt::format("left out of the kit: {}", error.what()));
                kit_.broken.emplace(file.name, error);
                return true;
            }
        });
    }

    // The best first.
    std::vector<Candidate> candidates_for(const KitRole& role) {
        std::vector<Candidate> candidates;
        for (const ModelFile& file : files_) {
            std::optional<Candidate> candidate = by_name(file, role);
            if (!candidate) continue;
            candidate->model = models_.facing_front(file.path, role.name, std::nullopt);
            // A file called `door` is the door whatever its shape, unless it has a way through it.
            const bool is_door = role.name == "door" && file.name == "door" && !taken_.contains("door");
            if (role.has_shape == nullptr || is_door || role.has_shape(*candidate->model)) {
                candidates.push_back(*candidate);
            } else if (file.name == role.name && !taken_.contains(file.name)) {
                kit_.notes.push_back(
                    fmt::format("{} is not used: it has not the shape of {}", from_root(file),
                                role.name == "plate" ? "a vent's plate, with a hole in its middle" : "its name"));
            }
        }
        // Between files that are named as well as each other, the larger is the whole piece and not a half or a stub.
        std::ranges::stable_sort(candidates, {}, [&](const Candidate& it) {
            return std::tuple(it.file->name != role.name, it.is_stand_in, it.strange_words, it.worn_words,
                              !it.is_qualified, it.file->words.size(), -length(it.model->size));
        });
        return candidates;
    }

    // The best, and for a wall or a floor the pieces that differ from it only by a number or by wear.
    static std::vector<Candidate> choice_among(std::vector<Candidate> candidates, const KitRole& role) {
        constexpr std::size_t most_variants = 6;
        const Candidate best = candidates.front();
        if (role.name != "wall" && role.name != "floor" && role.name != "tree") return {best};
        const auto plain_name = [](const Candidate& it) {
            std::vector<std::string> words = it.file->words;
            std::erase_if(words, [](const std::string& word) { return has_word(wear_words, word); });
            return words;
        };
        std::erase_if(candidates, [&](const Candidate& other) {
            return plain_name(other) != plain_name(best) ||
                   std::abs(other.model->size.x - best.model->size.x) > best.model->size.x / 20;
        });
        candidates.resize(std::min(candidates.size(), most_variants));
        return candidates;
    }

    void guess(const KitRole& role) {
        const std::vector<Candidate> candidates = candidates_for(role);
        if (candidates.empty()) return;
        const std::vector<Candidate> choice = choice_among(candidates, role);
        const std::string name(role.name);
        // Wear looks like wear only where it is rare.
        constexpr int plain_for_each_worn = 7;
        const auto worn = std::ranges::count_if(choice, [](const Candidate& it) { return it.worn_words > 0; });
        Json entries;
        for (const Candidate& it : choice) {
            const int weight = it.worn_words > 0 ? 1 : std::max(1, plain_for_each_worn * static_cast<int>(worn));
            entries.push(Json::object({{"file", printable(from_root(*it.file))}, {"weight", weight}}));
            if (!choice.front().is_sure()) continue;
            kit_.pieces[name].push_back({.model = it.model, .weight = weight});
            taken_.insert(it.file->name);
        }
        guesses_.set(name, entries.size() > 1 ? entries : entries.at(0)["file"]);
        if (!choice.front().is_sure()) unsure_.push_back(fmt::format("{} for {}", choice.front().file->name, name));
    }

    std::string root_;
    KitModels models_;
    std::vector<ModelFile> files_;
    Kit kit_;
    Json guesses_ = Json::object();
    std::set<std::string> taken_;  // the names of files that have a role
    std::vector<std::string> unsure_;
};

}  // namespace

Kit read_kit_folder(const std::string& path) { return BareFolder(path).read(); }

}  // namespace deadfall
