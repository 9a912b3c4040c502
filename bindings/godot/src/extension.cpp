// The entry point: registers the classes, methods and constants of the tables with Godot.
#include <deque>

#include "objects.hpp"

namespace veer::godot {
namespace {

constexpr std::uint32_t usage_default = 6;
constexpr std::uint32_t usage_class_is_enum = 1U << 16U;
constexpr std::uint32_t usage_nil_is_variant = 1U << 17U;

GDExtensionInterfaceGetProcAddress find_function = nullptr;

void call_with_variants(void* method_data, GDExtensionClassInstancePtr instance,
                        const GDExtensionConstVariantPtr* given, GDExtensionInt given_count,
                        GDExtensionVariantPtr result, GDExtensionCallError* error) {
    const Method& method = *static_cast<const Method*>(method_data);
    const auto count = static_cast<std::size_t>(given_count);
    if (count < method.required || count > method.parameters.size()) {
        const bool too_few = count < method.required;
        error->error =
            too_few ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
        error->expected = static_cast<std::int32_t>(too_few ? method.required : method.parameters.size());
        return;
    }
    std::vector<Variant> arguments;
    arguments.reserve(method.parameters.size());
    for (std::size_t i = 0; i < method.parameters.size(); ++i) {
        arguments.push_back(i < count ? *static_cast<const Variant*>(given[i])
                                      : Variant::make(method.parameters[i].type));
    }
    error->error = GDEXTENSION_CALL_OK;
    *static_cast<Variant*>(result) = invoke(method, static_cast<Instance*>(instance), arguments);
}

/// How typed GDScript calls: with values in their own layouts, and a result that is already constructed.
void call_with_pointers(void* method_data, GDExtensionClassInstancePtr instance,
                        const GDExtensionConstTypePtr* given, GDExtensionTypePtr result) {
    const Method& method = *static_cast<const Method*>(method_data);
    std::vector<Variant> arguments(method.parameters.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const VariantType type = method.parameters[i].type;
        if (given[i] == nullptr) continue;
        arguments[i] =
            type == VEER_GODOT(NIL) ? *static_cast<const Variant*>(given[i]) : Variant::of(type, given[i]);
    }
    Variant returned = invoke(method, static_cast<Instance*>(instance), arguments);
    const VariantType type = method.result.type;
    if (result == nullptr) return;
    if (type == VEER_GODOT(NIL)) {
        *static_cast<Variant*>(result) = std::move(returned);
    } else if (type == VEER_GODOT(OBJECT)) {
        api.ref_set_object(result, returned.to_object());
    } else {
        if (const GDExtensionPtrDestructor destroy = api.variant_get_ptr_destructor(type)) destroy(result);
        api.get_variant_to_type_constructor(type)(result, &returned);
    }
}

void register_method(const Method& method) {
    std::deque<Variant> kept;
    const auto describe = [&](const Parameter& parameter) {
        std::uint32_t usage = usage_default;
        if (parameter.type == VEER_GODOT(NIL)) usage |= usage_nil_is_variant;
        if (parameter.type == VEER_GODOT(INT) && *parameter.class_name != '\0') usage |= usage_class_is_enum;
        return GDExtensionPropertyInfo{parameter.type,
                                       kept.emplace_back(Variant::name(parameter.name)).inside(),
                                       kept.emplace_back(Variant::name(parameter.class_name)).inside(),
                                       0,
                                       kept.emplace_back(Variant::text("")).inside(),
                                       usage};
    };
    std::vector<GDExtensionPropertyInfo> parameters;
    std::vector<GDExtensionVariantPtr> defaults;
    for (const Parameter& parameter : method.parameters) {
        if (parameters.size() >= method.required)
            defaults.push_back(&kept.emplace_back(Variant::make(parameter.type)));
        parameters.push_back(describe(parameter));
    }
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(parameters.size() + 1);
    GDExtensionPropertyInfo result = describe(method.result);
    const GDExtensionClassMethodInfo info{
        .name = kept.emplace_back(Variant::name(method.name)).inside(),
        .method_userdata = const_cast<Method*>(&method),
        .call_func = call_with_variants,
        .ptrcall_func = call_with_pointers,
        .method_flags = method.is_static ? GDEXTENSION_METHOD_FLAG_STATIC : GDEXTENSION_METHOD_FLAG_NORMAL,
        .has_return_value = 1,
        .return_value_info = &result,
        .argument_count = static_cast<std::uint32_t>(parameters.size()),
        .arguments_info = parameters.data(),
        .arguments_metadata = metadata.data(),
        .default_argument_count = static_cast<std::uint32_t>(defaults.size()),
        .default_arguments = defaults.data()};
    api.classdb_register_extension_class_method(api.library, Variant::name(method.class_name).inside(),
                                                &info);
}

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        // Only an editor has this function.
        const auto load_help =
            reinterpret_cast<void (*)(const char*)>(find_function("editor_help_load_xml_from_utf8_chars"));
        for (const char* page : help_pages)
            load_help(page);
    }
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    const GDExtensionClassCreationInfo4 info{
        .is_abstract = 1, .is_exposed = 1, .free_instance_func = free_instance};
    for (const Class& one : classes) {
        api.classdb_register_extension_class4(api.library, Variant::name(one.name).inside(),
                                              Variant::name(one.parent).inside(), &info);
    }
    for (const Method& method : methods)
        register_method(method);
    for (const Type* enumeration : enumerations) {
        for (const Constant& constant : enumeration->constants) {
            api.classdb_register_extension_class_integer_constant(
                api.library, Variant::name("Veer").inside(), Variant::name(enumeration->name).inside(),
                Variant::name(constant.name).inside(), constant.value, 0);
        }
    }
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    for (std::size_t i = classes.size(); i-- > 0;) {
        api.classdb_unregister_extension_class(api.library, Variant::name(classes[i].name).inside());
    }
}

}  // namespace
}  // namespace veer::godot

#ifdef _WIN32
#define VEER_GODOT_ENTRY __declspec(dllexport)
#else
#define VEER_GODOT_ENTRY __attribute__((visibility("default")))
#endif

extern "C" VEER_GODOT_ENTRY GDExtensionBool veer_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                            GDExtensionClassLibraryPtr library,
                                                            GDExtensionInitialization* initialization) {
    using namespace veer::godot;
    if (!load_interface(find, library)) return 0;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
    find_function = find;
    return 1;
}
