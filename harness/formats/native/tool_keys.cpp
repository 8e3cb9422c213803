// Reads the keys that say what a program is given and what it must do.
#include <fmt/core.h>

#include "formats/native/key_reader.hpp"
#include "support/patterns/pattern.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::size_t kMostFilesOfFolder = 10000;

void check_patterns(const Setting& patterns) {
  for (const std::string& pattern : patterns.texts()) {
    const auto fault = why_pattern_is_invalid(pattern);
    if (!fault) continue;
    const bool looks_around =
        contains(pattern, "(?=") || contains(pattern, "(?!") || contains(pattern, "(?<");
    patterns.fail("this is not a pattern: " + excerpt(*fault, 200),
                  looks_around ? "RE2 cannot look ahead or behind. Use \\b, ^ and $, or 'lacks'."
                               : "Put \\ before a sign such as ( or *, or use 'contains'.");
  }
}

void check_place(const Setting& where, const std::string& name) {
  if (is_inner_path(name)) return;
  where.fail(fmt::format("'{}' is not a place in the working folder", excerpt(name, 200)),
             "Write a name such as data.txt or data/1.txt.");
}

}  // namespace

void KeyReader::read(const Setting& value, TextRule& rule) {
  if (value.is_list()) {
    value.fail(fmt::format("'{}' cannot be a list", value.key()),
               "Write one text, or {contains: [a, b]} for parts that must all be there.");
  }
  if (!value.is_map()) {
    rule.equals = value.text();
    return;
  }
  check_keys(value, keys_of<TextRule>({"file"}));
  read_fields(value, rule);
  for (const char* key : {"contains", "matches", "lacks"}) {
    faults_.with(value, key, [&](const Setting& parts) {
      if (parts.texts().empty() || has(parts.texts(), "")) {
        parts.fail(fmt::format("'{}' is empty", key), "Give it a text, or remove it.");
      }
      if (key != std::string_view("contains")) check_patterns(parts);
    });
  }
  for (const Setting& entry : value.entries()) {
    if (!entry.is_null()) continue;
    entry.fail(fmt::format("'{}' has no value", excerpt(entry.key(), 60)), "Write it in quotes.");
  }
  const Setting* const file = value.find("file");
  if ((file != nullptr ? 1 : 0) + (rule.equals ? 1 : 0) + (rule.from_reference ? 1 : 0) > 1) {
    value.fail("only one of 'equals', 'file' and 'reference' can give the text", "Keep one.");
  }
  if (value.key() == "expect" && (file != nullptr || rule.from_reference)) {
    value.fail("'expect' takes neither 'file' nor 'reference'",
               "Name a file under 'answer'. Without both keys, the reference writes the answer.");
  }
  if (file != nullptr) {
    rule.equals = read_file_start(read_inner_file(*file, folder_), kLongestErrorText + 1);
  }
  if (value.key() == "stderr" && rule.equals && rule.equals->size() > kLongestErrorText) {
    value.fail("only 32 KiB of standard error can be compared",
               "Send it to a file with 'run', and name that under 'writes'.");
  }
}

void KeyReader::read(const Setting& value, ExitRule& rule) {
  const std::string word = value.is_scalar() ? lowercase(trim(value.text())) : "";
  const std::vector<std::string> kinds = {"nonzero", "any", "reference"};
  if (has(kinds, word)) {
    rule = {.kind = value.named<ExitRule::Kind>()};
  } else if (parse_integer(word)) {
    rule = {.code = static_cast<int>(value.integer(0, 255))};
  } else {
    value.fail("'exit' must be a code from 0 to 255, or a word", suggest(word, kinds));
  }
}

void KeyReader::read(const Setting& value, Files& files) {
  const bool is_written = value.key() == "writes";
  if (value.is_map()) {
    for (const Setting& entry : value.entries()) {
      faults_.attempt([&] { read_file_entry(entry, entry.key(), is_written, files); });
    }
    return;
  }
  for (const Setting& item : value.is_list() ? value.items() : std::vector{value}) {
    std::string name = fs::path(replace_all(item.text(), "\\", "/")).lexically_normal();
    if (name.ends_with('/')) name.pop_back();
    check_place(item, name);
    if (is_written) {
      files[name] = from_reference();
    } else {
      faults_.attempt([&] { read_file_entry(item, name, false, files); });
    }
  }
}

void KeyReader::read_file_entry(const Setting& value, const std::string& name, bool is_written,
                                Files& files) {
  check_place(value, name);
  if (value.is_map()) {
    value.allow_only({"text"});
    files[name] = Content::of_text(value.at("text").text());
    return;
  }
  const fs::path path = read_path(value, folder_);
  if (!fs::is_directory(path)) {
    files[name] = Content::of_file(path);
    return;
  }
  const std::vector<fs::path> names = files_below(path);
  if (names.empty() || names.size() > kMostFilesOfFolder || is_within(folder_, path)) {
    value.fail(fmt::format("a folder under '{}' must hold from 1 to {} files, and not the problem",
                           is_written ? "writes" : "files", kMostFilesOfFolder),
               "Name a folder that has just these files.");
  }
  for (const fs::path& inner : names) files[name / inner] = Content::of_file(path / inner);
}

}  // namespace gauntlet::formats
