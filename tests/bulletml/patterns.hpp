#pragma once

// The BulletML files of Debian's rrootage-data and noiz2sa-data, where those packages put them.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "io/xml.hpp"
#include "veer/bulletml.hpp"
#include "veer/scene.hpp"
#include "veer/throwing.hpp"

namespace veer::testing {

inline std::vector<std::string> installed_patterns() {
    std::vector<std::string> paths;
    for (const char* folder : {"/usr/share/games/noiz2sa", "/usr/share/games/rrootage"}) {
        if (!std::filesystem::is_directory(folder)) continue;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.path().extension() == ".xml") paths.push_back(entry.path().string());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

/// What `veer import` prints.
inline std::string imported(const std::string& path, double rank) {
    std::ifstream file(path, std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    return to_json(or_throw(bulletml_scene(or_throw(cli::read_xml(text)), rank)), {.exact_doubles = true});
}

}  // namespace veer::testing
