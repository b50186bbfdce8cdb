#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#define DEADFALL_API __attribute__((visibility("default")))

// Making, loading, linting and exporting maps. Nothing here prints or exits.
namespace deadfall::api {

// What every call throws when it cannot be carried out. The message names the file, the place and the cause.
class DEADFALL_API Error : public std::runtime_error {
public:
    Error(const std::string& message, std::string help);
    // What to do about it; may be empty.
    [[nodiscard]] const std::string& help() const noexcept { return help_; }

private:
    std::string help_;
};

[[nodiscard]] DEADFALL_API std::string version();

enum class Severity : std::uint8_t { Note, Warning, Error };

// As in the JSON of `deadfall validate`.
struct Finding {
    std::string file;
    int line = 1;
    int column = 1;
    std::string pointer;
    std::string rule;
    Severity severity = Severity::Error;
    std::string message;
    std::string help;
};

// What `deadfall validate --notes` finds in these files and folders. Throws Error for one that cannot be read.
[[nodiscard]] DEADFALL_API std::vector<Finding> lint(const std::vector<std::string>& paths);

struct Recipe {
    std::string source;                 // a built-in name or a file, as for --recipe; empty for the default
    std::vector<std::string> settings;  // each as for --set: "floors=2"
};

struct ObjFiles {
    std::string obj;
    std::string mtl;
};

// A dungeon or a battlefield. It never changes, so copies are cheap and any thread may use one.
class DEADFALL_API Map {
public:
    enum class Kind : std::uint8_t { Dungeon, Battlefield };

    [[nodiscard]] static Map generate(Kind kind, std::uint64_t seed, const Recipe& recipe = {});
    // A dungeon, its sheet, a battlefield map, or a heightmap that gives its own units.
    [[nodiscard]] static Map load(const std::string& path);

    [[nodiscard]] Kind kind() const;
    // The rules of design, notes included. Lines are those of its file, or of json() if it was generated.
    [[nodiscard]] std::vector<Finding> lint() const;

    // The bytes of each export. Paths within json() lead from the working folder.
    [[nodiscard]] std::string json() const;
    [[nodiscard]] std::string png() const;
    [[nodiscard]] std::string glb() const;
    // `mtl_name` is the file name under which `mtl` will stand beside the OBJ.
    [[nodiscard]] ObjFiles obj(const std::string& mtl_name) const;

private:
    friend class DungeonSimulator;
    friend class RockfallSimulator;
    struct Contents;
    explicit Map(std::shared_ptr<const Contents> contents);

    std::shared_ptr<const Contents> contents_;
};

}  // namespace deadfall::api
