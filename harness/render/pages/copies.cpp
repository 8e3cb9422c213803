#include "render/pages/copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "embedded/templates/pair.css.hpp"
#include "embedded/templates/pair.html.hpp"
#include "embedded/templates/pair.js.hpp"
#include "render/pages/code_view.hpp"
#include "render/pages/student_views.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

using similarity::Passage;
using similarity::Work;

// It rounds down, so that 100% means no difference at all.
std::string similarity_text(double similarity) {
  return format_number(std::floor(100 * similarity + 1e-6), 0) + "%";
}

// Two programs make only the pair that is in question.
std::string typical_text(double typical_pair, std::size_t compared) {
  return compared > 2 ? similarity_text(typical_pair) : "";
}

// A team is shown with all its members. A student of an earlier class has no folder to link to.
void add_author(const similarity::Author& author, std::vector<View>& views) {
  const bool has_name = !author.name.empty() && author.name != author.id;
  views.push_back({.texts = {{"author", has_name ? author.name : author.id},
                             {"author_id", has_name ? author.id : ""},
                             {"author_folder", author.folder},
                             {"joint", when(!views.empty())}}});
}

std::vector<View> author_views(const Work& work) {
  std::vector<View> views;
  for (similarity::Author author : work.authors) {
    if (!work.earlier_class.empty()) author.folder.clear();
    add_author(author, views);
  }
  return views;
}

using StudentsById = std::map<std::string, const Student*>;

std::vector<View> author_views(const std::vector<std::string>& ids, const StudentsById& students) {
  std::vector<View> views;
  for (const std::string& id : ids) {
    const auto found = students.find(id);
    add_author(found == students.end()
                   ? similarity::Author{.id = id}
                   : similarity::Author{id, found->second->name, found->second->folder},
               views);
  }
  return views;
}

View listed_pair(const SimilarPair& pair, const StudentsById& students) {
  const std::size_t outputs = pair.wrong_outputs;
  return {.texts = {{"similarity", similarity_text(pair.similarity)},
                    {"earlier_class", pair.earlier_class},
                    {"identical", when(pair.identical)},
                    {"same_student", when(pair.same_student)},
                    {"outputs", outputs > 0 ? plural(outputs, "rare wrong output") : ""},
                    {"pair_page", pair.page}},
          .lists = {{"first", author_views(pair.students_a, students)},
                    {"second", pair.earlier_class.empty() ? author_views(pair.students_b, students)
                                                          : author_views(pair.students_b, {})}}};
}

// Such a pair has no line of its own, because the set of identical programs leads to its page.
bool is_within_set(const SimilarPair& pair) { return pair.identical && pair.earlier_class.empty(); }

std::vector<View> identical_views(const std::vector<Work>& works, const Likeness& likeness) {
  const std::set<std::string> idle(likeness.only_starter.begin(), likeness.only_starter.end());
  std::vector<View> views;
  for (const std::vector<std::size_t>& set : similarity::identical_among(works)) {
    View& view = views.emplace_back(
        View{.texts = {{"count", std::to_string(set.size())},
                       {"is_starter", when(idle.contains(works[set[0]].authors[0].id))}}});
    for (const SimilarPair& pair : likeness.pairs) {
      if (is_within_set(pair) && has(pair.students_a, works[set[0]].authors[0].id)) {
        view.texts["pair_page"] = pair.page;
      }
    }
    for (const std::size_t work : set) {
      view.lists["senders"].push_back({.lists = {{"first", author_views(works[work])}}});
    }
  }
  return views;
}

std::string others_text(std::size_t count, const char* start) {
  return count == 0 ? "none" : start + std::to_string(count);
}

// One of the two programs on a pair's page.
class Side {
 public:
  Side(const Work& work, char letter, similarity::Lines Passage::* lines)
      : work_(work), files_(work.read()), letter_(letter), lines_(lines) {}

  std::string place_of(const Passage& passage) const {
    const auto& [file, first, last] = passage.*lines_;
    return (files_.size() > 1 ? files_.at(file).name + ", " : "") +
           (first == last ? std::to_string(first) : fmt::format("{}–{}", first, last));
  }

  std::string names() const {
    std::vector<std::string> all;
    for (const View& author : author_views(work_)) all.push_back(author.texts.at("author"));
    return join(all, " + ");
  }

  View view(const std::vector<Passage>& passages) const {
    constexpr std::size_t kColours = 5;
    std::vector<std::vector<MarkedLines>> marks(files_.size());
    for (std::size_t i = 0; i < passages.size(); ++i) {
      const auto& [file, first, last] = passages[i].*lines_;
      marks.at(file).push_back(
          {first, last, fmt::format("shade{}", i % kColours), fmt::format("{}{}", letter_, i + 1)});
    }
    View side{.texts = {{"earlier_class", work_.earlier_class}},
              .lists = {{"authors", author_views(work_)}}};
    std::size_t room = kMostBytes;
    for (std::size_t i = 0; i < files_.size() && i < kMostFiles; ++i) {
      side.lists["files"].push_back(code_view(start_of(files_[i], room), marks[i]));
    }
    side.texts["has_more_files"] = when(files_.size() > kMostFiles);
    return side;
  }

 private:
  static constexpr std::size_t kMostBytes = 100000;
  static constexpr std::size_t kMostFiles = 50;

  // The whole lines that fit. A line counts as at least 20 bytes, because of its markup.
  static SourceFile start_of(const similarity::CodeFile& file, std::size_t& room) {
    std::size_t end = 0;
    while (end < file.text.size()) {
      const std::size_t next = std::min(file.text.find('\n', end), file.text.size() - 1) + 1;
      const std::size_t cost = std::max<std::size_t>(next - end, 20);
      if (cost > room) break;
      room -= cost;
      end = next;
    }
    return {file.name, names_of(file.family).at(static_cast<std::size_t>(file.family)),
            file.text.substr(0, end), end < file.text.size()};
  }

  const Work& work_;
  std::vector<similarity::CodeFile> files_;
  char letter_;
  similarity::Lines Passage::* lines_;
};

}  // namespace

void add_copies(const Report& report, const ClassRecord& course, View& page) {
  StudentsById students;
  for (const Student& student : course.students) students[student.id] = &student;
  std::vector<View>& views = page.lists["copies"];
  for (std::size_t i = 0; i < course.problems.size(); ++i) {
    const auto found =
        std::ranges::find(course.likenesses, course.problems[i].name, &Likeness::problem);
    const Likeness likeness = found != course.likenesses.end() ? *found : Likeness{};
    View view{
        .texts = {{"problem", course.problems[i].name},
                  {"student_page",
                   (course.has_reviews ? "review.html#" : "feedback.html#") + problem_anchor(i)},
                  {"compared", likeness.compared > 0 ? plural(likeness.compared, "program") : ""},
                  {"usual", typical_text(likeness.typical_pair, likeness.compared)},
                  {"most_are_close",
                   when(likeness.compared > 3 && likeness.usual_nearest >= similarity::kClose)},
                  {"small_task", when(likeness.spread == Spread::small_task)},
                  {"mostly_alike", when(likeness.spread == Spread::mostly_alike)},
                  {"more_pairs",
                   likeness.more_pairs > 0 ? plural(likeness.more_pairs, "more pair") : ""}},
        .lists = {{"pairs", {}},
                  {"sets", identical_views(similarity::works_in(report, course, i), likeness)}}};
    for (const SimilarPair& pair : likeness.pairs) {
      if (!is_within_set(pair)) view.lists["pairs"].push_back(listed_pair(pair, students));
    }
    if (likeness.usual_nearest > 0 || !likeness.pairs.empty() || !view.lists["sets"].empty()) {
      views.push_back(std::move(view));
    }
  }
}

std::string pair_page(const std::string& problem, const similarity::Findings& found,
                      const similarity::ClosePair& close) {
  constexpr std::size_t kMostPassages = 200;
  const Work& one = found.works[close.pair.one];
  const Work& other = found.works[close.pair.other];
  const Side left(one, 'a', &Passage::one);
  const Side right(other, 'b', &Passage::other);
  std::vector<Passage> passages = close.passages;
  passages.resize(std::min(passages.size(), kMostPassages));
  View page{.texts = {{"title", left.names() + " and " + right.names()},
                      {"left_names", left.names()},
                      {"right_names", right.names()},
                      {"problem", problem},
                      {"similarity", similarity_text(close.pair.similarity)},
                      {"usual", typical_text(found.typical_pair, found.compared)},
                      {"most_are_close",
                       when(found.compared > 3 && found.usual_nearest >= similarity::kClose)},
                      {"identical", when(one.source_hash == other.source_hash)},
                      {"same_student", when(similarity::repeats_the_course(one, other))},
                      {"more_passages", when(close.passages.size() > kMostPassages)}},
            .lists = {{"sides", {left.view(passages), right.view(passages)}}, {"passages", {}}}};
  for (const Passage& passage : passages) {
    std::vector<View>& views = page.lists["passages"];
    views.push_back({.texts = {{"number", std::to_string(views.size() + 1)},
                               {"left", left.place_of(passage)},
                               {"right", right.place_of(passage)},
                               {"others", others_text(passage.others_with_it, "at most ")}}});
  }
  for (const auto& [output, others] : close.outputs) {
    page.lists["outputs"].push_back({.texts = {{"case", output.case_label},
                                               {"printed", output.line},
                                               {"others", others_text(others, "")}}});
  }
  return render_page(embedded::templates_pair_html, page,
                     {embedded::templates_pair_css, embedded::templates_pair_js});
}

}  // namespace gauntlet::render
