// Finds the programs among a student's files, each with the other files that it needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/intake/work.hpp"
#include "grading/source_scan.hpp"
#include "source/sources.hpp"

namespace gauntlet::grading {

enum class Reach : std::uint8_t {
  strictly_named,  // the files that the program names
  named,           // and, for a lone main.c, its neighbours without a main function
  project,  // and those that it might need: its neighbours without a main function, its Makefile
};

// Files are known by their index in the work, which must outlive this.
class Programs {
 public:
  Programs(const Work& work, const std::vector<std::string>& extensions);

  // Whether a program could start in this file.
  bool is_start(std::size_t file) const { return files_[file].is_start; }
  // An executable, or a script in no known language: often a by-product of the real program.
  bool is_ready_made(std::size_t file) const { return files_[file].is_ready_made; }
  // The files that `start` uses, directly or not.
  std::vector<std::size_t> helpers_of(std::size_t start, Reach reach = Reach::named) const;
  // Nothing if they are too large.
  std::optional<source::Sources> read(std::size_t start, Reach reach = Reach::named) const;

 private:
  struct File {
    fs::path name;
    std::string extension;
    std::optional<SourceScan> scan;
    std::string used_as;  // its file name as others spell it
    std::vector<std::size_t> uses;
    std::vector<std::size_t> likely_uses;
    std::vector<std::size_t> may_use;
    bool is_used = false;
    bool is_included = false;  // as text, so that it must not be compiled by itself
    bool is_start = false;
    bool is_ready_made = false;
  };

  void scan(std::size_t index, const std::vector<std::string>& extensions);
  std::optional<std::size_t> nearest(const std::string& name, std::size_t user) const;
  void link(std::size_t user);
  void link_to(std::size_t user, const std::string& name, bool as_text);
  void adopt_strays();
  void adopt_makefile(std::size_t makefile);
  bool has_main(std::size_t file) const { return files_[file].scan && files_[file].scan->has_main; }

  const Work& work_;
  std::vector<File> files_;
  std::multimap<std::string, std::size_t> by_name_;
};

}  // namespace gauntlet::grading
