#include "judge/unit/c/includes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/unit/c/all_tokens.hpp"
#include "source/language.hpp"
#include "support/text.hpp"

namespace gauntlet::judge::c_tests {

bool is_unit(const fs::path& name) {
  return source::is_c_family_file(name) && !source::is_c_header(name);
}

source::Sources reached_from(std::vector<std::string> names, const source::Sources& all) {
  using Kind = source::Token::Kind;
  source::Sources reached{.main = names.front()};
  while (!names.empty()) {
    const auto file = all.files.find(names.back());
    names.pop_back();
    if (file == all.files.end() || !reached.files.insert(*file).second) continue;
    const std::vector<source::Token> code = all_tokens(file->second);
    for (std::size_t i = 1; i < code.size(); ++i) {
      if (!code[i].in_directive) continue;
      const bool is_computed = code[i - 1].text == "include" && code[i].kind == Kind::word;
      // A literal may be in __has_include.
      const bool is_name = code[i].kind == Kind::header || code[i].kind == Kind::literal;
      if (!is_computed && !is_name) continue;
      const fs::path wanted = fs::path(code[i].unquoted()).filename();
      for (const auto& [name, bytes] : all.files) {
        if (is_computed || fs::path(name).filename() == wanted) names.push_back(name);
      }
    }
  }
  return reached;
}

std::string with_found_includes(const std::string& name, const std::string& text, const Kit& kit,
                                const std::vector<std::string>& all) {
  const fs::path folder = fs::path(name).parent_path();
  return with_changed_tokens(text, [&](const source::Token& token) -> std::optional<std::string> {
    if (token.kind != source::Token::Kind::header) return std::nullopt;
    const fs::path spelled = token.unquoted();
    const std::string file = spelled.filename();
    if (kit_with_file(spelled) == &kit) {
      if (kit.is_one_header()) return fmt::format("<{}>", kFrameworkHeader);
      if (file != "gtest.h" && file != "gmock.h") return std::nullopt;
      return fmt::format("<{}/{}>", spelled.stem().string(), file);
    }
    const auto is_it = [&](const fs::path& other) { return other.filename() == file; };
    // "sys/time.h" is not the student's time.h.
    if (!token.text.starts_with('"') || spelled.native().starts_with("sys/") ||
        has(all, (folder / spelled).lexically_normal().native()) ||
        std::ranges::count_if(all, is_it) != 1) {
      return std::nullopt;
    }
    const fs::path found = *std::ranges::find_if(all, is_it);
    return fmt::format("\"{}\"", found.lexically_relative(folder).string());
  });
}

}  // namespace gauntlet::judge::c_tests
