#include "support/yaml/writer.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

bool is_plain_ascii(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

// Says whether this is a letter, mark, digit, punctuation or symbol. Other characters are escaped,
// because parsers disagree about many of them.
bool is_graphic(std::int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO;
}

// Appends the first character of `bytes`, which is not plain ASCII, and says how long it was.
std::size_t append_special(std::string& yaml, std::string_view bytes) {
  constexpr std::string_view kShort = "\"\\\n\t\r";
  if (const std::size_t at = kShort.find(bytes.front()); at != std::string_view::npos) {
    yaml += {'\\', "\"\\ntr"[at]};
    return 1;
  }
  std::int32_t code = 0;
  const utf8proc_ssize_t size =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                       static_cast<utf8proc_ssize_t>(bytes.size()), &code);
  if (size <= 0) {
    yaml += fmt::format("\\\\x{:02X}", static_cast<unsigned char>(bytes.front()));
    return 1;
  }
  if (is_graphic(code)) {
    yaml += bytes.substr(0, static_cast<std::size_t>(size));
  } else {
    yaml += code <= 0xFFFF ? fmt::format("\\u{:04X}", code) : fmt::format("\\U{:08X}", code);
  }
  return static_cast<std::size_t>(size);
}

void append_quoted(std::string& yaml, std::string_view bytes) {
  yaml += '"';
  while (!bytes.empty()) {
    const std::string_view plain(bytes.begin(), std::ranges::find_if_not(bytes, is_plain_ascii));
    yaml += plain;
    bytes.remove_prefix(plain.size());
    if (!bytes.empty()) bytes.remove_prefix(append_special(yaml, bytes));
  }
  yaml += '"';
}

bool is_plain_key(std::string_view key) {
  constexpr std::array<std::string_view, 9> kNotStrings = {"y",   "n",    "yes",   "no",  "on",
                                                           "off", "true", "false", "null"};
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  return !key.empty() && is_letter(key.front()) && std::ranges::all_of(key, [&](char c) {
    return is_letter(c) || is_digit(c) || c == '_';
  }) && std::ranges::find(kNotStrings, key) == kNotStrings.end();
}

}  // namespace

std::string yaml_string(std::string_view bytes) {
  std::string yaml;
  append_quoted(yaml, bytes);
  return yaml;
}

void YamlWriter::text(std::string_view key, std::string_view bytes) {
  scalar(key, "");
  append_quoted(yaml_, bytes);
}

void YamlWriter::text_if_any(std::string_view key, std::string_view bytes) {
  if (!bytes.empty()) text(key, bytes);
}

void YamlWriter::texts(std::string_view key, const std::vector<std::string>& values) {
  open_value(key, Shape::list, Style::one_line);
  for (const std::string& value : values) {
    start_entry();
    append_quoted(yaml_, value);
  }
  close();
}

void YamlWriter::number(std::string_view key, std::optional<double> value) {
  if (!value || !std::isfinite(*value)) return null(key);
  // YAML 1.1 reads 1e-06 as a string, so the digits are written out. Adding 0 turns -0 into 0.
  char digits[400];
  const char* const end =
      std::to_chars(std::begin(digits), std::end(digits), *value + 0.0, std::chars_format::fixed)
          .ptr;
  scalar(key, std::string_view(digits, end));
}

void YamlWriter::integer(std::string_view key, std::int64_t value) {
  scalar(key, std::to_string(value));
}

void YamlWriter::flag(std::string_view key, bool value) { scalar(key, value ? "true" : "false"); }

void YamlWriter::null(std::string_view key) { scalar(key, "null"); }

std::string YamlWriter::take() {
  yaml_ += levels_.front().empty ? "{}\n" : "\n";
  levels_.front().empty = true;
  return std::exchange(yaml_, {});
}

void YamlWriter::start_entry() {
  Level& level = levels_.back();
  const bool first = std::exchange(level.empty, false);
  if (level.one_line) {
    if (!first) yaml_ += ", ";
  } else if (first && level.follows_dash) {
    yaml_ += ' ';
  } else if (!yaml_.empty()) {
    yaml_ += '\n';
    yaml_.append(2 * (levels_.size() - 1), ' ');
  }
}

void YamlWriter::start_key(std::string_view key) {
  start_entry();
  if (is_plain_key(key)) {
    yaml_ += key;
  } else {
    append_quoted(yaml_, key);
  }
  yaml_ += ':';
}

void YamlWriter::scalar(std::string_view key, std::string_view written) {
  start_key(key);
  yaml_ += ' ';
  yaml_ += written;
}

void YamlWriter::open(Shape shape, Style style, bool follows_dash) {
  const bool one_line = style == Style::one_line || levels_.back().one_line;
  if (one_line) {
    const bool after_comma_or_bracket = follows_dash && levels_.back().one_line;
    if (!after_comma_or_bracket) yaml_ += ' ';
    yaml_ += shape == Shape::map ? '{' : '[';
  }
  levels_.push_back({.shape = shape, .one_line = one_line, .follows_dash = follows_dash});
}

void YamlWriter::open_value(std::string_view key, Shape shape, Style style) {
  start_key(key);
  open(shape, style, false);
}

void YamlWriter::open_item(Style style) {
  start_entry();
  if (!levels_.back().one_line) yaml_ += '-';
  open(Shape::map, style, true);
}

void YamlWriter::close() {
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.one_line) {
    yaml_ += level.shape == Shape::map ? '}' : ']';
  } else if (level.empty) {
    yaml_ += level.shape == Shape::map ? " {}" : " []";
  }
}

}  // namespace gauntlet::inline support
