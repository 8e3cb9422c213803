// The programs of a class for one problem, with who wrote them.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "model/result.hpp"
#include "similarity/plain_code.hpp"
#include "similarity/wrong_outputs.hpp"

namespace gauntlet::similarity {

struct Author {
  std::string id;
  std::string name;
  std::string folder;  // below students/ and sources/PROBLEM/
};

// One student's or one team's program.
struct Work {
  std::vector<Author> authors;
  std::string team;  // two works of one team are no pair
  std::string language;
  std::string source_hash;
  std::string earlier_class;                    // its name; empty for the class that is graded
  std::function<std::vector<CodeFile>()> read;  // so that a class need not fit in memory
  std::vector<WrongOutput> wrong_outputs;
};

// Fills in what the report knows, which is the first four members.
std::vector<Work> works_in(const Report& report, const ClassRecord& course, std::size_t problem);

// Whether a student of this class seems to be an author of an earlier class's work too.
bool repeats_the_course(const Work& present, const Work& earlier);

// The sets of this class's works that have the same bytes.
std::vector<std::vector<std::size_t>> identical_among(const std::vector<Work>& works);

}  // namespace gauntlet::similarity
