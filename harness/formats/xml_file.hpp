// An XML file, with faults that name their line.
#pragma once

#include <cstddef>
#include <pugixml.hpp>
#include <string>

#include "support/error.hpp"
#include "support/file.hpp"

namespace gauntlet::formats {

class XmlFile {
 public:
  XmlFile(fs::path file, std::size_t limit);

  pugi::xml_node root(const char* name) const { return document_.child(name); }
  Diagnostic diagnostic(const pugi::xml_node& place, std::string cause, std::string remedy) const;
  [[noreturn]] void fail(const pugi::xml_node& place, std::string cause, std::string remedy) const;

 private:
  int line_at(std::ptrdiff_t offset) const;

  fs::path file_;
  std::string text_;
  pugi::xml_document document_;
};

}  // namespace gauntlet::formats
