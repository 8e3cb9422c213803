#include "render/pages/statistics.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gauntlet::render {
namespace {

bool was_judged(const Result& result) {
  return result.verdict != Verdict::MISSING && result.verdict != Verdict::JE;
}

// Puts students with the same label on a problem into one cluster. An empty label is skipped.
template <typename Label>
std::vector<Cluster> cluster_by(const Report& report, const ClassRecord& course,
                                const Label& label_of) {
  std::map<std::pair<std::size_t, std::string>, std::vector<std::size_t>> members;
  for (std::size_t student = 0; student < course.students.size(); ++student) {
    const auto results = results_of(report, course, student);
    for (std::size_t problem = 0; problem < results.size(); ++problem) {
      const std::string label = was_judged(results[problem]) ? label_of(results[problem]) : "";
      if (!label.empty()) members[{problem, label}].push_back(student);
    }
  }
  std::vector<Cluster> clusters;
  for (auto& [key, students] : members) {
    clusters.push_back({key.first, key.second, std::move(students)});
  }
  std::stable_sort(clusters.begin(), clusters.end(), [](const Cluster& a, const Cluster& b) {
    return a.students.size() > b.students.size();
  });
  return clusters;
}

}  // namespace

std::vector<double> graded_totals(const ClassRecord& course) {
  std::vector<double> totals;
  for (const Student& student : course.students) {
    if (student.total && !student.handed_in_as.empty()) totals.push_back(*student.total);
  }
  std::sort(totals.begin(), totals.end());
  return totals;
}

std::vector<std::size_t> count_by_tenths(const std::vector<double>& totals, double max_total) {
  std::vector<std::size_t> counts(10);
  for (const double total : totals) {
    const double tenth = max_total > 0 ? 10 * total / max_total + 1e-9 : 0;
    ++counts[static_cast<std::size_t>(std::clamp(tenth, 0.0, 9.0))];
  }
  return counts;
}

std::vector<PassRate> pass_rates(const Report& report, const ClassRecord& course,
                                 std::size_t problem) {
  std::vector<PassRate> rates;
  for (std::size_t student = 0; student < course.students.size(); ++student) {
    const Result& result = results_of(report, course, student)[problem];
    if (!was_judged(result)) continue;
    for (const GroupResult& group : result.groups) {
      const auto known = std::ranges::find(rates, group.name, &PassRate::group);
      PassRate& rate = known != rates.end() ? *known : rates.emplace_back(PassRate{group.name});
      ++rate.judged;
      if (group.verdict == Verdict::AC) ++rate.passed;
    }
  }
  return rates;
}

std::vector<Cluster> same_mistakes(const Report& report, const ClassRecord& course) {
  return cluster_by(report, course, [](const Result& result) -> std::string {
    if (result.verdict == Verdict::CE) return "Does not compile.";
    if (!result.diagnosis.empty()) return result.diagnosis;
    return result.grading.first_failure;
  });
}

std::vector<Cluster> identical_sources(const Report& report, const ClassRecord& course) {
  std::vector<Cluster> clusters =
      cluster_by(report, course, [](const Result& result) { return result.source_hash; });
  std::erase_if(clusters, [](const Cluster& cluster) { return cluster.students.size() < 2; });
  return clusters;
}

}  // namespace gauntlet::render
