#include "course_ci/bundle/shipped_solutions.hpp"

#include <algorithm>

#include "source/code.hpp"
#include "source/language.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

// The tokens without comments. In Python, each statement starts with the depth of its block, and
// docstrings are comments too.
std::vector<std::string> bare_tokens(std::string_view text, source::Syntax syntax) {
  std::vector<source::Token> tokens = source::tokenize(text, syntax);
  std::erase_if(tokens, [](const auto& one) { return one.kind == source::Token::Kind::comment; });
  std::vector<std::string> bare;
  std::vector<std::size_t> indents;
  int brackets = 0;
  const auto starts_statement = [&](std::size_t i) {
    if (syntax != source::Syntax::python || brackets > 0) return false;
    if (i == 0 || i == tokens.size()) return true;
    const std::size_t from = tokens[i - 1].end();
    const std::string_view gap = text.substr(from, tokens[i].offset - from);
    return contains(gap, "\n") && !contains(gap, "\\");
  };
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const source::Token& token = tokens[i];
    if (starts_statement(i)) {
      if (token.kind == source::Token::Kind::literal && starts_statement(i + 1)) continue;
      const std::size_t indent = i == 0 ? 0 : token.offset - (text.rfind('\n', token.offset) + 1);
      while (!indents.empty() && indents.back() >= indent) indents.pop_back();
      indents.push_back(indent);
      bare.emplace_back(indents.size(), ' ');
    }
    if (token.kind == source::Token::Kind::symbol) {
      brackets += (contains("([{", token.text) ? 1 : 0) - (contains(")]}", token.text) ? 1 : 0);
    }
    bare.emplace_back(token.text);
  }
  return bare;
}

bool only_declares(const std::string& name, const std::string& bytes) {
  if (!source::is_c_header(name)) return false;
  const source::Code code(bytes, source::Syntax::c);
  for (std::size_t i = 0; i < code.size(); ++i) {
    const bool has_value = code.reads(i, {"#", "define"}) && code[i + 3].line == code[i].line;
    // A body that does anything has one of these.
    const bool computes = code.is_any(i, {"=", "return"}) ||
                          (code[i].text == "{" && code.is_any(i - 1, {")", "const", "noexcept"}));
    if (has_value || computes) return false;
  }
  return true;
}

bool is_named_in_provide(const Problem& problem, const std::string& bytes) {
  return std::ranges::any_of(problem.provide, [&](const auto& entry) {
    return std::ranges::any_of(entry.second, [&](const fs::path& path) {
      return fs::is_regular_file(path) && read_file(path) == bytes;
    });
  });
}

bool holds_bytes(const source::Sources& shipped, const std::string& bytes) {
  return std::ranges::any_of(shipped.files, [&](const auto& file) { return file.second == bytes; });
}

// Sharing some files gives little away: the starter may have the reference's main function.
bool holds_all_code_of(const Problem& problem, const fs::path& program,
                       const source::Sources& shipped,
                       const std::vector<source::Language>& languages) {
  bool holds_some = false;
  for (const auto& [name, bytes] : source::read_trusted_sources(program).files) {
    const source::Language* const language = source::language_of_file(languages, name);
    if (language == nullptr && !source::is_c_header(name)) continue;
    if (only_declares(name, bytes) || is_named_in_provide(problem, bytes)) continue;
    const auto syntax = language != nullptr ? syntax_of(language->family) : source::Syntax::c;
    const std::vector<std::string> wanted = bare_tokens(bytes, syntax);
    if (wanted.empty()) continue;
    const std::size_t longest = bytes.size() + kMebibyte;
    const auto is_same = [&](const auto& file) {
      return file.second.size() < longest && bare_tokens(file.second, syntax) == wanted;
    };
    if (std::ranges::none_of(shipped.files, is_same)) return false;
    holds_some = true;
  }
  return holds_some;
}

}  // namespace

fs::path program_within(const Problem& problem, const source::Sources& shipped) {
  std::vector<fs::path> secrets = {problem.reference, problem.brute_force};
  // A starter may well be a wrong or a slow solution, with remarks on what to improve.
  std::vector<fs::path> right = {problem.reference};
  for (const auto& [name, generator] : problem.generators) secrets.push_back(generator);
  for (const SampleSolution& solution : problem.solutions) {
    secrets.push_back(solution.program);
    if (solution.verdicts == std::vector{Verdict::AC}) right.push_back(solution.program);
  }
  for (const fs::path& secret : secrets) {
    if (fs::is_regular_file(secret) && holds_bytes(shipped, read_file(secret))) return secret;
  }
  // Where a linter gives points, comments and layout may be the whole task.
  const auto runs_linter = [](const Group& group) { return !group.command.empty(); };
  if (shipped.files.empty() || std::ranges::any_of(problem.groups, runs_linter)) return {};
  const std::vector<source::Language> languages = source::load_languages();
  for (const fs::path& secret : right) {
    if (!secret.empty() && holds_all_code_of(problem, secret, shipped, languages)) return secret;
  }
  return {};
}

std::vector<std::string> parts_of_reference_within(const Problem& problem,
                                                   const source::Sources& shipped) {
  std::vector<std::string> names;
  if (problem.reference.empty()) return names;
  for (const auto& [name, bytes] : source::read_trusted_sources(problem.reference).files) {
    if (!holds_bytes(shipped, bytes) || only_declares(name, bytes)) continue;
    if (!is_named_in_provide(problem, bytes)) names.push_back(name);
  }
  return names;
}

}  // namespace gauntlet::course_ci
