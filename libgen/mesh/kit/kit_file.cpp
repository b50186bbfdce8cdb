// The file that says which of a folder's models is what.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libgen/core/steps.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/files.hpp"
#include "libgen/io/rule_ids.hpp"
#include "libgen/io/shape.hpp"
#include "libgen/mesh/kit/model_files.hpp"
#include "libgen/mesh/kit/sources.hpp"

namespace deadfall {
namespace {

Shape front_shape() { return shape::choice({facing_names.begin(), facing_names.end()}, true); }

const Shape& kit_entry_shape() {
    static const Shape table = shape::object({
        shape::required("file", shape::text(), "A .glb, .gltf or .obj file, as seen from the kit's folder."),
        {"front", front_shape(), "The way that this model looks in its own file, if not as the rest of the kit does."},
        {"weight", shape::integer(1, 1000), "How often it is drawn, against the others in its list.", 1},
        {"stretch", shape::boolean(), "Whether furniture or a building fills its box, and loses its proportions.",
         false},
    });
    return table;
}

std::optional<Vec2> front_in(const Json& object) {
    const auto* const name = std::ranges::find(facing_names, object["front"].text());
    if (name == facing_names.end()) return std::nullopt;
    return offset_of(four_steps[static_cast<std::size_t>(name - facing_names.begin())]);
}

void add_fault(Diagnostics& out, std::string pointer, std::string cause, std::string help) {
    out.push_back({.rule = rule_id::invalid_value,
                   .pointer = std::move(pointer),
                   .message = std::move(cause),
                   .help = std::move(help)});
}

class KitFile {
public:
    KitFile(const Json& file, const std::string& folder) : file_(file), root_(folder), models_(folder) {}

    Kit read(Diagnostics& out) {
        Kit kit;
        std::set<std::string> roles;
        for (const JsonMember& member : file_["pieces"].members()) {
            const std::string pointer = child_pointer("/pieces", member.key);
            const std::string role = lower_case(member.key);
            if (!roles.insert(role).second)
                add_fault(out, pointer, ticked(role) + " is given twice", "letter case does not count here");
            const auto add = [&](const Json& entry, const std::string& at) {
                if (models_.is_past_limit()) return;
                try {
                    KitPiece piece = piece_of(entry, role);
                    kit.pieces[role].push_back(std::move(piece));
                } catch (const Error& error) {
                    add_fault(out, at, error.what(), error.help());
                }
            };
            if (!member.value.is_list()) add(member.value, pointer);
            for (std::size_t index = 0; index < member.value.items().size(); ++index) {
                add(member.value.at(index), child_pointer(pointer, index));
            }
        }
        if (roles.empty())
            add_fault(out, "/pieces", "the kit has no pieces", "give --kit the folder to see a starter file");
        kit.notes = models_.folder.notes();
        return kit;
    }

private:
    // The model of the folder that was probably meant.
    std::string help_for_missing(const std::string& name) {
        std::vector<std::string> names;
        for (const std::string& path : models_.folder.files()) {
            if (is_model_file(path)) names.push_back(path_from(root_ + "/kit", path));
        }
        const auto alike = std::ranges::find(names, model_name_of(name), model_name_of);
        const std::vector<std::string_view> known(names.begin(), names.end());
        const std::optional<std::string_view> meant = alike != names.end() ? *alike : closest(name, known);
        return meant ? fmt::format("did you mean {}?", ticked(*meant)) : "a piece's file leads from the kit's `folder`";
    }

    KitPiece piece_of(const Json& entry, const std::string& role) {
        const Fields fields(entry, kit_entry_shape());
        std::string name = entry.is_text() ? entry.text() : fields.text("file");
        std::ranges::replace(name, '\\', '/');
        const std::string path = beside(root_ + "/kit", name);
        if (!models_.folder.holds(path)) {
            throw Error(ticked(name) + " lies outside the kit's folder",
                        "a kit reads no file outside its folder: set `folder` to one that holds all of it");
        }
        if (!is_file(path)) throw Error(fmt::format("there is no file {}", ticked(path)), help_for_missing(name));
        if (!is_model_file(path)) throw Error(ticked(name) + " is not a model", "name a .glb, .gltf or .obj file");
        const std::optional<Vec2> own_front = front_in(entry);
        // A kit's `front` of +z says no more than the default does.
        std::optional<Vec2> kit_front = front_in(file_);
        if (kit_front == Vec2{0, 1}) kit_front.reset();
        return {.model = models_.facing_front(path, role, own_front ? own_front : kit_front),
                .has_given_front = own_front.has_value(),
                .stretches = fields.boolean("stretch"),
                .weight = fields.integer("weight")};
    }

    const Json& file_;
    std::string root_;
    KitModels models_;
};

}  // namespace

const Shape& kit_shape() {
    using namespace shape;
    constexpr double most_choices = 64;
    static const Shape fields = object({
        {"$schema", text(), "The schema, for editors."},
        required("kind", choice({"kit"}, true), "What the file is."),
        required("format", integer(1, kit_format), "The version of the format."),
        {"folder", text(), "The folder of the models, as seen from this file. Nothing outside it is read.", "."},
        {"front", front_shape(), "The way that a model looks in its own file.", "+z"},
        required("pieces",
                 table(either({text(), kit_entry_shape(), list(either({text(), kit_entry_shape()}), 1, most_choices)})),
                 "The model for each role, such as `wall` or a kind of furniture. A list is a choice, drawn by place."),
    });
    return fields;
}

Kit read_kit_document(const Document& document, Diagnostics& out) {
    if (auto refusal = newer_format(document.root, "kit", kit_format)) out.push_back(*refusal);
    if (!has_errors(out)) check_shape(document.root, kit_shape(), Dialect::Settings, out);
    if (has_errors(out)) return {};
    std::string given = Fields(document.root, kit_shape()).text("folder");
    std::ranges::replace(given, '\\', '/');
    const std::string folder = beside(document.path, given.empty() ? "." : given);
    if (is_folder(folder)) return KitFile(document.root, folder).read(out);
    add_fault(out, "/folder", "there is no folder " + ticked(folder), "`folder` leads from the kit file");
    return {};
}

Kit read_kit_file(const std::string& path) {
    if (is_model_file(path)) throw Error(printable(path) + ": this is one model, and not a kit", kit_help);
    const Document document = read_json_file(path);
    throw_if_errors(document);
    Diagnostics faults;
    Kit kit = read_kit_document(document, faults);
    throw_if_errors(document, faults);
    return kit;
}

}  // namespace deadfall
