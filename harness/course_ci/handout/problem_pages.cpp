#include <fmt/core.h>

#include <algorithm>

#include "course_ci/handout/case_parts.hpp"
#include "course_ci/handout/handout_pages.hpp"
#include "course_ci/handout/layout.hpp"
#include "embedded/templates/problem.html.hpp"
#include "explain/trials.hpp"
#include "render/statement/statement.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

// A page must stay short enough to print. The plain files hold all of it.
constexpr std::size_t kSamplesOnPage = 10;
constexpr std::size_t kPartsOnPage = 8;
constexpr std::size_t kBytesOnPage = 2000;
constexpr std::size_t kLinesOnPage = 40;

void add_part_views(const std::vector<CasePart>& parts, bool are_given, const std::string& stem,
                    std::vector<render::View>& views) {
  for (std::size_t i = 0; i < std::min(parts.size(), kPartsOnPage); ++i) {
    const PartText start = start_of(parts[i].content, kBytesOnPage);
    std::vector<std::string> lines = split_lines(start.text);
    const bool is_cut = start.is_cut || lines.size() > kLinesOnPage;
    lines.resize(std::min(lines.size(), kLinesOnPage));
    const std::string file = stem + parts[i].ending;
    views.push_back(
        {.texts = {{"label", parts[i].label},
                   {"text", is_cut ? join(lines, "\n") : start.text},
                   {"is_copyable", render::when(are_given && !is_cut && !start.text.empty())},
                   {"absent", start.is_binary ? "not text" : "nothing"},
                   {"whole_file", is_cut || start.is_binary ? file : ""},
                   {"address", address_of(file)}}});
  }
}

render::View sample_view(const Problem& open, const Group& group, const Case& test,
                         explain::Trials& trials) {
  render::View view{.texts = {{"label", label_of(group, test)}}};
  const std::string stem = sample_stem_of(group, test);
  add_part_views(given_parts(open, test), true, stem, view.lists["parts"]);
  add_part_views(expected_parts(test), false, stem, view.lists["parts"]);
  const PartText input = start_of(test.run.input, kBytesOnPage);
  const bool is_drawn = !input.is_cut && !input.text.empty();
  view.lists["boards"] = render::board_views(is_drawn ? trials.picture(input.text) : "");
  return view;
}

void add_samples(compile::Resources& resources, const HandedProblem& problem, render::View& view) {
  explain::Trials trials(resources, problem.whole);
  std::vector<render::View>& samples = view.lists["samples"];
  std::vector<std::string> tests;
  std::size_t count = 0;
  for (const Group& group : problem.open.groups) {
    const bool is_practice =
        std::ranges::find(problem.whole.groups, group.name, &Group::name)->reveal != Reveal::cases;
    for (const Case& test : group.cases) {
      if (!group.tests.empty()) tests.push_back(test.name);
      if (!group.has_data_cases()) continue;
      ++count;
      if (is_practice || samples.size() == kSamplesOnPage) continue;
      if (!test.run.arguments.empty() || !test.run.shell_line.empty()) {
        view.texts["has_commands"] = "yes";
      }
      samples.push_back(sample_view(problem.open, group, test, trials));
    }
  }
  view.lists["tests"] = text_views(tests);
  view.texts["sample_count"] = count > 0 ? plural(count, "public case") : "";
}

// One language of a statement. Its file is empty where the problem has none.
struct Edition {
  std::string language;
  fs::path file;
  std::string stem;  // of its page, and of a document that comes along
};

std::vector<Edition> editions_of(const Problem& problem) {
  std::vector<Edition> editions;
  for (const auto& [language, file] : problem.statements) {
    const Edition edition{language, file,
                          "statement." + replace_all(address_of(language), "/", "_")};
    editions.insert(language == "en" ? editions.begin() : editions.end(), edition);
  }
  if (editions.empty()) editions.emplace_back();
  editions.front().stem = "statement";
  return editions;
}

std::vector<render::View> edition_views(const std::vector<Edition>& editions,
                                        const Edition& shown) {
  std::vector<render::View> views;
  if (editions.size() < 2) return views;
  for (const Edition& edition : editions) {
    views.push_back({.texts = {{"language", edition.language},
                               {"address", address_of(edition.stem + ".html")},
                               {"is_shown", render::when(&edition == &shown)}}});
  }
  return views;
}

}  // namespace

void write_problem_pages(compile::Resources& resources, const grading::Assignment& assignment,
                         const HandedProblem& problem, const fs::path& folder,
                         std::vector<Diagnostic>& warnings) {
  const Problem& whole = problem.whole;
  render::View view = terms_view(problem);
  view.texts["title"] = whole.title;
  view.texts["assignment"] = title_of(assignment);
  view.texts["credit"] = whole.credit;
  add_samples(resources, problem, view);

  const std::vector<Edition> editions = editions_of(whole);
  for (const Edition& edition : editions) {
    std::string html;
    std::string document;
    if (!edition.file.empty() && render::can_show_statement(edition.file)) {
      html = render::statement_html(edition.file, whole.folder, warnings);
    } else if (!edition.file.empty()) {
      document = edition.stem + edition.file.extension().native();
      Content::of_file(edition.file).write_to(folder / document);
    }
    view.markup["statement"] = html;
    view.texts["statement_language"] = edition.language;
    view.texts["has_statement"] = render::when(!html.empty());
    view.texts["has_own_heading"] = render::when(trim(html).starts_with("<h1>"));
    view.texts["document"] = document;
    view.texts["document_address"] = address_of(document);
    view.lists["editions"] = edition_views(editions, edition);
    write_file(folder / (edition.stem + ".html"),
               handout_page(embedded::templates_problem_html, view, render::formula_script(html)));
  }
}

}  // namespace gauntlet::course_ci
