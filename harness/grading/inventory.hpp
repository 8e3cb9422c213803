// Every file of one attempt, and the programs that can be made of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grading/intake/work.hpp"
#include "grading/name_claims.hpp"
#include "source/programs.hpp"

namespace gauntlet::grading {

using source::FileIndexes;

// How plainly a file is part of the work.
enum class Standing : std::uint8_t {
  plain,
  disguised,  // by an odd extension, or by lying in an archive that is not named as one
  litter,     // a backup, a build script, or a file in an editor's folder
  witness,    // an executable beside sources, or code in prose: it raises doubts, but is not chosen
};

// A file, read in one way. A disguised program has a second entry, for the name that it should
// have.
struct Entry {
  std::string name;          // as the student gave it
  std::size_t original = 0;  // the first entry of the same file
  Standing standing = Standing::plain;
  bool language_is_guessed = false;
  std::vector<Naming> claims;  // one for each target
};

// A file that cannot be tried, though the student may have meant it as an answer.
struct Untried {
  // From the least likely answer to the most.
  enum class Kind : std::uint8_t {
    data,
    binary,    // a picture, a report, or a build for another system
    document,  // that may have the answer written in it
    code,      // or an archive that may hold some
  };

  std::string name;
  std::string reason;  // follows the name: "is a Jupyter notebook"
  Kind kind = Kind::data;
  std::vector<Naming> claims;
  std::optional<std::size_t> entry;  // a refused file has none
};

class Inventory {
 public:
  // The rules, and the files that `work` names, must outlive this.
  Inventory(const Work& work, const MatchRules& rules);

  // The first entries are those of `work.files`, and then those of `work.set_aside`.
  std::size_t size() const { return entries_.size(); }
  const Entry& operator[](std::size_t file) const { return entries_[file]; }
  bool is_plain(std::size_t file) const { return entries_[file].standing == Standing::plain; }
  // The files that a program could start in, in the order of their standing.
  const FileIndexes& programs() const { return programs_; }
  const std::vector<Untried>& untried() const { return untried_; }

  // Whether the file is one of the teacher's, unchanged, and is left out for that reason.
  bool is_handed_out(std::size_t file) const { return handed_out_.contains(file); }
  // The files that the student has changed, though the problem provides its own.
  std::vector<Untried> replaced_for(std::size_t target) const;

  // A plain program is made of plain files only, exactly as `judge` makes it.
  const source::Programs& graph_of(std::size_t file) const;
  // Copies of a program have the same identity.
  const std::string& identity_of(std::size_t file) const;
  source::Plan plan_of(std::size_t file, std::size_t target) const;
  // Nothing if the program is too large.
  std::optional<source::Sources> sources_of(std::size_t file, std::size_t target) const;

 private:
  void add_entry(const std::string& name, Standing standing);
  void find_plain_programs();
  void drop_teachers_files();
  void find_other_programs(const Work& work);
  void inherit_claims(std::size_t start);
  void find_untried(const Work& work);

  const MatchRules& rules_;
  std::size_t plain_count_;
  source::Programs plain_;
  std::optional<source::Programs> all_;  // with every entry, if there are more than the plain ones
  std::vector<Entry> entries_;
  FileIndexes programs_;
  std::set<std::size_t> handed_out_;
  std::vector<Untried> untried_;
  mutable std::map<std::size_t, std::string> identities_;
};

}  // namespace gauntlet::grading
