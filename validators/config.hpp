#pragma once

#include <map>
#include <string>
#include <string_view>

#include "libgen/io/document.hpp"
#include "libgen/io/shape.hpp"
#include "validators/rule.hpp"

namespace deadfall {

[[nodiscard]] const Shape& lint_config_shape();

// A team's .deadfall.json. Its patterns are relative to the folder that holds it.
class LintConfig {
public:
    LintConfig() = default;  // changes nothing
    // Throws Error at the file's first fault.
    explicit LintConfig(const std::string& path);

    [[nodiscard]] bool ignores(const std::string& file) const;
    [[nodiscard]] RulesOff rules_off(const std::string& file) const;
    // Sets the severities that the team wants for this file, and removes what it has turned off.
    void apply(const std::string& file, Diagnostics& diagnostics) const;

private:
    // By rule id: a severity's name, or "off".
    [[nodiscard]] std::map<std::string_view, std::string_view> levels_for(const std::string& file) const;
    [[nodiscard]] bool matches(const Json& patterns, const std::string& file) const;

    std::string path_;
    Json settings_;
};

}  // namespace deadfall
