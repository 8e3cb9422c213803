#include "grading/source_scan.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "support/file.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

using Texts = std::vector<std::string>;

bool is_identifier_byte(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

// Calls `use` with each identifier and the text that follows it.
template <typename Use>
void for_each_identifier(std::string_view text, const Use& use) {
  for (const auto* at = text.begin();
       (at = std::find_if(at, text.end(), is_identifier_byte)) != text.end();) {
    const auto* const end = std::find_if_not(at, text.end(), is_identifier_byte);
    use(std::string_view(at, end), std::string_view(end, text.end()));
    at = end;
  }
}

// Without // and /* */ comments. Strings stay, and end with their line at the latest.
std::string without_comments(std::string_view text) {
  std::string code;
  while (!text.empty()) {
    std::size_t size = 1;
    if (text.starts_with("//")) {
      size = text.find_first_of("\r\n");
    } else if (text.starts_with("/*")) {
      size = std::min(text.find("*/", 2), text.size()) + 2;
      code += ' ';
    } else {
      if (text.front() == '"') size = std::min(text.find_first_of("\"\n", 1), text.size()) + 1;
      code += text.substr(0, size);
    }
    text.remove_prefix(std::min(size, text.size()));
  }
  return code;
}

bool declares_main(std::string_view code) {
  bool found = false;
  for_each_identifier(code, [&](std::string_view word, std::string_view rest) {
    const bool named = word == "main" || word == "Main" || word == "_tmain";
    found = found || (named && trim(rest.substr(0, 40)).starts_with('('));
  });
  return found;
}

void add_includes(const std::string& code, std::set<std::string>& mentions) {
  for (const std::string& line : split_lines(code)) {
    const Texts pieces = split(line, '"');
    if (pieces.size() < 3 || replace_all(trim(pieces[0]), " ", "") != "#include") continue;
    mentions.insert(fs::path(replace_all(pieces[1], "\\", "/")).filename());
  }
}

void add_imports(const std::string& code, std::set<std::string>& mentions) {
  const Texts keywords = {"import", "require", "require_relative", "use", "uses", "mod"};
  for (const std::string& line : split_lines(code)) {
    Texts words;
    for_each_identifier(
        std::string_view(line).substr(0, line.find('#')),
        [&](std::string_view word, std::string_view /*rest*/) { words.emplace_back(word); });
    if (std::find_first_of(words.begin(), words.end(), keywords.begin(), keywords.end()) !=
        words.end()) {
      mentions.insert(words.begin(), words.end());
    }
  }
}

// A class that the file declares itself is not the one in some other file of that name.
void add_classes(const std::string& code, std::set<std::string>& mentions) {
  const Texts keywords = {"class", "interface", "enum", "record"};
  const Texts sequels = {"{", "extends", "implements", "<", "("};
  Texts declared;
  bool after_keyword = false;
  for_each_identifier(code, [&](std::string_view word, std::string_view rest) {
    const auto follows = [&](const std::string& sequel) {
      return trim(rest.substr(0, 40)).starts_with(sequel);
    };
    if (after_keyword && std::any_of(sequels.begin(), sequels.end(), follows)) {
      declared.emplace_back(word);
    }
    after_keyword = has(keywords, word) && !rest.empty() && is_space(rest.front());
    mentions.emplace(word);
  });
  for (const std::string& name : declared) mentions.erase(name);
}

}  // namespace

bool is_header_extension(const std::string& extension) {
  return has(Texts{".h", ".hpp", ".hh", ".hxx", ".inc"}, extension);
}

SourceScan scan_source(const std::string& extension, const std::string& text) {
  const bool is_python = extension == ".py";
  const std::string code = is_python ? text : without_comments(without_bom(text));
  SourceScan scan{.is_header = is_header_extension(extension),
                  .has_main = !is_python && declares_main(code)};
  if (scan.is_header || has(Texts{".c", ".cpp", ".cc", ".cxx", ".c++"}, extension)) {
    scan.linking = Linking::includes;
    add_includes(code, scan.mentions);
  } else if (has(Texts{".java", ".kt", ".cs", ".scala"}, extension)) {
    scan.linking = Linking::classes;
    add_classes(code, scan.mentions);
  } else {
    add_imports(code, scan.mentions);
  }
  return scan;
}

}  // namespace gauntlet::grading
