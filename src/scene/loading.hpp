#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "reflect/reader.hpp"
#include "scene/foreign.hpp"
#include "scene/report.hpp"
#include "world/access.hpp"

namespace veer::detail {

/// Reports the reader's problems and forgets them. True if there were none.
bool report_problems(Reader& reader, std::string_view entity, Report& report);

/// A world that is being filled from a scene.
class Loading {
public:
    /// An entity that the file lists. The first copy stands for a scatter.
    struct Listed {
        Entity entity;
        std::uint32_t origin = no_origin;
        std::uint32_t copies = 1;
    };

    Loading(World& filled, Skipped& passed_over, Report& findings)
        : world(filled),
          catalog(*WorldAccess::of(filled).catalog),
          skipped(passed_over),
          report(findings),
          reader(filled.settings().space) {}

    /// Reports the reader's problems, and keeps the ids it met that do not exist yet. True if all was well.
    bool finish_reading(std::string_view entity);

    /// Counts `id` as defined, since the timeline spawns it.
    void expect_later(const std::string& id) { spawned_later_.insert(id); }

    /// Counts `tag` as one that some entity or prefab bears.
    void note_tag(const std::string& tag) { borne_tags_.insert(tag); }

    // Call these last.
    void refuse_undefined_prefabs();
    void warn_of_undefined_ids();
    void note_misspelt_tags();

    World& world;
    const Catalog& catalog;
    Skipped& skipped;
    Report& report;
    Reader reader;
    std::vector<Listed> listed;

private:
    struct Reference {
        std::string entity;
        Mention mention;
    };

    std::string advice_on(const std::string& id) const;

    std::vector<Reference> open_references_;
    std::vector<Reference> prefab_references_;
    std::vector<Reference> tag_references_;
    std::set<std::string> spawned_later_;
    std::set<std::string> borne_tags_;
};

}  // namespace veer::detail
