#include "judge/unit/c/includes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "source/code.hpp"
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
    const source::Code code(file->second, source::Syntax::c);
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (!code[i].in_directive) continue;
      const bool is_computed = code.reads(i - 2, {"#", "include"}) && code[i].kind == Kind::word;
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
  source::Code code(text, source::Syntax::c);
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].kind != source::Token::Kind::header) continue;
    const fs::path spelled = code[i].unquoted();
    const std::string file = spelled.filename();
    if (kit_with_file(spelled) == &kit) {
      if (kit.is_one_header()) code.replace(i, fmt::format("<{}>", kFrameworkHeader));
      if (file == "gtest.h" || file == "gmock.h") {
        code.replace(i, fmt::format("<{}/{}>", spelled.stem().string(), file));
      }
    } else if (code[i].text.starts_with('"') &&
               !has(all, (folder / spelled).lexically_normal().native())) {
      const auto is_it = [&](const fs::path& other) { return other.filename() == file; };
      // "sys/time.h" is not the student's time.h.
      if (std::ranges::count_if(all, is_it) != 1 ||
          (!contains(spelled.native(), "..") && fs::exists("/usr/include" / spelled)) ||
          spelled.native().starts_with("sys/")) {
        continue;
      }
      const fs::path found = *std::ranges::find_if(all, is_it);
      code.replace(i, fmt::format("\"{}\"", found.lexically_relative(folder).string()));
    }
  }
  return code.edited();
}

}  // namespace gauntlet::judge::c_tests
