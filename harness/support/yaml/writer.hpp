// Writes YAML that every 1.1 and 1.2 parser reads in the same way. The emitter of yaml-cpp does not
// do that, and it is slow.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::inline support {

// Returns a double-quoted scalar on one line. Valid UTF-8 reads back exactly, control characters
// included. Any other byte reads back as the four characters \xNN.
std::string yaml_string(std::string_view bytes);

// The document is a map, and each call adds one key to the map that is being written:
//
//   YamlWriter yaml;
//   yaml.text("format", "example/1");
//   yaml.list("people", people, [&](const Person& person) { yaml.text("name", person.name); });
//   return yaml.take();
class YamlWriter {
 public:
  enum class Style : std::uint8_t { block, one_line };

  void text(std::string_view key, std::string_view bytes);
  void text_if_any(std::string_view key, std::string_view bytes);
  void texts(std::string_view key, const std::vector<std::string>& values);
  // The number is written exactly, with no exponent. An absent one, infinity and NaN become null.
  void number(std::string_view key, std::optional<double> value);
  void integer(std::string_view key, std::int64_t value);
  void flag(std::string_view key, bool value);
  void null(std::string_view key);

  // `write_keys()` adds the keys of the inner map.
  template <typename WriteKeys>
  void map(std::string_view key, const WriteKeys& write_keys, Style style = Style::block) {
    open_value(key, Shape::map, style);
    write_keys();
    close();
  }

  // Writes a list of maps, each in `style`. `write_keys(item)` adds the keys of one.
  template <typename Items, typename WriteKeys>
  void list(std::string_view key, const Items& items, const WriteKeys& write_keys,
            Style style = Style::block) {
    open_value(key, Shape::list, Style::block);
    for (const auto& item : items) {
      open_item(style);
      write_keys(item);
      close();
    }
    close();
  }

  // Returns the finished document, and starts a new one.
  std::string take();

 private:
  enum class Shape : std::uint8_t { map, list };

  // A list or a map that is still being written.
  struct Level {
    Shape shape = Shape::map;
    bool one_line = false;
    bool follows_dash = false;
    bool empty = true;
  };

  void start_entry();
  void start_key(std::string_view key);
  void scalar(std::string_view key, std::string_view written);
  void open(Shape shape, Style style, bool follows_dash);
  void open_value(std::string_view key, Shape shape, Style style);
  void open_item(Style style);
  void close();

  std::string yaml_;
  std::vector<Level> levels_{1};
};

}  // namespace gauntlet::inline support
