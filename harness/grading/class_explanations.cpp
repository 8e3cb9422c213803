#include "grading/class_explanations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "explain/search.hpp"
#include "grading/student_notices.hpp"
#include "support/packing.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

void pack_sources(std::string& bytes, const source::Sources& sources) {
  pack_into(bytes, sources.main);
  pack_into(bytes, sources.compiled_with);
  pack_into(bytes, sources.files.size());
  for (const auto& [name, text] : sources.files) {
    pack_into(bytes, name);
    pack_into(bytes, text);
  }
}

source::Sources unpack_sources(std::string_view& bytes) {
  source::Sources sources;
  sources.main = unpack_from<std::string>(bytes);
  sources.compiled_with = unpack_from<std::vector<std::string>>(bytes);
  for (auto left = unpack_from<std::size_t>(bytes); left > 0; --left) {
    std::string& text = sources.files[unpack_from<std::string>(bytes)];
    text = unpack_from<std::string>(bytes);
  }
  return sources;
}

// Tells the teacher if the problem has no inputs or answers of its own to challenge with.
void note_challenge(explain::Explainer& explainer, std::size_t problem, ClassRecord& course) {
  const auto note = [&](std::string text, std::string remedy) {
    course.notices.push_back({course.problems[problem].name, std::move(text), std::move(remedy)});
  };
  try {
    const auto& [trials, obstacle, wider] = explainer.searchable();
    if (auto reason = explain::why_not_searchable(*trials)) {
      if (!trials->has_answers() && !explain::why_only_cases_apply(trials->problem())) {
        *reason += ", and fewer than three different programs have full marks";
      }
      note("Nobody was challenged, because " + (obstacle.empty() ? *reason : obstacle),
           "--challenge needs a reference in gauntlet.yaml or three right programs, and a "
           "generator, 'input' or cases with a clear structure.");
      return;
    }
    if (trials->uses_guess()) {
      note(fmt::format("In the challenge, {}.", explain::kGuessedInputsNote),
           "Check that the statement allows an input before you add it as a case.");
    }
    if (trials->uses_class()) {
      note("In the challenge, the answers are those of most programs with full marks.",
           "Most of a class can share a mistake, so check an answer before you add its case.");
    }
    if (std::string split = explainer.describe_split(); !split.empty()) {
      note(std::move(split),
           "If the statement allows that input, the cases miss a mistake that many have made. Add "
           "it with the right answer.");
    }
  } catch (const std::exception& error) {
    note("Nobody was challenged: " + excerpt(error.what(), 500), "No grade is affected.");
  }
}

// `merge` keeps this notice. It takes those of one shard, so all must have the same.
void note_shard(const GradingRun& run, ClassRecord& course) {
  for (std::size_t i = 0; i < run.suites.size() && course.shard.count > 1; ++i) {
    const explain::Explainer& explainer = run.judge.explainer(i);
    if ((run.explain && explainer.depends_on_class()) ||
        (run.challenge && explainer.needs_class())) {
      course.notices.push_back(
          {.text = "Each shard explained with only its own right programs, so one run may find "
                   "more counterexamples and fixes",
           .remedy = "No grade is affected. For those of the whole class, grade into the merged "
                     "folder without --shard or --slurm."});
      return;
    }
  }
}

}  // namespace

ClassExplanations::ClassExplanations(const GradingRun& run)
    : run_(run),
      waiting_room_(run.resources.store.scratch()),
      is_waiting_(run.list.members.size()) {}

bool ClassExplanations::wants_explanation(const Result& result) const {
  return run_.explain && !result.grading.kept && explain::can_explain(result);
}

bool ClassExplanations::wants_challenge(const Result& result) const {
  return run_.challenge && !result.grading.kept && result.verdict != Verdict::MISSING &&
         result.grade.raw_score() >= result.grade.max_score();
}

bool ClassExplanations::meet(std::size_t member, const std::vector<Result>& results,
                             const std::vector<source::Sources>& sources) {
  if (!run_.explain && !run_.challenge) return false;
  bool waits = false;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    // The teacher had some reason not to take such a score as it was.
    if (!is_overridden(run_.list.members[member].terms, results[i].problem)) {
      run_.judge.explainer(i).meet(sources[i], results[i]);
    }
    waits |= wants_explanation(results[i]) || wants_challenge(results[i]);
  }
  if (!waits) return false;
  std::string bytes = pack(results);
  for (const source::Sources& one : sources) pack_sources(bytes, one);
  write_file(waiting_room_.path() / std::to_string(member), bytes);
  is_waiting_[member] = 1;
  return true;
}

std::vector<Result> ClassExplanations::finish(std::size_t member, Student& student) {
  const std::string bytes = read_file(waiting_room_.path() / std::to_string(member));
  std::string_view rest = bytes;
  auto results = unpack_from<std::vector<Result>>(rest);
  for (std::size_t i = 0; !rest.empty(); ++i) {
    const source::Sources sources = unpack_sources(rest);
    Result& result = results[i];
    if (wants_explanation(result)) run_.judge.explainer(i).explain(sources, result);
    if (!wants_challenge(result)) continue;
    try {
      result.grading.challenge = run_.judge.explainer(i).challenge(sources);
    } catch (const std::exception& error) {
      add_notice(student,
                 {result.problem, "The challenge could not be run: " + excerpt(error.what(), 500),
                  "The grade is not affected."});
    }
  }
  return results;
}

void ClassExplanations::add_all(
    ClassRecord& course, const Progress& progress,
    const std::function<void(std::size_t, std::vector<Result>)>& store) {
  for (std::size_t i = 0; i < run_.suites.size() && run_.challenge; ++i) {
    note_challenge(run_.judge.explainer(i), i, course);
  }
  note_shard(run_, course);
  std::vector<std::size_t> members;
  for (std::size_t i = 0; i < is_waiting_.size(); ++i) {
    if (is_waiting_[i] != 0) members.push_back(i);
  }
  run_.resources.workers.for_each(
      members.size(), "explaining results", progress,
      [&](std::size_t i) { store(members[i], finish(members[i], course.students[members[i]])); });
}

}  // namespace gauntlet::grading
