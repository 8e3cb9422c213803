#include "grading/copy_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "grading/starter_copies.hpp"
#include "grading/stored_works.hpp"
#include "render/output_kinds.hpp"
#include "render/pages/copies.hpp"
#include "similarity/compare.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"
#include "support/tables/csv.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

Output similar_table(const fs::path& folder, const std::set<fs::path>& inputs) {
  const OutputKind kind = with_signatures("table of similar programs",
                                          {{"\uFEFFproblem,student_a,student_b,similarity"}});
  return {folder / "similar.csv", kind, inputs};
}

std::vector<std::string> ids_of(const similarity::Work& work, const std::string& prefix = "") {
  std::vector<std::string> ids;
  for (const similarity::Author& author : work.authors) ids.push_back(prefix + author.id);
  return ids;
}

// The rows of similar.csv, for all problems together.
class SimilarRows {
 public:
  void add(const std::string& problem, const similarity::Findings& found) {
    for (const similarity::Pair& pair : found.nearest) {
      const similarity::Work& other = found.works[pair.other];
      const std::string prefix = other.earlier_class.empty() ? "" : other.earlier_class + "/";
      for (const std::string& a : ids_of(found.works[pair.one])) {
        for (const std::string& b : ids_of(other, prefix)) {
          rows_.push_back({problem, a, b, fmt::format("{:.4f}", pair.similarity)});
        }
      }
    }
  }

  std::string take_csv() {
    // All numbers have as many digits, so their texts sort as they do.
    std::ranges::stable_sort(rows_, std::greater(),
                             [](const auto& row) -> const auto& { return row[3]; });
    rows_.insert(rows_.begin(), {"problem", "student_a", "student_b", "similarity"});
    return to_csv(std::exchange(rows_, {}));
  }

 private:
  std::vector<std::vector<std::string>> rows_;
};

// A pair keeps the name of its page from run to run, so that a link to it stays right.
SimilarPair record_of(const std::string& problem, const similarity::Findings& found,
                      const similarity::ClosePair& close) {
  const similarity::Work& one = found.works[close.pair.one];
  const similarity::Work& other = found.works[close.pair.other];
  const Key key =
      Key().add(problem).add_all(ids_of(one)).add(other.earlier_class).add_all(ids_of(other));
  return {.students_a = ids_of(one),
          .students_b = ids_of(other),
          .earlier_class = other.earlier_class,
          .similarity = close.pair.similarity,
          .identical = one.source_hash == other.source_hash,
          .same_student = similarity::repeats_the_course(one, other),
          .wrong_outputs = close.outputs.size(),
          .page = fmt::format("similar/pair-{}.html", key.hex().substr(0, 16))};
}

Likeness write_pair_pages(const fs::path& folder, const std::string& problem,
                          const similarity::Findings& found) {
  Likeness likeness{.problem = problem,
                    .compared = found.compared,
                    .spread = found.spread,
                    .usual_nearest = found.usual_nearest,
                    .typical_pair = found.typical_pair,
                    .more_pairs = found.more_close};
  for (const std::size_t work : found.only_starter) {
    for (const std::string& id : ids_of(found.works[work])) likeness.only_starter.push_back(id);
  }
  for (const similarity::ClosePair& close : found.close) {
    likeness.pairs.push_back(record_of(problem, found, close));
    Output(folder / likeness.pairs.back().page, render::page_output())
        .write(render::pair_page(problem, found, close));
  }
  return likeness;
}

// What an earlier run found must not pass for a finding of this one. Files that Gauntlet did not
// write stay.
void remove_stale_files(const fs::path& folder, const std::set<fs::path>& inputs,
                        const ClassRecord& course) {
  std::set<fs::path> wanted;
  for (const Likeness& likeness : course.likenesses) {
    for (const SimilarPair& pair : likeness.pairs) wanted.insert(folder / pair.page);
  }
  Diagnostics kept;
  if (course.likenesses.empty()) kept.attempt([&] { similar_table(folder, inputs).remove(); });
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder / "similar", absent)) {
    const fs::path& file = entry.path();
    if (!file.filename().native().starts_with("pair-") || wanted.contains(file)) continue;
    if (render::page_output().recognises(file)) fs::remove(file, absent);
  }
}

}  // namespace

void check_similar_files(const fs::path& folder, const std::set<fs::path>& inputs) {
  similar_table(folder, inputs);
  check_starter_copies(folder);
}

void CopyFinder::remember(const Student& student, const std::vector<Result>& results) {
  for (const Result& result : results) {
    std::vector<similarity::WrongOutput> outputs = similarity::wrong_outputs_of(result);
    const std::scoped_lock lock(mutex_);
    outputs_[{result.problem, student.id}] = std::move(outputs);
  }
}

void CopyFinder::write_findings(const fs::path& folder, const std::set<fs::path>& inputs,
                                const Report& report, ClassRecord& course,
                                std::vector<Notice>& notices) const {
  const std::vector<source::Language> languages = source::load_languages();
  std::vector<StoredWorks> stored = stored_works(folder, report, course, languages, notices);
  SimilarRows rows;
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const ClassProblem& problem = course.problems[i];
    for (similarity::Work& work : stored[i].works) {
      if (!work.earlier_class.empty()) continue;
      work.wrong_outputs = outputs_.at({problem.name, work.authors.front().id});
    }
    const similarity::Findings found = similarity::compare_works(
        std::move(stored[i].works), stored[i].starter,
        problem.has_teachers_code ? similarity::Unused::kept : similarity::Unused::left_out);
    rows.add(problem.name, found);
    course.likenesses.push_back(write_pair_pages(folder, problem.name, found));
  }
  similar_table(folder, inputs).write(rows.take_csv());
}

void CopyFinder::compare(const fs::path& folder, const std::set<fs::path>& inputs, bool has_sources,
                         const Report& report, ClassRecord& course) const {
  std::vector<Notice> notices;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const std::exception& error) {
      course.likenesses.clear();
      notices.push_back(
          {.text = "The programs could not be compared with each other: " +
                   excerpt(join(split_lines(error.what()), " "), 500),
           .remedy = "No grade is affected. Fix the cause, and run the same command again."});
    }
  };
  course.likenesses.clear();
  if (has_sources && course.shard.count == 1) {
    attempt([&] { write_findings(folder, inputs, report, course, notices); });
  }
  attempt([&] { remove_stale_files(folder, inputs, course); });
  for (const Notice& notice : notices) {
    if (std::ranges::count(course.notices, notice.text, &Notice::text) == 0) {
      course.notices.push_back(notice);
    }
  }
}

}  // namespace gauntlet::grading
