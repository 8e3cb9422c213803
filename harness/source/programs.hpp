// Finds the programs among a student's files. Every command decides here which file runs, which
// files are compiled with it and which stay with it, so that no two commands can disagree.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "source/file_graph.hpp"
#include "source/sources.hpp"

namespace gauntlet::source {

// Files are known by their index in the list that was given to find_programs.
using FileIndexes = std::vector<std::size_t>;

// One way to make a program out of files.
struct Plan {
  FileIndexes code;      // the file that runs, and then the sources and included files that it uses
  FileIndexes others;    // what stays with them without being compiled: data, or a Makefile
  std::string start_as;  // the name that a provided driver imports the first file by, if any

  bool operator==(const Plan&) const = default;
};

// What the teacher's provided files ask of the student's.
struct ProvidedNeeds {
  // A student's file that they name stays with the program, even if the student's own code never
  // uses it.
  Words words;
  Words modules;  // that a provided main.py imports, and the student has to write
  std::multimap<std::string, std::string> texts;  // by file name, without white space
  Words drivers;                                  // those of the texts in which the program starts
  Words copies;                                   // the texts of all their code, and of the tests
  Words starters;                                 // the texts of the files that students begin with
  Words files;  // that they include, import or compile, and that are not among them
  std::vector<std::vector<std::string>> declared;  // each list of the problem's `submit`
  bool by_make = false;     // the teacher has asked for a Makefile to be used
  bool only_tests = false;  // nothing is compiled but with unit tests, so no plan can be tried
};

// What the choice of a plan needs to know about the problem.
struct PlanRules {
  std::function<bool(const Sources&)> compiles;
  ProvidedNeeds provided;
};

// The programs in a set of files. A program is known by the file that it starts in.
//
// Reading the code cannot always tell what a program needs: a source beside it may be a helper, or
// may be another program that is unfinished. So a program has up to six plans, from the likeliest
// to the widest, and the first plan that compiles is used. A file that no plan needs, such as a
// report, is never part of a program, so it changes neither its hash nor its build.
class Programs {
 public:
  Programs(std::vector<FileNode> files, const std::vector<Language>& languages);

  // The files that a program could start in.
  const FileIndexes& starts() const { return starts_; }
  // The same under the lists of `submit`. A program is then known by its file for the leading name,
  // which may be a header, or a part of a student's own test.
  FileIndexes starts_under(const std::vector<std::vector<std::string>>& declared) const;
  // If the file is a starter that the student has not touched: the files that hold their work on
  // it.
  FileIndexes successors_of(std::size_t file, const ProvidedNeeds& provided) const;
  // Whether the file defines a function or a class that the teacher's code uses.
  bool serves_driver(std::size_t file, const ProvidedNeeds& provided) const;
  const FileNode& operator[](std::size_t file) const { return files_[file]; }
  // Whether it is an executable, or a script in no known language. These are often by-products.
  bool is_ready_made(std::size_t start) const {
    return !files_[start].is_source && !is_c_header(files_[start].name);
  }
  // Whether it only tests another of the programs.
  bool is_test_driver(std::size_t start) const { return files_[start].is_test && has_real_start_; }
  // Whether it does something when it is run, and is more than a module.
  bool may_run(std::size_t start) const;
  // Of these starts, the ones that are not merely a test, a part or a module of the others.
  FileIndexes whole_programs(FileIndexes starts) const;

  // These files, and then the files that they need at least as surely as `need`, directly or not.
  FileIndexes needed_by(FileIndexes starts, Need need = Need::beside) const;
  // A Makefile belongs to the one program below it or, of several, to the only one that it names.
  std::optional<std::size_t> makefile_of(std::size_t start) const;
  // A hash of the code that the program is likely to need. Copies of a program have the same one.
  std::string code_hash(std::size_t start) const;
  // The first plan that compiles, or else the likeliest. A single plan is not tried.
  Plan choose_plan(std::size_t start, const PlanRules& rules) const;
  // Nothing if the code is larger than 64 MiB. Other files are left out once they pass that size.
  std::optional<Sources> read(const Plan& plan) const;

 private:
  std::string module_for_driver(std::size_t start, const ProvidedNeeds& provided) const;
  std::vector<Plan> plans(std::size_t start) const;
  std::vector<Plan> declared_plans(std::size_t start, const ProvidedNeeds& provided) const;
  Plan whole_folder(std::size_t member, FileIndexes code) const;
  void add_plans_without_start(std::vector<Plan>& all) const;
  Plan plan_with(std::size_t start, FileIndexes code, bool keeps_all) const;
  FileIndexes loose_sources(std::size_t start, bool anywhere) const;
  bool needs_make(std::size_t makefile, const Plan& direct) const;

  std::vector<FileNode> files_;
  const std::vector<Language>* languages_;
  FileIndexes starts_;
  bool has_real_start_ = false;  // some file that is no test starts a program
};

// Keeps the items that pass the test, unless none does. Returns whether any does.
template <typename Item, typename Test>
bool keep_if_any(std::vector<Item>& items, const Test& test) {
  if (std::ranges::none_of(items, test)) return false;
  std::erase_if(items, std::not_fn(test));
  return true;
}

// The languages must outlive the result.
Programs find_programs(std::vector<NamedContent> files, const std::vector<Language>& languages);

}  // namespace gauntlet::source
