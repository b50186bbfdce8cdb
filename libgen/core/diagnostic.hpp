#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace deadfall {

enum class Severity : std::uint8_t { Note, Warning, Error };

[[nodiscard]] std::string_view name_of(Severity severity);

// The name of a lint rule: kebab-case, and permanent once released. Only a constant can be one, so no id is ever
// put together at run time.
class RuleId {
public:
    constexpr RuleId() = default;
    consteval explicit RuleId(std::string_view name) : name_(name) {}

    [[nodiscard]] constexpr std::string_view name() const { return name_; }
    friend constexpr auto operator<=>(RuleId, RuleId) = default;

private:
    std::string_view name_;
};

// Bytes `begin` up to `end` of a source file.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

// Which half of `"key": value` a diagnostic is about.
enum class Part : std::uint8_t { Value, Key };

// A mend that has only one sensible reading, so `--fix` may apply it unasked.
struct Fix {
    std::string pointer;
    Part part = Part::Value;
    std::string replacement;  // JSON source text, quotes included
};

struct Diagnostic {
    RuleId rule;
    Severity severity = Severity::Error;
    std::string pointer;  // RFC 6901; one that names nothing resolves to its nearest ancestor
    std::string message;
    std::string help;
    Part part = Part::Value;
    std::optional<Span> span;      // an exact place, where no pointer can name it
    std::optional<int> character;  // one character within a text value, such as a square of a row
    std::optional<Fix> fix;
};

using Diagnostics = std::vector<Diagnostic>;

[[nodiscard]] bool has_errors(const Diagnostics& diagnostics);

[[nodiscard]] std::string child_pointer(std::string_view parent, std::string_view key);
[[nodiscard]] std::string child_pointer(std::string_view parent, std::size_t index);

}  // namespace deadfall
