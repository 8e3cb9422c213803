#include "source/shell_lines.hpp"

#include <algorithm>

#include "support/patterns/pattern.hpp"
#include "support/text.hpp"

namespace gauntlet::source {

std::set<std::string> words_in_lines(std::string lines) {
  std::ranges::replace_if(lines, [](char c) { return contains("\"';|&()<>=:`", {&c, 1}); }, ' ');
  std::set<std::string> words;
  for (const std::string& word : split_words(lines)) {
    words.insert(word.starts_with("./") ? word.substr(2) : word);
  }
  return words;
}

std::optional<std::string> unusable_tool_in(std::string_view line) {
  const auto called = [&](const std::string& names) -> std::optional<std::string> {
    const auto found =
        find_pattern(R"((^|[;&|(]|sudo|bash|sh)\s*(\./)?()" + names + R"()($|\s))", line, false);
    if (!found) return std::nullopt;
    return std::string(find_pattern(names, *found, false).value());
  };
  if (const auto tool = called("mvnw?|gradlew?|npm (install|ci|i)|npx|yarn|curl|wget|dotnet")) {
    return *tool + ", which needs the network";
  }
  if (called("docker(-compose)?")) return "docker, which needs a server";
  if (called("git")) return "git, which needs the repository's history";
  return std::nullopt;
}

}  // namespace gauntlet::source
