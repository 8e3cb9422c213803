#include "repair/repair.hpp"

#include <algorithm>

#include "judge/group_builds.hpp"
#include "judge/judge.hpp"
#include "repair/expansion.hpp"
#include "repair/fix_search.hpp"
#include "repair/syntax_edits.hpp"
#include "support/encoding/decode.hpp"
#include "support/text.hpp"

namespace gauntlet::repair {
namespace {

constexpr std::size_t kLargestEditedFile = 48 << 10;
constexpr std::size_t kMostEditedFiles = 6;
// What is under way when the time ends is finished, and a fix must still be judged.
constexpr double kShareForSearch = 0.9;

// Converts the student's own code to UTF-8, as a build does, and returns the names of those files.
std::vector<std::string> prepare_files(const Setting& setting, source::Sources& sources) {
  std::vector<std::string> files;
  for (auto& [name, bytes] : sources.files) {
    const bool is_code = sources.files.size() == 1 || source::is_code_of(setting.language, name);
    if (!is_code || bytes.size() > kLargestEditedFile || files.size() == kMostEditedFiles) continue;
    auto decoded = decode_declared(bytes, setting.suite.problem.encodings);
    if (!decoded) decoded = decode(bytes);
    if (decoded) {
      bytes = std::move(decoded->text);
      if (!contains(bytes, "\n")) std::ranges::replace(bytes, '\r', '\n');
      files.push_back(name);
    }
  }
  return files;
}

// Once the program compiles, it may have other mistakes.
Finding fix_compile_error(const Setting& setting, const Task& task, const Revision& start,
                          const std::vector<std::string>& files) {
  const auto has_time = [&] { return setting.seconds_left() > 0; };
  const auto compile = [&](const source::Sources& sources) {
    compile::Build build = setting.resources.builder.build(sources, setting.options);
    if (!build.program) return build;
    const judge::GroupBuilds with_tests(setting.resources, task.suite.problem, build);
    return with_tests.failure_to_compile().value_or(build);
  };
  const std::optional<source::Sources> mended = make_compile(
      compile, start.sources(), source::syntax_of(setting.language.family), kMostEdits, has_time);
  if (!mended) return {.ran_out_of_time = !has_time()};
  const Revision revision = start.with_lines_of(*mended, EditKind::syntax);
  if (revision.edits().empty() || revision.edits().size() > kMostEdits) return {};
  Finding finding{.fix = confirm(setting, revision, task.result)};
  if (finding.fix) return finding;
  if (revision.edits().size() < kMostEdits) {
    const Result result =
        judge::judge(setting.resources, task.suite,
                     setting.resources.builder.build(*mended, setting.options), {.is_trial = true});
    finding = search_for_fix(setting, {task.suite, *mended, result, task.fresh, task.donors},
                             revision, files);
  }
  if (!finding.fix) finding.suspect = revision.edits()[0].place;
  return finding;
}

}  // namespace

Finding find_fix(compile::Resources& resources, const Task& task) {
  const source::Language* language =
      source::language_named(resources.builder.toolchains().languages(), task.result.language);
  if (language == nullptr || !source::can_edit(language->family)) return {};
  const TempDir folder(resources.store.scratch());
  Store builds(folder.path());
  compile::BuildOptions options = compile::submission_options(task.suite.problem);
  options.trial_store = &builds;
  const Setting setting{resources, task.suite, *language, std::move(options),
                        cpu_seconds_used() + kShareForSearch * task.cpu_seconds};
  source::Sources sources = task.sources;
  const std::vector<std::string> files = prepare_files(setting, sources);
  if (files.empty()) return {};
  const Revision start(std::move(sources));
  return task.result.verdict == Verdict::CE ? fix_compile_error(setting, task, start, files)
                                            : search_for_fix(setting, task, start, files);
}

}  // namespace gauntlet::repair
