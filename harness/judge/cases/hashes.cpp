#include "judge/cases/hashes.hpp"

#include "source/provided.hpp"
#include "support/hash.hpp"
#include "support/packing.hpp"

namespace gauntlet::judge {
namespace {

bool has_own_settings(const Case& test) {
  const Origin& origin = test.origin;
  return origin.own_time || origin.own_memory || origin.own_comparison ||
         !test.run.arguments.empty() || !test.run.files.empty() ||
         !test.check.checker_arguments.empty() || test.check.scores != CheckerScores{};
}

std::string hash_of_own_settings(const Case& test) {
  const CheckerScores& scores = test.check.scores;
  const Comparison rules = test.origin.own_comparison ? test.check.comparison : Comparison{};
  Key key;
  key.add_all(test.run.arguments).add_all(test.check.checker_arguments);
  key.add_number(test.origin.own_time ? test.limits.time_seconds : -1);
  key.add_number(test.origin.own_memory ? test.limits.memory_mib : -1);
  for (const auto& number : {scores.assumed, rules.absolute_tolerance, rules.relative_tolerance}) {
    key.add_number(number.value_or(-1));
  }
  key.add_number(scores.out_of).add_number(scores.highest()).add(name_of(rules.mode));
  for (const bool flag : {test.origin.own_comparison, rules.ignore_case, rules.exact_space,
                          rules.exact_integers, scores.mode == CheckerScores::Mode::strict,
                          scores.mode == CheckerScores::Mode::undeclared}) {
    key.add(flag ? "yes" : "no");
  }
  if (rules.loose_line_ends) key.add("loose line ends");
  if (rules.blank_lines) key.add("blank lines");
  auto hash = test.built.file_hashes.begin();
  for (const auto& [name, content] : test.run.files) key.add(name).add(*hash++);
  return key.hex();
}

void add_score_rule(Key& key, const ScoreRule& rule) {
  key.add(rule.group)
      .add_number(rule.flat_score.value_or(-1))
      .add_number(rule.full_marks.value_or(-1));
  key.add_number(static_cast<int>(rule.combine)).add_number(static_cast<int>(rule.accept));
  key.add(rule.stops_at_failure ? "stops" : "goes on").add(std::to_string(rule.parts.size()));
  for (const ScoreRule& part : rule.parts) add_score_rule(key, part);
}

// The text of a problem file without its description. That decides a grade only through the cases,
// so a teacher may add or edit one, and stored reports still fit.
std::string settings_text(const Problem& problem) {
  std::string text = fs::is_regular_file(problem.file) ? read_file(problem.file) : "";
  const std::size_t start = problem.input.empty() ? std::string::npos : text.find("\ninput: |");
  if (start == std::string::npos) return text;
  std::size_t end = text.find('\n', start + 1);
  while (end != std::string::npos && text[end + 1] == ' ') end = text.find('\n', end + 1);
  return text.erase(start, end - start);
}

}  // namespace

std::string hash_of_cases(const Problem& problem) {
  Key key;
  for (const Group& group : problem.groups) {
    for (const Case& test : group.cases) {
      key.add(group.name).add(test.name).add(test.built.input_hash).add(test.built.answer_hash);
      if (has_own_settings(test)) key.add(hash_of_own_settings(test));
      if (!test.run.shell_line.empty()) key.add(test.run.shell_line);
      if (test.probe != Probe{}) key.add(pack(test.probe)).add(test.built.tests_hash);
    }
  }
  return key.hex();
}

std::string fingerprint_of(const Suite& suite) {
  const Problem& problem = suite.problem;
  const Limits& limits = problem.defaults.limits;
  Key key;
  key.add(suite.hash).add(settings_text(problem));
  key.add_number(limits.time_seconds).add_number(limits.memory_mib).add_number(limits.output_mib);
  key.add(name_of(problem.defaults.check.comparison.mode));
  if (problem.checker()) key.add(source::read_trusted_sources(problem.checker()->program).hash());
  if (problem.checker() && !problem.checker()->then.empty()) {
    key.add(source::read_trusted_sources(problem.checker()->then).hash());
  }
  // A package keeps these outside its problem file.
  if (problem.total) add_score_rule(key, *problem.total);
  for (const auto& [language, files] : problem.provide) {
    key.add(language).add(source::read_provided(files).hash());
  }
  if (const auto& guessed = problem.guessed_files) {
    for (const std::string& name : guessed->needed) key.add(name);
    for (const auto& [name, text] : guessed->deciding) key.add(text);
  }
  for (const auto& [language, rule] : problem.build) {
    key.add(language).add(source::read_provided(rule.classpath).hash());
  }
  for (const Group& group : problem.groups) {
    key.add_number(static_cast<int>(group.on_failure));
    key.add(group.name)
        .add_number(group.points)
        .add(name_of(group.scoring))
        .add_all(group.require_pass);
    for (const Case& test : group.cases) key.add_number(test.weight);
  }
  return key.hex();
}

}  // namespace gauntlet::judge
