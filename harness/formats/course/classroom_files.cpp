#include "formats/course/classroom_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "formats/course/commands.hpp"
#include "formats/plain/file_kinds.hpp"
#include "source/file_kinds.hpp"
#include "source/provided.hpp"
#include "source/shell_lines.hpp"

namespace gauntlet::formats {
namespace {

class RepositorySorter {
 public:
  RepositorySorter(fs::path root, const std::vector<ClassroomTest>& tests)
      : root_(std::move(root)) {
    for (const ClassroomTest& test : tests) {
      const std::string line = test.setup + "\n" + test.run + "\n";
      lines_ += test.kind == ClassroomTest::Kind::pytest ? line + "pytest\n" : line;
      if (!test.output.empty()) compared_lines_ += line;
    }
    const std::vector<std::string> parts = split(lines_, '>');
    for (std::size_t i = 1; i < parts.size(); ++i) {
      const std::string_view rest = trim(parts[i]);
      written_.emplace(rest.substr(0, rest.find_first_of(" \t\r\n;|&)")));
    }
  }

  ClassroomFiles sort() const {
    ClassroomFiles sorted;
    std::vector<fs::path> others;
    for (const fs::path& file : own_files_below(root_)) {
      if (!is_built(file)) (is_test(file) ? sorted.tests : others).push_back(file);
    }
    // A copy of the program is no test, whatever its name.
    std::set<std::string> programs;
    for (const fs::path& file : others) {
      if (is_source(file)) programs.insert(text_of(file));
    }
    programs.erase("");
    std::erase_if(sorted.tests, [&](const fs::path& file) {
      return is_source(file) && !contains(lines_, file.native()) &&
             programs.contains(text_of(file));
    });
    // Nothing is installed in the sandbox, so no test needs the list of packages.
    std::erase_if(others, [&](const fs::path& file) {
      return is_in_solution_folder(file) || file.filename() == "requirements.txt";
    });
    for (const fs::path& file : others) {
      if (source::may_set_up_pytest(file) && contains(lines_, "pytest")) {
        sorted.others.deciding[file] = text_of(file);
      }
    }
    for (const fs::path& file : reached(sorted.tests, others)) {
      sorted.others.needed.insert(file);
      if (may_decide(file)) sorted.others.deciding[file] = text_of(file);
    }
    return sorted;
  }

 private:
  std::string text_of(const fs::path& file) const {
    return source::squeezed_text(Content::of_file(root_ / file));
  }

  bool is_source(const fs::path& file) const { return kinds_.of(root_ / file) == FileKind::source; }

  bool is_built(const fs::path& file) const {
    const std::string start = read_file_start(root_ / file, 8);
    const auto kind = source::foreign_kind_of(start);
    return start.starts_with("\177ELF") ||
           (kind && kind->is_program && file.extension() != ".jar") || written_.contains(file);
  }

  bool is_in_solution_folder(const fs::path& file) const {
    const fs::path top = *file.begin();
    return top != file && source::has_word_among(top, "solution solutions reference") &&
           !contains(lines_, top.native());
  }

  // A file whose output is compared may be the program.
  bool is_compared(const fs::path& file) const {
    return contains(compared_lines_, file.filename().native());
  }

  bool is_test(const fs::path& file) const {
    return is_named_as_test(file) && !is_in_solution_folder(file) &&
           !(file.stem() == "test" && is_compared(file));
  }

  bool may_decide(const fs::path& file) const {
    const std::string ending = file.extension();
    const bool is_grader =
        is_source(file) && contains(lines_, file.native()) &&
        source::has_word_among(file, "grade grader autograde autograder check checker verify");
    return source::is_makefile(file.filename().native()) ||
           is_one_of(ending, ".txt .in .out .ans .expected .csv .dat") ||
           ((ending == ".sh" || is_grader) && !is_compared(file));
  }

  bool is_among(const fs::path& file, const std::set<std::string>& words) const {
    const std::string name = file.filename();
    if (words.contains(file) || words.contains(name)) return true;
    if (source::is_makefile(name)) return words.contains("make") && !file.has_parent_path();
    if (is_source(file) &&
        (words.contains(file.stem()) || words.contains(fs::path(file).replace_extension(".o")))) {
      return true;
    }
    return std::ranges::any_of(words, [&](const std::string& word) {
      return (contains(word, "*.") || contains(word, "/*")) && !word.starts_with('/') &&
             ::fnmatch(word.c_str(), file.c_str(), FNM_PATHNAME) == 0;
    });
  }

  // The files that the commands name, or the tests, or a file that is reached in this way.
  std::vector<fs::path> reached(const std::vector<fs::path>& tests,
                                std::vector<fs::path> rest) const {
    std::set<std::string> words = source::words_in_lines(lines_);
    const auto add_words_of = [&](const fs::path& file) {
      const FileKind kind = kinds_.of(root_ / file);
      if (kind == FileKind::source || kind == FileKind::script ||
          source::is_makefile(file.filename().native())) {
        words.merge(source::words_in_lines(read_file_start(root_ / file, kMebibyte / 16)));
      }
    };
    std::ranges::for_each(tests, add_words_of);
    // Of namesakes, such as sum.c and old/sum.c, the one nearest the top is meant.
    std::ranges::stable_sort(
        rest, {}, [](const fs::path& file) { return std::ranges::count(file.native(), '/'); });
    std::set<fs::path> names;
    std::erase_if(rest, [&](const fs::path& file) {
      return !names.insert(file.filename()).second && !words.contains(file);
    });
    std::vector<fs::path> found;
    const auto take = [&](const fs::path& file) {
      if (!is_among(file, words)) return false;
      add_words_of(found.emplace_back(file));
      return true;
    };
    for (bool has_grown = true; has_grown;) has_grown = std::erase_if(rest, take) > 0;
    return found;
  }

  fs::path root_;
  FileKinds kinds_{""};
  std::string lines_;
  std::string compared_lines_;     // of the tests that compare an output
  std::set<std::string> written_;  // the files that the commands send output to
};

}  // namespace

ClassroomFiles sort_classroom_files(const fs::path& repository,
                                    const std::vector<ClassroomTest>& tests) {
  return RepositorySorter(repository, tests).sort();
}

}  // namespace gauntlet::formats
