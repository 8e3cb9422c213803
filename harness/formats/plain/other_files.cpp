#include "formats/plain/other_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <utility>

#include "formats/plain/file_kinds.hpp"
#include "formats/reading.hpp"
#include "source/litter.hpp"
#include "support/text.hpp"

namespace gauntlet::formats {
namespace {

// The words of a file name that, with an ending such as .json, holds a problem's settings.
constexpr std::string_view kSettingsWords =
    "config conf configuration settings problem task test tests testcase testcases cases testdata "
    "testplan judge grader grading autograder limits subtasks scoring scores points meta metadata "
    "manifest info init";
// Names without their digits and punctuation.
constexpr std::string_view kCheckerNames =
    "checker chk spj tpj specialjudge interactor interactivelib outputvalidator outputvalidators "
    "outputchecker answerchecker customchecker mychecker correttore";
constexpr std::string_view kCheckerFolders = "check checkers cor compare scorer";
// These are also the names of test scripts and of solutions.
constexpr std::string_view kPossibleCheckerNames =
    "check compare comparator cmp grader graders scorer evaluate evaluator verifier corrector "
    "checkoutput checkanswer";
// These may check inputs instead. A checker of outputs takes several files as arguments.
constexpr std::string_view kValidatorNames = "judge validate validator validators";
// What other judges keep for a case besides its input and answer.
constexpr std::string_view kCasePartWords =
    "arg args argv arguments param params parameters flags opts options cmd command cmdline run "
    "env rc ret retval retcode return returncode exit exitcode status code err error errors stderr "
    "pre post points pts score scores weight timeout timelimit limit limits files";
// What a teacher's own runs leave behind.
constexpr std::string_view kLeftoverEndings = ".log .diff .tmp .actual .got .mine .myout .res .zip";
constexpr std::string_view kStudentFolders = "submissions students";

bool has_listed_word(std::string_view name, std::string_view list) {
  return std::ranges::any_of(words_in_name(name),
                             [&](const std::string& word) { return is_one_of(word, list); });
}

std::string bare_name(const fs::path& name) { return join(words_in_name(name.native()), ""); }

// Whether a case's name can start or end at this place: "args12.txt" has 12, but not 1 or 2.
bool is_name_edge(std::string_view text, std::size_t at) {
  if (at == 0 || at == text.size()) return true;
  return is_digit(text[at - 1]) != is_digit(text[at]) ||
         text.substr(at - 1, 2).find_first_of("./_- ") != std::string_view::npos;
}

// The cases of one folder, by their names in lower case.
using CaseNames = std::unordered_set<std::string>;

// A path that holds the name of a case: "args/7.txt" is "args/", the case "7" and ".txt".
struct NamedForCase {
  std::string before;
  std::string name;
  std::string after;
};

// Takes the longest name, and among equals the first.
std::optional<NamedForCase> find_case_in(const std::string& path, const CaseNames& cases) {
  std::vector<std::size_t> edges;
  for (std::size_t at = 0; at <= path.size(); ++at) {
    if (is_name_edge(path, at)) edges.push_back(at);
  }
  std::optional<NamedForCase> best;
  for (const std::size_t start : edges) {
    for (const std::size_t end : edges) {
      if (end <= start + (best ? best->name.size() : 0)) continue;
      std::string name = path.substr(start, end - start);
      if (cases.contains(name)) best = {path.substr(0, start), std::move(name), path.substr(end)};
    }
  }
  return best;
}

class OtherFiles {
 public:
  OtherFiles(const fs::path& root, const CaseFiles& found)
      : root_(root), found_(found), kinds_(root.filename().native()) {
    for (const CaseFolder& folder : found.folders) {
      CaseNames& names = cases_[folder.name];
      for (const Case& test : folder.cases) names.insert(lowercase(test.name));
    }
  }

  std::vector<Diagnostic> check() && {
    for (const fs::path& file : found_.others) {
      if (!source::is_within_tool_litter(file.native()) &&
          !is_one_of(lowercase(file.begin()->native()), kStudentFolders)) {
        sort_file(file);
      }
    }
    // The search passes over names that start with a dot.
    if (!cases_.empty() && is_there(root_ / ".timelimit")) sort_file(".timelimit");
    for (const auto& [pattern, series] : series_) sort_series(series);
    refuse_points_in_names();
    if (!refusals_.empty()) {
      Diagnostics faults;
      for (Diagnostic& refusal : refusals_) faults.add(std::move(refusal));
      faults.throw_if_any();
    }
    warn_of_unused();
    return std::move(warnings_);
  }

 private:
  // Files that differ only in the case that they are named for, such as 1.rc and 2.rc.
  struct Series {
    std::vector<fs::path> files;
    NamedForCase first;
    FileKind kind = FileKind::data;
    std::size_t cases = 0;  // in their folder
  };

  void sort_file(const fs::path& file) {
    if (const auto judge = judge_with_settings(file.filename().native()); !judge.empty()) {
      return refuse(file, fmt::format("holds settings for {}, which are not read here", judge),
                    "Write its limits and points in a gauntlet.yaml.");
    }
    // Any folder may be tried as a problem, and one without cases is none.
    if (cases_.empty()) return;
    const FileKind kind = kinds_.of(root_ / file);
    if (sort_checker(file, kind)) return;
    if (kind == FileKind::harmless || add_to_series(file, kind)) return;
    sort_single_file(file, kind);
  }

  void sort_single_file(const fs::path& file, FileKind kind) {
    const auto beside = cases_.find(file.parent_path());
    const bool is_with_settings = kind == FileKind::settings &&
                                  is_one_of(bare_name(file.parent_path()), "config conf settings");
    if (file.has_parent_path() && beside == cases_.end() && !is_with_settings) return;
    const std::string stem = file.stem();
    // Where each case has a folder of its own, its parts need no number.
    const bool is_in_one_case =
        file.has_parent_path() && beside != cases_.end() && beside->second.size() == 1;
    if (kind == FileKind::settings && has_listed_word(stem, kSettingsWords)) {
      refuse(file, "seems to hold the settings of another judge, which are not read",
             "Write its limits and points in a gauntlet.yaml.");
    } else if (kind != FileKind::source && is_in_one_case &&
               has_listed_word(stem, kCasePartWords)) {
      if (refused_parts_.insert(file.filename()).second) refuse_case_part(file, 0);
    } else if (kind == FileKind::settings || kind == FileKind::data) {
      unused_.push_back(file);
    }
  }

  // Returns whether the file is a checker, or may be one.
  bool sort_checker(const fs::path& file, FileKind kind) {
    constexpr std::size_t kLongestChecker = 64 << 10;
    const std::string ending = lowercase(file.extension().native());
    const bool is_source = kind == FileKind::source && !is_one_of(ending, ".h .hh .hpp .hxx");
    const bool is_built = ending.empty() || ending == ".exe" || ending == ".jar";
    const std::string name = bare_name(file.stem());
    if ((!is_source && !is_built && kind != FileKind::script) || name == "readme") return false;
    const auto lies_in = [&](std::string_view list) {
      return std::ranges::any_of(file.parent_path(), [&](const fs::path& part) {
        return is_one_of(bare_name(part), list);
      });
    };
    const std::string text = is_source ? start_if_readable(root_ / file, kLongestChecker) : "";
    const bool is_solution = name == bare_name(root_.filename());
    if (is_one_of(name, kCheckerNames) || lies_in(kCheckerNames) || lies_in(kCheckerFolders) ||
        contains(text, "registerTestlibCmd") || contains(text, "registerInteraction") ||
        (is_source && !is_solution &&
         (name.ends_with("chk") || (name == "check" && ending != ".py")))) {
      refuse(file, "is a checker that would not be used, since no settings name it",
             "Add a gauntlet.yaml that names it under 'checker', or the package's problem.yaml.");
      return true;
    }
    const bool takes_files =
        contains(text, "argv[2]") || contains(text, "args[2]") || contains(text, "argv[1:");
    const bool may_be_checker =
        is_one_of(name, kPossibleCheckerNames) || lies_in(kPossibleCheckerNames) ||
        (takes_files && (name.ends_with("checker") || is_one_of(name, kValidatorNames) ||
                         lies_in(kValidatorNames)));
    if (!is_source || is_solution || !may_be_checker) return false;
    warnings_.push_back({.file = root_ / file,
                         .cause = "may be a checker, but is not run: outputs are compared as text",
                         .remedy = "If it is one, name it under 'checker' in a gauntlet.yaml. "
                                   "Otherwise rename it, or pass --plain."});
    return true;
  }

  // Returns whether the file is named for a case of the nearest folder of cases above it.
  bool add_to_series(const fs::path& file, FileKind kind) {
    fs::path folder = file.parent_path();
    while (!folder.empty() && !cases_.contains(folder)) folder = folder.parent_path();
    const auto cases = cases_.find(folder);
    if (cases == cases_.end()) return false;
    const fs::path inside = folder.empty() ? file : file.lexically_relative(folder);
    const auto named = find_case_in(lowercase(inside.native()), cases->second);
    if (!named) return false;
    Series& series = series_[(folder / named->before).native() + "*" + named->after];
    if (series.files.empty()) series = {{}, *named, kind, cases->second.size()};
    series.files.push_back(file);
    return true;
  }

  // One sum.cpp beside sum.in is a solution, and lab1.sh is no part of case 1. But a file is a part
  // of a case if its name says so, or if every case has one.
  void sort_series(const Series& series) {
    const auto& [before, name, after] = series.first;
    const fs::path& file = series.files.front();
    const bool is_program = series.kind == FileKind::source || series.kind == FileKind::script;
    const bool is_beside = !contains(before, "/");
    const bool has_one_each = series.cases > 1 && series.files.size() == series.cases;
    const bool is_numbered = is_digit(name.back());
    const bool only_adds_ending = before.empty() && (after.empty() || after.starts_with('.'));
    bool is_part = false;
    if (is_program) {
      is_part =
          only_adds_ending && (has_one_each || (series.kind == FileKind::script && is_numbered));
    } else if (!is_one_of(lowercase(file.extension().native()), kLeftoverEndings)) {
      is_part = has_listed_word(before + " " + after, kCasePartWords) ||
                (is_beside && has_one_each) ||
                (only_adds_ending && (is_numbered || (!after.empty() && after != ".txt"))) ||
                (before.empty() && after.starts_with('/'));
    }
    if (is_part) return refuse_case_part(file, series.files.size() - 1);
    if (has_one_each && !is_beside && !is_program) return unused_.push_back(file.parent_path());
    for (const fs::path& one : series.files) sort_single_file(one, series.kind);
  }

  // HUSTOJ reads a case's points from its name.
  void refuse_points_in_names() {
    for (const CaseFolder& folder : found_.folders) {
      for (const Case& test : folder.cases) {
        if (!points_in_name(test.name)) continue;
        return refuse(test.run.input.file, "has HUSTOJ's points in its name, which are not read",
                      "Export the problem as an FPS file, or give each case a 'weight' in a "
                      "gauntlet.yaml.");
      }
    }
  }

  void refuse_case_part(const fs::path& file, std::size_t more) {
    refuse(file,
           fmt::format("seems to be a part of a case{}, but only inputs and answers are read",
                       more > 0 ? " (like " + plural(more, "other file") + ")" : ""),
           "Give the case its 'args', 'files' or 'weight' in a gauntlet.yaml.");
  }

  void refuse(const fs::path& file, std::string cause, const std::string& remedy) {
    constexpr std::size_t kMostRefusals = 8;
    if (refusals_.size() == kMostRefusals) return;
    refusals_.push_back({.file = root_ / file,
                         .cause = std::move(cause),
                         .remedy = cases_.empty() ? remedy : remedy + " " + kPlainRemedy});
  }

  void warn_of_unused() {
    constexpr std::size_t kMostNamed = 10;
    if (unused_.empty()) return;
    std::ranges::sort(unused_, natural_less, &fs::path::native);
    std::vector<std::string> rest;
    for (std::size_t i = 1; i < std::min(unused_.size(), kMostNamed); ++i) {
      rest.push_back(unused_[i]);
    }
    if (unused_.size() > kMostNamed) {
      rest.push_back(fmt::format("{} more", unused_.size() - kMostNamed));
    }
    warnings_.push_back(
        {.file = root_ / unused_.front(),
         .cause = "is not used" + (rest.empty() ? "" : "; the same for " + join(rest, ", ")),
         .remedy = "If programs need a file, name it under 'files' in a gauntlet.yaml. Otherwise "
                   "move it away, or pass --plain."});
  }

  const fs::path& root_;
  const CaseFiles& found_;
  FileKinds kinds_;
  std::map<fs::path, CaseNames> cases_;  // by folder
  std::map<std::string, Series> series_;
  std::set<fs::path> refused_parts_;
  std::vector<fs::path> unused_;
  std::vector<Diagnostic> refusals_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace

std::vector<Diagnostic> check_other_files(const fs::path& folder, const CaseFiles& found) {
  return OtherFiles(folder, found).check();
}

}  // namespace gauntlet::formats
