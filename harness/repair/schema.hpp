// One C, C++ or Java source that holds many edits, of which a number picks one when it runs. A
// compile costs as much as hundreds of runs, so this is what makes a wide search possible.
//
// An edit is built in as a copy of the smallest condition, value or statement that holds it:
//
//   if (i < n)      becomes      if (!at(7, 1, 2) ? (i < n) : edit == 1 ? (i <= n) : (i < m))
//
// Each `at` also notes its line, and counts a step so that an endless loop is stopped early.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "source/edits/edit.hpp"

namespace gauntlet::repair {

struct Schema {
  std::string text;
  std::vector<int> numbers;  // of each edit; 0 picks none
  std::vector<int> owners;   // for each line of `text`, counted from 1, the number of its edit or 0
};

class SchemaMaker {
 public:
  explicit SchemaMaker(const source::Tree& tree);

  // How many bytes the edit adds. Nothing if it needs a build of its own, as one outside a function
  // does.
  std::optional<std::size_t> size_of(const source::Edit& edit) const;
  // Each edit must have a size.
  Schema make(std::span<const source::Edit* const> edits) const;

 private:
  struct Region {
    enum class Kind : std::uint8_t { gap, condition, value, statement };

    Kind kind = Kind::gap;
    std::size_t begin = 0;
    std::size_t end = 0;
    int line = 0;
    bool is_probed = false;  // it gets an `at` even if it has no edits
    std::string_view type;   // of a value
  };
  class Writer;

  void add_region(Region::Kind kind, source::Span span, std::size_t statement, bool is_probed,
                  std::string_view type = "");
  void add_first_values();
  std::optional<Region> region_of(const source::Edit& edit) const;

  const source::Tree& tree_;
  std::vector<Region> regions_;
  // These give a value to each variable that has none, so that no run depends on chance.
  std::vector<source::Splice> first_values_;
};

}  // namespace gauntlet::repair
