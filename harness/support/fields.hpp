// Records: structs that list their fields once, for every way in which they are written down.
//
// A struct becomes a record when a function `fields` stands beside it:
//
//   template <class Visitor>
//   void fields(Visitor& visit, Notice& notice) {
//     visit("text", notice.text, kRequired);
//     visit("remedy", notice.remedy);
//   }
//
// A field holds a string, a number, a flag, an enumeration or another record, or an optional or a
// vector of these. The list must visit the same fields in the same order for every value. The
// visitors are in support/packing.hpp (caches and hashes), support/yaml/records.hpp (reports) and
// model/visibility.hpp (what students see; it reads a fourth argument, which the others ignore).
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

namespace gauntlet::inline support {

// Says when YAML has a field's key. A key that is absent leaves the field at its default value.
enum class Presence : std::uint8_t {
  if_set,    // The key is left out when the value is empty, zero or false.
  always,    // The key is always written. An empty optional is written as null.
  required,  // The key is always written, and a file without it is refused.
  left_out,  // The key is not written this time.
};

// Says how a field looks in YAML.
struct Form {
  Presence presence = Presence::if_set;
  // For a number: the value that an absent key stands for.
  double usual = 0;
  // For a number: it is written rounded to this many decimals.
  std::optional<int> decimals;
  // For a list of records: each record takes one line.
  bool one_line = false;
  // For a record: its keys stand among those of the record that holds it. An optional record is
  // read only if the field's key is one of the keys in the file.
  bool flattened = false;
};

inline constexpr Form kIfSet;
inline constexpr Form kAlways{.presence = Presence::always};
inline constexpr Form kRequired{.presence = Presence::required};
inline constexpr Form kFlattened{.presence = Presence::always, .flattened = true};

template <class Value>
inline constexpr bool kIsOptional = false;
template <class Value>
inline constexpr bool kIsOptional<std::optional<Value>> = true;

template <class Value>
inline constexpr bool kIsVector = false;
template <class Value>
inline constexpr bool kIsVector<std::vector<Value>> = true;

struct AnyVisitor;
template <class Value>
concept Record = requires(AnyVisitor& visit, Value& value) { fields(visit, value); };

// Visits the fields of a constant record. The visitor must not change them. The cast lets one list
// serve both the visitors that read a record and those that fill it.
template <class Visitor, Record Value>
void inspect_fields(Visitor&& visit, const Value& record) {
  fields(visit, const_cast<Value&>(record));
}

// Visits two records of one type side by side. `use` gets the key, the field of `one`, the same
// field of `other`, and the further arguments from the list. It may change `one` only if that is
// not constant.
template <class Value, class Use>
void for_each_field_pair(Value& one, const std::remove_const_t<Value>& other, const Use& use) {
  // A list visits one record at a time, so the first visit notes where the fields of `other` are.
  std::vector<const void*> others;
  others.reserve(32);
  const auto note = [&](const char*, const auto& field, const auto&...) {
    others.push_back(&field);
  };
  inspect_fields(note, other);
  auto next = others.begin();
  const auto visit = [&]<class Field>(const char* key, Field& field, const auto&... form) {
    use(key, field, *static_cast<const Field*>(*next++), form...);
  };
  inspect_fields(visit, one);
}

}  // namespace gauntlet::inline support
