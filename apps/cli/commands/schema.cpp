#include "commands/commands.hpp"
#include "io/console.hpp"
#include "veer/scene.hpp"

namespace veer::cli {
namespace {

ExitCode print_schema(const Arguments& /*arguments*/) {
    const Result<Value> schema = scene_schema();
    if (!schema) throw run_failed(schema.error().message());
    print(to_json(*schema, {.indent = 2}) + "\n");
    return ExitCode::success;
}

}  // namespace

Subcommand schema_command() {
    return {"schema", "Print the JSON Schema of scenes, for editors", {}, print_schema};
}

}  // namespace veer::cli
