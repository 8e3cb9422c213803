// An ICPC package's problem.yaml and programs.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "embedded/icpc/compare.py.hpp"
#include "formats/icpc/parts.hpp"
#include "formats/icpc/writing.hpp"
#include "model/scoring.hpp"
#include "source/kit.hpp"
#include "source/lexer.hpp"
#include "source/provided.hpp"
#include "support/hash.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::formats {
namespace {

// The same problem keeps its identity when it is exported again.
std::string uuid_of(const Problem& problem) {
  const std::string hex = Key().add(problem.name).add(problem.title).add(problem.credit).hex();
  return fmt::format("{}-{}-8{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18, 12));
}

std::string code_of_language(const std::string& language) {
  return language == "python" ? "python3" : language;
}

std::string title_in(const fs::path& statement, const std::string& usual) {
  const std::string start = read_file_start(statement, 1000);
  const std::string line = split(without_bom(start), '\n').front();
  return statement.extension() == ".md" && line.starts_with("# ")
             ? std::string(trim(line.substr(2)))
             : usual;
}

bool needs_own_validator(const Problem& problem) {
  return problem.checker() || !fits_default_validator(problem);
}

// Whether the checker gives points in score.txt.
bool writes_scores(const Problem& problem) {
  const bool may_score = problem.groups.back().cases.back().check.scores.out_of > 0;
  if (!problem.checker() || !may_score || is_pass_fail(problem)) return false;
  return source::read_trusted_sources(problem.checker()->program).mentions("score.txt");
}

std::int64_t whole(double amount) { return static_cast<std::int64_t>(std::ceil(amount)); }

void write_limits(YamlWriter& yaml, const Problem& problem, bool legacy) {
  const Limits& limits = problem.defaults.limits;
  if (!legacy) {
    yaml.number("time_limit", limits.time_seconds);
    if (limits.time_seconds != std::round(limits.time_seconds)) {
      yaml.number("time_resolution", limits.time_seconds);
    }
  }
  yaml.integer("memory", whole(limits.memory_mib));
  yaml.integer("output", whole(limits.output_mib));
  if (limits.source_kib > 0) yaml.integer("code", whole(limits.source_kib));
  yaml.integer("compilation_time", whole(limits.compile_seconds));
  yaml.integer("compilation_memory", whole(limits.compile_memory_mib));
  if (problem.checker() && problem.checker()->passes > 1) {
    yaml.integer("validation_passes", problem.checker()->passes);
  }
}

void write_new_keys(YamlWriter& yaml, const Problem& problem) {
  yaml.text("problem_format_version", "2025-09");
  std::vector<std::string> type = {is_pass_fail(problem) ? "pass-fail" : "scoring"};
  if (problem.checker() && problem.checker()->interactive) type.emplace_back("interactive");
  if (problem.checker() && problem.checker()->passes > 1) type.emplace_back("multi-pass");
  yaml.texts("type", type);
  yaml.map("name", [&] {
    if (problem.statements.empty()) yaml.text("en", problem.title);
    for (const auto& [language, file] : problem.statements) {
      yaml.text(portable_name(language), title_in(file, problem.title));
    }
  });
  std::vector<std::string> codes;
  for (const std::string& language : problem.languages) {
    if (language != "script" && language != "executable") {
      codes.push_back(code_of_language(language));
    }
  }
  if (!codes.empty()) yaml.texts("languages", codes);
  if (problem.defaults.limits.time_factors) yaml.texts("keywords", {kTimeFactorsKeyword});
}

void write_legacy_keys(YamlWriter& yaml, const IcpcExport& job) {
  const Problem& problem = job.problem;
  yaml.text("type", is_pass_fail(problem) ? "pass-fail" : "scoring");
  yaml.text("name", problem.title);
  if (needs_own_validator(problem)) {
    const bool interactive = problem.checker() && problem.checker()->interactive;
    yaml.text("validation", fmt::format("custom{}{}", interactive ? " interactive" : "",
                                        writes_scores(problem) ? " score" : ""));
  }
  if (problem.defaults.limits.time_factors) yaml.text("keywords", kTimeFactorsKeyword);
  job.write(
      "domjudge-problem.ini",
      fmt::format("timelimit = {}\n", format_number(problem.defaults.limits.time_seconds, 6)));
  job.lose(
      "The legacy version has no time limit. It is in domjudge-problem.ini, which not every judge "
      "reads.");
  if (!problem.languages.empty()) job.lose("The legacy version cannot restrict the languages.");
}

void write_problem_yaml(const IcpcExport& job) {
  const Problem& problem = job.problem;
  YamlWriter yaml;
  if (job.legacy) {
    write_legacy_keys(yaml, job);
  } else {
    write_new_keys(yaml, problem);
  }
  yaml.text("uuid", uuid_of(problem));
  yaml.text_if_any("source", problem.credit);
  yaml.map("limits", [&] { write_limits(yaml, problem, job.legacy); });
  job.write("problem.yaml", yaml.take());
}

// BAPCtools builds no program that has subfolders. So each file moves to the top under a name that
// holds its folders, and each #include of it follows.
source::Sources flattened(const source::Sources& sources) {
  const auto flat = [](const std::string& name) { return replace_all(name, "/", "_"); };
  source::Sources moved{.main = flat(sources.main)};
  for (const auto& [name, bytes] : sources.files) {
    std::string& text = moved.files[flat(name)] = bytes;
    for (const source::Token& token : source::tokenize(bytes, source::Syntax::c)) {
      if (token.kind != source::Token::Kind::header) continue;
      std::string target = (fs::path(name).parent_path() / token.unquoted()).lexically_normal();
      if (!sources.files.contains(target)) target = token.unquoted();
      if (!sources.files.contains(target)) continue;
      text = replace_all(text, token.text, '"' + flat(target) + '"');
    }
  }
  return moved;
}

// A program that uses the kit takes it along, with a script that builds it.
void write_own_program(const fs::path& program, const fs::path& folder) {
  source::Sources sources = source::read_trusted_sources(program);
  const auto is_nested = [](const auto& file) { return contains(file.first, "/"); };
  const bool uses_kit = sources.mentions("<gauntlet/");
  if (sources.main.empty() || (!uses_kit && std::ranges::none_of(sources.files, is_nested))) {
    copy_program(program, folder);
    return;
  }
  fs::path target = folder / portable_name(program.stem().native());
  while (fs::exists(target)) target += "_";
  if (uses_kit) {
    sources.files.insert(source::generator_kit().files.begin(),
                         source::generator_kit().files.end());
  }
  sources = flattened(sources);
  for (const auto& [name, bytes] : sources.files) write_file(target / name, bytes);
  if (!uses_kit) return;
  write_program_file(
      target / "build",
      "#!/bin/sh\n" + shell_words({"c++", "-std=c++20", "-O2", "-o", "run", "./" + sources.main}) +
          "\n");
}

void write_output_validator(const IcpcExport& job) {
  const Problem& problem = job.problem;
  const fs::path folder = job.folder / (job.legacy ? "output_validators" : "output_validator");
  if (!problem.checker()) {
    return write_file(folder / "compare.py",
                      "#!/usr/bin/env python3\n" + std::string(embedded::icpc_compare_py));
  }
  // In 2025-09 the folder itself is the program.
  const fs::path staged = job.folder / "staged";
  write_own_program(problem.checker()->program, staged);
  const fs::path program = *fs::directory_iterator(staged);
  fs::rename(!job.legacy && fs::is_directory(program) ? program : staged, folder);
  fs::remove(staged);
}

void write_validators(const IcpcExport& job) {
  const Problem& problem = job.problem;
  const std::vector<fs::path>& validators =
      job.package ? job.package->input_validators : problem.validators;
  for (const fs::path& validator : validators) {
    write_own_program(validator, job.folder / "input_validators");
  }
  if (!problem.input.empty()) job.lose("The description under 'input' is left out.");
  if (validators.empty()) {
    job.lose("The format wants an input validator, and the problem has none.");
  }
  if (needs_own_validator(problem)) write_output_validator(job);
  for (const auto& [language, paths] : problem.provide) {
    for (const auto& [name, bytes] : source::read_provided(paths).files) {
      job.write(fs::path("include") / code_of_language(language) / name, bytes);
    }
    if (job.legacy && language == kAnyLanguage) {
      job.lose("The legacy version has no include/default, so other judges will ignore it.");
    }
  }
}

std::string folder_of_verdict(Verdict verdict) {
  if (verdict == Verdict::AC) return "accepted";
  if (verdict == Verdict::WA) return "wrong_answer";
  if (verdict == Verdict::TLE) return "time_limit_exceeded";
  return verdict == Verdict::RTE || verdict == Verdict::MLE ? "run_time_error" : "";
}

// Empty where the format has no place for it.
std::string folder_of_solution(const Problem& problem, const SampleSolution& solution,
                               bool legacy) {
  const bool may_pass = has(solution.verdicts, Verdict::AC);
  // The legacy version accepts whatever passes a group.
  const bool scores =
      !is_pass_fail(problem) && solution.score > 0 && solution.score < max_score(problem);
  if (legacy && scores) return "partially_accepted";
  std::vector<Verdict> verdicts = solution.verdicts;
  if (verdicts.size() > 1) std::erase(verdicts, Verdict::OLE);
  if (verdicts.empty()) return "";
  std::string folder = folder_of_verdict(verdicts.front());
  if (std::ranges::all_of(verdicts,
                          [&](Verdict other) { return folder_of_verdict(other) == folder; })) {
    return folder;
  }
  return legacy || may_pass ? "" : "rejected";
}

void write_submissions(const IcpcExport& job) {
  const Problem& problem = job.problem;
  std::vector<SampleSolution> solutions = problem.solutions;
  if (!problem.reference.empty() &&
      std::ranges::find(solutions, problem.reference, &SampleSolution::program) ==
          solutions.end()) {
    solutions.insert(solutions.begin(), {.program = problem.reference, .verdicts = {Verdict::AC}});
  }
  const fs::path root = job.folder / "submissions";
  std::string yaml;
  std::vector<std::string> folders;
  for (const SampleSolution& solution : solutions) {
    const std::string folder = folder_of_solution(problem, solution, job.legacy);
    if (folder.empty()) {
      job.lose(fmt::format("No folder of submissions fits the verdicts of {}, so it is left out.",
                           solution.program.filename().string()));
      continue;
    }
    if (folder != "accepted" && !has(folders, folder)) {
      // A verdict here is that of the first failure, and says nothing of later cases.
      yaml += folder + ":\n  permitted: [AC, WA, TLE, RTE]\n";
    }
    folders.push_back(folder);
    const std::string name = copy_program(solution.program, root / folder).lexically_relative(root);
    if (solution.score && !is_pass_fail(problem)) {
      yaml +=
          fmt::format("{}:\n  score: {}\n", yaml_string(name), format_number(*solution.score, 6));
    }
    if (!solution.mistake.empty()) {
      job.lose("The explanations of the solutions' mistakes are left out.");
    }
  }
  if (!job.legacy && !yaml.empty()) job.write("submissions/submissions.yaml", yaml);
  if (!has(folders, "accepted")) {
    job.lose("The format wants an accepted submission, and the problem has none.");
  }
}

void check_expressible(const Problem& problem, bool legacy) {
  if (!problem.checker()) return;
  if (problem.checker()->convention != CheckerConvention::icpc) {
    throw InputError(problem.checker()->program,
                     fmt::format("the ICPC format cannot call a {} checker",
                                 name_of(problem.checker()->convention)),
                     "Rewrite it to exit with 42 or 43, or use --format flat.");
  }
  if (legacy && problem.checker()->passes > 1) {
    throw InputError(problem.file, "the legacy version has no multi-pass problems",
                     "Use --format icpc.");
  }
}

}  // namespace

void write_icpc(const ExportJob& general, bool legacy) {
  const IcpcExport job{general, legacy, package_checks_of(general.problem, general.scratch)};
  const Problem& problem = job.problem;
  check_expressible(problem, job.legacy);
  write_problem_yaml(job);
  write_icpc_statements(job);
  write_icpc_data(job);
  write_validators(job);
  write_submissions(job);
  if (problem.defaults.limits.time_factors) {
    job.lose("Other judges give Java, Python and the like no more time or memory than C++.");
  }
  if (!problem.generators.empty()) job.lose("The generators are left out: the cases are fixed.");
  if (problem.defaults.limits.processes > 1) job.lose("The format has no limit on processes.");
  if (job.package && !job.package->trials.empty()) {
    job.lose("The validators' own test data is left out.");
  }
}

}  // namespace gauntlet::formats
