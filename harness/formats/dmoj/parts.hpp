// The steps of reading a DMOJ problem.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/format.hpp"
#include "formats/reading.hpp"

namespace gauntlet::formats {

// A case takes each key that it lacks from its batch, and then from the top level.
struct DmojScope {
  std::vector<const Setting*> maps;  // the innermost first

  const Setting* find(const std::string& key) const;
  DmojScope with(const Setting& inner) const;
};

struct DmojProblem {
  Problem problem;
  fs::path scratch;
  fs::path archive;  // the folder that it was unpacked to, if there is one

  // A file of the problem's folder, or else of its archive.
  fs::path file(const Setting& name) const;
  // The program of one file or a list of them, built as `flags` ask.
  fs::path program(const Setting& files, const Setting* flags, bool is_unbuffered = false) const;
};

// A case as init.yml gives it.
struct DmojCase {
  Case test;
  DmojScope scope;
  double points = 0;
  int batch = 0;  // from 1, or 0
  bool is_last_of_batch = true;
};

// Sets the checker, the interactor or the comparison of the problem and of each case.
void read_dmoj_checking(DmojProblem& dmoj, const DmojScope& top, std::vector<DmojCase>& cases);

// Where init.yml lists no cases, the names in the archive give them. This returns such a list.
Setting find_dmoj_cases(const DmojProblem& dmoj, const Setting& root);

}  // namespace gauntlet::formats
