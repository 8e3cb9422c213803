#include "grading/student_notices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/yaml/writer.hpp"

namespace gauntlet::grading {

void add_notice(Student& student, Notice notice) {
  const bool known = std::ranges::any_of(student.notices, [&](const Notice& other) {
    return other.problem == notice.problem && other.text == notice.text;
  });
  if (!known) student.notices.push_back(std::move(notice));
}

std::string as_sentence(std::string text) {
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') text.front() -= 'a' - 'A';
  return text;
}

std::string choice_remedy(const Student& student, const std::string& problem) {
  return fmt::format(
      "To choose the file, add {{student: {}, problem: {}, file: NAME}} to 'choices' in the "
      "assignment.",
      yaml_string(student.id), problem);
}

std::string doubt_remedy(const Student& student, const std::string& problem) {
  return choice_remedy(student, problem) + " To set the score instead, add an override.";
}

bool is_overridden(const Terms& terms, const std::string& problem) {
  return std::ranges::any_of(terms.overrides, [&](const Override& set) {
    return set.problem.name == problem || set.problem.name.empty();
  });
}

}  // namespace gauntlet::grading
