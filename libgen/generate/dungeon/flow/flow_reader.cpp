#include "libgen/generate/dungeon/flow/flow_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "libgen/core/error.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/generate/dungeon/flow/flow_floors.hpp"
#include "libgen/generate/dungeon/flow/flow_proof.hpp"

namespace deadfall {
namespace {

constexpr int most_things_in_a_room = 16;
// In the order of LinkBy, and of DoorKind.
constexpr std::array<std::string_view, 3> link_by_words{"corridor", "drop", "duct"};
constexpr std::array<std::string_view, 3> link_door_words{"one_way", "shortcut", "secret"};

std::vector<std::string> texts_of(const Json& list) {
    std::vector<std::string> texts;
    for (const Json& item : list.items()) texts.push_back(item.text());
    return texts;
}

class FlowReader {
public:
    FlowReader(FlowUse use, std::string place) : use_(use), place_(std::move(place)) {}

    Flow read(const Json& given) {
        for (const Json& room : given["rooms"].items()) read_room(room);
        if (!flow_.start.valid()) refuse("no room is the start", R"(give one room `"start": true`)");
        if (!flow_.goal.valid() && use_ == FlowUse::Whole)
            refuse("no room is the goal", R"(give one room `"goal": true`)");
        if (flow_.goal == flow_.start && use_ == FlowUse::Pattern) {
            refuse("its start is also its goal", "leave `goal` out of a pattern that the way does not lead through");
        }
        if (use_ == FlowUse::Pattern && !(flow_[flow_.start].keys.empty() && flow_[flow_.start].levers.empty())) {
            refuse("its start holds a key or a lever, but that room is not the pattern's own",
                   "move it to another room");
        }
        for (const Json& link : given["links"].items()) read_link(link);
        flow_.used_up = texts_of(given["used_up"]);
        for (const std::string& key : flow_.used_up) find(key, keys_, "`used_up`", "a key in any room");
        const std::vector<std::vector<FlowRoomId>> neighbours = flow_.neighbours();
        for (std::size_t index = 0; index < neighbours.size(); ++index) {
            if (std::ssize(neighbours[index]) <= most_links_of_a_room) continue;
            refuse(fmt::format("the room {} has {} links, and the limit is {}", ticked(ids_[index]),
                               neighbours[index].size(), most_links_of_a_room),
                   "split it in two");
        }
        return std::move(flow_);
    }

private:
    [[noreturn]] void refuse(std::string_view message, std::string help) const {
        throw Error(fmt::format("{}: {}", place_, message), std::move(help));
    }

    std::size_t find(const std::string& name, const std::vector<std::string_view>& known, std::string_view user,
                     std::string_view what) const {
        const auto found = std::ranges::find(known, name);
        if (found != known.end()) return static_cast<std::size_t>(found - known.begin());
        const auto guess = closest(name, known);
        refuse(fmt::format("{} names {}, which is not {}", user, ticked(name), what),
               guess ? fmt::format("did you mean {}?", ticked(*guess)) : "add it to `rooms`, or take the name out");
    }

    void read_room(const Json& given) {
        const std::string& id = given["id"].text();
        if (trimmed(id).empty()) refuse(fmt::format("room {} has an empty `id`", ids_.size() + 1), "give it a name");
        if (std::ranges::count(ids_, id) != 0) refuse(fmt::format("two rooms are called {}", ticked(id)), "rename one");
        for (const auto& [word, end] : {std::pair("start", &flow_.start), {"goal", &flow_.goal}}) {
            if (!given[word].boolean()) continue;
            if (end->valid()) {
                refuse(fmt::format("both {} and {} are the {}", ticked(ids_[end->index()]), ticked(id), word),
                       "keep one");
            }
            *end = FlowRoomId(ids_.size());
        }
        ids_.emplace_back(id);
        for (const auto& [word, names] : {std::pair("keys", &keys_), {"levers", &levers_}}) {
            for (const Json& name : given[word].items()) {
                if (trimmed(name.text()).empty())
                    refuse(fmt::format("{} has an empty name in `{}`", ticked(id), word), "name it");
                if (names == &levers_ && std::ranges::count(levers_, name.text()) != 0) {
                    refuse(fmt::format("two levers are called {}", ticked(name.text())), "rename one");
                }
                names->emplace_back(name.text());
            }
        }
        const int usual_floor = use_ == FlowUse::Pattern ? 0 : FlowRoom::any_floor;
        flow_.rooms.push_back({.id = id,
                               .role = given["role"].text(),
                               .floor = given.has("floor") ? given["floor"].small_integer() : usual_floor,
                               .keys = texts_of(given["keys"]),
                               .levers = texts_of(given["levers"])});
    }

    void read_link(const Json& given) {
        const std::string name =
            fmt::format("the link from {} to {}", ticked(given["from"].text()), ticked(given["to"].text()));
        FlowLink link{.key = given["key"].text(), .lever = given["lever"].text()};
        link.from = FlowRoomId(find(given["from"].text(), ids_, name, "a room"));
        link.to = FlowRoomId(find(given["to"].text(), ids_, name, "a room"));
        if (link.from == link.to) refuse(name + " leads nowhere", "take it out");
        if (given.has("key") && given.has("lever")) {
            refuse(name + " has both a `key` and a `lever`", "put a room between the two locks");
        }
        if (given.has("key")) find(link.key, keys_, name, "a key in any room");
        if (given.has("lever")) find(link.lever, levers_, name, "a lever in any room");
        if (given.has("by"))
            link.by = static_cast<LinkBy>(std::ranges::find(link_by_words, given["by"].text()) - link_by_words.begin());
        if (given.has("door")) {
            link.door = static_cast<DoorKind>(std::ranges::find(link_door_words, given["door"].text()) -
                                              link_door_words.begin());
        }
        flow_.links.push_back(std::move(link));
    }

    FlowUse use_;
    std::string place_;
    Flow flow_;
    // These look into the JSON.
    std::vector<std::string_view> ids_;
    std::vector<std::string_view> keys_;
    std::vector<std::string_view> levers_;
};

}  // namespace

std::vector<Field> flow_fields(FlowUse use) {
    const bool whole = use == FlowUse::Whole;
    const Shape names = shape::list(shape::text(), 0, most_things_in_a_room);
    std::vector<Field> room{
        shape::required("id", shape::text(), "What links call the room."),
        {"start", shape::boolean(),
         whole ? "Whether the party starts here." : "Whether this is the room that the pattern hangs on."},
        {"goal", shape::boolean(), whole ? "Whether the goal is here." : "Whether the way goes on from here."},
        {"role", shape::text(), "A role from `roles`. The rooms of role `lift` share a lift."},
        {"floor", whole ? shape::integer(0, limits::dungeon_floors - 1) : shape::integer(-1, 1),
         whole ? "Its floor, from 0." : "How many floors above the pattern's start it lies."},
        {"keys", names, "The keys that lie in it."},
        {"levers", names, "The levers that stand in it."},
    };
    if (whole) room.push_back({"sheet", shape::text(), "The sheet that it is drawn on, relative to this recipe."});
    const Shape link = shape::object({
        shape::required("from", shape::text(), "The room that it leaves, where any lock or special door stands."),
        shape::required("to", shape::text(), "The room that it leads to."),
        {"by", shape::choice({link_by_words.begin(), link_by_words.end()}),
         "A corridor (the default, with stairs where floors differ), a drop to the floor below, or a duct."},
        {"key", shape::text(), "The key that opens it."},
        {"lever", shape::text(), "The lever that opens it."},
        {"door", shape::choice({link_door_words.begin(), link_door_words.end()}),
         "A special door, which opens from `from`."},
    });
    return {{"rooms", shape::list(shape::object(std::move(room)), 1, whole ? most_flow_rooms : 16), "The rooms."},
            {"links", shape::list(link, 0, whole ? most_flow_links : 32), "The ways between them."},
            {"used_up", shape::list(shape::text(), 0, most_flow_rooms), "The keys of which each opens only one lock."}};
}

Flow read_flow(const Json& given, FlowUse use, int floors, const std::string& place) {
    Flow flow = FlowReader(use, place).read(given);
    if (use == FlowUse::Whole) {
        settle_floors(flow, floors, place);
    } else {
        check_pattern_floors(flow, place);
    }
    prove_flow(flow, place);
    return flow;
}

}  // namespace deadfall
