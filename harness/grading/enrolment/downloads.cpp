#include "grading/enrolment/downloads.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "grading/enrolment/sections.hpp"
#include "grading/intake/listing.hpp"
#include "support/error.hpp"

namespace gauntlet::grading {
namespace {

struct NamedSource {
  fs::path given;
  fs::path whole;  // absolute, with no slash at its end
  std::string name;
};

std::string last_parts(fs::path path, int count, const DownloadOptions& options) {
  std::string name = with_decoded_name(path, options.encodings).name;
  while (--count > 0 && path.parent_path().has_filename()) {
    path = path.parent_path();
    name.insert(0, with_decoded_name(path, options.encodings).name + "/");
  }
  return name;
}

// A source is named by the last part of its path, and by more parts if another has the same. One
// that is given twice is kept once.
std::vector<NamedSource> name_sources(const std::vector<fs::path>& sources,
                                      const DownloadOptions& options) {
  std::vector<NamedSource> named;
  std::set<fs::path> seen;
  for (const fs::path& source : sources) {
    fs::path whole = source.empty() ? source : fs::absolute(source).lexically_normal();
    if (!whole.has_filename()) whole = whole.parent_path();
    std::error_code unreadable;
    if (seen.insert(fs::weakly_canonical(whole, unreadable)).second || unreadable) {
      named.push_back({source, whole, last_parts(whole, 1, options)});
    }
  }
  constexpr int kMostParts = 40;
  for (int parts = 2; parts <= kMostParts; ++parts) {
    std::map<std::string, int> uses;
    for (const NamedSource& source : named) ++uses[source.name];
    for (NamedSource& source : named) {
      if (uses[source.name] > 1) source.name = last_parts(source.whole, parts, options);
    }
  }
  return named;
}

bool is_from_lms(const Download& download) {
  return std::ranges::any_of(download.submissions, &Submission::from_lms);
}

bool is_named_after_student(const NamedSource& source, const DownloadOptions& options) {
  const TopEntry entry{with_decoded_name(source.whole, options.encodings),
                       fs::is_directory(source.whole)};
  const auto claim = claim_by_name(entry, options);
  return claim && options.is_student &&
         (options.is_student(claim->who.label) || options.is_group(claim->who.label));
}

// Whether what was read as a class is one student's work, as ann.zip with main.c and util.c is.
bool is_one_submission(const Download& download, bool is_named, bool is_folder,
                       const DownloadOptions& options) {
  if (is_from_lms(download)) return false;
  const std::vector<Submission>& parts = download.submissions;
  if (parts.empty()) {
    return is_named || std::ranges::any_of(download.strays, &Stray::may_be_program);
  }
  const auto students = std::ranges::count_if(parts, [&](const Submission& part) {
    return options.is_student && options.is_student(part.label);
  });
  // In a student's work, a name such as max.c may fit the roster by chance.
  if (is_named) return students == 0 || (students == 1 && download.resembles_one_student);
  return !is_folder && download.resembles_one_student && students == 0 &&
         std::ranges::none_of(parts, &Submission::names_problem);
}

Download read_among_several(const NamedSource& source, const fs::path& scratch,
                            const DownloadOptions& options) {
  const bool is_folder = fs::is_directory(source.whole);
  if (!is_folder && !is_archive(source.whole)) return read_one_entry(source.whole, options);
  const bool is_named = fs::exists(source.whole) && is_named_after_student(source, options);
  DownloadOptions as_class = options;
  as_class.may_be_empty = true;
  as_class.may_be_a_students = is_named;
  try {
    Download download = read_download(source.given, scratch, as_class);
    if (!is_one_submission(download, is_named, is_folder, options)) return download;
  } catch (const InputError&) {
    // What is wrong with a student's own archive is reported for that student.
    if (!is_named) throw;
  }
  return read_one_entry(source.whole, options);
}

// An identity for "emailed/liwei" then leaves alone each "liwei" of the other downloads.
void put_into_section(Download& download) {
  for (Submission& submission : download.submissions) {
    if (!submission.from_lms && submission.section.empty()) submission.section = download.name;
  }
}

}  // namespace

std::vector<Download> read_downloads(const std::vector<fs::path>& sources, const Roster* roster,
                                     const std::map<std::string, std::string>& identities,
                                     const fs::path& scratch, const DownloadOptions& options) {
  const std::vector<NamedSource> named = name_sources(sources, options);
  const bool are_several = named.size() > 1;
  std::vector<Download> downloads;
  for (const NamedSource& source : named) {
    const fs::path own =
        are_several ? scratch / ("from-" + std::to_string(downloads.size())) : scratch;
    Download& download =
        downloads.emplace_back(are_several ? read_among_several(source, own, options)
                                           : read_download(source.given, own, options));
    download.name = source.name;
    open_sections(download, roster, identities, own / "sections", options);
    if (are_several) put_into_section(download);
    for (Submission& submission : download.submissions) {
      for (Upload& attempt : submission.attempts) attempt.origin.download = download.name;
    }
  }
  std::ranges::sort(downloads, {}, [](const Download& download) {
    return std::tuple(!is_from_lms(download), -std::ssize(download.submissions), download.name);
  });
  return downloads;
}

}  // namespace gauntlet::grading
