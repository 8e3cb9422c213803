#include "formats/plain/case_files.hpp"

#include <dirent.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <optional>
#include <system_error>
#include <unordered_map>
#include <utility>

#include "formats/reading.hpp"
#include "source/litter.hpp"

namespace gauntlet::formats {
namespace {

constexpr int kDeepestCases = 6;
// A solution in Java has a folder for each part of its package name.
constexpr int kDeepestFolder = 16;

struct RoleWord {
  std::string_view word;
  bool is_input;
};

// Longer words first, so that "input1" is not read as "in" and "put1".
constexpr std::array<RoleWord, 13> kRoleWords = {{{"inputs", true},
                                                  {"input", true},
                                                  {"in", true},
                                                  {"answers", false},
                                                  {"answer", false},
                                                  {"ans", false},
                                                  {"expected_output", false},
                                                  {"expected", false},
                                                  {"sol", false},
                                                  {"ok", false},
                                                  {"outputs", false},
                                                  {"output", false},
                                                  {"out", false}}};

struct CaseFile {
  std::string name;  // of the case
  const RoleWord* role = nullptr;
};

const RoleWord* role_named(std::string_view lowered) {
  const auto* const role = std::ranges::find(kRoleWords, lowered, &RoleWord::word);
  return role == kRoleWords.end() ? nullptr : role;
}

bool is_name_separator(char c) { return c == '.' || c == '_' || c == '-' || c == ' '; }

std::string_view without_text_ending(std::string_view file) {
  const std::string ending =
      lowercase(file.substr(file.size() - std::min<std::size_t>(file.size(), 4)));
  return file.size() > 4 && (ending == ".txt" || ending == ".dat") ? file.substr(0, file.size() - 4)
                                                                   : file;
}

// Reads 1.in, 1.in.txt, 1_in.txt, input1.txt, input.1 and input.txt, in any letter case.
std::optional<CaseFile> read_file_name(std::string_view file) {
  const std::string_view stem = without_text_ending(file);
  const bool is_text = stem.size() < file.size();
  const std::string lowered = lowercase(stem);
  for (const RoleWord& role : kRoleWords) {
    if (is_text && lowered == role.word) return CaseFile{"1", &role};
    if (lowered.size() <= role.word.size() || !lowered.ends_with(role.word)) continue;
    const std::string_view rest = stem.substr(0, stem.size() - role.word.size());
    if (rest.size() > 1 && (rest.back() == '.' || (is_text && is_name_separator(rest.back())))) {
      return CaseFile{std::string(rest.substr(0, rest.size() - 1)), &role};
    }
    if (is_text && is_digit(rest.back())) return CaseFile{std::string(rest), &role};
  }
  for (const RoleWord& role : kRoleWords) {
    if (lowered.size() <= role.word.size() || !lowered.starts_with(role.word)) continue;
    std::string_view rest = stem.substr(role.word.size());
    const bool separated = rest.size() > 1 && is_name_separator(rest.front());
    if (separated) rest.remove_prefix(1);
    const bool numbered = is_digit(rest.front()) && !contains(rest, ".");
    if (numbered || (is_text && separated)) return CaseFile{std::string(rest), &role};
  }
  return std::nullopt;
}

struct Listing {
  std::vector<std::string> files;
  std::vector<std::string> folders;
};

// Lists a folder with readdir, which also tells files from folders. A stat call for each file would
// take longer than all the rest of loading.
Listing list_folder(const fs::path& folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
  if (!stream) {
    throw InputError(folder, "cannot be read: " + std::generic_category().message(errno),
                     "Check its permissions.");
  }
  Listing listing;
  while (const dirent* const entry = ::readdir(stream.get())) {
    const std::string_view name = entry->d_name;
    if (source::is_system_litter(name) || source::is_environment(name)) continue;
    bool is_folder = entry->d_type == DT_DIR;
    if (!is_folder && entry->d_type != DT_REG) {
      std::error_code error;
      const fs::file_status status = fs::status(folder / name, error);
      is_folder = fs::is_directory(status);
      // A broken link stays, so that a case is not lost silently.
      if (fs::exists(status) && !is_folder && !fs::is_regular_file(status)) continue;
    }
    (is_folder ? listing.folders : listing.files).emplace_back(name);
  }
  std::ranges::sort(listing.folders, natural_less);
  return listing;
}

struct FilePair {
  std::string name;
  std::string input;  // relative to the folder
  std::string answer;
  const RoleWord* answer_role = nullptr;
};

// Pairs the files of one folder.
class CasePairer {
 public:
  CasePairer(const fs::path& folder, const fs::path& relative, CaseFiles& found)
      : folder_(folder), relative_(relative), found_(found) {}

  void add(CaseFile file, std::string path) {
    const auto [slot, is_new] = index_.try_emplace(file.name, pairs_.size());
    if (is_new) pairs_.push_back({.name = std::move(file.name)});
    FilePair& pair = pairs_[slot->second];
    std::string& known = file.role->is_input ? pair.input : pair.answer;
    if (!known.empty()) {
      if (file.role->is_input || is_output(file.role) == is_output(pair.answer_role)) {
        return add_fault(path, fmt::format("is the same case as {}", known),
                         "Remove or rename one of the two.");
      }
      // An output file beside an answer file was most likely written by some program, so the answer
      // counts.
      ++outputs_left_out_;
      if (is_output(file.role)) return;
    }
    known = std::move(path);
    if (!file.role->is_input) pair.answer_role = file.role;
  }

  std::vector<Case> finish() {
    pair_across_letter_case();
    std::vector<const FilePair*> sorted;
    sorted.reserve(pairs_.size());
    for (const FilePair& pair : pairs_) sorted.push_back(&pair);
    std::ranges::sort(sorted, natural_less, &FilePair::name);
    std::vector<Case> cases;
    cases.reserve(sorted.size());
    for (const FilePair* pair : sorted) {
      if (!is_whole(*pair)) continue;
      cases.push_back(case_like({}, pair->name, Content::of_file(folder_ / pair->input),
                                Content::of_file(folder_ / pair->answer)));
    }
    if (outputs_left_out_ > 0) {
      found_.warnings.push_back(
          {.file = folder_,
           .cause =
               fmt::format("both an answer and an output file are there for {}; the answer counts",
                           plural(outputs_left_out_, "case")),
           .remedy = "Remove the files that are not answers."});
    }
    return cases;
  }

 private:
  static bool is_output(const RoleWord* role) { return role->word.starts_with("out"); }

  // On Windows, Test2.in and test2.out are one case.
  void pair_across_letter_case() {
    std::unordered_map<std::string, FilePair*> lone_inputs;
    for (FilePair& pair : pairs_) {
      if (pair.answer.empty()) lone_inputs[lowercase(pair.name)] = &pair;
    }
    for (FilePair& pair : pairs_) {
      if (!pair.input.empty()) continue;
      const auto partner = lone_inputs.extract(lowercase(pair.name));
      if (partner) partner.mapped()->answer = std::exchange(pair.answer, "");
    }
    std::erase_if(pairs_,
                  [](const FilePair& pair) { return pair.input.empty() && pair.answer.empty(); });
  }

  bool is_whole(const FilePair& pair) {
    const bool is_pair = !pair.input.empty() && !pair.answer.empty();
    if (!is_pair && is_no_case(pair)) {
      found_.others.push_back(relative_ / (pair.input + pair.answer));
    } else if (pair.answer.empty()) {
      add_fault(pair.input, "is an input without an answer",
                fmt::format("Add {}.ans, or remove the input.", pair.name));
    } else if (pair.input.empty()) {
      add_fault(pair.answer, "is an answer without an input",
                fmt::format("Add {}.in, or remove the answer.", pair.name));
    } else if (!is_safe_name(pair.name)) {
      add_fault(pair.input, "cannot name a case", kSafeNameRemedy);
    }
    return is_pair;
  }

  // Whether a file without a partner only looks like half of a case: a.out, or input/README.md and
  // input/1.args, which were taken for the name of their folder alone.
  bool is_no_case(const FilePair& lone) const {
    const fs::path file = lone.input + lone.answer;
    if (file == "a.out") return true;
    if (!file.has_parent_path() || read_file_name(file.filename().native())) return false;
    const fs::path name = lone.name;
    const std::string ending = name.extension();
    const auto owner = read_file_name(name.stem().native());
    return lowercase(name.stem().native()) == "readme" ||
           (ending.size() > 1 && !is_digit(ending[1]) &&
            index_.contains(owner ? owner->name : name.stem().string()));
  }

  void add_fault(const std::string& path, std::string cause, std::string remedy) {
    found_.faults.push_back(
        {.file = folder_ / path, .cause = std::move(cause), .remedy = std::move(remedy)});
  }

  const fs::path& folder_;
  const fs::path& relative_;
  CaseFiles& found_;
  std::vector<FilePair> pairs_;
  std::unordered_map<std::string, std::size_t> index_;
  std::size_t outputs_left_out_ = 0;
};

class CaseSearch {
 public:
  explicit CaseSearch(const fs::path& root) : root_(root) {}

  CaseFiles run() && {
    search("", 0);
    std::ranges::sort(found_.others, natural_less, &fs::path::native);
    return std::move(found_);
  }

 private:
  void search(const fs::path& relative, int depth) {
    const fs::path folder = depth == 0 ? root_ : root_ / relative;
    Listing listing = list_folder(folder);
    const auto is_case_file = [](const std::string& file) {
      return read_file_name(file).has_value();
    };
    if (depth > kDeepestCases &&
        (depth > kDeepestFolder || std::ranges::any_of(listing.files, is_case_file))) {
      throw InputError(folder, fmt::format("is more than {} folders deep", kDeepestCases),
                       "Name the folder that holds the cases.");
    }
    CasePairer pairer(folder, relative, found_);
    for (std::string& file : listing.files) {
      auto named = read_file_name(file);
      named ? pairer.add(std::move(*named), std::move(file))
            : found_.others.push_back(relative / file);
    }
    const bool has_input_folder = std::ranges::any_of(listing.folders, [](const std::string& name) {
      const RoleWord* const role = role_named(lowercase(name));
      return role != nullptr && role->is_input;
    });
    std::vector<std::string> deeper;
    for (const std::string& name : listing.folders) {
      const RoleWord* const role = has_input_folder ? role_named(lowercase(name)) : nullptr;
      if (role == nullptr || role->word == "sol" || !add_role_folder(folder, name, role, pairer)) {
        deeper.push_back(name);
      }
    }
    std::vector<Case> cases = pairer.finish();
    if (!cases.empty()) found_.folders.push_back({relative, std::move(cases)});
    for (const std::string& name : deeper) search(relative / name, depth + 1);
  }

  // Adds the files of a folder such as input/ or output/. Returns false if it holds both inputs and
  // answers, because it is then a group.
  bool add_role_folder(const fs::path& parent, const std::string& name, const RoleWord* role,
                       CasePairer& pairer) {
    const Listing listing = list_folder(parent / name);
    std::vector<CaseFile> files;
    for (const std::string& file : listing.files) {
      const auto named = read_file_name(file);
      if (named && role->is_input && !named->role->is_input) return false;
      files.push_back({named ? named->name : std::string(without_text_ending(file)), role});
    }
    for (const std::string& inner : listing.folders) {
      found_.faults.push_back(
          {.file = parent / name / inner,
           .cause = "is a folder among inputs or answers",
           .remedy = "Give each group a folder with its own input/ and output/."});
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
      pairer.add(std::move(files[i]), name + "/" + listing.files[i]);
    }
    return true;
  }

  const fs::path& root_;
  CaseFiles found_;
};

}  // namespace

void CaseFiles::throw_if_faulty() const {
  Diagnostics all;
  for (const Diagnostic& fault : faults) all.add(fault);
  all.throw_if_any();
}

CaseFiles find_case_files(const fs::path& folder) { return CaseSearch(folder).run(); }

}  // namespace gauntlet::formats
