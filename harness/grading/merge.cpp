#include "grading/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "grading/policy.hpp"
#include "grading/starter_copies.hpp"
#include "render/yaml_report.hpp"
#include "support/interrupt.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

struct LoadedShard {
  fs::path folder;
  Environment environment;
  ClassRecord course;
};

LoadedShard load_shard(const fs::path& folder) {
  if (!fs::is_regular_file(folder / "report.yaml")) {
    throw InputError(folder, "has no report.yaml, so it is not a finished shard",
                     "Run its 'gauntlet grade --shard' command to the end.");
  }
  Report report = render::load_report(folder / "report.yaml");
  if (!report.course) {
    throw InputError(folder, "is not a graded class", "Name the --out folder of each shard.");
  }
  return {folder, std::move(report.environment), std::move(*report.course)};
}

// Names the first setting in which the two shards differ. The text is empty if they agree.
std::string difference_between(const LoadedShard& one, const LoadedShard& other) {
  const ClassRecord& a = one.course;
  const ClassRecord& b = other.course;
  if (a.shard.count != b.shard.count) return "another number of shards";
  if (one.environment.version != other.environment.version) return "another version of Gauntlet";
  if (a.problems.size() != b.problems.size()) return "other problems";
  for (std::size_t i = 0; i < a.problems.size(); ++i) {
    if (a.problems[i].name != b.problems[i].name) return "other problems";
    if (a.problems[i].fingerprint == b.problems[i].fingerprint) continue;
    return fmt::format("other cases, limits or checker for '{}'", a.problems[i].name);
  }
  if (a.partial != b.partial) return "another choice of cases";
  if (a.settings_hash != b.settings_hash) {
    return "another assignment file, roster, list of times or marks";
  }
  return a.class_hash != b.class_hash || a.contents_hash != b.contents_hash ? "other submissions"
                                                                            : "";
}

// Checks that the shards are the parts of one class, and returns them in the order of their
// numbers.
std::vector<LoadedShard> load_shards(const std::vector<fs::path>& folders) {
  Diagnostics faults;
  std::vector<LoadedShard> shards;
  for (const fs::path& folder : folders) {
    faults.attempt([&] { shards.push_back(load_shard(folder)); });
  }
  faults.throw_if_any();

  const std::size_t count = shards.at(0).course.shard.count;
  std::map<std::size_t, fs::path> seen;
  for (const LoadedShard& shard : shards) {
    const std::string difference = difference_between(shard, shards.front());
    if (!difference.empty()) {
      faults.add({.file = shard.folder,
                  .cause = fmt::format("was graded with {} than {}", difference,
                                       shards.front().folder.string()),
                  .remedy = "Grade every shard with the same files and options. Where a package's "
                            "time limit is derived on each machine, pass --time-limit."});
    }
    const auto [first, is_new] = seen.emplace(shard.course.shard.index, shard.folder);
    if (is_new) continue;
    faults.add({.file = shard.folder,
                .cause = fmt::format("repeats shard {}/{}, which {} holds", first->first, count,
                                     first->second.string()),
                .remedy = "Name each shard once."});
  }
  std::vector<std::string> missing;
  for (std::size_t index = 1; index <= count; ++index) {
    if (!seen.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
  }
  if (!missing.empty()) {
    faults.add({.cause = fmt::format("missing {}: {}", plural(missing.size(), "shard"),
                                     excerpt(join(missing, ", "), 200)),
                .remedy = "Name the folders of all shards."});
  }
  faults.throw_if_any();
  std::ranges::sort(shards, {}, [](const LoadedShard& shard) { return shard.course.shard.index; });
  return shards;
}

Report load_own_report(const LoadedShard& shard, const Student& student) {
  const fs::path file = student_report_file(shard.folder, student);
  Report own = render::load_report(file);
  const bool fits = own.course && own.course->students.size() == 1 &&
                    own.course->students[0].id == student.id &&
                    own.course->students[0].total == student.total &&
                    own.results.size() == shard.course.problems.size();
  if (!fits) {
    throw InputError(file, "does not agree with its shard's report.yaml",
                     "A later run was cut short. Run that shard's command to the end.");
  }
  return own;
}

Environment joint_environment(const std::vector<LoadedShard>& shards) {
  std::vector<std::string> tiers;
  for (const LoadedShard& shard : shards) {
    if (!has(tiers, shard.environment.isolation)) tiers.push_back(shard.environment.isolation);
  }
  return {shards.front().environment.version, join(tiers, ", ")};
}

}  // namespace

Report merge_shards(const std::vector<fs::path>& shards, ClassFolder& out) {
  for (const fs::path& shard : shards) {
    std::error_code absent;
    if (!fs::equivalent(shard, out.root(), absent)) continue;
    throw InputError(shard, "is both a shard and the output", "Name another folder with --out.");
  }
  const std::vector<LoadedShard> loaded = load_shards(shards);
  Report report{.environment = joint_environment(loaded)};
  ClassRecord course = loaded.front().course;
  course.shard = {};
  course.contents_hash.clear();
  course.students.clear();
  course.changes.clear();
  out.prepare(course);
  copy_starters(loaded.front().folder, out.path());
  // The students were given to the shards in turn, so taking them in turn restores their order.
  std::size_t most = 0;
  for (const LoadedShard& shard : loaded) most = std::max(most, shard.course.students.size());
  std::vector<const LoadedShard*> shard_of;
  for (std::size_t turn = 0; turn < most * loaded.size(); ++turn) {
    const LoadedShard& shard = loaded[turn % loaded.size()];
    if (turn / loaded.size() >= shard.course.students.size()) continue;
    course.students.push_back(shard.course.students[turn / loaded.size()]);
    shard_of.push_back(&shard);
  }
  const auto listed = [&](std::size_t i) {
    return i < shard_of.size() ? &course.students[i] : nullptr;
  };
  for (std::size_t i = 0; i < shard_of.size(); ++i) {
    check_interrupt();
    const LoadedShard& shard = *shard_of[i];
    Student& student = course.students[i];
    Report own = load_own_report(shard, student);
    out.keep_earlier_grades(student, own.results);
    if (!student.total) add_up({}, course.problems, own.results, student);
    offer_overrides(course, student, own.results);
    for (const ClassProblem& problem : course.problems) {
      out.store_sources(problem, student,
                        read_written_sources(sources_folder(shard.folder, problem, student)));
    }
    out.store_student(own.environment, course, student, own.results,
                      {listed(i - 1), listed(i + 1)});
    for (Result& result : own.results) report.results.push_back(without_details(std::move(result)));
  }
  out.finish(report, std::move(course));
  return report;
}

}  // namespace gauntlet::grading
