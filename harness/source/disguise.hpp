// Recognises a program that its name hides: sum.py.bak, homework.txt, or Python saved as sum.c.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "source/file_graph.hpp"

namespace gauntlet::source {

// What a file would have to be called to be built.
struct TrueName {
  fs::path name;
  bool by_content = false;  // The language was guessed from the text, so the guess may be wrong.
  // The code, if the file is prose that quotes it. It may as well be an example of the teacher's.
  std::optional<std::string> quoted;
};

// Nothing if the file is no program, or has the right name already.
std::optional<TrueName> true_name_of(const NamedContent& file,
                                     const std::vector<Language>& languages);

// Says what the file is, if it may hold a program that Gauntlet cannot build: "a Jupyter notebook".
std::optional<std::string> unbuildable_kind_of(const NamedContent& file,
                                               const std::vector<Language>& languages);

// Whether this is a document whose name does not call it a report or a statement.
bool may_be_written_answer(const fs::path& name);

// Whether a file of this name comes with a project whether or not anyone works on it.
bool is_project_furniture(const fs::path& name);

}  // namespace gauntlet::source
