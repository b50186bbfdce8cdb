#include "libgen/io/json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "libgen/core/text.hpp"

namespace deadfall {
namespace {

const Json& null_value() {
    static const Json null;
    return null;
}

std::int64_t saturated(double value) {
    constexpr double beyond = 0x1p63;
    if (std::isnan(value)) return 0;
    if (value >= beyond) return std::numeric_limits<std::int64_t>::max();
    return value <= -beyond ? std::numeric_limits<std::int64_t>::min() : static_cast<std::int64_t>(value);
}

}  // namespace

Json::Json() = default;
Json::Json(bool value) : kind_(Kind::Boolean), integer_(value ? 1 : 0) {}
Json::Json(double value) : kind_(Kind::Number), number_(value), integer_(saturated(value)) {}
Json::Json(std::int64_t value, Whole /*tag*/)
    : kind_(Kind::Number), number_(static_cast<double>(value)), integer_(value) {}
Json::Json(std::string value) : kind_(Kind::Text), text_(std::move(value)) {}
Json::Json(std::string_view value) : kind_(Kind::Text), text_(value) {}
Json::Json(const char* value) : kind_(Kind::Text), text_(value) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
// Through a copy, since `other` may be a part of this value.
Json& Json::operator=(const Json& other) { return *this = Json(other); }
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::list(std::initializer_list<Json> items) {
    Json made;
    made.kind_ = Kind::List;
    made.items_ = items;
    return made;
}

Json Json::object_of(std::vector<JsonMember> members) {
    Json made = object();
    made.members_ = std::move(members);
    return made;
}

Json Json::object(std::initializer_list<JsonMember> members) {
    Json made;
    made.kind_ = Kind::Object;
    made.members_ = members;
    return made;
}

Json Json::spelt(double value, std::string spelling) {
    Json made(value);
    // A double cannot hold every 64-bit whole number.
    if (std::abs(value) >= 0x1p53) made.integer_ = parse_integer(spelling).value_or(made.integer_);
    made.text_ = std::move(spelling);
    return made;
}

bool Json::is_integer() const { return is_number() && std::isfinite(number_) && number_ == std::floor(number_); }

int Json::small_integer() const {
    return static_cast<int>(
        std::clamp<std::int64_t>(integer(), std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
}

const std::string& Json::text() const { return is_text() ? text_ : null_value().text_; }

std::string_view Json::spelling() const { return is_number() ? std::string_view(text_) : std::string_view(); }

std::span<const JsonMember> Json::members() const { return members_; }

std::size_t Json::size() const { return items_.size() + members_.size(); }

const Json* Json::find(std::string_view key) const {
    for (const JsonMember& member : members_) {
        if (member.key == key) return &member.value;
    }
    return nullptr;
}

Json* Json::find(std::string_view key) { return const_cast<Json*>(std::as_const(*this).find(key)); }

const Json& Json::operator[](std::string_view key) const {
    const Json* found = find(key);
    return found != nullptr ? *found : null_value();
}

const Json& Json::at(std::size_t index) const { return index < items_.size() ? items_[index] : null_value(); }

Json& Json::push(Json item) {
    if (is_null()) kind_ = Kind::List;
    return items_.emplace_back(std::move(item));
}

Json& Json::set(std::string_view key, Json value) {
    if (Json* found = find(key)) return *found = std::move(value);
    return append({std::string(key), std::move(value)});
}

Json& Json::append(JsonMember member) {
    if (is_null()) kind_ = Kind::Object;
    return members_.emplace_back(std::move(member)).value;
}

void Json::erase(std::string_view key) {
    const auto found =
        std::find_if(members_.begin(), members_.end(), [&](const JsonMember& member) { return member.key == key; });
    if (found != members_.end()) members_.erase(found);
}

bool Json::operator==(const Json& other) const {
    if (kind_ != other.kind_ || number_ != other.number_ || integer_ != other.integer_) return false;
    if (text() != other.text() || size() != other.size() || items_ != other.items_) return false;
    for (std::size_t index = 0; index < members_.size(); ++index) {
        const JsonMember& member = members_[index];
        const JsonMember& opposite = other.members_[index];
        const Json* match = opposite.key == member.key ? &opposite.value : other.find(member.key);
        if (match == nullptr || *match != member.value) return false;
    }
    return true;
}

Json json_point(Vec2 point, int places) { return Json::list({rounded(point.x, places), rounded(point.z, places)}); }

Json json_point(Vec3 point, int places) {
    return Json::list({rounded(point.x, places), rounded(point.y, places), rounded(point.z, places)});
}

}  // namespace deadfall
