#include "source/file_kinds.hpp"

#include <algorithm>
#include <cctype>

#include "source/language.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

using namespace std::string_view_literals;

constexpr ForeignKind kForeignKinds[] = {
    {"\177ELF", "a Linux executable", true},
    {"\xCF\xFA\xED\xFE", "a macOS executable", true},
    {"\xCE\xFA\xED\xFE", "a macOS executable", true},
    {"\xCA\xFE\xBA\xBE\0\0\0\1"sv, "a macOS executable", true},
    {"\xCA\xFE\xBA\xBE\0\0\0\2"sv, "a macOS executable", true},
    {"\xCA\xFE\xBA\xBE", "a compiled Java class", true},
    {"%PDF-", "a PDF document"},
    {"{\\rtf", "an RTF document"},
    {"\xD0\xCF\x11\xE0", "a Microsoft Office document"},
    {"\x89PNG", "a picture"},
    {"\xFF\xD8\xFF", "a picture"},
    {"GIF8", "a picture"},
    {"L\0\0\0\1\x14\2\0"sv, "a Windows shortcut"},
    {"<!DOCTYPE html", "a web page"},
    {"<!doctype html", "a web page"},
    {"<html", "a web page"},
};

}  // namespace

std::string without_uuid(const std::string& stem) {
  constexpr std::string_view kShape = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  if (stem.size() <= kShape.size()) return stem;
  const std::size_t start = stem.size() - kShape.size();
  const bool fits = std::ranges::equal(kShape, stem.substr(start), [](char shape, unsigned char c) {
    return shape == '-' ? c == '-' : std::isxdigit(c) != 0;
  });
  return fits ? stem.substr(0, start) : stem;
}

std::string without_copy_number(const std::string& stem) {
  if (std::string plain = without_uuid(stem); plain != stem) {
    return plain.ends_with(')') ? without_copy_number(plain) : plain;
  }
  const bool bracketed = stem.ends_with(')');
  const std::size_t mark = stem.rfind(bracketed ? '(' : '-');
  if (mark == std::string::npos || mark == 0) return stem;
  const std::string number = stem.substr(mark + 1, stem.size() - mark - (bracketed ? 2 : 1));
  if (number.size() > 2 || !parse_integer(number)) return stem;
  std::string rest(trim(stem.substr(0, mark)));
  // Canvas numbers a name that a browser has numbered already.
  return !bracketed && rest.ends_with(')') ? without_copy_number(rest) : rest;
}

fs::path without_text_ending(const fs::path& name, const std::vector<std::string>& extensions) {
  const fs::path inner = without_copy_number(name.stem());
  const bool hidden =
      lowercase(name.extension().string()) == ".txt" &&
      (has(extensions, lowercase(inner.extension().string())) || is_c_header(inner));
  return hidden ? name.parent_path() / inner : name;
}

bool has_word_among(const fs::path& name, std::string_view words) {
  std::string letters = lowercase(name.native());
  std::ranges::replace_if(letters, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  const std::vector<std::string> wanted = split_words(words);
  return std::ranges::any_of(split_words(letters),
                             [&](const std::string& word) { return has(wanted, word); });
}

bool is_marked_as_outdated(const fs::path& name) {
  return has_word_among(name, "old backup backups bak starter skeleton template");
}

bool is_called_main(const fs::path& name) {
  const std::string stem = lowercase(without_copy_number(name.stem()));
  return stem == "main" || stem == "__main__";
}

bool may_set_up_pytest(const fs::path& name) {
  return has(split_words("conftest.py pytest.ini pyproject.toml setup.cfg tox.ini"),
             name.filename().native());
}

bool is_makefile(std::string_view name) {
  return name == "Makefile" || name == "makefile" || name == "GNUmakefile";
}

std::optional<ForeignKind> foreign_kind_of(std::string_view bytes) {
  for (const ForeignKind& kind : kForeignKinds) {
    if (bytes.starts_with(kind.magic)) return kind;
  }
  if (bytes.starts_with("MZ") && contains(bytes, "\0"sv)) {
    return ForeignKind{"", "a Windows executable", true};
  }
  const bool office = contains(bytes, "[Content_Types].xml") || contains(bytes, "opendocument");
  if (bytes.starts_with("PK\3\4") && office) return ForeignKind{"", "a word processor's document"};
  if (bytes.starts_with("{") && contains(bytes, "\"nbformat\"")) {
    return ForeignKind{"", "a Jupyter notebook"};
  }
  return std::nullopt;
}

}  // namespace gauntlet::source
