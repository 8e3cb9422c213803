// Turns values and records (see fields.hpp) into compact bytes and back, for caches and hashes.
//
// The bytes are the same on every machine, and two different values of one type never give the
// same bytes. So `key.add(pack(record))` hashes every listed field. The bytes hold no field names,
// so a cache must add `packed_layout<Value>()` to the key under which it stores them.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "support/error.hpp"
#include "support/fields.hpp"

namespace gauntlet::inline support {

// Appends the value to `bytes`.
template <class Value>
void pack_into(std::string& bytes, const Value& value) {
  if constexpr (Record<Value>) {
    const auto add = [&](auto /*key*/, const auto& field, const auto&...) {
      pack_into(bytes, field);
    };
    inspect_fields(add, value);
  } else if constexpr (kIsOptional<Value>) {
    pack_into(bytes, value.has_value());
    if (value) pack_into(bytes, *value);
  } else if constexpr (kIsVector<Value>) {
    pack_into(bytes, value.size());
    for (const auto& item : value) pack_into(bytes, item);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    pack_into(bytes, value.size());
    bytes += value;
  } else if constexpr (std::is_same_v<Value, double>) {
    pack_into(bytes, std::bit_cast<std::uint64_t>(value));
  } else if constexpr (std::is_same_v<Value, char>) {
    pack_into(bytes, static_cast<unsigned char>(value));
  } else {
    // Each byte holds seven bits of the number. Its highest bit says that more bytes follow.
    auto rest = static_cast<std::uint64_t>(value);
    for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
    bytes += static_cast<char>(rest);
  }
}

// Takes one value from the front of `bytes`. It throws a MachineError if the bytes end too early.
template <class Value>
Value unpack_from(std::string_view& bytes) {
  const auto take = [&](std::size_t size) {
    if (size > bytes.size()) throw MachineError("a stored record is cut short");
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  Value value{};
  if constexpr (Record<Value>) {
    const auto fill = [&]<class Field>(auto /*key*/, Field& field, const auto&...) {
      field = unpack_from<Field>(bytes);
    };
    fields(fill, value);
  } else if constexpr (kIsOptional<Value>) {
    if (unpack_from<bool>(bytes)) value = unpack_from<typename Value::value_type>(bytes);
  } else if constexpr (kIsVector<Value>) {
    for (auto left = unpack_from<std::size_t>(bytes); left > 0; --left) {
      value.push_back(unpack_from<typename Value::value_type>(bytes));
    }
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = take(unpack_from<std::size_t>(bytes));
  } else if constexpr (std::is_same_v<Value, double>) {
    value = std::bit_cast<double>(unpack_from<std::uint64_t>(bytes));
  } else {
    std::uint64_t number = 0;
    for (std::uint64_t shift = 0, byte = 0x80; byte >= 0x80 && shift < 64; shift += 7) {
      byte = static_cast<unsigned char>(take(1).front());
      number |= (byte & 0x7F) << shift;
    }
    value = static_cast<Value>(number);
  }
  return value;
}

template <class Value>
std::string pack(const Value& value) {
  std::string bytes;
  pack_into(bytes, value);
  return bytes;
}

template <class Value>
Value unpack(std::string_view bytes) {
  return unpack_from<Value>(bytes);
}

// Describes the bytes that `pack` makes of this type. The text changes when a field is added,
// removed, renamed, moved or given another type, and when an enumeration's values change.
template <class Value>
std::string packed_layout() {
  std::string layout;
  if constexpr (Record<Value>) {
    const auto describe = [&]<class Field>(std::string_view key, const Field&, const auto&...) {
      layout.append(key).append(":").append(packed_layout<Field>());
    };
    inspect_fields(describe, Value{});
  } else if constexpr (kIsOptional<Value> || kIsVector<Value>) {
    layout = (kIsVector<Value> ? "list" : "optional") + packed_layout<typename Value::value_type>();
  } else if constexpr (std::is_enum_v<Value>) {
    layout = pack(names_of(Value{}));
  } else if constexpr (std::is_integral_v<Value>) {
    layout = std::is_same_v<Value, bool> ? "flag" : "integer";
  } else {
    layout = std::is_same_v<Value, double> ? "number" : "text";
  }
  return "(" + layout + ")";
}

}  // namespace gauntlet::inline support
