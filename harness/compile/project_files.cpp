#include "compile/project_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "source/file_kinds.hpp"
#include "source/litter.hpp"
#include "source/provided.hpp"
#include "source/shell_lines.hpp"
#include "support/archive/extract.hpp"
#include "support/encoding/decode.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

constexpr const char* kRenameRemedy =
    "If that is the work, rename it and grade again, or set the score under 'overrides'.";

constexpr const char* kRemoveRemedy = "If it should not count, remove it and grade again.";

std::string top_of(const std::string& path) { return path.substr(0, path.find('/')); }

bool is_makefile(const fs::path& name) { return source::is_makefile(name.filename().native()); }

std::string squeezed(const std::string& bytes) {
  return source::squeezed_text(Content::of_text(bytes));
}

class ProjectGatherer {
 public:
  ProjectGatherer(ProjectFiles own, const ProjectFiles& provided, const BuildOptions& options,
                  const std::vector<source::Language>& languages, Build& build)
      : files_(std::move(own)),
        provided_(provided),
        guessed_(options.guessed_files),
        languages_(languages),
        build_(build),
        named_(source::words_in_lines(options.project_lines.value())) {
    for (const std::string& word : std::set(named_)) {
      if (word.ends_with(".sh") && provided_.contains(word)) {
        named_.merge(source::words_in_lines(provided_.at(word)));
      }
    }
    known_ = named_;
    for (const auto& [name, bytes] : provided_) {
      known_.insert(name);
      if (is_code(name) || is_makefile(name)) provided_words_.merge(source::words_in_lines(bytes));
    }
    if (guessed_) known_.insert(guessed_->needed.begin(), guessed_->needed.end());
  }

  ProjectFiles gather() && {
    std::erase_if(files_,
                  [](const auto& one) { return source::is_left_out_of_project(one.first); });
    unwrap();
    doubt_unpacked_archives();
    restore_names();
    for (const std::string& word : named_) doubt_missing_source(word);
    for (auto& [name, bytes] : files_) convert_text(name, bytes);
    doubt_variants();
    doubt_own_pytests();
    doubt_own_settings();
    if (guessed_) {
      doubt_left_out_files(*guessed_);
      doubt_lent_solution();
    }
    add_provided();
    return std::move(files_);
  }

 private:
  bool is_source(const fs::path& name) const {
    return source::language_of_file(languages_, name) != nullptr;
  }
  bool is_code(const fs::path& name) const {
    return is_source(name) || source::is_c_header(name) || name.extension() == ".sh";
  }

  void doubt(std::string note, std::string remedy,
             Doubt::Matters matters = Doubt::Matters::if_it_fails) {
    build_.doubts.push_back({.flag = {.text = "In this project, " + note,
                                      .remedy = std::move(remedy),
                                      .unsettles = true},
                             .note = std::move(note),
                             .matters = matters});
  }

  // An archive or a download often wraps a project in more folders. One that the problem names
  // belongs to the project.
  void unwrap() {
    while (!files_.empty()) {
      const std::string top = top_of(files_.begin()->first);
      const auto is_inside = [&](const auto& file) { return file.first.starts_with(top + "/"); };
      if (!std::ranges::all_of(files_, is_inside) || std::ranges::count(known_, top, top_of) > 0) {
        return;
      }
      ProjectFiles inner;
      for (auto& [name, bytes] : files_) inner[name.substr(top.size() + 1)] = std::move(bytes);
      files_ = std::move(inner);
    }
  }

  void doubt_unpacked_archives() {
    for (const auto& [name, bytes] : files_) {
      const fs::path folder = fs::path(name).parent_path();
      const auto archive = std::ranges::find_if(folder, is_archive);
      if (archive == folder.end()) continue;
      doubt(fmt::format("'{}' was unpacked where it lies", excerpt(archive->native(), 100)),
            "Check whether the work is in that archive, or a test needs it.");
      return;
    }
  }

  // "sum-1.py" and "sum.py.txt" both stand for sum.py.
  void restore_names() {
    std::vector<std::string> extensions = source::source_extensions(languages_);
    extensions.emplace_back(".sh");
    std::map<std::string, std::vector<std::string>> copies;
    for (const auto& [name, bytes] : files_) {
      fs::path meant = source::without_text_ending(name, extensions);
      if (known_.contains(name) || !is_code(meant)) continue;
      const fs::path plain = meant.parent_path() / (source::without_copy_number(meant.stem()) +
                                                    meant.extension().native());
      if (known_.contains(plain) || files_.contains(plain) ||
          provided_words_.contains(plain.stem())) {
        meant = plain;
      }
      if (meant != name) copies[meant].push_back(name);
    }
    for (const auto& [meant, names] : copies) {
      if (names.size() == 1 && !files_.contains(meant)) {
        files_[meant] = std::move(files_.extract(names.front()).mapped());
        build_.notes.push_back(
            fmt::format("'{}' was used as {}", excerpt(names.front(), 100), excerpt(meant, 100)));
      } else if (!files_.contains(meant) || files_.at(meant) != files_.at(names.back())) {
        doubt_other_name(names.back(), meant);
      }
    }
  }

  void doubt_missing_source(const fs::path& wanted) {
    if (!is_code(wanted) || wanted.native().find_first_of("*$") != std::string::npos ||
        files_.contains(wanted) || provided_.contains(wanted)) {
      return;
    }
    const auto spare = std::ranges::find_if(files_, [&](const auto& file) {
      return !known_.contains(file.first) &&
             (lowercase(fs::path(file.first).extension().native()) == wanted.extension() ||
              fs::path(file.first).stem() == wanted.filename());
    });
    if (spare != files_.end()) doubt_other_name(spare->first, wanted);
  }

  // Whether a spare file may be the work for `wanted`, as calc_final.py and calc.pdf may for
  // calc.py.
  bool is_variant(const fs::path& spare, const fs::path& wanted) const {
    const std::string stem = lowercase(spare.stem().native());
    const std::string start = lowercase(wanted.stem().native());
    const std::string ending = lowercase(spare.extension().native());
    if (!stem.starts_with(start)) return false;
    if (ending != wanted.extension()) {
      return stem == start && !files_.at(spare).starts_with("\177ELF") &&
             (ending.empty() || has(split_words(".txt .ipynb .pdf .doc .docx"), ending));
    }
    const auto own = files_.find(wanted);
    const bool is_copy_or_module =
        own != files_.end() && (own->second == files_.at(spare) ||
                                (stem != start && contains(own->second, spare.stem().native())));
    return !is_copy_or_module && !source::has_word_among(spare.stem(), "test tests") &&
           !stem.ends_with("test");
  }

  void doubt_variants() {
    std::set<std::string> wanted = known_;
    wanted.insert(provided_words_.begin(), provided_words_.end());
    for (const auto& [name, bytes] : files_) {
      if (is_source(name) && provided_words_.contains(fs::path(name).stem())) wanted.insert(name);
    }
    for (const std::string& name : wanted) {
      if (!is_source(name) || provided_.contains(name)) continue;
      const auto spare = std::ranges::find_if(files_, [&](const auto& file) {
        return !wanted.contains(file.first) && is_variant(file.first, name);
      });
      if (spare != files_.end()) doubt_other_name(spare->first, name);
    }
  }

  void doubt_other_name(const std::string& spare, const std::string& wanted) {
    doubt(fmt::format("'{}' may be meant as {}", excerpt(spare, 100), excerpt(wanted, 100)),
          kRenameRemedy);
  }

  static void end_lines_for_shell(const fs::path& name, std::string& bytes) {
    if (name.extension() == ".sh" || bytes.starts_with("#!") || is_makefile(name)) {
      bytes = replace_all(without_bom(bytes), "\r\n", "\n");
    }
  }

  void convert_text(const std::string& name, std::string& bytes) {
    if (is_code(name) && !is_valid_utf8(bytes)) {
      const std::optional<Decoded> decoded = decode(bytes);
      if (decoded && decoded->encoding.starts_with("UTF-16")) {
        bytes = decoded->text;
        build_.notes.push_back(excerpt(name, 100) + " was converted from UTF-16");
      } else {
        doubt(fmt::format("'{}' is not in UTF-8", excerpt(name, 100)),
              "If that caused the failure, convert the file and grade again.");
      }
    }
    end_lines_for_shell(name, bytes);
  }

  // pytest collects every file with such a name, so it counts the student's own tests too.
  void doubt_own_pytests() {
    const auto is_collected = [](const fs::path& name) {
      const std::string file = name.filename();
      return file.ends_with("_test.py") || (file.starts_with("test_") && file.ends_with(".py"));
    };
    if (!named_.contains("pytest") ||
        std::ranges::none_of(provided_, is_collected, &ProjectFiles::value_type::first)) {
      return;
    }
    for (const auto& [name, bytes] : files_) {
      if (known_.contains(name) || !is_collected(name)) continue;
      doubt(fmt::format("pytest may also run the student's own '{}'", excerpt(name, 100)),
            kRemoveRemedy);
    }
  }

  // A GNUmakefile wins over the teacher's Makefile, and a pytest.ini can leave tests out.
  void doubt_own_settings() {
    const bool has_makefile = std::ranges::any_of(known_, is_makefile);
    for (const auto& [name, bytes] : files_) {
      if (known_.contains(name) || (guessed_ && guessed_->deciding.contains(name))) continue;
      const bool steers_pytest = named_.contains("pytest") && source::may_set_up_pytest(name) &&
                                 (name.ends_with(".py") || contains(name + bytes, "pytest"));
      if (!steers_pytest && (!has_makefile || !source::is_makefile(name))) continue;
      doubt(fmt::format("the student's own '{}' may decide a test", excerpt(name, 100)),
            kRemoveRemedy, Doubt::Matters::always);
    }
  }

  bool has_own_code() const {
    return std::ranges::any_of(files_, [&](const auto& file) {
      return !provided_.contains(file.first) &&
             (is_code(file.first) || named_.contains(file.first));
    });
  }

  void doubt_left_out_files(const GuessedFiles& guessed) {
    std::vector<std::string> lacking;
    for (const std::string& name : guessed.needed) {
      if (!files_.contains(name)) lacking.push_back(name);
    }
    if (!lacking.empty() && has_own_code()) {
      doubt("the tests may need the missing " + excerpt(join(lacking, ", "), 200),
            kGuessedFilesRemedy);
    }
    for (const auto& [name, text] : guessed.deciding) {
      if (!files_.contains(name) || squeezed(files_.at(name)) == text) continue;
      doubt(fmt::format("{} is not the same as the teacher's, and it may decide a test", name),
            kGuessedFilesRemedy, Doubt::Matters::always);
    }
  }

  // A solution may have a test's name, as PrimeTest.java has. Real tests use the student's code.
  void doubt_lent_solution() {
    std::string tests = join({named_.begin(), named_.end()}, " ");
    std::string lent;
    for (const auto& [name, bytes] : provided_) {
      tests += is_code(name) ? bytes : "";
      if (is_source(name) && !files_.contains(name)) lent = name;
    }
    const auto is_used = [&](const auto& file) {
      const fs::path name = file.first;
      return !provided_.contains(name) && (is_code(name) || named_.contains(name)) &&
             (contains(tests, name.stem().native()) || guessed_.value().needed.contains(name));
    };
    if (lent.empty() || std::ranges::any_of(files_, is_used)) return;
    doubt(fmt::format("the points may come from the teacher's {} alone", lent), kGuessedFilesRemedy,
          Doubt::Matters::if_it_scores);
  }

  void add_provided() {
    for (const auto& [name, bytes] : provided_) {
      const auto [own, is_new] = files_.try_emplace(name, bytes);
      const bool differs = !is_new && squeezed(own->second) != squeezed(bytes);
      end_lines_for_shell(name, own->second = bytes);
      if (!differs) continue;
      std::string note = fmt::format("the changed {} was replaced by the teacher's", name);
      if (guessed_) {
        doubt(std::move(note), kGuessedFilesRemedy, Doubt::Matters::always);
      } else {
        build_.notes.push_back(std::move(note));
      }
    }
  }

  ProjectFiles files_;
  const ProjectFiles& provided_;
  const std::optional<GuessedFiles>& guessed_;
  const std::vector<source::Language>& languages_;
  Build& build_;
  std::set<std::string> named_;  // the words of the commands, and of the scripts that they call
  std::set<std::string> known_;  // those, and the names of the teacher's files
  std::set<std::string> provided_words_;  // of the provided code
};

}  // namespace

ProjectFiles gather_project(const source::Sources& submitted, const source::Sources& provided,
                            const BuildOptions& options,
                            const std::vector<source::Language>& languages, Build& build) {
  return ProjectGatherer(submitted.files, provided.files, options, languages, build).gather();
}

}  // namespace gauntlet::compile
