#include "compile/assembly/java_packages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "source/code.hpp"
#include "source/outline.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

// A statement such as "package a.b;" or "import a.b.C;".
struct DottedStatement {
  std::string name;
  std::size_t first = 0;  // the tokens of the name
  std::size_t last = 0;
};

std::vector<DottedStatement> statements_of(const source::Code& code, std::string_view keyword) {
  std::vector<DottedStatement> statements;
  for (std::size_t i = 0; i < code.size() && code[i].text != "{"; ++i) {
    if (code[i].text != keyword || code[i + 1].text == "static") continue;
    DottedStatement statement{.first = i + 1};
    while (++i < code.size() && code[i].text != ";") statement.name += code[i].text;
    statement.last = i - 1;
    if (i < code.size() && !statement.name.empty()) statements.push_back(std::move(statement));
  }
  return statements;
}

struct JavaUnit {
  std::string name;  // of its class
  std::string package;
  std::vector<std::string> imports;
  source::Words words;
};

std::vector<JavaUnit> java_units_of(const source::Sources& side) {
  std::vector<JavaUnit> units;
  for (const auto& [name, text] : side.files) {
    if (!name.ends_with(".java")) continue;
    const source::Code code(text, source::Syntax::java);
    JavaUnit& unit = units.emplace_back(JavaUnit{.name = fs::path(name).stem()});
    for (const DottedStatement& one : statements_of(code, "package")) unit.package = one.name;
    for (const DottedStatement& one : statements_of(code, "import")) {
      unit.imports.push_back(one.name);
    }
    for (const source::Token& token : code) {
      if (token.kind == source::Token::Kind::word) unit.words.emplace(token.text);
    }
  }
  return units;
}

// The package in which `user` looks for the class, if it names the class at all.
std::optional<std::string> package_sought(const JavaUnit& user, const JavaUnit& used) {
  if (!user.words.contains(used.name)) return std::nullopt;
  for (const std::string& name : user.imports) {
    if (name.ends_with("." + used.name)) return name.substr(0, name.rfind('.'));
  }
  // A name with a * before it, or one that is written out in full, may reach it where it is.
  const std::vector<std::string> parts = split(used.package, '.');
  const auto is_spelled = [&](const std::string& part) { return user.words.contains(part); };
  if (!used.package.empty() && std::ranges::all_of(parts, is_spelled)) return used.package;
  return user.package;
}

std::optional<std::string> due_package(const JavaUnit& own, const std::vector<JavaUnit>& provided) {
  for (const JavaUnit& given : provided) {
    if (auto sought = package_sought(given, own)) return sought;
  }
  for (const JavaUnit& given : provided) {
    const std::optional<std::string> sought = package_sought(own, given);
    if (sought == own.package && given.package != own.package) return given.package;
  }
  return std::nullopt;
}

std::string moved_text(const std::string& text, const std::map<std::string, std::string>& moves) {
  source::Code code(text, source::Syntax::java);
  const std::vector<DottedStatement> packages = statements_of(code, "package");
  for (const char* keyword : {"package", "import"}) {
    for (const DottedStatement& one : statements_of(code, keyword)) {
      const bool is_import = std::string_view(keyword) == "import";
      const std::string package = is_import ? one.name.substr(0, one.name.rfind('.')) : one.name;
      const auto move = moves.find(package);
      if (move == moves.end()) continue;
      if (move->second.empty()) {
        code.replace(one.first - 1, one.last + 1, "");
      } else {
        code.replace(one.first, one.last, move->second + one.name.substr(package.size()));
      }
    }
  }
  if (!packages.empty() || !moves.contains("")) return code.edited();
  return fmt::format("package {}; {}", moves.at(""), without_bom(code.edited()));
}

}  // namespace

void move_into_teachers_package(Assembly& assembly) {
  const std::vector<JavaUnit> provided = java_units_of(assembly.provided);
  std::map<std::string, std::string> moves;
  for (const JavaUnit& own : java_units_of(assembly.own)) {
    if (const auto due = due_package(own, provided)) moves.emplace(own.package, *due);
  }
  std::erase_if(moves, [](const auto& move) { return move.first == move.second; });
  if (moves.empty()) return;
  for (auto& [name, text] : assembly.own.files) {
    if (name.ends_with(".java")) text = moved_text(text, moves);
  }
  for (const auto& [from, to] : moves) {
    assembly.notes.push_back(to.empty()
                                 ? fmt::format("the package {} was ignored", excerpt(from, 100))
                                 : fmt::format("the classes were put into the package {}", to));
  }
}

}  // namespace gauntlet::compile
