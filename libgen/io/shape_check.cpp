// Holds a file against its format's table, and puts each difference into words.
#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/text.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/io/shape.hpp"

namespace deadfall {
namespace {

// Past this many, more findings help nobody, and a hostile file could buy millions.
constexpr std::size_t most_findings = 20'000;
constexpr std::size_t most_choices_listed = 12;
constexpr int figure_places = 6;

std::string figure(double value) { return decimal(value, figure_places); }

std::string wanted_in_words(const Shape& shape) {
    switch (shape.kind) {
        case Shape::Kind::Boolean:
            return "true or false";
        case Shape::Kind::Integer:
            return "a whole number";
        case Shape::Kind::Number:
            return "a number";
        case Shape::Kind::List:
            return "a list";
        case Shape::Kind::Object:
        case Shape::Kind::Table:
            return "an object";
        case Shape::Kind::Either: {
            std::vector<std::string> alternatives;
            for (const Shape& one : shape.inner) alternatives.push_back(wanted_in_words(one));
            return listed(alternatives, "or");
        }
        default:
            return "text";
    }
}

std::string given_in_words(const Json& value) {
    if (value.is_list()) return "a list";
    if (value.is_object()) return "an object";
    if (value.is_text()) return "the text " + ticked(value.text());
    return ticked(json_line(value));
}

std::string range_in_words(const Shape& shape) {
    if (!shape.max) return "at least " + figure(shape.min.value_or(0));
    if (!shape.min) return "at most " + figure(*shape.max);
    if (*shape.min == *shape.max) return figure(*shape.min);
    return fmt::format("from {} to {}", figure(*shape.min), figure(*shape.max));
}

std::string one_of(std::span<const std::string_view> words) {
    std::vector<std::string> quoted;
    for (const std::string_view word : words.first(std::min(words.size(), most_choices_listed))) {
        quoted.push_back(ticked(word));
    }
    if (words.size() > most_choices_listed) quoted.emplace_back("another that `deadfall schema` lists");
    return listed(quoted, "or");
}

// What a value in quotes would be without them, if that is of the right type.
std::optional<Json> unquoted(const Json& value, const Shape& shape) {
    const std::string word = lower_case(trimmed(value.text()));
    Json meant;
    if (word == "true" || word == "false") meant = word == "true";
    if (const auto number = parse_number(word)) meant = *number;
    if (meant.is_null() || !has_type(meant, shape)) return std::nullopt;
    return meant;
}

// Whether `meant` is the only known word that `typed` is like, so that --fix need not guess.
bool is_sole_likeness(std::string_view typed, std::string_view meant, std::vector<std::string_view> known) {
    if (may_be_deliberate(typed, meant)) return false;
    std::erase(known, meant);
    return lower_case(trimmed(typed)) == meant || !closest(typed, known);
}

class ShapeCheck {
public:
    ShapeCheck(Dialect dialect, Diagnostics& out, std::string_view pointer)
        : dialect_(dialect), out_(&out), base_(pointer) {}

    void check(const Json& value, const Shape& shape, const Json* fallback = nullptr) {
        if (faults_ > most_findings) return;
        if (!has_type(value, shape)) {
            wrong_type(value, shape, fallback);
        } else if (shape.kind == Shape::Kind::Either) {
            check(value,
                  *std::find_if(shape.inner.begin(), shape.inner.end(),
                                [&](const Shape& one) { return has_type(value, one); }),
                  fallback);
        } else if (shape.kind == Shape::Kind::Choice) {
            check_choice(value, shape, fallback);
        } else if (shape.kind == Shape::Kind::List) {
            check_list(value, shape);
        } else if (shape.kind == Shape::Kind::Object) {
            check_object(value, shape);
        } else if (shape.kind == Shape::Kind::Table) {
            for (const JsonMember& member : value.members()) check_within({member.key}, member.value, shape.inner[0]);
        } else if (value.is_number()) {
            check_range(value.number(), shape);
        }
    }

    void finish() {
        if (faults_ <= most_findings) return;
        out_->push_back({.rule = rule_id::past_limit,
                         .pointer = std::string(base_),
                         .message = fmt::format("checking stopped at the limit of {} faults", most_findings),
                         .help = "mend these, and check again"});
    }

private:
    // Pointers are only spelt out for findings, since nearly every value is sound.
    struct Step {
        std::string_view key;
        std::optional<std::size_t> index;
    };

    [[nodiscard]] bool for_game() const { return dialect_ == Dialect::Game; }

    [[nodiscard]] std::string pointer() const {
        std::string spelt(base_);
        for (const Step& step : path_) {
            spelt = step.index ? child_pointer(spelt, *step.index) : child_pointer(spelt, step.key);
        }
        return spelt;
    }

    [[nodiscard]] std::string subject() const {
        const auto named = std::find_if(path_.rbegin(), path_.rend(), [](const Step& step) { return !step.index; });
        if (named == path_.rend() && base_.empty()) return path_.empty() ? "the file" : "this item";
        const std::string name = ticked(named != path_.rend() ? named->key : base_.substr(base_.rfind('/') + 1));
        return named == path_.rbegin() ? name : "this item of " + name;
    }

    Diagnostic& fault(RuleId rule_in_game, std::string message, std::string help) {
        ++faults_;
        return out_->emplace_back(Diagnostic{.rule = for_game() ? rule_in_game : rule_id::invalid_value,
                                             .severity = for_game() ? Severity::Warning : Severity::Error,
                                             .pointer = pointer(),
                                             .message = std::move(message),
                                             .help = std::move(help)});
    }

    [[nodiscard]] std::string consequence(const Json* fallback) const {
        if (!for_game()) return {};
        if (fallback == nullptr || fallback->is_null()) return ", so the game ignores it";
        return ", so the game uses " + ticked(fallback->is_text() ? fallback->text() : json_line(*fallback));
    }

    void check_within(Step step, const Json& value, const Shape& shape, const Json* fallback = nullptr) {
        path_.push_back(step);
        check(value, shape, fallback);
        path_.pop_back();
    }

    void wrong_type(const Json& value, const Shape& shape, const Json* fallback) {
        Diagnostic& found = fault(rule_id::wrong_type,
                                  fmt::format("{} must be {}, not {}{}", subject(), wanted_in_words(shape),
                                              given_in_words(value), consequence(fallback)),
                                  "give " + (shape.choices.empty() ? wanted_in_words(shape) : one_of(shape.choices)));
        if (const auto meant = unquoted(value, shape)) {
            found.help = "remove the quotes: " + json_line(*meant);
            found.fix = Fix{found.pointer, Part::Value, json_line(*meant)};
        }
    }

    void check_range(double number, const Shape& shape) {
        const double held = std::min(std::max(number, shape.min.value_or(number)),
                                     shape.max.value_or(std::max(number, shape.min.value_or(number))));
        if (held == number) return;
        fault(rule_id::out_of_range,
              fmt::format("{} must be {}, not {}{}", subject(), range_in_words(shape), json_line(number),
                          for_game() ? ", so the game uses " + figure(held) : ""),
              "the nearest value allowed is " + figure(held));
    }

    void check_choice(const Json& value, const Shape& shape, const Json* fallback) {
        if (match_choice(value.text(), shape)) return;
        Diagnostic& found =
            fault(rule_id::unknown_value,
                  fmt::format("{} cannot be {}{}", subject(), ticked(value.text()), consequence(fallback)),
                  "use " + one_of(shape.choices));
        if (const auto meant = closest(value.text(), shape.choices)) {
            found.help = "did you mean " + ticked(*meant) + "?";
            if (is_sole_likeness(value.text(), *meant, shape.choices)) {
                found.fix = Fix{found.pointer, Part::Value, json_quoted(*meant)};
            }
        }
    }

    void check_list(const Json& list, const Shape& shape) {
        const auto length = static_cast<double>(list.size());
        if (length < shape.min.value_or(0) || length > shape.max.value_or(length)) {
            fault(rule_id::wrong_type,
                  fmt::format("{} has {}, and must have {}", subject(), counted(list.size(), "item"),
                              range_in_words(shape)),
                  length < shape.min.value_or(0) ? "add what is missing" : "remove what is too many");
            return;
        }
        for (std::size_t index = 0; index < list.size(); ++index)
            check_within({{}, index}, list.at(index), shape.inner[0]);
    }

    void check_object(const Json& object, const Shape& shape) {
        std::vector<std::string_view> misspelt;  // the keys that were meant
        for (const JsonMember& member : object.members()) {
            const auto field = std::find_if(shape.fields.begin(), shape.fields.end(),
                                            [&](const Field& known) { return known.key == member.key; });
            if (field != shape.fields.end()) {
                check_within({member.key}, member.value, field->shape, &field->fallback);
            } else if (faults_ <= most_findings && notes_ <= most_findings) {
                unknown_key(member.key, object, shape, misspelt);
            }
        }
        for (const Field& field : shape.fields) {
            if (!field.required || object.has(field.key)) continue;
            if (std::find(misspelt.begin(), misspelt.end(), field.key) != misspelt.end()) continue;
            Diagnostic& found =
                fault(rule_id::missing_key,
                      fmt::format("{} has no `{}`{}", subject(), field.key,
                                  field.fallback.is_null() ? "" : consequence(&field.fallback)),
                      fmt::format("add `{}`, as {}. {}", field.key, wanted_in_words(field.shape), field.description));
            found.rule = rule_id::missing_key;
            found.pointer = child_pointer(found.pointer, field.key);
        }
    }

    void unknown_key(const std::string& key, const Json& object, const Shape& shape,
                     std::vector<std::string_view>& misspelt) {
        std::vector<std::string_view> known;
        std::vector<std::string_view> absent;
        for (const Field& field : shape.fields) {
            known.push_back(field.key);
            const bool taken = std::find(misspelt.begin(), misspelt.end(), field.key) != misspelt.end();
            if (!taken && !object.has(field.key)) absent.push_back(field.key);
        }
        const bool strict = dialect_ == Dialect::Settings;
        Diagnostic found{.rule = rule_id::unknown_key,
                         .severity = strict ? Severity::Error : Severity::Note,
                         .pointer = child_pointer(pointer(), key),
                         .message = "unknown key " + ticked(key),
                         .help = strict ? "use " + one_of(known) : "nothing that we know of reads it",
                         .part = Part::Key};
        if (is_switched_off(key) && !strict) {
            found.help = "its name marks it as switched off, so nothing reads it";
        } else if (const auto meant = closest(key, absent)) {
            misspelt.push_back(*meant);
            const bool refused = strict || (!for_game() && shape.field(*meant).required);
            found.rule = rule_id::misspelt_key;
            found.severity = refused ? Severity::Error : Severity::Warning;
            if (!refused) found.message += for_game() ? ", which the game ignores" : ", which is ignored";
            found.help = "did you mean " + ticked(*meant) + "?";
            if (is_sole_likeness(key, *meant, absent)) found.fix = Fix{found.pointer, Part::Key, json_quoted(*meant)};
        } else if (const auto repeated = closest(key, known)) {
            found.help = "did you mean " + ticked(*repeated) + "? That key is given too";
        }
        ++(found.severity == Severity::Note ? notes_ : faults_);
        out_->push_back(std::move(found));
    }

    Dialect dialect_;
    Diagnostics* out_;
    std::string_view base_;
    std::vector<Step> path_;
    std::size_t faults_ = 0;
    std::size_t notes_ = 0;
};

}  // namespace

void check_shape(const Json& value, const Shape& shape, Dialect dialect, Diagnostics& out, std::string_view pointer) {
    ShapeCheck check(dialect, out, pointer);
    check.check(value, shape);
    check.finish();
}

}  // namespace deadfall
