#include "validators/rule.hpp"

#include <utility>

namespace deadfall {

Diagnostic& report(Diagnostics& out, const Rule& rule, std::string pointer, std::string message, std::string help) {
    return out.emplace_back(Diagnostic{.rule = rule.id,
                                       .severity = rule.severity,
                                       .pointer = std::move(pointer),
                                       .message = std::move(message),
                                       .help = std::move(help)});
}

Diagnostic& Reporter::add(std::string pointer, std::string message, std::string help) const {
    return report(*out_, *rule_, std::move(pointer), std::move(message), std::move(help));
}

}  // namespace deadfall
