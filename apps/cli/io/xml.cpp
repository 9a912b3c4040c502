#include "io/xml.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <string>
#include <vector>

namespace veer::cli {
namespace {

constexpr std::size_t largest_xml = std::size_t{4} << 20U;
constexpr int deepest_xml = 100;

/// The line of each place in the text that pugixml has made UTF-8. Of other encodings, 0.
class XmlLines {
public:
    XmlLines(std::string_view bytes, pugi::xml_encoding encoding)
        : is_known_(encoding == pugi::encoding_utf8) {
        for (std::size_t at = bytes.find('\n'); at != std::string_view::npos; at = bytes.find('\n', at + 1)) {
            ends_.push_back(static_cast<std::ptrdiff_t>(at));
        }
    }

    std::ptrdiff_t at(std::ptrdiff_t offset) const {
        return is_known_ ? std::ranges::lower_bound(ends_, offset) - ends_.begin() + 1 : 0;
    }

    Error error(ErrorCode code, std::ptrdiff_t offset, std::initializer_list<std::string_view> cause) const {
        return {code, {is_known_ ? std::to_string(at(offset)) : "document"}, cause};
    }

private:
    bool is_known_;
    std::vector<std::ptrdiff_t> ends_;
};

Result<Value> element_of(pugi::xml_node node, const XmlLines& lines, int depth) {
    if (depth > deepest_xml)
        return lines.error(ErrorCode::limit_exceeded, node.offset_debug(),
                           {"the elements are nested too deeply"});
    Value::Members attributes;
    if (const std::ptrdiff_t line = lines.at(node.offset_debug())) attributes.push_back({"line", line});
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
