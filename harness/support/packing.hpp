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

class Packer {
 public:
  template <class Value>
  void operator()(std::string_view /*key*/, const Value& value, const auto&... /*form*/) {
    add(value);
  }

  template <class Value>
  void add(const Value& value) {
    if constexpr (Record<Value>) {
      inspect_fields(*this, value);
    } else if constexpr (kIsOptional<Value>) {
      add(value.has_value());
      if (value) add(*value);
    } else if constexpr (kIsVector<Value>) {
      add(value.size());
      for (const auto& item : value) add(item);
    } else if constexpr (std::is_same_v<Value, std::string>) {
      add(value.size());
      bytes_ += value;
    } else if constexpr (std::is_same_v<Value, double>) {
      add(std::bit_cast<std::uint64_t>(value));
    } else {
      // Each byte holds seven bits of the number. Its highest bit says that more bytes follow.
      auto rest = static_cast<std::uint64_t>(value);
      for (; rest >= 0x80; rest >>= 7) bytes_ += static_cast<char>(rest | 0x80);
      bytes_ += static_cast<char>(rest);
    }
  }

  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

// Reads what a Packer wrote. It throws a MachineError if the bytes end too early.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <class Value>
  void operator()(std::string_view /*key*/, Value& value, const auto&... /*form*/) {
    value = next<Value>();
  }

  template <class Value>
  Value next() {
    Value value{};
    if constexpr (Record<Value>) {
      fields(*this, value);
    } else if constexpr (kIsOptional<Value>) {
      if (next<bool>()) value = next<typename Value::value_type>();
    } else if constexpr (kIsVector<Value>) {
      for (auto left = next<std::size_t>(); left > 0; --left) {
        value.push_back(next<typename Value::value_type>());
      }
    } else if constexpr (std::is_same_v<Value, std::string>) {
      value = take(next<std::size_t>());
    } else if constexpr (std::is_same_v<Value, double>) {
      value = std::bit_cast<double>(next_number());
    } else {
      value = static_cast<Value>(next_number());
    }
    return value;
  }

  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw MachineError("a stored record is cut short");
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  std::uint64_t next_number() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = static_cast<unsigned char>(take(1).front());
      number |= (byte & 0x7F) << shift;
      if (byte < 0x80) break;
    }
    return number;
  }

  std::string_view rest_;
};

template <class Value>
std::string pack(const Value& value) {
  Packer packer;
  packer.add(value);
  return packer.take();
}

template <class Value>
Value unpack(std::string_view bytes) {
  return Unpacker(bytes).next<Value>();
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
