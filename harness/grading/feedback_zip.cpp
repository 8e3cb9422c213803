#include "grading/feedback_zip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grading/lms/lms.hpp"
#include "grading/student_notices.hpp"
#include "model/totals.hpp"
#include "render/class_words.hpp"
#include "support/archive/zip.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"
#include "support/output.hpp"
#include "support/packing.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

// The zip's comment is this, and a hash of the names and pages.
constexpr const char* kFeedbackFormat = "gauntlet-feedback/1 ";
constexpr const char* kByHand = "by-hand/";
constexpr const char* kTeammates = "teammates/";

Output zip_in(const fs::path& folder, const std::set<fs::path>& inputs) {
  const auto is_ours = [](const fs::path& file) {
    return seal_of_zip(file).starts_with(kFeedbackFormat);
  };
  return {folder / kFeedbackZip, {"feedback zip", is_ours}, inputs};
}

// An LMS looks for numbers between underscores, and must find none in these names.
std::string name_for_no_account(const Student& student) {
  const std::string& name = student.folder;
  if (std::ranges::count(name, '_') < 2) return name + ".html";
  return fmt::format("{}-{}.html", replace_all(name, "_", "-"), sha256(name).substr(0, 8));
}

// All that a page says about one student and not about their work.
std::string personal_part(const Report& report, const ClassRecord& course, std::size_t index) {
  const Student& student = course.students[index];
  Key key;
  key.add(pack(student.total)).add(pack(student.marks)).add(student.comment).add(student.deadline);
  return key.add(render::remarks_on(student, results_of(report, course, index))).hex();
}

// Whether a page may say something that is not for the whole team, where the LMS knows the teams
// and Gauntlet does not. A comment is personal if the teacher also wrote some for unknown members.
bool may_be_personal(const Student& student, bool has_personal_comments) {
  return student.unsettled || (has_personal_comments && !student.comment.empty());
}

// Returns each student's name in the zip. An LMS takes one page for a whole team, so that is the
// first member's, and only if their pages all say the same.
std::vector<std::string> names_in_zip(const Report& report, const ClassRecord& course) {
  const bool has_unknown_teams = course.sheet && course.sheet->by_teams;
  std::map<std::string, std::vector<std::size_t>> teams;
  bool has_personal_comments = false;
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    const Student& student = course.students[i];
    teams[student.feedback_name].push_back(i);
    has_personal_comments |= student.handed_in_as.empty() && !student.comment.empty();
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    const Student& student = course.students[i];
    const std::string& name = student.feedback_name;
    const auto says_the_same = [&](std::size_t other) {
      return other == i || personal_part(report, course, other) == personal_part(report, course, i);
    };
    if (course.feedback_lms.empty()) {
      names.push_back(student.folder + ".html");
    } else if (name.empty() || contains(name, "/") ||
               !std::ranges::all_of(teams[name], says_the_same) ||
               (has_unknown_teams && may_be_personal(student, has_personal_comments))) {
      names.push_back(kByHand + name_for_no_account(student));
    } else {
      names.push_back(teams[name].front() == i ? name : kTeammates + name_for_no_account(student));
    }
  }
  return names;
}

}  // namespace

bool has_feedback_zip(const ClassRecord& course) {
  return !course.partial && course.shard.count == 1;
}

void check_feedback_zip(const fs::path& folder, const ClassRecord& course,
                        const std::set<fs::path>& inputs) {
  if (has_feedback_zip(course)) zip_in(folder, inputs);
}

void write_feedback_zip(const fs::path& folder, const Report& report, const ClassRecord& course,
                        const std::set<fs::path>& inputs) {
  if (!has_feedback_zip(course)) {
    // A file that Gauntlet did not write gives an InputError here, and so it stays.
    return Diagnostics().attempt([&] { zip_in(folder, inputs).remove(); });
  }
  const Output zip = zip_in(folder, inputs);
  const std::vector<std::string> names = names_in_zip(report, course);
  std::vector<ZipEntry> pages;
  Key contents;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const fs::path page = folder / "students" / course.students[i].folder / "feedback.html";
    pages.push_back({names[i], Content::of_file(page)});
    contents.add(names[i]).add(sha256(*pages.back().content.open()));
  }
  // Hashing the pages costs far less than packing them, and most regrades change none.
  const std::string seal = kFeedbackFormat + contents.hex();
  if (seal_of_zip(zip.path()) != seal) zip.write(sealed_zip(pages, seal));
}

std::vector<std::string> feedback_advice(const Report& report, const ClassRecord& course) {
  std::vector<std::string> lines;
  const Lms& lms = find_lms(course.feedback_lms);
  if (!lms.feedback_advice.empty()) lines.push_back(lms.feedback_advice);
  const std::vector<std::string> names = names_in_zip(report, course);
  std::vector<std::string> by_hand;
  std::size_t not_final = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Student& student = course.students[i];
    if (names[i].starts_with(kByHand)) by_hand.push_back(student.id);
    if (!is_final(student)) ++not_final;
  }
  if (!by_hand.empty()) {
    lines.push_back(fmt::format("{} cannot take {}, in {}: {}", as_sentence(course.feedback_lms),
                                plural(by_hand.size(), "page"), kByHand,
                                excerpt(join(by_hand, ", "), 300)));
  }
  if (not_final > 0) {
    lines.push_back(
        fmt::format("It holds {} whose grade is not final.", plural(not_final, "page")));
  }
  return lines;
}

}  // namespace gauntlet::grading
