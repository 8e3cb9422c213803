// Writes records (see support/fields.hpp) as YAML maps, and reads them back.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/fields.hpp"
#include "support/yaml/setting.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::inline support {

// A visitor that adds a key for each field to the map that `yaml` is writing. A list holds strings,
// records, or rows of strings. Each row is written as a map with the one key `cells`.
struct FieldWriter {
  YamlWriter& yaml;

  template <class Value>
  void operator()(std::string_view key, const Value& value, const Form& form = {},
                  const auto&... /*audience*/) const {
    if (form.presence == Presence::left_out) return;
    if (form.presence != Presence::if_set || is_set(value, form)) write(key, value, form);
  }

 private:
  template <class Value>
  static bool is_set(const Value& value, const Form& form) {
    if constexpr (kIsOptional<Value>) {
      return value.has_value();
    } else if constexpr (std::is_arithmetic_v<Value>) {
      return static_cast<double>(value) != form.usual;
    } else if constexpr (Record<Value> || std::is_enum_v<Value>) {
      return true;
    } else {
      return !value.empty();
    }
  }

  template <class Value>
  void write(std::string_view key, const Value& value, const Form& form) const {
    if constexpr (Record<Value>) {
      if (form.flattened) return inspect_fields(*this, value);
      yaml.map(key, [&] { inspect_fields(*this, value); });
    } else if constexpr (kIsOptional<Value>) {
      if (value) return write(key, *value, form);
      if (!form.flattened) yaml.null(key);
    } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
      yaml.texts(key, value);
    } else if constexpr (kIsVector<Value>) {
      const auto style = form.one_line ? YamlWriter::Style::one_line : YamlWriter::Style::block;
      yaml.list(key, value, [&](const auto& item) { write("cells", item, kFlattened); }, style);
    } else if constexpr (std::is_enum_v<Value>) {
      yaml.text(key, names_of(value).at(static_cast<std::size_t>(value)));
    } else if constexpr (std::is_same_v<Value, double>) {
      const double scale = form.decimals ? std::pow(10, *form.decimals) : 1;
      yaml.number(key, form.decimals ? std::round(value * scale) / scale : value);
    } else if constexpr (std::is_same_v<Value, bool>) {
      yaml.flag(key, value);
    } else if constexpr (std::is_same_v<Value, char>) {
      yaml.text(key, {&value, 1});
    } else if constexpr (std::is_integral_v<Value>) {
      yaml.integer(key, static_cast<std::int64_t>(value));
    } else {
      yaml.text(key, value);
    }
  }
};

// A visitor that fills each field from its key in `map`. It skips keys that it does not know.
struct FieldReader {
  const Setting& map;

  template <class Value>
  void operator()(std::string_view key, Value& value, const Form& form = {},
                  const auto&... /*audience*/) const {
    if (form.flattened && !kIsOptional<Value>) return read(map, value);
    if constexpr (std::is_same_v<Value, double>) {
      if (form.presence == Presence::if_set) value = form.usual;
    }
    const Setting* const found = form.presence == Presence::required ? &map.at(key) : map.find(key);
    if (found != nullptr) read(form.flattened ? map : *found, value);
  }

  // Adds to a list, and replaces any other value.
  template <class Value>
  static void read(const Setting& setting, Value& value) {
    if constexpr (Record<Value>) {
      const FieldReader reader{setting};
      fields(reader, value);
    } else if constexpr (kIsOptional<Value>) {
      read(setting, value.emplace());
    } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
      value = setting.texts();
    } else if constexpr (kIsVector<Value>) {
      value.reserve(setting.items().size());
      for (const Setting& item : setting.items()) {
        read(Record<typename Value::value_type> ? item : item.at("cells"), value.emplace_back());
      }
    } else if constexpr (std::is_enum_v<Value>) {
      value = setting.named<Value>();
    } else if constexpr (std::is_same_v<Value, double>) {
      value = setting.number();
    } else if constexpr (std::is_same_v<Value, bool>) {
      value = setting.flag();
    } else if constexpr (std::is_same_v<Value, char>) {
      if (setting.text().size() == 1) value = setting.text().front();
    } else if constexpr (std::is_same_v<Value, std::size_t>) {
      value = static_cast<std::size_t>(setting.integer(0, INT32_MAX));
    } else if constexpr (std::is_same_v<Value, std::int64_t>) {
      value = setting.integer();
    } else {
      value = setting.text();
    }
  }
};

// Returns a whole document: the key `format`, and then the keys of the record.
template <Record Value>
std::string yaml_document(std::string_view format, const Value& record) {
  YamlWriter yaml;
  yaml.text("format", format);
  inspect_fields(FieldWriter{yaml}, record);
  return yaml.take();
}

}  // namespace gauntlet::inline support
