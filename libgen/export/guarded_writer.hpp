#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/export/seal.hpp"

// The only two ways in which deadfall writes a user's file: as an output, or as an edit that was asked for.
// Each refusal is an Error that names the file and the cause.
namespace deadfall {

enum class Force : bool { No, Yes };

struct OutputFile {
    std::string path;
    Seal seal = Seal::None;  // of the bytes that will be written
};

// Writes a set of outputs, all or none. One replaces an existing file only if nothing is lost by that: the bytes are
// the same, or the file has an intact seal of the same kind and is not read-only. Force waives that, except for inputs.
class GuardedWriter {
public:
    // Makes every refusal that does not depend on the new bytes, so it is cheap enough to try before slow work.
    GuardedWriter(std::span<const OutputFile> outputs, std::span<const std::string> inputs, Force force);
    GuardedWriter(GuardedWriter&& other) noexcept;
    ~GuardedWriter();

    // For one of the outputs. The sink throws at the first byte that would lose something.
    [[nodiscard]] ByteSink open(const std::string& path);
    // Puts every opened file in its place, and returns their paths. Without it, nothing is changed.
    std::vector<std::string> commit();

private:
    class Pending;
    std::vector<std::unique_ptr<Pending>> files_;
};

// Saves an edit of a file that held `before` when it was read, or that did not exist if `before` is empty. It is
// refused if the file holds anything else by now, forced or not, and if the file is read-only, unless forced.
void save_edit(const std::string& path, std::string_view before, std::string_view after, Force force);

}  // namespace deadfall
