#include "render/class_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>

#include "model/totals.hpp"
#include "support/hash.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::render {
namespace {

std::string layout_words(std::string layout) {
  if (layout == "folders") return "a folder per student";
  if (layout == "flat") return "a flat folder";
  if (layout == "repositories") return "cloned repositories";
  if (layout == "vpl") return "a VPL download";
  if (layout.empty()) return "a download";
  if (contains(layout, "+")) return plural(split(layout, '+').size(), "download");
  layout.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(layout.front())));
  return fmt::format("a {} download", layout);
}

// Lists one student's notices. The same words about several problems are one notice.
std::vector<ListedNotice> notices_of(const Student& student) {
  std::vector<ListedNotice> listed;
  const bool tells_which = std::ranges::any_of(student.notices, &Notice::holds_back);
  for (const Notice& notice : student.notices) {
    const bool urgent = tells_which ? notice.holds_back : !is_final(student);
    const Urgency urgency = urgent ? Urgency::holds_back : Urgency::about_student;
    const auto same = std::ranges::find_if(listed, [&](const ListedNotice& other) {
      return other.urgency == urgency && other.notice->text == notice.text &&
             other.notice->remedy == notice.remedy;
    });
    if (same == listed.end()) {
      listed.push_back({{}, &notice, notice.problem, urgency});
    } else {
      same->problems += ", " + notice.problem;
    }
  }
  return listed;
}

}  // namespace

std::string describe_class(const ClassRecord& course) {
  const Shard& shard = course.shard;
  return fmt::format(
      "{}, {}, from {}{}", plural(course.students.size(), "student"),
      plural(course.problems.size(), "problem"), layout_words(course.layout),
      shard.count > 1 ? fmt::format(" (shard {}/{})", shard.index, shard.count) : "");
}

std::vector<ListedNotice> notices_by_urgency(const ClassRecord& course) {
  std::vector<ListedNotice> listed;
  for (const Notice& notice : course.notices) listed.push_back({{}, &notice, notice.problem});
  std::map<std::tuple<Urgency, std::string, std::string, std::string>, std::size_t> places;
  for (const Student& student : course.students) {
    for (ListedNotice& own : notices_of(student)) {
      const auto [place, is_new] = places.try_emplace(
          {own.urgency, own.problems, own.notice->text, own.notice->remedy}, listed.size());
      if (is_new) listed.push_back(std::move(own));
      listed[place->second].students.push_back(&student);
    }
  }
  std::ranges::stable_sort(listed, {}, &ListedNotice::urgency);
  return listed;
}

std::string remark_on(const ScoreChange& change) {
  if (!change.under_override) return "";
  return fmt::format("the raw score; the override of {} still counts",
                     format_number(*change.under_override));
}

std::string remarks_on(const Student& student, std::span<const Result> results) {
  std::vector<std::string> remarks;
  const auto add = [&](const std::string& remark) {
    if (!remark.empty() && !has(remarks, remark)) remarks.push_back(remark);
  };
  if (student.unsettled) add("unsettled");
  if (student.handed_in_as.empty()) add("nothing handed in");
  for (const Mark& mark : student.marks) {
    if (!mark.given && student.unsettled) add("marks missing");
  }
  for (const Result& result : results) {
    add(result.grading.lateness);
    if (result.grading.kept) add(result.problem + " kept from an earlier run");
    const std::string& reason = result.grading.override_reason;
    if (!reason.empty()) add(result.problem + " overridden: " + reason);
  }
  for (const auto& [points, reason] : student.adjustments) {
    add(fmt::format("adjusted by {}: {}", format_number(points), reason));
  }
  if (!student.override_reason.empty()) add("total overridden: " + student.override_reason);
  return join(remarks, "; ");
}

std::string name_of_case(const Counterexample& example) {
  return "challenge-" + sha256(example.input).substr(0, 8);
}

std::string case_to_add(const Counterexample& example) {
  // Where the class gave the answer, there is no reference to write it.
  const std::string answer =
      example.agreed_by > 0 ? ", expect: " + yaml_string(example.expected) : "";
  return fmt::format("- {{name: {}, text: {}{}}}", name_of_case(example),
                     yaml_string(example.input), answer);
}

}  // namespace gauntlet::render
