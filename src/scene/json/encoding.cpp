#include "scene/json/encoding.hpp"

#include "scene/json/library.hpp"
#include "scene/text.hpp"

namespace veer::detail {
namespace {

struct Appender {
    using Ch = char;
    void Put(char byte) const { text.push_back(byte); }  // NOLINT(readability-identifier-naming)

    std::string& text;
};

}  // namespace

std::size_t character_length(std::string_view text) {
    rapid::MemoryStream bytes(text.data(), text.size());
    unsigned code = 0;
    return rapid::UTF8<>::Decode(bytes, &code) ? bytes.Tell() : 0;
}

std::size_t valid_utf8_length(std::string_view text) {
    std::size_t valid = 0;
    while (const std::size_t length = character_length(text.substr(valid))) {
        valid += length;
    }
    return valid;
}

std::optional<std::string_view> decode(std::string_view bytes, std::string& storage, Report& report) {
    if (bytes.size() > max_scene_bytes) {
        report.error({}, concat({"the text is larger than ", std::to_string(max_scene_bytes >> 20U), " MiB"}),
                     "use prefabs and scatter to shorten it");
        return std::nullopt;
    }
    rapid::MemoryStream source(bytes.data(), bytes.size());
    rapid::AutoUTFInputStream<unsigned, rapid::MemoryStream> units(source);
    if (units.GetType() == rapid::kUTF8) {
        if (units.HasBOM()) bytes.remove_prefix(3);
        report.set_text(bytes);
        return bytes;
    }

    Appender utf8{storage};
    bool is_valid = true;
    while (is_valid && units.Peek() != 0) {
        is_valid = rapid::Transcoder<rapid::AutoUTF<unsigned>, rapid::UTF8<>>::Transcode(units, utf8);
    }
    report.set_text(storage);
    const std::size_t unit_size = units.GetType() >= rapid::kUTF32LE ? 4 : 2;
    if (is_valid && source.Tell() == bytes.size() && bytes.size() % unit_size == 0) return storage;
    report.error({static_cast<std::uint32_t>(storage.size())},
                 "this character is not valid UTF-" + std::to_string(8 * unit_size), save_as_utf8);
    return std::nullopt;
}

}  // namespace veer::detail
