#include "compile/beginner_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "source/code.hpp"
#include "source/file_kinds.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

using namespace std::string_view_literals;

// If the text starts with a character that looks like an ASCII one: that ASCII character, and the
// number of bytes that the look-alike takes.
std::optional<std::pair<char, std::size_t>> look_alike(std::string_view text) {
  constexpr std::pair<std::string_view, char> kOthers[] = {
      {"\u3000", ' '}, {"\u00A0", ' '}, {"“", '"'},  {"”", '"'},  {"‘", '\''},
      {"’", '\''},     {"。", '.'},     {"、", ','}, {"【", '['}, {"】", ']'},
      {"《", '<'},     {"》", '>'},     {"−", '-'},  {"–", '-'}};
  for (const auto& [other, plain] : kOthers) {
    if (text.starts_with(other)) return std::pair(plain, other.size());
  }
  // U+FF01 to U+FF5E are the full-width forms of "!" to "~".
  if (text.size() < 3 || text[0] != '\xEF' || (text[1] != '\xBC' && text[1] != '\xBD')) {
    return std::nullopt;
  }
  const int plain = ' ' + ((text[1] & 1) << 6) + (text[2] & 0x3F);
  return plain <= '~' ? std::optional(std::pair(static_cast<char>(plain), std::size_t{3}))
                      : std::nullopt;
}

std::string line_name(const source::Sources& sources, const std::string& file, int line) {
  return fmt::format("Line {}{}", line, sources.files.size() > 1 ? " of " + file : "");
}

// Calls `look` with each file of code until it has something to say.
template <typename Look>
std::string first_remark(const source::Sources& sources, const source::Language& language,
                         const Look& look) {
  for (const auto& [name, text] : sources.files) {
    if ((name != sources.main && !source::is_code_of(language, name)) || contains(text, "\0"sv)) {
      continue;
    }
    std::string remark = look(name, source::Code(text, source::syntax_of(language.family)));
    if (!remark.empty()) return remark;
  }
  return "";
}

bool mentions_line(const Messages& messages, int line) {
  return std::ranges::any_of(messages, [&](const Message& message) {
    return std::cmp_equal(message.place.line, line) ||
           message.says_any({fmt::format("line {}", line)});
  });
}

std::string explain_full_width(const source::Sources& sources, const source::Language& language,
                               const Messages& messages) {
  return first_remark(sources, language, [&](const std::string& file, const source::Code& code) {
    for (const source::Token& word : code) {
      if (word.kind != source::Token::Kind::word && word.kind != source::Token::Kind::number) {
        continue;
      }
      for (std::size_t at = 0; at < word.text.size(); ++at) {
        const auto found = look_alike(word.text.substr(at));
        if (!found || !mentions_line(messages, word.line)) continue;
        const std::string place = line_name(sources, file, word.line);
        if (found->first == ' ') {
          return place + " has a full-width or no-break space. Replace it with an ordinary space.";
        }
        return fmt::format(
            "{} has the full-width or typographic character {} where {} is meant. Type it again "
            "with the input method set to English.",
            place, word.text.substr(at, found->second), found->first);
      }
    }
    return std::string();
  });
}

std::string explain_python_2(const source::Sources& sources, const source::Language& language) {
  return first_remark(sources, language, [&](const std::string& file, const source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      const std::string_view word = code[i].text;
      const source::Token& next = code[i + 1];
      const bool statement = word == "print" && next.line == code[i].line &&
                             next.kind != source::Token::Kind::symbol && code[i - 1].text != "=" &&
                             !has(split_words("if else for in is or and"), next.text);
      const bool removed = (word == "raw_input" || word == "xrange") && next.text == "(" &&
                           !code.has({word, "="}) && !code.has({"def", word});
      if (!statement && !removed) continue;
      return fmt::format("{} is Python 2 ({}), and programs are run with Python 3.",
                         line_name(sources, file, code[i].line),
                         statement ? "print without parentheses" : word);
    }
    return std::string();
  });
}

std::string explain_missing_header(const source::Sources& sources, const source::Language& language,
                                   const Messages& messages) {
  return first_remark(sources, language, [&](const std::string& file, const source::Code& code) {
    for (const source::Token& word : code) {
      if (word.kind != source::Token::Kind::header) continue;
      const std::string name(word.unquoted());
      const auto misses_it = [&](const Message& message) {
        return message.text.starts_with(name + ": No such file") ||
               message.text.starts_with("'" + name + "' file not found");
      };
      if (std::ranges::none_of(messages, misses_it)) continue;
      const char* fault = "is not a standard header";
      if (language.family == source::Family::c && !contains(name, ".")) fault = "is no header of C";
      if (word.text.starts_with('"')) fault = "was not handed in. Submit it too";
      return fmt::format("{} includes {}, which {}.", line_name(sources, file, word.line),
                         excerpt(name, 80), fault);
    }
    return std::string();
  });
}

// Why the name at `index` is unknown there, if that is one of a few common reasons.
std::string why_undeclared(const source::Code& code, std::size_t index) {
  const std::string name = excerpt(code[index].text, 60);
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].text != code[index].text) continue;
    if (i > index && code[index + 1].text == "(" && code.defines_function(i)) {
      return fmt::format("calls {0} before it is declared. Declare {0} above that line.", name);
    }
    std::size_t type = i;
    while (code[type - 1].kind == source::Token::Kind::word) --type;
    if (i < index && type < i && code.reads(type - 2, {"for", "("})) {
      return fmt::format(
          "uses {0} after the for loop that declared it, which only old compilers allow. Declare "
          "{0} again, or before the first loop.",
          name);
    }
  }
  if (code[index + 1].text == "(" && (name.starts_with('_') || name.ends_with("_s"))) {
    return fmt::format(
        "calls {}, which is not standard. If it is one of Microsoft's own functions, use a "
        "standard "
        "one in its place.",
        name);
  }
  return "";
}

std::string explain_undeclared(const source::Sources& sources, const source::Language& language,
                               const Messages& messages) {
  const auto error = std::ranges::find_if(messages, [](const Message& message) {
    return message.severity != Severity::note && !message.quoted().empty() &&
           message.says_any({"was not declared", "undeclared", "undefined reference"});
  });
  if (error == messages.end()) return "";
  const std::string name = error->quoted().front();
  return first_remark(sources, language, [&](const std::string& file, const source::Code& code) {
    const auto use = std::ranges::find_if(code, [&](const source::Token& word) {
      // The linker names no line.
      return word.text == name &&
             (error->place.line == 0 || std::cmp_equal(word.line, error->place.line));
    });
    for (auto at = use; at != code.end() && at->line == use->line; ++at) {
      if (at->text != name) continue;
      const std::string why = why_undeclared(code, static_cast<std::size_t>(at - code.begin()));
      if (!why.empty()) return line_name(sources, file, at->line) + " " + why;
    }
    return std::string();
  });
}

std::string explain_c_error(const source::Sources& sources, const source::Language& language,
                            const Messages& messages) {
  for (const auto explain : {explain_missing_header, explain_undeclared}) {
    if (std::string remark = explain(sources, language, messages); !remark.empty()) return remark;
  }
  if (says_any(messages, {"cannot bind non-const lvalue reference"})) {
    return "A temporary value is passed as a reference, which only Visual C++ allows. Make that "
           "parameter a const reference.";
  }
  if (says_any(messages, {"std::exception::exception(const char"})) {
    return "Only in Visual C++ does std::exception take a text. Use std::runtime_error.";
  }
  return "";
}

// The file that the call at `index` opens by a name written out in full, and whether it writes it.
std::optional<std::pair<std::string_view, bool>> opened_file(const source::Code& code,
                                                             std::size_t index) {
  static const std::vector<std::string> openers = split_words(
      "fopen freopen open ifstream fstream File FileReader FileInputStream readFileSync Open "
      "ofstream FileWriter FileOutputStream");
  const std::string_view call = code[index].text;
  if (!has(openers, call)) return std::nullopt;
  // A variable's name may stand in between: ifstream in("data.txt").
  const std::size_t open = code[index + 1].text == "(" ? index + 1 : index + 2;
  const source::Token& name = code[open + 1];
  if (code[open].text != "(" || name.kind != source::Token::Kind::literal ||
      contains(name.text, "/dev/") || code[code.closing(open) - 1].text == "stderr") {
    return std::nullopt;
  }
  const std::string_view mode = code[open + 3].text.substr(0, 2);
  const bool writes = call == "ofstream" || call == "FileWriter" || call == "FileOutputStream" ||
                      (code[open + 2].text == "," && (mode.ends_with("w") || mode.ends_with("a")));
  return std::pair(name.text, writes);
}

std::string explain_named_file(const source::Sources& sources, const source::Language& language) {
  return first_remark(sources, language, [&](const std::string& file, const source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      const auto opened = opened_file(code, i);
      if (!opened) continue;
      // A file that is named twice may be a temporary file, written and then read.
      const auto is_name = [&](const source::Token& other) { return other.text == opened->first; };
      if (std::ranges::count_if(code, is_name) > 1) continue;
      return fmt::format(
          "{} opens the file {}. The program must {} instead.",
          line_name(sources, file, code[i].line), excerpt(opened->first, 80),
          opened->second ? "print its answer on standard output" : "read standard input");
    }
    return std::string();
  });
}

}  // namespace

std::optional<std::string> explain_foreign_file(std::string_view bytes) {
  const auto kind = source::foreign_kind_of(bytes);
  if (!kind) return std::nullopt;
  return fmt::format(
      kind->is_program
          ? fmt::runtime("This is {}, which cannot be run here. Submit the source code.")
          : fmt::runtime("This is {}, not source code. Submit the source file itself."),
      kind->name);
}

std::string explain_compile_error(const source::Sources& sources, const source::Language& language,
                                  const Messages& messages) {
  if (std::string remark = explain_full_width(sources, language, messages); !remark.empty()) {
    return remark;
  }
  if (language.family == source::Family::python) return explain_python_2(sources, language);
  if (says_any(messages, {"undefined reference to `main'", "undefined reference to 'main'",
                          "`main` function not found", "function main is undeclared"})) {
    return "The program has no main function. Check its spelling, and submit the whole program.";
  }
  if (says_any(messages, {"multiple definition of `main'", "multiple definition of 'main'"})) {
    return "Several files have a main function. Submit one program.";
  }
  return source::is_c_or_cpp(language.family) ? explain_c_error(sources, language, messages) : "";
}

std::vector<std::string> failure_hints(const source::Sources& sources,
                                       const source::Language& language, bool uses_files) {
  std::vector<std::string> hints = {uses_files ? "" : explain_named_file(sources, language)};
  if (language.family == source::Family::python) {
    hints.push_back(explain_python_2(sources, language));
  }
  std::erase(hints, "");
  return hints;
}

}  // namespace gauntlet::compile
