#include <fmt/core.h>

#include <array>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/vents.hpp"
#include "validators/dungeon/survey.hpp"

namespace deadfall::dungeon_lint {
namespace {

constexpr std::string_view sound_ambush = R"({"ducts": [{"id": "flue", "ambush": "meat_sack:2",
            "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})";

// Calls `visit` with each sound duct that has a vent, and the vent's foot.
template <typename Visit>
void for_each_vent(const DungeonSurvey& survey, Visit visit) {
    for (std::size_t index = 0; index < survey.dungeon.ducts.size(); ++index) {
        if (!survey.map.faults().ducts[index].sound()) continue;
        const Duct& duct = survey.dungeon.ducts[index];
        if (const std::optional<Square> foot = vent_of(survey.dungeon, duct)) visit(DuctId(index), duct, *foot);
    }
}

// Calls `visit` with each ambush whose room should not have one, and that fault.
template <typename Visit>
void for_each_misplaced_ambush(const DungeonSurvey& survey, Visit visit) {
    std::optional<AmbushSites> sites;
    for_each_vent(survey, [&](DuctId id, const Duct& duct, Square foot) {
        if (duct.ambush.names.empty()) return;
        if (!sites) sites.emplace(survey.dungeon, survey.rooms);
        const RoomId room = survey.rooms.at(foot);
        if (const std::optional<AmbushSiteFault> fault = sites->fault(room)) {
            visit(pointer_to("ducts", id.index(), "ambush"),
                  fmt::format("the ambush of {} drops into {}", ticked(duct.id),
                              room_text(survey.dungeon, survey.rooms[room])),
                  *fault);
        }
        sites->take(room, id);
    });
}

std::string pointer_to_foot(const Dungeon& dungeon, DuctId id) {
    const Duct& duct = dungeon.ducts[id.index()];
    return child_pointer(pointer_to("ducts", id.index(), "path"),
                         starts_with_vent(dungeon, duct) ? 0 : duct.path.size() - 1);
}

void check_vent_edges(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for_each_vent(survey, [&](DuctId id, const Duct& duct, Square foot) {
        const std::optional<VentFootFault> fault = vent_foot_fault(dungeon, survey.occupancy(), foot, id);
        if (!fault || fault->kind != VentFootFault::Kind::AtEdge) return;
        out.add(pointer_to_foot(dungeon, id),
                fmt::format("the vent of {} is on the edge of its room: {} beside it is {}", ticked(duct.id),
                            square_text(fault->at), tile_text(dungeon.tile(fault->at))),
                "move it to a square with room on all eight sides");
    });
}

constexpr Rule vent_at_edge{
    .id = RuleId("vent-at-edge"),
    .severity = Severity::Warning,
    .summary = "A vent's foot is on the edge of its room.",
    .why = "The rungs crowd the wall or a door, and an ambush has less floor to land on.",
    .bad = R"({"ducts": [{"id": "flue", "path": [[7, 0, 2], [7, 1, 2], [6, 1, 2]]}]})",
    .mended = R"({"ducts": [{"id": "flue", "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
    .setting = two_floors,
    .check = check_vent_edges};

std::string thing_text(const Dungeon& dungeon, Thing thing) {
    switch (thing.kind) {
        case Thing::Kind::Furniture:
            return piece_text(dungeon, FurnitureId(thing.index));
        case Thing::Kind::Pack:
            return pack_text(dungeon.packs[thing.index]);
        case Thing::Kind::Key:
            return "the key " + ticked(dungeon.keys[thing.index].id);
        case Thing::Kind::Lever:
            return "the lever " + ticked(dungeon.levers[thing.index].id);
        case Thing::Kind::Drop:
            return "the drop " + ticked(dungeon.drops[thing.index].id);
        case Thing::Kind::Vent:
            return "the vent of " + ticked(dungeon.ducts[thing.index].id);
        case Thing::Kind::Start:
            return "the start";
        case Thing::Kind::Goal:
            return "the goal";
        case Thing::Kind::Lift:
        case Thing::Kind::Nothing:
            break;
    }
    return "the lift";
}

void check_vent_crowding(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for_each_vent(survey, [&](DuctId id, const Duct& duct, Square foot) {
        const std::optional<VentFootFault> fault = vent_foot_fault(dungeon, survey.occupancy(), foot, id);
        if (!fault || fault->kind != VentFootFault::Kind::Crowded) return;
        if (fault->thing.kind == Thing::Kind::Furniture && survey.is_blamed(FurnitureId(fault->thing.index))) return;
        out.add(pointer_to_foot(dungeon, id),
                fmt::format("{} is {} the vent of {}", thing_text(dungeon, fault->thing),
                            fault->at == foot ? "under" : "beside", ticked(duct.id)),
                fmt::format("keep {} and the eight squares round it clear", square_text(foot)));
    });
}

constexpr Rule vent_crowded{.id = RuleId("vent-crowded"),
                            .severity = Severity::Warning,
                            .summary = "Something stands on a vent's foot, or on one of the eight squares round it.",
                            .why = "The party comes down the rungs there, and the grate and any ambush fall there.",
                            .bad = R"({"furniture": [{"kind": "crate", "at": [9, 0, 1]}],
 "ducts": [{"id": "flue", "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
                            .mended = R"({"furniture": [{"kind": "crate", "at": [10, 0, 1]}],
 "ducts": [{"id": "flue", "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
                            .setting = two_floors,
                            .check = check_vent_crowding};

void check_ambush_vents(const DungeonSurvey& survey, Reporter out) {
    for (std::size_t index = 0; index < survey.dungeon.ducts.size(); ++index) {
        const Duct& duct = survey.dungeon.ducts[index];
        if (duct.ambush.names.empty() || !survey.map.faults().ducts[index].sound()) continue;
        if (vent_of(survey.dungeon, duct)) continue;
        out.add(pointer_to("ducts", index, "ambush"),
                fmt::format("the duct {} has an ambush, but no ceiling vent for it to drop from", ticked(duct.id)),
                "lead one end straight up from a room's square, or remove the ambush");
    }
}

constexpr Rule ambush_without_vent{.id = RuleId("ambush-without-vent"),
                                   .summary = "A duct has an ambush, but no ceiling vent.",
                                   .why = "An ambush waits over a vent's grate. With none, it never springs.",
                                   .bad = R"({"ducts": [{"id": "flue", "ambush": "meat_sack:2",
            "path": [[7, 0, 1], [6, 0, 1], [5, 0, 1], [5, 0, 2]]}]})",
                                   .mended = sound_ambush,
                                   .setting = two_floors,
                                   .check = check_ambush_vents};

void check_lift_rooms(const DungeonSurvey& survey, Reporter out) {
    for_each_misplaced_ambush(survey, [&](std::string pointer, const std::string& drops, const AmbushSiteFault& fault) {
        if (fault.kind != AmbushSiteFault::Kind::LiftRoom) return;
        out.add(std::move(pointer), drops + ", which has the lift",
                "move the vent to another room, or remove its ambush");
    });
}

constexpr Rule ambush_in_lift_room{.id = RuleId("ambush-in-lift-room"),
                                   .severity = Severity::Warning,
                                   .summary = "An ambush drops into the lift's room.",
                                   .why = "That is where the party arrives on a floor, and where it falls back to.",
                                   .bad = R"({"ducts": [{"id": "flue", "ambush": "meat_sack:2",
            "path": [[5, 1, 2], [5, 2, 2], [6, 2, 2], [7, 2, 2], [7, 1, 2], [6, 1, 2]]}]})",
                                   .mended = sound_ambush,
                                   .setting = two_floors,
                                   .check = check_lift_rooms};

void check_shared_rooms(const DungeonSurvey& survey, Reporter out) {
    const Dungeon& dungeon = survey.dungeon;
    for_each_misplaced_ambush(survey, [&](std::string pointer, const std::string& drops, const AmbushSiteFault& fault) {
        if (fault.kind == AmbushSiteFault::Kind::LiftRoom) return;
        const std::string other = fault.kind == AmbushSiteFault::Kind::Pack
                                      ? pack_text(dungeon.packs[fault.pack.index()])
                                      : "the ambush of " + ticked(dungeon.ducts[fault.other.index()].id);
        out.add(std::move(pointer), fmt::format("{}, which already has {}", drops, other),
                "move one of the two to another room");
    });
}

constexpr Rule ambush_beside_pack{.id = RuleId("ambush-beside-pack"),
                                  .severity = Severity::Warning,
                                  .summary = "An ambush drops into a room that has a pack or another ambush.",
                                  .why = "The party meets both at once, in a fight that neither was sized for.",
                                  .bad = R"({"packs": [{"id": "guards", "at": [10, 0, 3], "members": ["bone_picker"]}],
 "ducts": [{"id": "flue", "ambush": "meat_sack:2", "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
                                  .mended =
                                      R"({"packs": [{"id": "guards", "at": [5, 0, 2], "members": ["bone_picker"]}],
 "ducts": [{"id": "flue", "ambush": "meat_sack:2", "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
                                  .setting = two_floors,
                                  .check = check_shared_rooms};

void check_ambush_sizes(const DungeonSurvey& survey, Reporter out) {
    for_each_vent(survey, [&](DuctId id, const Duct& duct, Square /*foot*/) {
        const std::size_t size = duct.ambush.names.size();
        if (size == 0 || (size >= ambush_min_members && size <= ambush_max_members)) return;
        out.add(pointer_to("ducts", id.index(), "ambush"),
                fmt::format("the ambush of {} has {}", ticked(duct.id), counted(size, "member")),
                fmt::format("an ambush usually has {} or {}", ambush_min_members, ambush_max_members));
    });
}

constexpr Rule ambush_size{
    .id = RuleId("ambush-size"),
    .severity = Severity::Note,
    .summary = "An ambush has fewer than 2 members, or more than 3.",
    .why = "One drops every half second, so a long ambush is still falling when the party has left.",
    .bad = R"({"ducts": [{"id": "flue", "ambush": "meat_sack:4",
            "path": [[8, 0, 2], [8, 1, 2], [7, 1, 2], [6, 1, 2]]}]})",
    .mended = sound_ambush,
    .setting = two_floors,
    .check = check_ambush_sizes};

constexpr std::array all_vent_rules{&vent_at_edge,        &vent_crowded,       &ambush_without_vent,
                                    &ambush_in_lift_room, &ambush_beside_pack, &ambush_size};

}  // namespace

Rules vent_rules() { return all_vent_rules; }

}  // namespace deadfall::dungeon_lint
