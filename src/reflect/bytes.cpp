#include "reflect/bytes.hpp"

#include <bit>

namespace veer::detail {
namespace {

/// What a Value begins with. Files hold these numbers.
enum ValueTag : std::uint8_t { null_tag, false_tag, true_tag, number_tag, text_tag, list_tag, record_tag };

}  // namespace

void ByteWriter::fixed(std::uint64_t word, std::size_t size) {
    for (std::size_t index = 0; index < size; ++index) {
        bytes.push_back(static_cast<std::byte>(word >> (8 * index)));
    }
}

void ByteWriter::number(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        bytes.push_back(static_cast<std::byte>(number | 0x80U));
    }
    bytes.push_back(static_cast<std::byte>(number));
}

void ByteWriter::text(std::string_view text) {
    number(text.size());
    append(std::as_bytes(std::span(text)));
}

void ByteWriter::vector(Vec3 vector) {
    for (const float coordinate : {vector.x, vector.y, vector.z}) {
        fixed(std::bit_cast<std::uint32_t>(coordinate), 4);
    }
}

void ByteWriter::name(Name name) {
    fixed(name.stem_low, 4);
    fixed(name.stem_high, 4);
    number(name.suffix);
}

void ByteWriter::value(const Value& value) {
    if (const bool* boolean = value.boolean()) {
        number(*boolean ? true_tag : false_tag);
    } else if (const double* real = value.number()) {
        number(number_tag);
        fixed(std::bit_cast<std::uint64_t>(*real), 8);
    } else if (const std::string* letters = value.text()) {
        number(text_tag);
        text(*letters);
    } else if (const Value::Items* items = value.items()) {
        number(list_tag);
        number(items->size());
        for (const Value& item : *items) {
            this->value(item);
        }
    } else if (const Value::Members* members = value.members()) {
        number(record_tag);
        number(members->size());
        for (const Value::Member& member : *members) {
            text(member.key);
            this->value(member.value);
        }
    } else {
        number(null_tag);
    }
}

void ByteReader::fail(std::initializer_list<std::string_view> cause, ErrorCode code) {
    if (!error_) error_ = Error(code, {place_}, cause);
    rest_ = {};
}

void ByteReader::require(const Status& status, std::string_view subject) {
    if (status) return;
    if (status.error().code() == ErrorCode::out_of_memory)
        return fail({"out of memory"}, ErrorCode::out_of_memory);
    fail({"has a bad value in ", subject, ": ", status.error().message()});
}

void ByteReader::fail_as_newer(std::string_view kind, std::string_view name) {
    fail({"has the ", kind, " \"", name, "\", which this release does not know; use a newer one"},
         ErrorCode::unsupported);
}

std::span<const std::byte> ByteReader::take(std::size_t size) {
    if (size > rest_.size()) {
        fail({"is malformed: a part ends too soon"});
        return {};
    }
    const std::span<const std::byte> taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
}

std::uint64_t ByteReader::fixed(std::size_t size) {
    const std::span<const std::byte> bytes = take(size);
    std::uint64_t word = 0;
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        word |= std::to_integer<std::uint64_t>(bytes[index]) << (8 * index);
    }
    return word;
}

std::uint64_t ByteReader::number(std::uint64_t most) {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 63; shift += 7) {
        const std::uint64_t byte = fixed(1);
        number |= (byte & 0x7FU) << shift;
        if (number > most) break;
        if (byte < 0x80) return number;
    }
    fail({"is malformed: a number is out of its range"});
    return 0;
}

std::size_t ByteReader::count() {
    return static_cast<std::size_t>(number(rest_.size()));
}

std::string_view ByteReader::text() {
    const std::span<const std::byte> letters = take(count());
    return {reinterpret_cast<const char*>(letters.data()), letters.size()};
}

Vec3 ByteReader::vector() {
    Vec3 vector;
    for (float* coordinate : {&vector.x, &vector.y, &vector.z}) {
        *coordinate = std::bit_cast<float>(static_cast<std::uint32_t>(fixed(4)));
    }
    return vector;
}

Name ByteReader::name() {
    Name name;
    name.stem_low = static_cast<std::uint32_t>(fixed(4));
    name.stem_high = static_cast<std::uint32_t>(fixed(4));
    name.suffix = word();
    return name;
}

Value ByteReader::nested_value(std::size_t depth) {
    if (depth > deepest_nesting) fail({"is malformed: a command is nested too deeply"});
    const std::uint64_t tag = number(record_tag);
    if (tag == null_tag) return {};
    if (tag == number_tag) return std::bit_cast<double>(fixed(8));
    if (tag == text_tag) return text();
    if (tag == list_tag) {
        Value::Items items;
        for (std::size_t left = count(); left > 0 && ok(); --left) {
            items.push_back(nested_value(depth + 1));
        }
        return items;
    }
    if (tag == record_tag) {
        Value::Members members;
        for (std::size_t left = count(); left > 0 && ok(); --left) {
            const std::string_view key = text();
            members.push_back({std::string(key), nested_value(depth + 1)});
        }
        return members;
    }
    return tag == true_tag;
}

}  // namespace veer::detail
