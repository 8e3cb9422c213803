#include "grading/enrolment/sections.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "grading/enrolment/identify.hpp"
#include "support/error.hpp"

namespace gauntlet::grading {
namespace {

// Reads a submission as if it were a download. It returns nothing if that is not possible.
std::optional<Download> read_inside(const Submission& submission, const fs::path& scratch,
                                    const DownloadOptions& options) {
  const Upload& upload = submission.attempts.front();
  if (upload.files.size() != 1) return std::nullopt;
  const SubmittedFile& file = upload.files.front();
  if (fs::is_symlink(file.path) || (!file.name.empty() && !is_archive(file.name))) {
    return std::nullopt;
  }
  try {
    return read_download(file.path, scratch, options);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Without a roster only the name can tell, and "3班-张三" is one student's.
bool is_only_a_section_name(const std::string& label) {
  const auto is_long = [](const Word& word) {
    return word.letters.size() > 2 && !is_digit(word.letters.front());
  };
  return is_section_name(label) && std::ranges::count_if(words_of(label), is_long) == 1;
}

// Whether most entries are named after students. A lone "1" may be the number of a problem.
bool names_students(const Download& inner, const Roster& roster) {
  const RosterIndex index(roster, inner);
  const auto named = std::ranges::count_if(inner.submissions, [&](const Submission& part) {
    return part.label.size() > 1 && index.identify(part).fit != Fit::doubtful;
  });
  return 2 * named >= std::ssize(inner.submissions) && (named > 1 || !inner.resembles_one_student);
}

void append(auto& to, auto& from) {
  for (auto& item : from) to.push_back(std::move(item));
}

}  // namespace

void open_sections(Download& download, const Roster* roster,
                   const std::map<std::string, std::string>& identities, const fs::path& scratch,
                   const DownloadOptions& options) {
  const Roster nobody;
  const RosterIndex index(roster != nullptr ? *roster : nobody, download);
  std::size_t opened = 0;
  for (Submission& submission : std::exchange(download.submissions, {})) {
    const Fit fit = index.identify(submission).fit;
    const bool is_section = is_only_a_section_name(submission.label);
    const bool is_known = submission.from_lms || identities.contains(submission.label) ||
                          fit == Fit::sure || (roster == nullptr && !is_section);
    auto inner = is_known ? std::nullopt
                          : read_inside(submission, scratch / std::to_string(opened++), options);
    submission.holds_several =
        inner && inner->submissions.size() > 1 && !inner->resembles_one_student;
    const bool is_of_lms = inner && inner->submissions.front().from_lms;
    const bool has_students =
        inner && (roster != nullptr ? names_students(*inner, *roster) && fit != Fit::partial
                                    : !inner->resembles_one_student);
    if (!has_students && !(is_of_lms && submission.holds_several)) {
      download.submissions.push_back(std::move(submission));
      continue;
    }
    if (is_of_lms) download.layout = inner->layout;
    // The members of a team may have a folder each, too.
    for (Submission& part : inner->submissions) {
      if (fit == Fit::team && !is_of_lms) part.team_folder = submission.label;
    }
    const std::vector<RefusedEntry>& refused = submission.attempts.front().refused;
    for (const RefusedEntry& entry : refused) {
      inner->strays.push_back({.entry = {.file = {.name = entry.name}}, .may_be_program = true});
    }
    append(download.submissions, inner->submissions);
    append(download.strays, inner->strays);
    append(download.notices, inner->notices);
  }
}

}  // namespace gauntlet::grading
