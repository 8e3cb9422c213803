#include "compile/assembly/pasting.hpp"

#include <fmt/core.h>

#include <optional>
#include <set>

#include "source/code.hpp"
#include "source/file_kinds.hpp"
#include "source/language.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

std::optional<source::Token> place_for_code(const std::string& driver) {
  std::optional<source::Token> place;
  int depth = 0;
  for (const source::Token& token : source::tokenize(driver, source::Syntax::c)) {
    depth += static_cast<int>(token.text == "{") - static_cast<int>(token.text == "}");
    if (token.kind != source::Token::Kind::comment || depth != 0 || token.in_directive) continue;
    const auto says = [&](std::string_view words) {
      return source::has_word_among(token.text, words);
    };
    const bool is_one_line = !contains(trim(token.text), "\n");
    if (is_one_line &&
        (contains(token.text, "嵌在这里") ||
         (says("your student") && says("code function functions") && says("here")))) {
      place = token;
    }
  }
  // A driver that prints, and has no headers of its own, is meant to follow the student's file.
  const source::Code code(driver, source::Syntax::c);
  if (!place && !contains(driver, "include") && (code.has({"printf", "("}) || code.has({"cout"}))) {
    place = source::Token{.line = 1};
  }
  return place;
}

// A function at the top level of a file, which other files can call.
struct SharedFunction {
  std::string words;  // from its name to its end
  std::size_t body = 0;
};

std::vector<SharedFunction> shared_functions(const source::Code& code) {
  std::vector<SharedFunction> functions;
  bool is_private = false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].in_directive) continue;
    is_private |= code.is_any(i, {"static", "inline", "template", "constexpr", "::", "main"});
    if (code[i].kind == source::Token::Kind::word && code.defines_function(i) && !is_private) {
      SharedFunction function{.body = code.closing(i + 1) + 1};
      const std::size_t end = code.closing(function.body);
      for (std::size_t at = i; at < end; ++at) function.words.append(code[at].text).push_back(' ');
      if (end < code.size()) functions.push_back(std::move(function));
    }
    if (code[i].text == "{") i = code.closing(i);
    if (code.is_any(i, {";", "}"})) is_private = false;
  }
  return functions;
}

}  // namespace

bool has_place_for_code(const std::string& driver) { return place_for_code(driver).has_value(); }

std::string with_files_pasted(const std::string& driver_name, const std::string& driver,
                              const std::vector<std::string>& files) {
  const std::optional<source::Token> place = place_for_code(driver);
  const std::size_t cut = place ? place->offset : driver.size();
  std::string text = fmt::format("#line 1 \"{}\"\n{}\n", driver_name, driver.substr(0, cut));
  for (const std::string& file : files) text += fmt::format("#include \"{}\"\n", file);
  if (!place) return text;
  return fmt::format("{}#line {} \"{}\"\n{}", text, place->line, driver_name, driver.substr(cut));
}

void drop_copied_functions(source::Sources& own, const source::Sources& provided) {
  const auto is_source = [](const std::string& name) {
    return source::is_c_family_file(name) && !source::is_c_header(name);
  };
  std::set<std::string> teachers;
  for (const auto& [name, text] : provided.files) {
    if (!is_source(name)) continue;
    for (SharedFunction& function : shared_functions(source::Code(text, source::Syntax::c))) {
      teachers.insert(std::move(function.words));
    }
  }
  for (auto& [name, text] : own.files) {
    if (!is_source(name)) continue;
    source::Code code(text, source::Syntax::c);
    for (const SharedFunction& function : shared_functions(code)) {
      if (!teachers.contains(function.words)) continue;
      code.replace(function.body, code.closing(function.body), ";");
    }
    if (code.is_edited()) text = code.edited();
  }
}

}  // namespace gauntlet::compile
