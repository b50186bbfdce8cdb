#pragma once

#include <functional>
#include <string>

#include "libgen/load/file_kind.hpp"
#include "tests/support/test.hpp"

namespace deadfall::test {

// Has Tiled open one file and save it as another, in the format that the second name picks.
inline void save_in_tiled(const Scratch& scratch, const std::string& from, const std::string& to) {
    const std::string format = to.ends_with(".tmx") ? "tmx" : "json";
    const Run run = scratch.shell("HOME=$PWD XDG_RUNTIME_DIR=$PWD QT_QPA_PLATFORM=offscreen tiled --export-map " +
                                  format + " " + from + " " + to);
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
}

inline void export_as(const Scratch& scratch, const std::string& from, const std::string& to) {
    const Run run = scratch.deadfall({"export", from, "-o", to, "--force"});
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
}

// The dungeon's JSON form. Fails the test if the reader finds any fault.
inline Json tree_in(const std::string& path) {
    const Document document = open_file(path).document;
    INFO((document.diagnostics.empty() ? "" : document.diagnostics.front().message));
    REQUIRE(document.diagnostics.empty());
    return document.root;
}

// `value`, with `change` applied to it and then to everything within it.
inline Json changed(Json value, const std::function<void(Json&)>& change) {
    change(value);
    if (value.size() == 0) return value;
    Json result;
    for (const Json& item : value.items()) result.push(changed(item, change));
    for (const JsonMember& member : value.members()) result.set(member.key, changed(member.value, change));
    return result;
}

}  // namespace deadfall::test

template <>
struct Catch::StringMaker<deadfall::Json> {
    static std::string convert(const deadfall::Json& value) { return deadfall::json_line(value); }
};
