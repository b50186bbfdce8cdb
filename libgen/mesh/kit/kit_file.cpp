// The file that says which of a folder's models is what.
#include <fmt/core.h>

#include <algorithm>

#include "libgen/core/steps.hpp"
#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/io/document.hpp"
#include "libgen/io/files.hpp"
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

Document sound_kit_document(const std::string& path) {
    if (is_model_file(path)) throw Error(printable(path) + ": this is one model, and not a kit", kit_help);
    Document document = read_json_file(path);
    throw_if_errors(document);
    Diagnostics faults;
    if (auto refusal = newer_format(document.root, "kit", kit_format)) faults.push_back(*refusal);
    if (faults.empty()) check_shape(document.root, kit_shape(), Dialect::Settings, faults);
    throw_if_errors(document, faults);
    return document;
}

class KitFile {
public:
    explicit KitFile(const std::string& path)
        : document_(sound_kit_document(path)), root_(folder_path()), models_(root_) {}

    Kit read() {
        Kit kit;
        for (const JsonMember& member : document_.root["pieces"].members()) {
            const std::string pointer = child_pointer("/pieces", member.key);
            const std::string role = lower_case(member.key);
            std::vector<KitPiece>& choices = kit.pieces[role];
            if (!choices.empty()) fail(pointer, ticked(role) + " is given twice", "letter case does not count here");
            if (!member.value.is_list()) choices.push_back(piece_of(member.value, role, pointer));
            for (std::size_t index = 0; index < member.value.items().size(); ++index) {
                choices.push_back(piece_of(member.value.at(index), role, child_pointer(pointer, index)));
            }
        }
        if (kit.pieces.empty()) fail("/pieces", "the kit has no pieces", "give --kit the folder to see a starter file");
        kit.notes = models_.folder.notes();
        return kit;
    }

private:
    [[noreturn]] void fail(const std::string& pointer, const std::string& cause, const std::string& help) const {
        throw Error(located_message(document_, {.pointer = pointer, .message = cause}), help);
    }

    [[nodiscard]] std::string folder_path() const {
        std::string given = Fields(document_.root, kit_shape()).text("folder");
        std::ranges::replace(given, '\\', '/');
        std::string path = beside(document_.path, given.empty() ? "." : given);
        if (!is_folder(path)) fail("/folder", "there is no folder " + ticked(path), "`folder` leads from the kit file");
        return path;
    }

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

    KitPiece piece_of(const Json& entry, const std::string& role, const std::string& pointer) {
        const Fields fields(entry, kit_entry_shape());
        std::string name = entry.is_text() ? entry.text() : fields.text("file");
        std::ranges::replace(name, '\\', '/');
        const std::string path = beside(root_ + "/kit", name);
        if (!models_.folder.holds(path)) {
            fail(pointer, ticked(name) + " lies outside the kit's folder",
                 "a kit reads no file outside its folder: set `folder` to one that holds all of it");
        }
        if (!is_file(path)) fail(pointer, fmt::format("there is no file {}", ticked(path)), help_for_missing(name));
        if (!is_model_file(path)) fail(pointer, ticked(name) + " is not a model", "name a .glb, .gltf or .obj file");
        const std::optional<Vec2> own_front = front_in(entry);
        // A kit's `front` of +z says no more than the default does.
        std::optional<Vec2> kit_front = front_in(document_.root);
        if (kit_front == Vec2{0, 1}) kit_front.reset();
        return {.model = models_.facing_front(path, role, own_front ? own_front : kit_front),
                .has_given_front = own_front.has_value(),
                .stretches = fields.boolean("stretch"),
                .weight = fields.integer("weight")};
    }

    Document document_;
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

Kit read_kit_file(const std::string& path) { return KitFile(path).read(); }

}  // namespace deadfall
