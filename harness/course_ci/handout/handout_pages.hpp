// The pages of a handout.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "course_ci/handout/handed_problem.hpp"
#include "grading/assignment.hpp"
#include "render/pages/view.hpp"

namespace gauntlet::course_ci {

// What a student's machine needs for the self-check.
struct CheckNeeds {
  std::string processor;
  std::set<std::string> packages;  // of Debian, besides compilers
};

std::string index_page(const grading::Assignment& assignment,
                       const std::vector<HandedProblem>& problems,
                       const std::optional<CheckNeeds>& check);

// Writes statement.html into the folder, and one more page for each further language.
void write_problem_pages(compile::Resources& resources, const grading::Assignment& assignment,
                         const HandedProblem& problem, const fs::path& folder,
                         std::vector<Diagnostic>& warnings);

// The values for the part of a problem's page that comes from its settings: languages, limits,
// rules and groups.
render::View terms_view(const HandedProblem& problem);

// The heading of the index page.
inline std::string title_of(const grading::Assignment& assignment) {
  return assignment.title.empty() ? "Assignment" : assignment.title;
}
// Fills a template, in the frame of all pages and with the handout's own styles.
std::string handout_page(std::string_view body, const render::View& view,
                         std::string_view script = "");
// A list for a template, in which each item has a `text`.
std::vector<render::View> text_views(const std::vector<std::string>& texts);
// A relative path as the address of a link.
std::string address_of(std::string_view path);

}  // namespace gauntlet::course_ci
