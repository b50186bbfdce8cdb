// A dungeon's graph of rooms, for Graphviz.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/room_graph.hpp"
#include "libgen/export/map_export.hpp"

namespace deadfall {
namespace {

// Graphviz reads backslashes and HTML entities within quotes.
std::string dot_escaped(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter;
        if (letter == '&') escaped += "amp;";
    }
    return escaped;
}

std::string dot_lines(const std::vector<std::string>& lines) {
    std::vector<std::string> escaped;
    escaped.reserve(lines.size());
    for (const std::string& line : lines) escaped.push_back(dot_escaped(line));
    return '"' + joined(escaped, "\\n") + '"';
}

// A node is called by its room's id where it has one of its own, and otherwise by its square.
std::vector<std::string> dot_names(const Dungeon& dungeon, const Rooms& rooms, const RoomGraph& graph) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const RoomGraph::Node& node : graph.nodes) {
        const bool has_id = node.room.valid() && rooms[node.room].name.valid();
        std::string name = has_id ? dungeon.rooms[rooms[node.room].name.index()].id : square_text(node.at);
        while (!taken.insert(printable(name)).second) name += '_';
        names.push_back(std::move(name));
    }
    return names;
}

std::string dot_node(const RoomGraph::Node& node, const std::string& name) {
    std::vector<std::string> lines = node.things;
    if (node.room.valid()) lines.insert(lines.begin(), name);
    const auto holds = [&](std::string_view thing) { return std::ranges::count(node.things, thing) != 0; };
    std::string_view look = node.room.valid() ? "" : ", shape=ellipse";
    if (!node.things.empty()) look = ", fillcolor=\"#ffe0a8\"";
    if (holds("start")) look = ", fillcolor=\"#bfe8c4\"";
    if (holds("goal")) look = ", fillcolor=\"#ffd84d\"";
    return fmt::format("    {} [{}];\n", dot_lines({name}),
                       lines.empty() ? "shape=point" : fmt::format("label={}{}", dot_lines(lines), look));
}

std::string dot_edge(const RoomGraph::Edge& edge, const std::vector<std::string>& names) {
    std::vector<std::string> attributes{edge.one_way ? "dir=forward" : "dir=none"};
    if (!edge.marks.empty()) attributes.push_back("label=" + dot_lines(edge.marks));
    if (std::ranges::count(edge.marks, "secret") != 0) {
        attributes.emplace_back("style=dotted");
    } else if (std::ranges::count(edge.marks, "duct") != 0) {
        attributes.emplace_back("style=dashed");
    }
    if (std::ranges::any_of(edge.marks, [](const std::string& mark) { return mark.starts_with("needs "); })) {
        attributes.emplace_back("color=\"#c0392b\", penwidth=2");
    }
    return fmt::format("  {} -> {} [{}];\n", dot_lines({names[edge.from]}), dot_lines({names[edge.to]}),
                       joined(attributes, ", "));
}

}  // namespace

void export_dot(MapExport& job, const std::string& /*path*/, const ByteSink& sink) {
    const Dungeon& dungeon = *job.map.dungeon;
    const Rooms rooms = find_rooms(dungeon);
    const RoomGraph graph = room_graph_of(dungeon, rooms);
    const std::vector<std::string> names = dot_names(dungeon, rooms, graph);
    sink(fmt::format("digraph dungeon {{\n  label={};\n", dot_lines({dungeon.name})));
    sink(
        "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#f3eee0\", fontname=\"sans-serif\"];\n"
        "  edge [fontname=\"sans-serif\", fontsize=11];\n");
    for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
        sink(fmt::format("  subgraph cluster_floor_{0} {{\n    label=\"floor {0}\";\n", floor));
        for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
            if (graph.nodes[node].at.floor == floor) sink(dot_node(graph.nodes[node], names[node]));
        }
        sink("  }\n");
    }
    for (const RoomGraph::Edge& edge : graph.edges) sink(dot_edge(edge, names));
    sink("}\n");
}

}  // namespace deadfall
