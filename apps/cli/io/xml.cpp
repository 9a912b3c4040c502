#include "io/xml.hpp"

#include <algorithm>
#include <cstdint>
#include <pugixml.hpp>
#include <string>
#include <vector>

namespace veer::cli {
namespace {

constexpr std::size_t largest_xml = std::size_t{4} << 20U;
constexpr int deepest_xml = 100;

/// How an encoding that pugixml has reported stores a code unit.
struct CodeUnit {
    std::size_t size = 1;
    bool is_big_endian = false;
};

CodeUnit code_unit_of(pugi::xml_encoding encoding) {
    if (encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be)
        return {2, encoding == pugi::encoding_utf16_be};
    if (encoding == pugi::encoding_utf32_le || encoding == pugi::encoding_utf32_be)
        return {4, encoding == pugi::encoding_utf32_be};
    return {};
}

/// Each half of a surrogate pair counts for half of its four bytes.
std::ptrdiff_t size_in_utf8(std::uint32_t code) {
    if (code < 0x80) return 1;
    if (code < 0x800 || (code >= 0xD800 && code < 0xE000)) return 2;
    return code < 0x10000 ? 3 : 4;
}

/// The line of each of pugixml's offsets, which count the bytes of the text once it is UTF-8.
class XmlLines {
public:
    XmlLines(std::string_view bytes, pugi::xml_encoding encoding) {
        const CodeUnit unit = code_unit_of(encoding);
        std::ptrdiff_t offset = 0;
        for (; bytes.size() >= unit.size; bytes.remove_prefix(unit.size)) {
            std::uint32_t code = 0;
            for (std::size_t index = 0; index < unit.size; ++index) {
                code = code << 8U |
                       static_cast<unsigned char>(bytes[unit.is_big_endian ? index : unit.size - 1 - index]);
            }
            if (code == '\n') ends_.push_back(offset);
            offset += encoding == pugi::encoding_utf8 ? 1 : size_in_utf8(code);
        }
    }

    std::ptrdiff_t at(std::ptrdiff_t offset) const {
        return std::ranges::lower_bound(ends_, offset) - ends_.begin() + 1;
    }

    Error error(ErrorCode code, std::ptrdiff_t offset, std::initializer_list<std::string_view> cause) const {
        return {code, {std::to_string(at(offset))}, cause};
    }

private:
    std::vector<std::ptrdiff_t> ends_;
};

Result<Value> element_of(pugi::xml_node node, const XmlLines& lines, int depth) {
    if (depth > deepest_xml)
        return lines.error(ErrorCode::limit_exceeded, node.offset_debug(),
                           {"the elements are nested too deeply"});
    Value::Members attributes;
    attributes.push_back({"line", lines.at(node.offset_debug())});
    for (const pugi::xml_attribute attribute : node.attributes()) {
        attributes.push_back({attribute.name(), attribute.value()});
    }
    Value::Items parts{node.name(), std::move(attributes)};
    for (const pugi::xml_node child : node.children()) {
        Result<Value> part = child.type() == pugi::node_element ? element_of(child, lines, depth + 1)
                                                                : Result<Value>(child.value());
        if (!part) return part;
        parts.push_back(std::move(*part));
    }
    return parts;
}

}  // namespace

Result<Value> read_xml(std::string_view bytes) {
    if (bytes.size() > largest_xml)
        return Error(ErrorCode::limit_exceeded, "document", "may be at most 4 MiB long");
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size());
    const XmlLines lines(bytes, parsed.encoding);
    if (!parsed)
        return lines.error(ErrorCode::invalid_argument, parsed.offset,
                           {"is not XML: ", parsed.description()});
    if (const pugi::xml_node second = document.document_element().next_sibling())
        return lines.error(ErrorCode::invalid_argument, second.offset_debug(),
                           {"is not XML: it has a second root"});
    return element_of(document.document_element(), lines, 0);
}

}  // namespace veer::cli
