#include "source/outline.hpp"

#include <algorithm>

#include "source/code.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

bool has_any_word(const Outline& outline, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](auto word) { return outline.words.contains(word); });
}

// The last part of a path. Its folders are added to the words.
std::string file_in_path(std::string_view path, Outline& outline) {
  const std::vector<std::string> parts = split(replace_all(path, "\\", "/"), '/');
  outline.words.insert(parts.begin(), parts.end());
  return parts.empty() ? "" : parts.back();
}

// An #include counts even where it seems switched off, because a header may define the macro.
void read_includes(std::string_view text, Outline& outline) {
  std::string_view before;
  for (const Token& token : tokenize(text, Syntax::c)) {
    if (token.kind == Token::Kind::header) {
      (token.text.starts_with('"') ? outline.named : outline.maybe_named)
          .insert(file_in_path(token.unquoted(), outline));
    }
    if (token.kind != Token::Kind::word) {
      before = "";
      continue;
    }
    outline.may_open_any_file |= token.in_directive && before == "include";
    outline.words.emplace(before = token.text);
  }
}

// Looks at the top level of the file and of its namespaces.
void read_c_definitions(const Code& code, Outline& outline) {
  bool is_extern = false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].in_directive) continue;
    if (code.is_any(i, {"extern", ";", "{"})) is_extern = code[i].text == "extern";
    if (code[i].kind == Token::Kind::word && code.is_any(i + 1, {"=", "[", ",", ";"})) {
      (is_extern ? outline.words : outline.defined).insert(std::string(code[i].text) + "=");
    }
    const bool in_scope =
        code.is_any(i - 1, {"namespace", "\"C\""}) || code.reads(i - 2, {"namespace"});
    if (code[i].text == "{" && !in_scope) i = code.closing(i);
    if (code[i].text != "(") continue;
    const std::size_t name = i - 1;
    i = code.closing(i);
    if (code.is_any(i + 1, {";", ",", "(", "["})) continue;
    if (code[name - 1].text == "::") {
      if (code[name - 2].text != "std") outline.defined.emplace(code[name - 2].text);
    } else if (code.is_any(name, {"main", "_tmain"})) {
      const bool certain = code[name].compiled == Compiled::always;
      outline.start = std::max(outline.start, certain ? Start::certain : Start::possible);
    } else if (code[name].kind == Token::Kind::word) {
      outline.defined.insert(std::string(code[name].text) + "(");
    }
  }
}

// For the languages other than C, C++ and Python.
void read_definitions(const Code& code, Outline& outline) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    const std::string name(code[i + 1].text);
    if (code.is_any(i, {"void", "int", "fn", "fun", "func", "def"}) && code[i + 2].text == "(") {
      if (lowercase(name) == "main") outline.start = Start::certain;
      if (code.is_any(i, {"fun", "func"})) outline.defined.insert(name + "(");
    }
    if (code.is_any(i, {"class", "interface", "enum", "record"}) &&
        code.is_any(i + 2, {"{", "extends", "implements", "<", "("})) {
      outline.defined.insert(name);
    }
  }
}

// Every word and literal on a line that imports may be the name of a module. A list of names can go
// on over several lines.
void read_imports(const Code& code, Outline& outline) {
  std::size_t first = 0;
  bool imports = false;
  for (std::size_t last = 0; last < code.size(); ++last) {
    imports |= code.is_any(last, {"import", "require", "require_relative", "use", "mod"}) ||
               lowercase(code[last].text) == "uses";
    const bool goes_on = imports && code.is_any(last, {",", "(", "{", "import", "uses"});
    if (goes_on || code[last + 1].line == code[last].line) continue;
    for (std::size_t i = first; imports && i <= last; ++i) {
      const bool is_literal = code[i].kind == Token::Kind::literal;
      outline.named.insert(fs::path(is_literal ? code[i].unquoted() : code[i].text).stem());
    }
    first = last + 1;
    imports = false;
  }
}

// Whether a line that is not indented does more than define, import or set a constant.
bool has_python_statement(std::string_view text, const Code& code) {
  bool is_definition = true;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool opens_line = i == 0 || text[code[i].offset - 1] == '\n';
    if (opens_line) {
      is_definition =
          code[i].kind != Token::Kind::word || code.is_any(i, {"def", "class", "import", "from"});
    }
    const bool opens_block = opens_line && code.is_any(i, {"if", "for", "while", "try", "with"});
    if (opens_block || (!is_definition && code[i].text == "(")) return true;
  }
  return false;
}

// A program runs in another folder than its own, so it needs one of these to reach its files.
bool finds_own_folder(const Code& code, const Outline& outline, Family family) {
  return has_any_word(outline,
                      {"__file__", "__spec__", "__loader__", "__path__", "__all__", "__import__",
                       "importlib", "pkgutil", "inspect", "runpy", "__dirname", "__filename",
                       "__dir__", "__FILE__", "__DIR__", "FindBin"}) ||
         code.has({"sys", ".", "path"}) || code.has({"argv", "[", "0"}) ||
         (family != Family::python && has_any_word(outline, {".", "..", "import"}));
}

}  // namespace

Linking linking_of(const Language& language) {
  if (is_c_or_cpp(language.family)) return Linking::includes;
  const bool names_one_file =
      contains(join(language.compile, " ") + join(language.run, " "), "{main}");
  return names_one_file ? Linking::imports : Linking::classes;
}

Outline outline_of(std::string_view text, const Language& language) {
  const Code code(text, syntax_of(language.family));
  Outline outline;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].kind == Token::Kind::literal) file_in_path(code[i].unquoted(), outline);
    if (code[i].kind != Token::Kind::word) continue;
    outline.words.emplace(code[i].text);
    if (code[i + 1].text != "(") continue;
    outline.words.insert(std::string(code[i].text) + "(");
    if (code[i - 1].text == "def") outline.defined.insert(std::string(code[i].text) + "(");
  }
  outline.reads_input = has_any_word(outline, {"scanf(", "scanf_s(", "getchar(", "gets(", "input(",
                                               "cin", "stdin", "Stdin", "Scanner", "readLine("});

  const Linking linking = linking_of(language);
  if (linking == Linking::includes) {
    read_includes(text, outline);
    read_c_definitions(code, outline);
    return outline;
  }
  if (language.family != Family::python) {
    read_definitions(code, outline);
  } else if (has_python_statement(text, code)) {
    outline.start = Start::possible;
  }
  if (linking == Linking::imports) read_imports(code, outline);
  for (const Token& token : code) {
    // A class that the file defines itself is not the one in another file of that name.
    if (linking == Linking::classes && token.kind == Token::Kind::word &&
        !outline.defined.contains(token.text)) {
      outline.named.emplace(token.text);
    }
  }
  outline.may_open_any_file =
      is_interpreted(language) && finds_own_folder(code, outline, language.family);
  return outline;
}

}  // namespace gauntlet::source
