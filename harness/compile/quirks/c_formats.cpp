// Formats of printf and scanf that work only on Windows.
#include <algorithm>
#include <map>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {
namespace {

// "%5I64d" becomes "%5lld", and "%I32d" "%d".
std::string with_standard_formats(std::string_view literal) {
  std::string text;
  for (std::size_t at = 0; at < literal.size();) {
    if (literal[at] != '%') {
      text += literal[at++];
      continue;
    }
    const std::size_t size =
        std::min(literal.find_first_not_of("-+ #*.0123456789", at + 1), literal.size() - 1);
    const std::string_view rest = literal.substr(size);
    const bool microsoft = rest.starts_with("I64") || rest.starts_with("I32");
    const std::size_t end = std::max(microsoft ? size : size + 1, at + 1);
    text.append(literal.substr(at, end - at)).append(rest.starts_with("I64") ? "ll" : "");
    at = microsoft ? end + 3 : end;
  }
  return text;
}

// Whether this is a warning of a format for an int that is given a long, or the reverse.
bool mixes_int_and_long(const Message& message) {
  if (!message.says_any({"[-Wformat"})) return false;
  std::vector<std::string> types;
  for (const std::string& quoted : message.quoted()) {
    if (quoted.starts_with('%')) continue;
    std::vector<std::string> words = split_words(replace_all(quoted, "*", " * "));
    std::erase(words, "int");
    std::erase(words, "unsigned");
    types.push_back(join(words, ""));
  }
  // The format's type comes first. A long printed with %d stays cut to 32 bits, as on Windows.
  using Types = std::vector<std::string>;
  return types == Types{"long", ""} || types == Types{"*", "long*"} || types == Types{"long*", "*"};
}

void apply_format_fix(Draft& draft, const FixIt& fix) {
  const Place& at = fix.place;
  auto& files = draft.sources.files;
  // A single file is not looked up by name, because the compiler escapes names that are not ASCII.
  const auto file =
      files.size() == 1 ? files.begin() : files.find(fs::path(at.file).lexically_normal());
  if (file == files.end()) return;
  std::vector<std::string> lines = split(file->second, '\n');
  if (at.line - 1 >= lines.size() || at.column - 1 >= lines[at.line - 1].size()) return;
  std::string& line = lines[at.line - 1];
  if (line[at.column - 1] != '%') return;
  line.replace(at.column - 1, fix.size, fix.text);
  file->second = join(lines, "\n");
  draft.note("%d and %ld were matched to int and long, which are one size on Windows");
}

}  // namespace

void fix_microsoft_formats(Draft& draft) {
  draft.edit_code([&](source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].kind != source::Token::Kind::literal) continue;
      const std::string standard = with_standard_formats(code[i].text);
      if (standard == code[i].text || !draft.may_fix("Microsoft formats")) continue;
      code.replace(i, standard);
      draft.note(contains(code[i].text, "I64") ? "%I64d was treated as %lld"
                                               : "%I32d was treated as %d");
    }
  });
}

// On Windows a long is as wide as an int, so %d and %ld each work for both. The compiler is asked
// for the corrections.
void fix_int_and_long_formats(Draft& draft) {
  if (!draft.build.program || std::ranges::none_of(draft.build.messages, mixes_int_and_long)) {
    return;
  }
  Draft asking = draft;
  asking.flags.emplace_back("-fdiagnostics-parseable-fixits");
  asking.compile();
  // They are made from the end backwards, so that no correction moves the place of another.
  std::map<Place, FixIt, std::greater<>> fixes;
  bool wanted = false;
  for (const Message& message : asking.build.messages) {
    if (message.severity == Severity::warning) wanted = mixes_int_and_long(message);
    for (const FixIt& fix : message.fixes) {
      if (wanted) fixes[fix.place] = fix;
    }
  }
  Draft corrected = draft;
  for (const auto& entry : fixes) apply_format_fix(corrected, entry.second);
  if (corrected.compile()) draft = std::move(corrected);
}

}  // namespace gauntlet::compile
