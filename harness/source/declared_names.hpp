// Finds the student's files that a problem's `submit` names, whatever an LMS has called them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "source/language.hpp"

namespace gauntlet::source {

// How well a file's name fits a declared one, from not at all to exactly.
enum class NameFit : std::uint8_t {
  none,
  kind,  // both are sources of one language, or both are headers
  part,  // the name holds the declared one as a word: ann_412_stack.c
  copy,  // but for letter case, a copy's number or an added .txt: Stack-1.c
  exact,
};
NameFit fit_of(const fs::path& name, const fs::path& declared,
               const std::vector<Language>& languages);

// Whether the file has one of the names, but for what an LMS does to it.
bool is_declared_name(const fs::path& name, const std::vector<std::vector<std::string>>& declared,
                      const std::vector<Language>& languages);

// The name by which a program of these files is known: the first that is no header, if there is
// one.
std::size_t leading_name(const std::vector<std::string>& declared);

// For each declared name, the indexes of the files that fit it best. A file serves one name. Being
// of the right kind is enough only where no other name of that kind is without a file.
std::vector<std::vector<std::size_t>> match_declared(const std::vector<std::string>& files,
                                                     const std::vector<std::string>& declared,
                                                     const std::vector<Language>& languages);

}  // namespace gauntlet::source
